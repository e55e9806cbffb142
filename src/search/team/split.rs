//! A node whose moves are shared out.

use super::lock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

/// Asks whether any of a node's moves scores above `alpha`. The question knows them by number.
pub(crate) struct Offer<Q> {
    pub(crate) question: Q,
    pub(crate) moves: usize,
    pub(crate) alpha: i64,
    /// Of two open nodes, idle threads take the larger.
    pub(crate) size: u32,
}

pub(crate) struct Split<Q> {
    pub(super) offer: Offer<Q>,
    parent: Option<Arc<Self>>,
    /// A move has scored above `alpha`, so work on the others is wasted.
    is_cut: AtomicBool,
    taken: AtomicUsize,
    /// Changed only under the team's lock.
    pub(super) helpers: AtomicUsize,
    scores: Mutex<Vec<Option<i64>>>,
}

impl<Q> Split<Q> {
    pub(super) fn new(offer: Offer<Q>, parent: Option<Arc<Self>>) -> Self {
        let scores = Mutex::new(vec![None; offer.moves]);
        Self { offer, parent, is_cut: false.into(), taken: 0.into(), helpers: 0.into(), scores }
    }

    pub(crate) fn question(&self) -> &Q {
        &self.offer.question
    }

    /// Returns each move's score. A move has none only if another scored above `alpha`.
    pub(crate) fn scores(&self) -> Vec<Option<i64>> {
        lock(&self.scores).clone()
    }

    /// Returns the best score, with the number of its move if it is above `alpha`.
    pub(crate) fn best(&self) -> (i64, Option<usize>) {
        let scores = lock(&self.scores);
        let best = scores.iter().flatten().copied().max().unwrap_or(self.offer.alpha);
        let nth = scores.iter().position(|&score| score == Some(best));
        (best, nth.filter(|_| best > self.offer.alpha))
    }

    /// Returns this node and those above it.
    pub(super) fn lineage(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |split| split.parent.as_deref())
    }

    pub(super) fn is_wasted(&self) -> bool {
        self.lineage().any(|split| split.is_cut.load(Relaxed))
    }

    pub(super) fn has_moves(&self) -> bool {
        self.taken.load(Relaxed) < self.offer.moves
    }

    pub(super) fn take_move(&self) -> Option<usize> {
        Some(self.taken.fetch_add(1, Relaxed)).filter(|&nth| nth < self.offer.moves)
    }

    pub(super) fn record(&self, nth: usize, score: i64) {
        lock(&self.scores)[nth] = Some(score);
        if score > self.offer.alpha {
            self.is_cut.store(true, Relaxed);
        }
    }
}
