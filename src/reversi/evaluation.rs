//! The evaluation for the other boards.

use super::{Bitboard, Goal};
use crate::{Game, Reversi};

/// Guesses the final margin for the side to move, in hundredths of a disc. In a finished game it is
/// the [`margin`](Reversi::margin), times 100.
///
/// Nothing in it is learned. It counts mobility, which is good under either goal, and corners,
/// which are discs that stay. Late in anti-Othello it counts all the discs too. Give it to [`DiscHooks`](crate::othello::DiscHooks) to make
/// alpha-beta play for the margin.
///
/// ```
/// # #[cfg(feature = "search")] {
/// use flipside::search::{AlphaBeta, Limits};
/// use flipside::{Reversi, othello::DiscHooks, reversi};
///
/// let report = AlphaBeta::new(DiscHooks::new(reversi::evaluate)).search(&Reversi::<4>::new(), &Limits::new());
/// assert_eq!(report.margin(), Some(-10));
/// # }
/// ```
#[must_use]
pub fn evaluate<const N: usize>(game: &Reversi<N>) -> i32 {
    if game.is_over() {
        return 100 * game.margin(game.turn());
    }
    let [mover, opponent] = game.sides();
    let empty = game.empty_squares();
    let count = |squares: Bitboard<N>| squares.len() as i32;
    let lead_in = |squares: Bitboard<N>| count(mover & squares) - count(opponent & squares);
    let mobility = count(game.legal_squares()) - count(game.placements([opponent, mover]));
    let corners = Bitboard::CORNERS;
    let beside_open_corners = (Bitboard::CORNERS & empty).neighbours();
    let in_corners = 400 * lead_in(corners) - 100 * lead_in(beside_open_corners);
    // In the last third a corner has less time to pay, and a disc taken is likely to be kept.
    let lasting = match (game.goal(), 3 * empty.len() < N * N) {
        (goal, false) => goal.worth_of(2 * in_corners),
        (Goal::Most, true) => in_corners,
        (Goal::Fewest, true) => -400 * lead_in(corners) - 50 * lead_in(Bitboard::FULL),
    };
    let most = 100 * (N * N) as i32 - 1;
    (100 * mobility - 30 * lead_in(empty.neighbours()) + lasting).clamp(-most, most)
}
