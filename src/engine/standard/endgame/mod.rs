//! Null-window search to the end of the game, in discs.

mod last_squares;
mod ordering;

use super::confidence::Confidence;
use super::entries::Bounds;
use super::midgame::Node;
use super::question::{Found, Question};
use super::ranking::Ranking;
use super::search::Search;
use super::table::Table;
use super::tables::NEAR_EMPTIES;
use crate::board::kernel::{Board, Isa, Position, Square};
use crate::engine::evaluation::{DISC, ENDGAME_EMPTIES};
use crate::othello::{Move, rules::features::SafeLines};
use crate::search::meter::Halt;

/// Below every score.
const NO_MOVE: i32 = -65;
/// Up to this many empty squares, the table and sorted moves cost more than they save.
const PARITY_EMPTIES: u32 = 6;
/// From this many empty squares, a node's moves are worth sharing among threads.
const SPLIT_EMPTIES: u32 = 15;
/// Stable discs are looked for only if a cut-off would survive this many points being unstable.
const STABILITY_SLACK: i32 = 20;

impl<'a, I: Isa> Search<'a, I> {
    /// Closes in on the score from a guess, as far as it lies from `lower` to `upper`. Scores and
    /// bounds are even, so each test is at an odd number.
    pub(super) fn close_in(
        &mut self,
        position: Position,
        mut guess: i32,
        (mut lower, mut upper): (i32, i32),
    ) -> Result<i32, Halt> {
        let empties = position.board.empty().count_ones();
        while lower < upper {
            let alpha = guess.clamp(lower + 2, upper) - 1;
            match self.test(position, alpha, empties)? {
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
        let (isa, mut line) = (self.isa, Vec::new());
        loop {
            let (board, empties) = (position.board, position.board.empty().count_ones());
            let square = isa.run(
                #[inline(always)]
                || {
                    if position.legal == 0 {
                        position = self.passed(board);
                        return Ok(None);
                    }
                    let hint = self.table(empties).get(board).and_then(|known| known.best);
                    let (_, best) = self.try_moves(position, None, score - 1, empties, hint)?;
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

    /// Returns the moves that the table expects from a position, as far as it knows.
    pub(super) fn likely_line(&self, mut position: Position) -> Vec<Move> {
        let mut line = Vec::new();
        while let Some(square) = self.tables.far.get(position.board).and_then(|known| known.best) {
            self.isa.call_advance(&mut position, square);
            line.push(square.into());
        }
        line
    }

    #[inline(always)]
    fn table(&self, empties: u32) -> &'a Table<Bounds> {
        if empties <= NEAR_EMPTIES { self.near } else { &self.tables.far }
    }

    /// Returns an upper bound of at most `alpha`, if the opponent's stable discs give one.
    #[inline(always)]
    fn stability_bound(&self, board: Board, alpha: i32) -> Option<i32> {
        let bound = |kept: u64| 64 - 2 * kept.count_ones() as i32;
        if bound(board.opponent) + STABILITY_SLACK > alpha {
            return None;
        }
        let bound = bound(SafeLines::of::<8>(board).stable(board.opponent));
        if bound <= alpha { Some(bound) } else { None }
    }

    /// Asks whether the score is above `alpha`, which is odd. A result above it is a lower bound,
    /// and any other an upper bound.
    #[inline(always)]
    pub(super) fn test(
        &mut self,
        position: Position,
        alpha: i32,
        empties: u32,
    ) -> Result<i32, Halt> {
        let isa = self.isa;
        match empties {
            5..=PARITY_EMPTIES => Ok(self.by_parity(position, alpha, empties)),
            ..=NEAR_EMPTIES => isa.run_apart(
                #[inline(always)]
                move || self.test_near(position, alpha, empties),
            ),
            _ => isa.run_apart(
                #[inline(always)]
                move || self.test_far(position, alpha, empties),
            ),
        }
    }

    /// Answers from a pass, the end of the game or stable discs, if it can.
    #[inline(always)]
    fn test_without_moves(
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
            passed => -self.test(passed, -alpha, empties)?,
        }))
    }

    /// Near the end, every search is a proof, and stays on its thread.
    #[inline(always)]
    fn test_near(&mut self, position: Position, alpha: i32, empties: u32) -> Result<i32, Halt> {
        if let Some(bound) = self.test_without_moves(position, alpha, empties)? {
            return Ok(bound);
        }
        let Position { board, legal } = position;
        let known = self.near.get(board).unwrap_or(Bounds::UNKNOWN);
        if let Some(bound) = known.answer(alpha) {
            return Ok(bound);
        }
        let mut ranking = Ranking::new();
        self.isa.step(
            #[inline(always)]
            || self.rank_by_mobility(board, legal, known.best, &mut ranking),
        );
        let question = Question { board, alpha, depth: None };
        let found = self.try_ranked(
            question,
            &mut ranking,
            None,
            false,
            #[inline(always)]
            |search, square| Ok(-search.test(search.play(board, square), -alpha, empties - 1)?),
        )?;
        self.near.set(board, known.with(found, alpha));
        Ok(found.0)
    }

    #[inline(always)]
    fn test_far(&mut self, position: Position, alpha: i32, empties: u32) -> Result<i32, Halt> {
        if let Some(bound) = self.test_without_moves(position, alpha, empties)? {
            return Ok(bound);
        }
        self.seat.check()?;
        let known =
            self.tables.far.get(position.board).unwrap_or(Bounds::UNKNOWN).at(self.confidence);
        if let Some(bound) = known.answer(alpha) {
            self.doubts += u64::from(known.confidence < Confidence::PROOF);
            return Ok(bound);
        }
        let node = (self.confidence < Confidence::PROOF && empties >= ENDGAME_EMPTIES).then(
            #[inline(always)]
            || self.node(position),
        );
        if let Some(node) = &node
            && let Some(is_above) = self.predict(node, alpha * DISC, None, self.confidence)?
        {
            self.doubts += 1;
            return Ok(if is_above { alpha + 1 } else { alpha - 1 });
        }
        let doubts = self.doubts;
        let found = self.try_moves(position, node.as_ref(), alpha, empties, known.best)?;
        let confidence = if self.doubts == doubts { known.confidence } else { self.confidence };
        self.tables.far.set(position.board, Bounds { confidence, ..known.with(found, alpha) });
        Ok(found.0)
    }

    /// Tries `first`, and then the other placements.
    #[inline(always)]
    fn try_moves(
        &mut self,
        position: Position,
        node: Option<&Node>,
        alpha: i32,
        empties: u32,
        first: Option<Square>,
    ) -> Result<Found, Halt> {
        let (board, mut best) = (position.board, None);
        if let Some(square) = first {
            let score = -self.test(self.play(board, square), -alpha, empties - 1)?;
            if score > alpha {
                return Ok((score, first));
            }
            best = Some(score);
        }
        let (isa, mut ranking) = (self.isa, Ranking::new());
        let (question, others) =
            (Question { board, alpha, depth: None }, position.legal ^ first.map_or(0, Square::bit));
        if let Some(cut) = isa.step(
            #[inline(always)]
            || self.rank(position, node, others, alpha, &mut ranking),
        )? {
            return Ok(cut);
        }
        self.try_ranked(
            question,
            &mut ranking,
            best,
            empties >= SPLIT_EMPTIES,
            #[inline(always)]
            |search, square| Ok(-search.test(search.play(board, square), -alpha, empties - 1)?),
        )
    }
}
