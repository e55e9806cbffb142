use super::{Game, Tally, random::Dice};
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

/// Plays the games that have these numbers among those of `seed`.
pub(crate) fn play_out<G: Game>(start: &G, numbers: Range<u64>, seed: u64) -> Tally {
    let mut tally = Tally::default();
    for number in numbers {
        let (mut game, mut dice) = (start.clone(), Dice::new(seed, number));
        while let Some(mv) = dice.pick(game.legal_moves()) {
            game.apply_unchecked(mv);
        }
        game.outcome().into_iter().for_each(|outcome| tally.record(outcome, 1));
    }
    tally
}
