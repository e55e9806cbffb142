//! Where a shallow search puts the score far outside the window, a deep one is skipped: ProbCut for
//! a position, and a reduced search for a move that is ranked low.

use super::confidence::Confidence;
use super::midgame::Node;
use super::search::Search;
use crate::board::kernel::Isa;
use crate::engine::evaluation::{DISC, Predictor, shallow_depth};
use crate::search::meter::Halt;

/// How far short an unlikely move must fall, with two plies less, to be given up: the step between
/// two final margins.
const SHORTFALL: i32 = 2 * DISC;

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
        let clearance = confidence.clearance();
        let [static_error, shallow_error] = [Predictor::Static, Predictor::Shallow]
            .map(|predictor| self.weights.error(predictor, empties, depth));
        let (estimate, margin) = (self.estimate(node), shallow_error * clearance / 10);
        // The evaluation alone decides where it is clearer still, by one more of its own errors,
        // since it has no search behind it.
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
