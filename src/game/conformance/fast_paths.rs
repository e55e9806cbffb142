//! Holds a game's own perft and playouts to the plain ones.

use super::{Law, Verdict, require};
use crate::game::{perft::plain_perft, playouts::plain_playouts};
use crate::{Game, Player, Tally};

/// Perft goes deeper until it has this many leaves, or this many plies.
const ENOUGH_LEAVES: u64 = 20_000;
const MOST_PLIES: u32 = 12;
const GAMES: u64 = 1000;
/// Six standard deviations of the difference between two counts, at its largest. Chance passes it
/// twice in a billion times.
const MOST_DIFFERENCE: u64 = 6 * (GAMES / 2).isqrt() + 6;

pub(super) fn check<G: Game>(game: &G, seed: u64) -> Verdict {
    for depth in 0..=MOST_PLIES {
        let Some(fast) = game.fast_perft(depth) else { continue };
        let plain = plain_perft(game, depth);
        require(
            fast == plain,
            Law::ShortcutsAgree,
            format_args!("fast_perft({depth}) gives {fast}, and a walk of the tree gives {plain}"),
        )?;
        if plain > ENOUGH_LEAVES {
            break;
        }
    }
    [0, 1, GAMES].into_iter().try_for_each(|games| check_playouts(game, games, seed))
}

fn check_playouts<G: Game>(game: &G, games: u64, seed: u64) -> Verdict {
    let Some(fast) = game.fast_playouts(games, seed) else { return Ok(()) };
    require(
        game.fast_playouts(games, seed) == Some(fast),
        Law::ShortcutsAgree,
        format_args!("fast_playouts gives two tallies for one seed"),
    )?;
    let plain = plain_playouts(game, games, seed);
    let counts = |tally: Tally| [tally.wins(Player::One), tally.wins(Player::Two), tally.draws()];
    let mut pairs = counts(fast).into_iter().zip(counts(plain));
    require(
        fast.games() == games && pairs.all(|(fast, plain)| fast.abs_diff(plain) <= MOST_DIFFERENCE),
        Law::ShortcutsAgree,
        format_args!("for {games} games, fast_playouts gives {fast:?}, and a loop gives {plain:?}"),
    )
}
