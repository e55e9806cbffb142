//! A guess at the final margin: the sum of a learned weight for what each pattern of squares holds.

pub(super) mod learning;
mod patterns;
pub(super) mod weights;

pub(super) use patterns::Features;
pub(super) use weights::{DISC, Predictor, Weights};

use super::kernel::{LaneIsa, Token, dispatch};
use crate::Othello;

/// Guesses the final margin for the side to move, in hundredths of a disc.
///
/// It adds up weights for the lines, edges and corners of the board and for each side's moves,
/// learned from self-play. It is the same however the board is turned, and in a finished game it is
/// the official margin. The guesses may get better in later releases.
///
/// ```
/// # use flipside::{Othello, othello::evaluate};
/// let sound = Othello::from_transcript("d3c3b3e3")?;
/// let beside_a_corner = Othello::from_transcript("d3c3b3b2")?;
/// assert!(evaluate(&beside_a_corner) > evaluate(&sound)); // for Black, who is to move
/// # Ok::<(), flipside::othello::TranscriptError>(())
/// ```
#[must_use]
pub fn evaluate(game: &Othello) -> i32 {
    hundredths(estimate(game, Weights::shipped()))
}

pub(super) fn estimate(game: &Othello, weights: Weights) -> i32 {
    dispatch!(game.kernel, |lanes| {
        let isa = lanes.for_search().one_board();
        isa.run(
            #[inline(always)]
            || weights.estimate(isa, game.position(), &Features::of(game.board())),
        )
    })
}

pub(super) fn hundredths(score: i32) -> i32 {
    score * (100 / DISC)
}
