//! What the solver answers.

use crate::othello::Move;

/// A proven score.
///
/// ```
/// # use flipside::{Reversi, othello::Solver};
/// let solution = Solver::for_board().solve(&Reversi::<4>::new());
/// assert_eq!((solution.score(), solution.best_move()), (-10, Some(solution.principal_variation()[0])));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution<M = Move> {
    pub(super) line: Vec<M>,
    pub(super) score: i32,
    pub(super) nodes: u64,
}

impl<M: Copy> Solution<M> {
    /// Returns a move that achieves the score. It is `None` only if the game is over.
    #[must_use]
    pub fn best_move(&self) -> Option<M> {
        self.line.first().copied()
    }

    /// Returns perfect play by both sides to the end of the game, starting with the best move.
    #[must_use]
    pub fn principal_variation(&self) -> &[M] {
        &self.line
    }

    /// Returns the final margin for the side to move.
    #[must_use]
    pub fn score(&self) -> i32 {
        self.score
    }

    /// Returns how many positions were visited.
    #[must_use]
    pub fn nodes(&self) -> u64 {
        self.nodes
    }
}

/// The solver met a limit before it had proven the score.
///
/// ```
/// # use flipside::{Game, Othello, othello::Solver, search::Limits};
/// let stopped = Solver::new().solve_within(&Othello::new(), &Limits::new().with_nodes(100)).unwrap_err();
/// assert!(Othello::new().is_legal(stopped.best_move()));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the solver was stopped after {nodes} nodes")]
pub struct Stopped<M = Move> {
    pub(super) best_move: M,
    pub(super) nodes: u64,
}

impl<M: Copy> Stopped<M> {
    /// Returns a legal move: the best so far, but not proven best.
    #[must_use]
    pub fn best_move(&self) -> M {
        self.best_move
    }

    /// Returns how many positions were visited.
    #[must_use]
    pub fn nodes(&self) -> u64 {
        self.nodes
    }
}
