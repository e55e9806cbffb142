//! What a node asks of its moves, and the answer.

use super::confidence::Confidence;
use crate::board::kernel::{Board, Square};
use std::sync::atomic::AtomicBool;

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

/// A question that several threads work on.
pub(super) struct Shared {
    pub(super) question: Question,
    pub(super) squares: Vec<Square>,
    pub(super) confidence: Confidence,
    /// Some answer rests on a prediction.
    pub(super) has_doubts: AtomicBool,
}
