//! Shallow searches on the learned weights. They guide the solver, and never decide a score.

use super::ordering::Ranking;
use super::search::Search;
use crate::Symmetry;
use crate::othello::Bitboard;
use crate::othello::evaluation::patterns::{STAGE_LEN, STAGES, UNIT, for_each_weight};
use crate::othello::kernel::{Isa, Position};
use crate::search::meter::Halt;

/// The units of an estimate in one disc.
pub(super) const DISC: i32 = 16 * UNIT;
pub(super) const INFINITY: i32 = 10_000 * DISC;

/// Signed bytes, written by `benches/train.rs`.
static WEIGHTS: &[u8; STAGES * STAGE_LEN] = include_bytes!("../../evaluation/weights.bin");

/// Guesses the mover's final margin.
#[inline(always)]
fn estimate(Position { board, legal }: Position) -> i32 {
    let turn = |discs| Bitboard::from_bits(discs).transformed(Symmetry::Rotate270).bits();
    let turned = [turn(board.mover), turn(board.opponent)];
    let mut sum = 0;
    for_each_weight(
        [board.mover, board.opponent],
        turned,
        legal.count_ones(),
        #[inline(always)]
        |index| sum += i32::from(WEIGHTS[index] as i8),
    );
    sum * (DISC / UNIT)
}

impl<I: Isa> Search<'_, '_, I> {
    #[inline(always)]
    fn estimate(&self, position: Position) -> i32 {
        self.isa.step(
            #[inline(always)]
            || estimate(position),
        )
    }

    /// Estimates the score, as an even number. Each two discs that it is off cost a search.
    pub(super) fn guess(&mut self, root: Position, empties: u32) -> Result<i32, Halt> {
        let (isa, depth) = (self.isa, (empties.saturating_sub(8) / 3 * 2).min(12));
        let value = isa.run(
            #[inline(always)]
            || self.look_ahead(root, depth, -INFINITY, INFINITY),
        )?;
        Ok((value + DISC).div_euclid(2 * DISC) * 2)
    }

    /// A shallow alpha-beta search, in the evaluation's units.
    #[inline(always)]
    pub(super) fn look_ahead(
        &mut self,
        position: Position,
        depth: u32,
        alpha: i32,
        beta: i32,
    ) -> Result<i32, Halt> {
        self.meter.visit()?;
        if depth == 0 && position.legal != 0 {
            return Ok(self.estimate(position));
        }
        let isa = self.isa;
        isa.run(
            #[inline(always)]
            move || self.look_at_moves(position, depth, alpha, beta),
        )
    }

    #[inline(always)]
    fn look_at_moves(
        &mut self,
        position: Position,
        depth: u32,
        alpha: i32,
        beta: i32,
    ) -> Result<i32, Halt> {
        let board = position.board;
        if position.legal == 0 {
            let board = board.passed();
            return match self.legal(board) {
                0 => Ok(-board.final_margin() * DISC),
                legal => Ok(-self.look_ahead(Position { board, legal }, depth, -beta, -alpha)?),
            };
        }
        let mut best = -INFINITY;
        if depth == 1 {
            for square in Bitboard::from_bits(position.legal) {
                best = best.max(-self.look_ahead(
                    self.play(board, square),
                    0,
                    -beta,
                    -alpha.max(best),
                )?);
                if best >= beta {
                    break;
                }
            }
            return Ok(best);
        }
        let mut ranking = Ranking::new();
        for square in Bitboard::from_bits(position.legal) {
            ranking.add(square, self.estimate(self.play(board, square)));
        }
        while let Some(square) = ranking.take_best() {
            best = best.max(-self.look_ahead(
                self.play(board, square),
                depth - 1,
                -beta,
                -alpha.max(best),
            )?);
            if best >= beta {
                break;
            }
        }
        Ok(best)
    }
}
