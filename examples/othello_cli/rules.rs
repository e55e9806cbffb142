//! What the console needs of the standard game, the house rule and the other boards alike.

use flipside::othello::MoveError;
use flipside::{Game, History, Othello, ParseError, Player, search::Agent};
use std::{fmt::Display, str::FromStr};

/// Without selectivity, the depths of the top levels would take minutes.
pub const MOST_NODES: u64 = 10_000_000;

/// A column and a row, from 0.
pub type Place = (usize, usize);

/// The game as it stands, whether it is over or not. Black's points come first.
pub struct Standing {
    pub discs: [u32; 2],
    pub official: String,
    pub leader: Option<Player>,
}

pub trait Rules:
    Game<Move: Display + FromStr<Err = ParseError>, Error = MoveError> + 'static
{
    const SIZE: usize;
    const PASS: Self::Move;
    /// From this many empty squares, a proof takes no more than about a second.
    const QUICKLY_SOLVED: u32;

    /// `place` is on the board.
    fn placement(place: Place) -> Self::Move;

    fn disc_at(&self, place: Place) -> Option<Player>;

    fn diagram(&self) -> String;

    fn standing(&self) -> Standing;

    /// Returns the position as `--position` takes it, unless it is the usual start.
    fn set_up(&self) -> Option<String>;

    fn transcript(history: &History<Self>) -> String;

    /// Returns the game as one of standard Othello, or says why it isn't one.
    fn standard(history: &History<Self>) -> anyhow::Result<History<Othello>>;

    fn at_level(level: u8, seed: u64) -> Box<dyn Agent<Self>>;

    /// Without a seed, it always takes the move that looks best.
    fn strongest(seed: Option<u64>) -> Box<dyn Agent<Self>>;

    /// Tells whether a pass is the only move.
    fn must_pass(&self) -> bool {
        self.legal_moves().eq([Self::PASS])
    }

    /// Every square, by rows.
    fn places() -> impl Iterator<Item = Place> {
        (0..Self::SIZE).flat_map(|y| (0..Self::SIZE).map(move |x| (x, y)))
    }
}
