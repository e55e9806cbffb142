use crate::{Outcome, Player};

/// What a position is worth to the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// It wins against any defence.
    Win,
    /// Best play on both sides draws.
    Draw,
    /// It loses, whatever it does.
    Loss,
    /// Nothing is proven. Higher is better: in the evaluation's units for alpha-beta, and from
    /// -1000 to 1000 for Monte Carlo search.
    Estimate(i32),
}

impl Value {
    pub(crate) fn of(outcome: Outcome, player: Player) -> Self {
        match outcome {
            Outcome::Win(winner) if winner == player => Self::Win,
            Outcome::Win(_) => Self::Loss,
            Outcome::Draw => Self::Draw,
        }
    }
}

/// What a search found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report<M> {
    pub(crate) best_move: Option<M>,
    pub(crate) value: Value,
    pub(crate) depth: u32,
    pub(crate) nodes: u64,
}

impl<M: Copy> Report<M> {
    pub(super) fn of_finished(outcome: Outcome, turn: Player) -> Self {
        Self { best_move: None, value: Value::of(outcome, turn), depth: 0, nodes: 0 }
    }

    /// Returns the move to play. It is `None` only if the game is over.
    #[must_use]
    pub fn best_move(&self) -> Option<M> {
        self.best_move
    }

    /// Returns the position's value for the side to move.
    #[must_use]
    pub fn value(&self) -> Value {
        self.value
    }

    /// Tells whether the value is proven, and the move achieves it.
    #[must_use]
    pub fn is_exact(&self) -> bool {
        !matches!(self.value, Value::Estimate(_))
    }

    /// Returns the last depth that alpha-beta finished, or the height of the Monte Carlo tree.
    #[must_use]
    pub fn depth(&self) -> u32 {
        self.depth
    }

    /// Returns how many positions were visited.
    #[must_use]
    pub fn nodes(&self) -> u64 {
        self.nodes
    }
}
