//! Selective search: ProbCut, and late move reductions. Both skip a deep search when a shallow one
//! puts the score far outside the window.

use super::confidence::Confidence;
use super::midgame::Node;
use super::search::Search;
use crate::board::kernel::Isa;
use crate::engine::evaluation::{DISC, Predictor, shallow_depth};
use crate::search::meter::Halt;

/// How far below alpha a late move must score, in a search two plies shallower, to be pruned. It is
/// the step between two final margins.
const REDUCTION_MARGIN: i32 = 2 * DISC;

impl<I: Isa> Search<'_, I> {
    /// A null-window search of the move to `child`, whose parent is searched to `depth`. A late
    /// move gets a reduced search first.
    #[inline(always)]
    pub(super) fn search_with_reduction(
        &mut self,
        child: &Node,
        alpha: i32,
        depth: u32,
        is_late: bool,
    ) -> Result<i32, Halt> {
        let bound = alpha - REDUCTION_MARGIN;
        if is_late
            && self.is_selective
            && depth >= 3
            && bound > -64 * DISC
            && -self.null_window(child, -bound - 1, depth - 3)? <= bound
        {
            return Ok(alpha);
        }
        Ok(-self.null_window(child, -alpha - 1, depth - 1)?)
    }

    /// ProbCut: tells whether a search to `depth`, or to the end, would score above `alpha`.
    /// Returns `None` unless that is clear at this `confidence`.
    #[inline(always)]
    pub(super) fn probcut(
        &mut self,
        node: &Node,
        alpha: i32,
        depth: Option<u32>,
        confidence: Confidence,
    ) -> Result<Option<bool>, Halt> {
        let empties = node.position.board.empty().count_ones();
        let threshold = confidence.threshold();
        let [static_error, shallow_error] = [Predictor::Static, Predictor::Shallow]
            .map(|predictor| self.weights.error(predictor, empties, depth));
        let estimate = self.estimate(node);
        let margin = shallow_error * threshold / 10;
        // The static evaluation alone may decide, but only by one more of its standard errors.
        if (estimate - alpha).abs() > static_error * (threshold + 10) / 10 {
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
            depth => self.null_window(node, bound, depth)?,
        };
        Ok(((shallow > bound) == is_above).then_some(is_above))
    }
}
