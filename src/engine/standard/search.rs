//! One thread's search, and what its midgame and endgame halves share.

use super::confidence::Confidence;
use super::entries::Bounds;
use super::move_picker::MovePicker;
use super::null_window::{Found, NullWindow, SplitTask};
use super::tables::Tables;
use super::transposition_table::TranspositionTable;
use crate::board::kernel::{Board, Isa, Position, Square};
use crate::engine::evaluation::Lookup;
use crate::search::meter::{Halt, Meter};
use crate::search::thread_pool::PoolLink;

pub(super) struct Search<'a, I> {
    pub(super) isa: I,
    pub(super) meter: Meter<'a>,
    pub(super) weights: Lookup<'a>,
    pub(super) tables: &'a Tables,
    pub(super) local: &'a TranspositionTable<Bounds>,
    /// Whether searches to a fixed depth use ProbCut.
    pub(super) is_selective: bool,
    /// ProbCut's confidence level in the endgame.
    pub(super) confidence: Confidence,
    /// How many endgame bounds so far depend on ProbCut. A subtree that adds none is a proof.
    pub(super) probcuts: u64,
    pub(super) link: PoolLink<'a, SplitTask>,
}

impl<'a, I: Isa> Search<'a, I> {
    #[inline(always)]
    pub(super) fn play(&self, board: Board, square: Square) -> Position {
        self.isa.step(
            #[inline(always)]
            || self.isa.play(board, square),
        )
    }

    #[inline(always)]
    pub(super) fn legal(&self, board: Board) -> u64 {
        self.isa.step(
            #[inline(always)]
            || self.isa.legal(board),
        )
    }

    #[inline(always)]
    pub(super) fn passed(&self, board: Board) -> Position {
        Position { board: board.passed(), legal: self.legal(board.passed()) }
    }

    /// Searches the moves of `picker` with `search_move`, until one gives a cutoff. `best` is the
    /// bound from the table's move, if that was tried first.
    ///
    /// Once one move has failed low, the rest will probably all be needed. So if the node
    /// `is_large`, other threads may take some.
    #[inline(always)]
    pub(super) fn search_in_order(
        &mut self,
        window: NullWindow,
        picker: &mut MovePicker,
        mut best: Option<i32>,
        is_large: bool,
        mut search_move: impl FnMut(&mut Self, Square) -> Result<i32, Halt>,
    ) -> Result<Found, Halt> {
        loop {
            if let (true, Some(pool), Some(best)) =
                (is_large && picker.len() > 1, self.link.pool, best)
            {
                return self.search_in_parallel(pool, window, picker, best);
            }
            let Some(square) = picker.take_best() else {
                return Ok((best.unwrap_or(window.alpha), None));
            };
            let score = search_move(self, square)?;
            if score > window.alpha {
                return Ok((score, Some(square)));
            }
            best = best.max(Some(score));
        }
    }
}
