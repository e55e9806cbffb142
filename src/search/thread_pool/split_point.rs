//! A split point: a node whose moves several threads search.

use super::lock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

/// The work at a split point: to find whether any of its moves, which are numbered, scores above
/// `alpha`.
pub(crate) struct SplitWork<Q> {
    pub(crate) task: Q,
    pub(crate) moves: usize,
    pub(crate) alpha: i64,
    /// Idle threads join the split point with the largest size.
    pub(crate) size: u32,
}

pub(crate) struct SplitPoint<Q> {
    pub(super) work: SplitWork<Q>,
    parent: Option<Arc<Self>>,
    /// A move has given a cutoff, so work on the others is wasted.
    is_cut: AtomicBool,
    taken: AtomicUsize,
    /// Changed only under the pool's lock.
    pub(super) helpers: AtomicUsize,
    scores: Mutex<Vec<Option<i64>>>,
}

impl<Q> SplitPoint<Q> {
    pub(super) fn new(work: SplitWork<Q>, parent: Option<Arc<Self>>) -> Self {
        let scores = Mutex::new(vec![None; work.moves]);
        Self { work, parent, is_cut: false.into(), taken: 0.into(), helpers: 0.into(), scores }
    }

    pub(crate) fn task(&self) -> &Q {
        &self.work.task
    }

    /// Returns each move's score. A move has none only if another scored above `alpha`.
    pub(crate) fn scores(&self) -> Vec<Option<i64>> {
        lock(&self.scores).clone()
    }

    /// Returns the best score, with the number of its move if it is above `alpha`.
    pub(crate) fn best(&self) -> (i64, Option<usize>) {
        let scores = lock(&self.scores);
        let best = scores.iter().flatten().copied().max().unwrap_or(self.work.alpha);
        let nth = scores.iter().position(|&score| score == Some(best));
        (best, nth.filter(|_| best > self.work.alpha))
    }

    /// Returns this split point and those above it.
    pub(super) fn ancestors(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |split| split.parent.as_deref())
    }

    pub(super) fn is_cut_off(&self) -> bool {
        self.ancestors().any(|split| split.is_cut.load(Relaxed))
    }

    pub(super) fn has_moves(&self) -> bool {
        self.taken.load(Relaxed) < self.work.moves
    }

    pub(super) fn take_move(&self) -> Option<usize> {
        Some(self.taken.fetch_add(1, Relaxed)).filter(|&nth| nth < self.work.moves)
    }

    pub(super) fn record(&self, nth: usize, score: i64) {
        lock(&self.scores)[nth] = Some(score);
        if score > self.work.alpha {
            self.is_cut.store(true, Relaxed);
        }
    }
}
