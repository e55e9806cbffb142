use super::{Game, Tally, random::Rng};

/// Plays `games` games from `game` to their end, with uniformly random moves.
///
/// One seed gives one tally, on every processor. Random play must end the game sooner or later. It
/// uses the game's [`fast_playouts`](Game::fast_playouts), if there are any. All Othello boards have
/// them, and play hundreds of games at once without allocating.
///
/// ```
/// # use flipside::{Player, TicTacToe, playouts};
/// let tally = playouts(&TicTacToe::new(), 1000, 7);
/// assert!(tally.wins(Player::One) > tally.wins(Player::Two));
/// ```
#[must_use]
pub fn playouts<G: Game>(game: &G, games: u64, seed: u64) -> Tally {
    game.fast_playouts(games, seed).unwrap_or_else(|| plain_playouts(game, games, seed))
}

pub(crate) fn plain_playouts<G: Game>(start: &G, games: u64, seed: u64) -> Tally {
    let mut tally = Tally::default();
    for number in 0..games {
        let mut game = start.clone();
        let mut rng = Rng::new(seed, number);
        loop {
            let mut moves = game.legal_moves();
            let Some(mv) = moves.nth(rng.uniform_below(moves.len() as u32) as usize) else { break };
            game.apply_unchecked(mv);
        }
        if let Some(outcome) = game.outcome() {
            tally.record(outcome, 1);
        }
    }
    tally
}
