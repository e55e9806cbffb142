//! Where a shallow search puts the score far outside the window, a deep one is skipped: ProbCut for
//! a position, and a reduced search for a move that is ranked low.

use super::midgame::Node;
use super::search::Search;
use crate::othello::evaluation::{DISC, Predictor};
use crate::othello::kernel::Isa;
use crate::search::meter::Halt;

/// The least depth of a search that may be skipped.
pub const MIDGAME_DEPTH: u32 = 2;
/// The fewest empty squares of a search to the end that may be skipped.
pub const ENDGAME_EMPTIES: u32 = 11;
/// How many of a position's moves always get their full depth.
pub(super) const LIKELY_MOVES: usize = 2;
/// How far short an unlikely move must fall, with two plies less, to be given up.
const SHORTFALL: i32 = 3 * DISC / 2;

/// Returns the depth of the search that predicts one to `depth`, or to the end.
#[inline(always)]
#[must_use]
pub fn shallow_depth(empties: u32, depth: Option<u32>) -> u32 {
    // Scores swing with the side that moves last, so both searches should end on the same one.
    match depth {
        Some(depth) => depth / 4 * 2 + depth % 2,
        None => empties.saturating_sub(10) / 5 * 2 + empties % 2,
    }
}

/// How sure a prediction must be to stand for a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Confidence(pub(super) u8);

impl Confidence {
    /// By confidence: how far outside the window a prediction must be, in tenths of its usual error.
    const CLEARANCES: [i32; 4] = [7, 11, 16, 22];
    pub(super) const MIDGAME: Self = Self(1);
    /// Nothing is skipped.
    pub(super) const PROOF: Self = Self(Self::CLEARANCES.len() as u8);
}

impl<I: Isa> Search<'_, I> {
    /// Asks whether the move to `child` scores above `alpha`, in a search of its parent to `depth`.
    #[inline(always)]
    pub(super) fn scout_move(
        &mut self,
        child: &Node,
        alpha: i32,
        depth: u32,
        is_unlikely: bool,
    ) -> Result<i32, Halt> {
        let bound = alpha - SHORTFALL;
        if is_unlikely
            && self.is_selective
            && depth >= 3
            && bound > -64 * DISC
            && -self.scout(child, -bound - 1, depth - 3)? <= bound
        {
            return Ok(alpha);
        }
        Ok(-self.scout(child, -alpha - 1, depth - 1)?)
    }

    /// Tells whether a search to `depth`, or to the end, is likely to score above `alpha`, if that
    /// is clear enough for the search's confidence.
    #[inline(always)]
    pub(super) fn predict(
        &mut self,
        node: &Node,
        alpha: i32,
        depth: Option<u32>,
        confidence: Confidence,
    ) -> Result<Option<bool>, Halt> {
        let empties = node.position.board.empty().count_ones();
        let clearance = Confidence::CLEARANCES[usize::from(confidence.0)];
        let [static_error, shallow_error] = [Predictor::Static, Predictor::Shallow]
            .map(|predictor| self.weights.error(predictor, empties, depth));
        let (estimate, margin) = (self.estimate(node), shallow_error * clearance / 10);
        // The evaluation alone decides where it is clearer still, since it has no search behind it.
        if (estimate - alpha).abs() > static_error * (clearance + 10) / 10 {
            return Ok(Some(estimate > alpha));
        }
        let is_above = estimate > alpha;
        let bound = if is_above { alpha + margin } else { alpha - margin };
        // A shallow search that can hardly succeed isn't worth its time.
        let is_hopeless = (estimate - alpha).abs() + static_error / 2 < margin;
        if is_hopeless || bound.abs() >= 64 * DISC {
            return Ok(None);
        }
        let shallow = match shallow_depth(empties, depth) {
            0 => estimate,
            depth => self.scout(node, bound, depth)?,
        };
        Ok(((shallow > bound) == is_above).then_some(is_above))
    }
}
