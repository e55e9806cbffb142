//! A search's part in its team: sharing out its own moves, and helping with those of others.

use super::question::{Found, Question};
use super::ranking::Ranking;
use super::search::Search;
use super::team::{Split, Team, Work, lock};
use crate::board::kernel::{Isa, Position, Square};
use crate::search::meter::Halt;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

impl<I: Isa> Search<'_, I> {
    /// Halts work that another thread has made needless.
    #[inline(always)]
    pub(super) fn check_split(&self) -> Result<(), Halt> {
        match self.team {
            Some(team)
                if team.is_halted.load(Relaxed)
                    || self.split.as_deref().is_some_and(Split::is_wasted) =>
            {
                Err(Halt)
            }
            _ => Ok(()),
        }
    }

    /// Asks `question` of the ranked moves, with any thread that is free. `best` is the bound so far.
    #[inline(never)]
    pub(super) fn share(
        &mut self,
        team: &Team,
        question: Question,
        ranking: &Ranking,
        best: i32,
    ) -> Result<Found, Halt> {
        let split = Arc::new(Split {
            question,
            confidence: self.confidence,
            parent: self.split.clone(),
            is_cut: false.into(),
            has_moves: true.into(),
            helpers: 0.into(),
            work: Mutex::new(Work {
                left: ranking.clone(),
                best: (best, None),
                has_doubts: false,
                has_gap: false,
            }),
        });
        let doubts = self.doubts;
        team.change(|roster| roster.open.push(Arc::clone(&split)));
        self.work_on(team, &split);
        lock(&team.roster).open.retain(|open| !Arc::ptr_eq(open, &split));
        self.help(team, Some(&split));

        self.check_split()?;
        let work = lock(&split.work);
        self.doubts = doubts + u64::from(work.has_doubts);
        if work.has_gap && work.best.1.is_none() { Err(Halt) } else { Ok(work.best) }
    }

    /// Works for other threads, for as long as [`Team::join`] has work.
    pub(super) fn help(&mut self, team: &Team, own: Option<&Split>) {
        while let Some(split) = team.join(own) {
            self.work_on(team, &split);
            team.change(|_| _ = split.helpers.fetch_sub(1, Relaxed));
        }
    }

    fn work_on(&mut self, team: &Team, split: &Arc<Split>) {
        let outer = (self.split.replace(Arc::clone(split)), self.confidence);
        self.confidence = split.confidence;
        while let Some(square) = split.take_move() {
            let doubts = self.doubts;
            let answer = self.check_split().and_then(|()| self.ask(split.question, square));
            let mut work = lock(&split.work);
            work.has_doubts |= self.doubts != doubts;
            let Ok(score) = answer else {
                work.has_gap = true;
                drop(work);
                if !split.is_wasted() {
                    team.halt();
                }
                break;
            };
            if score > work.best.0 {
                work.best = (score, (score > split.question.alpha).then_some(square));
                split.is_cut.store(work.best.1.is_some(), Relaxed);
            }
        }
        (self.split, self.confidence) = outer;
    }

    fn ask(
        &mut self,
        Question { board, alpha, depth }: Question,
        square: Square,
    ) -> Result<i32, Halt> {
        let (isa, mut child) = (self.isa, Position { board, legal: 0 });
        isa.call_advance(&mut child, square);
        match depth {
            Some(depth) => self.scout_move(&self.node(child), alpha, depth, true),
            None => Ok(-self.test(child, -alpha, child.board.empty().count_ones())?),
        }
    }
}
