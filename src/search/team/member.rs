//! A search's part in its team: sharing out its own moves, and helping with those of others.

use super::{Offer, Split, Team, lock};
use crate::search::meter::Halt;
use std::sync::{Arc, atomic::Ordering::Relaxed};

/// Where one thread's search is in its team, if it has one.
pub(crate) struct Seat<'a, Q> {
    pub(crate) team: Option<&'a Team<Q>>,
    /// The nearest node above whose moves are shared out.
    split: Option<Arc<Split<Q>>>,
}

impl<'a, Q> Seat<'a, Q> {
    pub(crate) fn new(team: Option<&'a Team<Q>>) -> Self {
        Self { team, split: None }
    }

    /// Halts work that another thread has made needless.
    #[inline(always)]
    pub(crate) fn check(&self) -> Result<(), Halt> {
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
}

/// One thread's search.
pub(crate) trait Member<'a>: Sized {
    type Question: 'a;

    fn seat(&mut self) -> &mut Seat<'a, Self::Question>;

    fn nodes(&self) -> u64;

    /// Scores move number `nth` of `question`, as far as it takes to tell which side of alpha it is on.
    fn ask(&mut self, question: &Self::Question, nth: usize) -> Result<i64, Halt>;

    /// Searches the moves of `offer` with any thread that is free, until one is above alpha.
    #[inline(never)]
    fn share(
        &mut self,
        team: &Team<Self::Question>,
        offer: Offer<Self::Question>,
    ) -> Result<Arc<Split<Self::Question>>, Halt> {
        let split = Arc::new(Split::new(offer, self.seat().split.clone()));
        team.change(|roster| roster.open.push(Arc::clone(&split)));
        work_on(self, team, &split);
        lock(&team.roster).open.retain(|open| !Arc::ptr_eq(open, &split));
        while let Some(below) = team.join(Some(&split)) {
            work_on(self, team, &below);
            team.change(|_| _ = below.helpers.fetch_sub(1, Relaxed));
        }
        self.seat().check()?;
        Ok(split)
    }

    /// Works for the other threads until the team is halted.
    fn help(mut self) {
        let Some(team) = self.seat().team else { return };
        while let Some(split) = team.join(None) {
            let nodes = self.nodes();
            work_on(&mut self, team, &split);
            team.helped.fetch_add(self.nodes() - nodes, Relaxed);
            team.change(|_| _ = split.helpers.fetch_sub(1, Relaxed));
        }
    }
}

fn work_on<'a, M: Member<'a>>(
    member: &mut M,
    team: &Team<M::Question>,
    split: &Arc<Split<M::Question>>,
) {
    let outer = member.seat().split.replace(Arc::clone(split));
    while let Some(nth) = split.take_move() {
        match member.seat().check().and_then(|()| member.ask(split.question(), nth)) {
            Ok(score) => split.record(nth, score),
            Err(Halt) if split.is_wasted() => break,
            Err(Halt) => {
                team.halt();
                break;
            }
        }
    }
    member.seat().split = outer;
}
