//! What a review says of one move.

use super::discs::Discs;
use crate::{Game, Othello, Player};
use std::fmt;

/// The smallest losses that get a mark. A smaller estimated loss is within the engine's own error.
const MISTAKE: Discs = Discs::whole(4);
const BLUNDER: Discs = Discs::whole(10);

/// What a review writes after a bad move. As text, `?` or `??`.
///
/// ```
/// # use flipside::othello::Mark;
/// assert_eq!(format!("g7{}", Mark::Blunder), "g7??");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Mark {
    /// It lost 4 discs or more, or is proven to have changed the result.
    #[cfg_attr(feature = "serde", serde(rename = "?"))]
    Mistake,
    /// It lost 10 discs or more.
    #[cfg_attr(feature = "serde", serde(rename = "??"))]
    Blunder,
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::Mistake { "?" } else { "??" })
    }
}

/// A line of play, with its value for the side that starts it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct ValuedLine<M> {
    pub(super) line: Vec<M>,
    pub(super) value: Discs,
    pub(super) is_exact: bool,
}

/// What an [`Analysis`](super::Analysis) says of one move. Values are final margins for the side that played it.
///
/// ```
/// use flipside::othello::{Analysis, Discs, Engine};
/// use flipside::{History, Reversi, search::Limits};
///
/// let mut game = History::new(Reversi::<4>::new());
/// game.apply_transcript("b1c1")?;
/// let analysis = Analysis::of(&game, &mut Engine::for_board(), &Limits::new());
/// let c1 = &analysis.moves()[1];
/// assert_eq!((c1.best_move(), c1.best_value()), ("a1".parse()?, Discs::whole(10)));
/// assert_eq!(c1.loss(), c1.best_value() - c1.value());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveAnalysis<G: Game = Othello> {
    pub(super) ply: usize,
    pub(super) side: Player,
    pub(super) played: G::Move,
    pub(super) value: Discs,
    pub(super) best: ValuedLine<G::Move>,
}

impl<G: Game> MoveAnalysis<G> {
    /// Returns the move's index in [`History::moves`](crate::History::moves), from 0.
    #[must_use]
    pub fn ply(&self) -> usize {
        self.ply
    }

    /// Returns the side that played it.
    #[must_use]
    pub fn side(&self) -> Player {
        self.side
    }

    /// Returns the move.
    #[must_use]
    pub fn played(&self) -> G::Move {
        self.played
    }

    /// Returns what the move is worth.
    #[must_use]
    pub fn value(&self) -> Discs {
        self.value
    }

    /// Returns the best move. It is the one played unless another is better.
    #[must_use]
    pub fn best_move(&self) -> G::Move {
        self.best.line[0]
    }

    /// Returns the expected play from the best move on. If it is exact, it runs to the end of the game.
    #[must_use]
    pub fn best_line(&self) -> &[G::Move] {
        &self.best.line
    }

    /// Returns what the best move is worth.
    #[must_use]
    pub fn best_value(&self) -> Discs {
        self.best.value
    }

    /// Returns how much worse the move is than the best. It is never negative.
    #[must_use]
    pub fn loss(&self) -> Discs {
        self.best.value - self.value
    }

    /// Tells whether both values, and so the loss, are proven.
    #[must_use]
    pub fn is_exact(&self) -> bool {
        self.best.is_exact
    }

    /// Returns the mark of a large loss, or of a proven one of any size that changed the result.
    #[must_use]
    pub fn mark(&self) -> Option<Mark> {
        match self.loss() {
            loss if loss >= BLUNDER => Some(Mark::Blunder),
            loss => (loss >= MISTAKE || self.is_exact() && self.changes_the_result())
                .then_some(Mark::Mistake),
        }
    }

    /// Tells whether the move turned a win into a draw or a loss, or a draw into a loss. Where the
    /// values are estimates, a win is a lead of two discs or more.
    #[must_use]
    pub fn changes_the_result(&self) -> bool {
        let lead = Discs::whole(if self.is_exact() { 1 } else { 2 });
        let standing = |value: Discs| i8::from(value >= lead) - i8::from(value <= -lead);
        standing(self.value) < standing(self.best.value)
    }
}
