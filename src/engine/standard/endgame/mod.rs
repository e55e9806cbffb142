//! Null-window search to the end of the game, in discs.

mod last_squares;
mod ordering;

use super::confidence::Confidence;
use super::entries::Bounds;
use super::midgame::Node;
use super::move_picker::MovePicker;
use super::null_window::{Found, NullWindow};
use super::search::Search;
use super::tables::LOCAL_TABLE_EMPTIES;
use super::transposition_table::TranspositionTable;
use crate::board::kernel::{Board, Isa, Position, Square};
use crate::engine::evaluation::{DISC, ENDGAME_EMPTIES};
use crate::othello::{Move, rules::features::SafeLines};
use crate::search::meter::Halt;

/// Below every score.
const NO_MOVE: i32 = -65;
/// Up to this many empty squares, the table and sorted moves cost more than they save.
const PARITY_EMPTIES: u32 = 6;
/// From this many empty squares, a node is worth splitting among threads.
const SPLIT_EMPTIES: u32 = 15;
/// The stability cutoff is tried only if it would still succeed with this many points' worth of
/// unstable discs.
const STABILITY_SLACK: i32 = 20;

impl<'a, I: Isa> Search<'a, I> {
    /// MTD(f): finds the score, clamped from `lower` to `upper`, by null-window searches that start
    /// at `guess`. Scores and bounds are even, so each search is at an odd number.
    pub(super) fn mtdf(
        &mut self,
        position: Position,
        mut guess: i32,
        (mut lower, mut upper): (i32, i32),
    ) -> Result<i32, Halt> {
        let empties = position.board.empty().count_ones();
        while lower < upper {
            let alpha = guess.clamp(lower + 2, upper) - 1;
            match self.solve(position, alpha, empties)? {
                score if score > alpha => (lower, guess) = (score.min(upper), score + 2),
                score => (upper, guess) = (score.max(lower), score),
            }
        }
        Ok(lower)
    }

    /// Returns moves that lead to the end of the game, from a position whose `score` is proven.
    pub(super) fn proven_line(
        &mut self,
        mut position: Position,
        mut score: i32,
    ) -> Result<Vec<Move>, Halt> {
        let isa = self.isa;
        let mut line = Vec::new();
        loop {
            let board = position.board;
            let empties = position.board.empty().count_ones();
            let square = isa.run(
                #[inline(always)]
                || {
                    if position.legal == 0 {
                        position = self.passed(board);
                        return Ok(None);
                    }
                    let table_move = self.table(empties).get(board).and_then(|known| known.best);
                    let (_, best) =
                        self.search_moves(position, None, score - 1, empties, table_move)?;
                    if let Some(square) = best {
                        position = self.play(board, square);
                    }
                    Ok(best)
                },
            )?;
            if square.is_none() && (position.legal == 0 || position.board == board) {
                return Ok(line);
            }
            line.push(square.map_or(Move::Pass, Move::Place));
            score = -score;
        }
    }

    /// Returns the line of best moves in the transposition table, as far as it goes.
    pub(super) fn likely_line(&self, mut position: Position) -> Vec<Move> {
        let mut line = Vec::new();
        while let Some(square) =
            self.tables.endgame.get(position.board).and_then(|known| known.best)
        {
            self.isa.call_advance(&mut position, square);
            line.push(square.into());
        }
        line
    }

