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
/// # #[cfg(feature = "std")] {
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

#[cfg(feature = "std")]
impl<const N: usize, E: FnMut(&Reversi<N>) -> i32> crate::search::Hooks<Reversi<N>>
    for crate::othello::DiscHooks<E>
{
    fn evaluate(&mut self, game: &Reversi<N>) -> i32 {
        self.0(game)
    }

    fn key(&mut self, game: &Reversi<N>) -> Option<u64> {
        let words =
            game.sides().into_iter().flat_map(|discs| [discs.0 as u64, (discs.0 >> 64) as u64]);
        let rules = 2 * game.goal() as u64 + game.turn().index() as u64;
        Some(words.fold(rules, |key, word| crate::game::random::scramble(key) ^ word))
    }

    fn margin(&mut self, game: &Reversi<N>) -> Option<i32> {
        Some(game.margin(game.turn()))
    }
}
