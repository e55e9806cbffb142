use crate::{Game, Player};
use core::ops::RangeInclusive;

/// A game that is won by a margin, such as a number of discs.
///
/// ```
/// use flipside::{Othello, Player, Scored};
///
/// let wipe_out = Othello::from_transcript("d3c3b3d2e1d6d7e3f4")?;
/// assert_eq!(wipe_out.margin(Player::WHITE), -wipe_out.max_margin());
/// # Ok::<(), flipside::othello::TranscriptError>(())
/// ```
pub trait Scored: Game {
    /// Returns by how much `player` would win if the game ended now, or the negative if it would
    /// lose. In a finished game, its sign agrees with the [`outcome`](Game::outcome).
    #[must_use]
    fn margin(&self, player: Player) -> i32;

    /// Returns an upper bound on every margin in this game.
    #[must_use]
    fn max_margin(&self) -> i32;

    /// Returns a range that holds the side to move's final margin under best play. The solver is
    /// asking whether that margin is at least `wanted`, so you can skip a costly bound where it
    /// wouldn't answer that.
    ///
    /// ```
    /// # use flipside::{Othello, Scored};
    /// assert_eq!(Othello::new().margin_bounds(1), -64..=64);
    /// ```
    #[inline]
    #[must_use]
    fn margin_bounds(&self, _wanted: i32) -> RangeInclusive<i32> {
        -self.max_margin()..=self.max_margin()
    }

    /// Returns about how many plies the game can still last, if that is known. It affects only a
    /// solver's speed.
    #[inline]
    #[must_use]
    fn plies_left(&self) -> Option<u32> {
        None
    }
}