    #[inline(always)]
    fn table(&self, empties: u32) -> &'a TranspositionTable<Bounds> {
        if empties <= LOCAL_TABLE_EMPTIES { self.local } else { &self.tables.endgame }
    }

    /// The stability cutoff: returns an upper bound of at most `alpha`, if the opponent's stable
    /// discs give one.
    #[inline(always)]
    fn stability_bound(&self, board: Board, alpha: i32) -> Option<i32> {
        let bound = |kept: u64| 64 - 2 * kept.count_ones() as i32;
        if bound(board.opponent) + STABILITY_SLACK > alpha {
            return None;
        }
        let bound = bound(SafeLines::of::<8>(board).stable(board.opponent));
        if bound <= alpha { Some(bound) } else { None }
    }

    /// A fail-soft null-window search at `alpha`, which is odd. A result above `alpha` is a lower
    /// bound, and any other is an upper bound.
    #[inline(always)]
    pub(super) fn solve(
        &mut self,
        position: Position,
        alpha: i32,
        empties: u32,
    ) -> Result<i32, Halt> {
        let isa = self.isa;
        match empties {
            5..=PARITY_EMPTIES => Ok(self.by_parity(position, alpha, empties)),
            ..=LOCAL_TABLE_EMPTIES => isa.run_apart(
                #[inline(always)]
                move || self.solve_shallow(position, alpha, empties),
            ),
            _ => isa.run_apart(
                #[inline(always)]
                move || self.solve_deep(position, alpha, empties),
            ),
        }
    }

    /// Handles a pass, the end of the game and the stability cutoff.
    #[inline(always)]
    fn solve_without_moves(
        &mut self,
        position: Position,
        alpha: i32,
        empties: u32,
    ) -> Result<Option<i32>, Halt> {
        self.meter.visit()?;
        if position.legal != 0 {
            return Ok(self.stability_bound(position.board, alpha));
        }
        Ok(Some(match self.passed(position.board) {
            Position { legal: 0, .. } => position.board.final_margin(),
            passed => -self.solve(passed, -alpha, empties)?,
        }))
    }

    /// Near the end there is no ProbCut and no splitting, and the thread's local table is used.
    #[inline(always)]
    fn solve_shallow(&mut self, position: Position, alpha: i32, empties: u32) -> Result<i32, Halt> {
        if let Some(bound) = self.solve_without_moves(position, alpha, empties)? {
            return Ok(bound);
        }
        let Position { board, legal } = position;
        let known = self.local.get(board).unwrap_or(Bounds::UNKNOWN);
        if let Some(bound) = known.cutoff(alpha) {
            return Ok(bound);
        }
        let mut picker = MovePicker::new();
        self.isa.step(
            #[inline(always)]
            || self.order_by_mobility(board, legal, known.best, &mut picker),
        );
        let window = NullWindow { board, alpha, depth: None };
        let found = self.search_in_order(
            window,
            &mut picker,
            None,
            false,
            #[inline(always)]
            |search, square| Ok(-search.solve(search.play(board, square), -alpha, empties - 1)?),
        )?;
        self.local.set(board, known.with(found, alpha));
        Ok(found.0)
    }

    #[inline(always)]
    fn solve_deep(&mut self, position: Position, alpha: i32, empties: u32) -> Result<i32, Halt> {
        if let Some(bound) = self.solve_without_moves(position, alpha, empties)? {
            return Ok(bound);
        }
        self.link.check()?;
        let known =
            self.tables.endgame.get(position.board).unwrap_or(Bounds::UNKNOWN).at(self.confidence);
        if let Some(bound) = known.cutoff(alpha) {
            self.probcuts += u64::from(known.confidence < Confidence::PROOF);
            return Ok(bound);
        }
        let node = (self.confidence < Confidence::PROOF && empties >= ENDGAME_EMPTIES).then(
            #[inline(always)]
            || self.node(position),
        );
        if let Some(node) = &node
            && let Some(is_above) = self.probcut(node, alpha * DISC, None, self.confidence)?
        {
            self.probcuts += 1;
            return Ok(if is_above { alpha + 1 } else { alpha - 1 });
        }
        let probcuts = self.probcuts;
        let found = self.search_moves(position, node.as_ref(), alpha, empties, known.best)?;
        let confidence = if self.probcuts == probcuts { known.confidence } else { self.confidence };
        self.tables.endgame.set(position.board, Bounds { confidence, ..known.with(found, alpha) });
        Ok(found.0)
    }

    /// Tries `first`, and then the other placements.
    #[inline(always)]
    fn search_moves(
        &mut self,
        position: Position,
        node: Option<&Node>,
        alpha: i32,
        empties: u32,
        first: Option<Square>,
    ) -> Result<Found, Halt> {
        let board = position.board;
        let mut best = None;
        if let Some(square) = first {
            let score = -self.solve(self.play(board, square), -alpha, empties - 1)?;
            if score > alpha {
                return Ok((score, first));
            }
            best = Some(score);
        }
        let isa = self.isa;
        let mut picker = MovePicker::new();
        let window = NullWindow { board, alpha, depth: None };
        let others = position.legal ^ first.map_or(0, Square::bit);
        if let Some(cut) = isa.step(
            #[inline(always)]
            || self.order_moves(position, node, others, alpha, &mut picker),
        )? {
            return Ok(cut);
        }
        self.search_in_order(
            window,
            &mut picker,
            best,
            empties >= SPLIT_EMPTIES,
            #[inline(always)]
            |search, square| Ok(-search.solve(search.play(board, square), -alpha, empties - 1)?),
        )
    }
}
