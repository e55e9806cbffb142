//! Null-window search with a table, and the series of such searches that finds the exact score.

use super::ordering::Ranking;
use crate::othello::engine::table::{Bounds, Tables};
use crate::othello::kernel::{Board, Isa, Position};
use crate::othello::rules::features::SafeLines;
use crate::othello::{Move, Square};
use crate::search::meter::{Halt, Meter};

/// Below every score.
pub(super) const NO_MOVE: i32 = -65;
/// Up to this many empty squares, the table and sorted moves cost more than they save.
const PARITY_EMPTIES: u32 = 6;
/// Stable discs are looked for only if a cut-off would survive this many points being unstable.
const STABILITY_SLACK: i32 = 20;

pub(super) struct Search<'a, 'limits, I> {
    pub(super) isa: I,
    pub(super) tables: &'a mut Tables,
    pub(super) meter: &'a mut Meter<'limits>,
}

impl<I: Isa> Search<'_, '_, I> {
    /// Closes in on the score from a guess. The mover has a placement, and `best_move` is one.
    pub(super) fn solve(&mut self, root: Position, best_move: &mut Move) -> Result<i32, Halt> {
        let empties = root.board.empty().count_ones();
        let (mut lower, mut upper) = (-64, 64);
        let mut guess = self.guess(root, empties)?;
        let mut best = None;
        while lower < upper {
            self.meter.visit()?;
            // Scores are even, so this asks whether the score is at least the guess.
            let alpha = guess.clamp(lower + 2, upper) - 1;
            let isa = self.isa;
            let (score, square) = isa.run(
                #[inline(always)]
                || self.try_moves(root, alpha, empties, best),
            )?;
            if score > alpha {
                (lower, guess, best) = (score, score + 2, square);
                *best_move = square.map_or(*best_move, Move::Place);
            } else {
                (upper, guess) = (score, score);
            }
        }
        Ok(lower)
    }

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

    /// Returns an upper bound of at most `alpha`, if the opponent's stable discs give one.
    #[inline(always)]
    pub(super) fn stability_bound(&self, board: Board, alpha: i32) -> Option<i32> {
        let bound = |kept: u64| 64 - 2 * kept.count_ones() as i32;
        if bound(board.opponent) + STABILITY_SLACK > alpha {
            return None;
        }
        let bound = bound(SafeLines::of(board).stable(board.opponent));
        if bound <= alpha { Some(bound) } else { None }
    }

    /// Asks whether the score is above `alpha`. A result above it is a lower bound, and any other
    /// an upper bound.
    #[inline(always)]
    fn test(&mut self, position: Position, alpha: i32, empties: u32) -> Result<i32, Halt> {
        if (5..=PARITY_EMPTIES).contains(&empties) {
            return Ok(self.by_parity(position, alpha, empties));
        }
        let isa = self.isa;
        isa.run(
            #[inline(always)]
            move || self.test_with_table(position, alpha, empties),
        )
    }

    #[inline(always)]
    fn test_with_table(
        &mut self,
        position: Position,
        alpha: i32,
        empties: u32,
    ) -> Result<i32, Halt> {
        self.meter.visit()?;
        let board = position.board;
        if position.legal == 0 {
            let board = board.passed();
            return match self.legal(board) {
                0 => Ok(-board.final_margin()),
                legal => Ok(-self.test(Position { board, legal }, -alpha - 1, empties)?),
            };
        }
        if let Some(bound) = self.stability_bound(board, alpha) {
            return Ok(bound);
        }
        let known = self.tables.at(empties).get(board);
        if known.lower > alpha {
            return Ok(known.lower);
        }
        if known.upper <= alpha {
            return Ok(known.upper);
        }
        let (score, best) = self.try_moves(position, alpha, empties, known.best)?;
        let bounds = if score > alpha {
            Bounds { lower: score, best, ..known }
        } else {
            Bounds { upper: score, ..known }
        };
        self.tables.at(empties).set(board, bounds);
        Ok(score)
    }

    /// Tries `first` and then the other placements, and returns the bound with the move that gave
    /// it, if that is above `alpha`.
    #[inline(always)]
    fn try_moves(
        &mut self,
        position: Position,
        alpha: i32,
        empties: u32,
        first: Option<Square>,
    ) -> Result<(i32, Option<Square>), Halt> {
        let Position { board, mut legal } = position;
        let mut best = NO_MOVE;
        if let Some(square) = first {
            best = -self.test(self.play(board, square), -alpha - 1, empties - 1)?;
            if best > alpha {
                return Ok((best, first));
            }
            legal ^= square.bit();
        }
        let mut ranking = Ranking::new();
        let isa = self.isa;
        let cut = isa.step(
            #[inline(always)]
            || self.rank(Position { board, legal }, alpha, empties, &mut ranking),
        )?;
        if let Some((score, square)) = cut {
            return Ok((score, Some(square)));
        }
        while let Some(square) = ranking.take_best() {
            best = best.max(-self.test(self.play(board, square), -alpha - 1, empties - 1)?);
            if best > alpha {
                return Ok((best, Some(square)));
            }
        }
        Ok((best, None))
    }
}
