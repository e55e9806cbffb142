use super::{Game, Tally, random::Rng};
use core::ops::Range;

/// Plays `games` games from `game` to their end, with uniformly random moves.
///
/// One seed gives one tally. Random play must end the game sooner or later. For Othello,
/// [`othello::playouts`](crate::othello::playouts) and
/// [`reversi::playouts`](crate::reversi::playouts) are several times faster.
///
/// ```
/// # use flipside::{Player, TicTacToe, playouts};
/// let tally = playouts(&TicTacToe::new(), 1000, 7);
/// assert!(tally.wins(Player::One) > tally.wins(Player::Two));
/// ```
#[must_use]
pub fn playouts<G: Game>(game: &G, games: u64, seed: u64) -> Tally {
    play_out(game, 0..games, seed)
}

/// Plays the games with these numbers. A game's moves depend only on `seed` and its number.
pub(crate) fn play_out<G: Game>(start: &G, numbers: Range<u64>, seed: u64) -> Tally {
    let mut tally = Tally::default();
    for number in numbers {
        let mut game = start.clone();
        let mut rng = Rng::new(seed, number);
        while let Some(mv) = rng.pick(game.legal_moves()) {
            game.apply_unchecked(mv);
        }
        if let Some(outcome) = game.outcome() {
            tally.record(outcome, 1);
        }
    }
    tally
}
