//! What alpha-beta is told about the other boards.

use super::Bitboard;
use crate::{Game, Reversi};

/// Guesses the final margin for the side to move, in hundredths of a disc. In a finished game it is
/// the [`margin`](Reversi::margin), times 100.
///
/// These are rules of thumb, and nothing is learned: moves are good under either goal, and corners
/// are discs that stay. With [`DiscHooks`](crate::othello::DiscHooks), alpha-beta plays for discs.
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
    let ([mover, opponent], empty) = (game.sides(), game.empty_squares());
    let count = |squares: Bitboard<N>| squares.len() as i32;
    let lead_in = |squares: Bitboard<N>| count(mover & squares) - count(opponent & squares);
    let mobility = count(game.legal_squares()) - count(game.placements([opponent, mover]));
    let (corners, beside_open_corners) =
        (Bitboard::CORNERS, (Bitboard::CORNERS & empty).neighbours());
    let lasting = 800 * lead_in(corners) - 200 * lead_in(beside_open_corners);
    let most = 100 * (N * N) as i32 - 1;
    (100 * mobility - 30 * lead_in(empty.neighbours()) + game.goal().worth_of(lasting))
        .clamp(-most, most)
}
