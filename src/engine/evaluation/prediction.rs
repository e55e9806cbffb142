//! ProbCut's cases: which shallow search stands for which deep one.

use super::lookup::{STAGES, stage_of};

/// The least depth of a search that may be skipped: the least that has a shallower one ending on
/// the same side.
pub(in crate::engine) const MIDGAME_DEPTH: u32 = 2;
/// The fewest empty squares of a search to the end that may be skipped. With fewer, that search
/// is too quick to be worth predicting.
pub(in crate::engine) const ENDGAME_EMPTIES: u32 = 11;

/// Returns the depth of the search that predicts one to `depth`, or to the end. It is about half
/// of the plies that cost anything, which the last ten of a game don't. Scores swing with the side
/// that moves last, so both searches end on the same one.
#[inline(always)]
pub(in crate::engine) fn shallow_depth(empties: u32, depth: Option<u32>) -> u32 {
    match depth {
        Some(depth) => depth / 4 * 2 + depth % 2,
        None => empties.saturating_sub(10) / 5 * 2 + empties % 2,
    }
}

/// A deep search that the engine skips when a shallow one leaves little doubt. A trainer measures
/// how far off that is, and tells [`Weights::set_errors`](super::Weights::set_errors).
///
/// ```
/// # use flipside::othello::Prediction;
/// let to_the_end = Prediction::all().find(|case| (case.empties(), case.depth()) == (20, None));
/// assert_eq!(to_the_end.map(Prediction::shallow_depth), Some(4));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Prediction {
    empties: u32,
    depth: Option<u32>,
}

impl Prediction {
    /// Yields every case that has errors of its own.
    pub fn all() -> impl Iterator<Item = Self> {
        let first_of = |stage| (0..=60).rfind(|&empties| stage_of(empties) == stage);
        let to_a_depth = (0..STAGES).filter_map(first_of).flat_map(|empties| {
            (MIDGAME_DEPTH..=64).map(move |depth| Self { empties, depth: Some(depth) })
        });
        to_a_depth.chain((ENDGAME_EMPTIES..=64).map(|empties| Self { empties, depth: None }))
    }

    /// Returns the empty squares of its positions. A search to a depth stands for its whole stage.
    #[must_use]
    pub fn empties(self) -> u32 {
        self.empties
    }

    /// Returns the depth of the deep search, or `None` if that goes to the end.
    #[must_use]
    pub fn depth(self) -> Option<u32> {
        self.depth
    }

    /// Returns the depth of the shallow search.
    #[must_use]
    pub fn shallow_depth(self) -> u32 {
        shallow_depth(self.empties, self.depth)
    }
}
