//! One thread's search, and what its midgame and endgame halves share.

use super::confidence::Confidence;
use super::entries::Bounds;
use super::question::{Found, Question, Shared};
use super::ranking::Ranking;
use super::table::Table;
use super::tables::Tables;
use crate::board::kernel::{Board, Isa, Position, Square};
use crate::engine::evaluation::Lookup;
use crate::search::meter::{Halt, Meter};
use crate::search::team::Seat;

pub(super) struct Search<'a, I> {
    pub(super) isa: I,
    pub(super) meter: Meter<'a>,
    pub(super) weights: Lookup<'a>,
    pub(super) tables: &'a Tables,
    pub(super) near: &'a Table<Bounds>,
    /// Whether searches to a fixed depth use ProbCut.
    pub(super) is_selective: bool,
    /// How sure searches to the end must be.
    pub(super) confidence: Confidence,
    /// How many of their bounds so far rest on a prediction. A subtree that adds none is a proof.
    pub(super) doubts: u64,
    pub(super) seat: Seat<'a, Shared>,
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

    /// Asks `question` of the ranked moves through `ask`, until one says yes. `best` is the bound
    /// from the move that was tried before them, if one was.
    ///
    /// Once one move has said no, the rest will probably all be needed, so where they are `large`
    /// other threads may take some.
    #[inline(always)]
    pub(super) fn try_ranked(
        &mut self,
        question: Question,
        ranking: &mut Ranking,
        mut best: Option<i32>,
        is_large: bool,
        mut ask: impl FnMut(&mut Self, Square) -> Result<i32, Halt>,
    ) -> Result<Found, Halt> {
        loop {
            if let (true, Some(team), Some(best)) =
                (is_large && ranking.len() > 1, self.seat.team, best)
            {
                return self.try_together(team, question, ranking, best);
            }
            let Some(square) = ranking.take_best() else {
                return Ok((best.unwrap_or(question.alpha), None));
            };
            let score = ask(self, square)?;
            if score > question.alpha {
                return Ok((score, Some(square)));
            }
            best = best.max(Some(score));
        }
    }
}
