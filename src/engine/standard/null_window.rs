//! A null-window search of one node's moves, in a form that other threads can join.

use super::confidence::Confidence;
use crate::board::kernel::{Board, Square};
use std::sync::atomic::AtomicBool;

/// A bound on a score, with the move that gave it if it is above `alpha`.
pub(super) type Found = (i32, Option<Square>);

/// The search for a move of `board` that scores above `alpha`.
#[derive(Clone, Copy)]
pub(super) struct NullWindow {
    pub(super) board: Board,
    pub(super) alpha: i32,
    /// `None` for a search to the end, whose scores are in discs.
    pub(super) depth: Option<u32>,
}

/// The same search at a split point.
pub(super) struct SplitTask {
    pub(super) window: NullWindow,
    pub(super) squares: Vec<Square>,
    pub(super) confidence: Confidence,
    /// Whether any thread's result depends on ProbCut.
    pub(super) used_probcut: AtomicBool,
}
