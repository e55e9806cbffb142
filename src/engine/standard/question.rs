//! What a node asks of its moves, and the answer.

use crate::board::kernel::{Board, Square};

/// A bound on a score, with the move that gave it if it is above `alpha`.
pub(super) type Found = (i32, Option<Square>);

/// What is asked of each move of a node: whether it scores above `alpha`.
#[derive(Clone, Copy)]
pub(super) struct Question {
    pub(super) board: Board,
    pub(super) alpha: i32,
    /// `None` for a search to the end, whose scores are in discs.
    pub(super) depth: Option<u32>,
}
