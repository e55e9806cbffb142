//! Threads, by "young brothers wait": a node's first move is searched alone, and if that doesn't
//! settle the node, the rest are open to any idle thread.
//!
//! Idle threads take the largest open node, so they come back for work seldom. A thread that waits
//! for the helpers of its own node helps only below that node, so that it is free when they are done.

use super::confidence::Confidence;
use super::question::{Found, Question};
use super::ranking::Ranking;
use crate::board::kernel::Square;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

/// A node whose moves are shared out.
pub(super) struct Split {
    pub(super) question: Question,
    pub(super) confidence: Confidence,
    pub(super) parent: Option<Arc<Split>>,
    /// A move has scored above `alpha`, so work on the others is wasted.
    pub(super) is_cut: AtomicBool,
    pub(super) has_moves: AtomicBool,
    /// Changed only under the team's lock.
    pub(super) helpers: AtomicUsize,
    pub(super) work: Mutex<Work>,
}

pub(super) struct Work {
    pub(super) left: Ranking,
    pub(super) best: Found,
    pub(super) has_doubts: bool,
    /// A move was given up, so `best` is no upper bound.
    pub(super) has_gap: bool,
}

impl Split {
    /// Returns this node and those above it.
    fn lineage(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |split| split.parent.as_deref())
    }

    pub(super) fn is_wasted(&self) -> bool {
        self.lineage().any(|split| split.is_cut.load(Relaxed))
    }

    pub(super) fn take_move(&self) -> Option<Square> {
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
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Default)]
pub(super) struct Roster {
    pub(super) open: Vec<Arc<Split>>,
    waiting: usize,
}

#[derive(Default)]
pub(super) struct Team {
    pub(super) roster: Mutex<Roster>,
    changed: Condvar,
    pub(super) is_halted: AtomicBool,
}

/// Halts the team when it is dropped, even by a panic in a caller's function.
pub(super) struct Membership<'a>(pub(super) &'a Team);

impl Drop for Membership<'_> {
    fn drop(&mut self) {
        self.0.halt();
    }
}

impl Team {
    pub(super) fn halt(&self) {
        self.change(|_| self.is_halted.store(true, Relaxed));
    }

    pub(super) fn change(&self, change: impl FnOnce(&mut Roster)) {
        let mut roster = lock(&self.roster);
        change(&mut roster);
        if roster.waiting > 0 {
            self.changed.notify_all();
        }
    }

    /// Waits for a node to help with, below `own` if there is one. Gives `None` once `own` has no
    /// helpers left, or the team is halted.
    pub(super) fn join(&self, own: Option<&Split>) -> Option<Arc<Split>> {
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
