//! Threads, by "young brothers wait": a node's first move is searched alone, and if that doesn't
//! settle the node, the rest are open to any idle thread.
//!
//! Idle threads take the largest open node, so they come back for work seldom. A thread that waits
//! for the helpers of its own node helps only below that node, so that it is free when they are done.

use super::ranking::Ranking;
use super::search::{Found, Question, Search};
use super::selectivity::Confidence;
use crate::othello::kernel::{Isa, Position, Square};
use crate::search::meter::Halt;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

/// A node whose moves are shared out.
pub(super) struct Split {
    question: Question,
    confidence: Confidence,
    parent: Option<Arc<Split>>,
    /// A move has scored above `alpha`, so work on the others is wasted.
    is_cut: AtomicBool,
    has_moves: AtomicBool,
    /// Changed only under the team's lock.
    helpers: AtomicUsize,
    work: Mutex<Work>,
}

struct Work {
    left: Ranking,
    best: Found,
    has_doubts: bool,
    /// A move was given up, so `best` is no upper bound.
    has_gap: bool,
}

impl Split {
    /// Returns this node and those above it.
    fn lineage(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |split| split.parent.as_deref())
    }

    fn is_wasted(&self) -> bool {
        self.lineage().any(|split| split.is_cut.load(Relaxed))
    }

    fn take_move(&self) -> Option<Square> {
        let mut work = lock(&self.work);
        let square = work.left.take_best();
        self.has_moves.store(work.left.len() > 0, Relaxed);
        square
    }

    fn size(&self) -> u32 {
        self.question.depth.unwrap_or_else(|| self.question.board.empty().count_ones())
    }
}

/// A thread that panics halts the team on its way out, so the others need only get to their end.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Default)]
struct Roster {
    open: Vec<Arc<Split>>,
    waiting: usize,
}

#[derive(Default)]
pub(super) struct Team {
    roster: Mutex<Roster>,
    changed: Condvar,
    is_halted: AtomicBool,
}

/// Halts the team when it is dropped, even by a panic in a caller's function.
pub(super) struct Membership<'a>(pub(super) &'a Team);

impl Drop for Membership<'_> {
    fn drop(&mut self) {
        self.0.halt();
    }
}

impl Team {
    fn halt(&self) {
        self.change(|_| self.is_halted.store(true, Relaxed));
    }

    fn change(&self, change: impl FnOnce(&mut Roster)) {
        let mut roster = lock(&self.roster);
        change(&mut roster);
        if roster.waiting > 0 {
            self.changed.notify_all();
        }
    }

    /// Waits for a node to help with, below `own` if there is one. Gives `None` once `own` has no
    /// helpers left, or the team is halted.
    fn join(&self, own: Option<&Split>) -> Option<Arc<Split>> {
        let mut roster = lock(&self.roster);
        while !self.is_halted.load(Relaxed) && own.is_none_or(|own| own.helpers.load(Relaxed) > 0) {
            let may_join = |split: &&Arc<Split>| {
                split.has_moves.load(Relaxed)
                    && !split.is_wasted()
                    && own.is_none_or(|own| split.lineage().any(|above| std::ptr::eq(above, own)))
            };
            if let Some(split) =
                roster.open.iter().filter(may_join).max_by_key(|split| split.size())
            {
                split.helpers.fetch_add(1, Relaxed);
                return Some(Arc::clone(split));
            }
            roster.waiting += 1;
            roster = self.changed.wait(roster).unwrap_or_else(PoisonError::into_inner);
            roster.waiting -= 1;
        }
        None
    }
}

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
