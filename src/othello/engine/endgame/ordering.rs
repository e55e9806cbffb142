//! Which move to try first. It affects only the speed.

use super::look_ahead::{DISC, INFINITY};
use super::search::Search;
use crate::othello::engine::table::NEAR_EMPTIES;
use crate::othello::kernel::{Board, Isa, Position};
use crate::othello::rules::features::odd_quadrants;
use crate::othello::{Bitboard, Square};
use crate::search::meter::Halt;

const CORNERS: u64 = Bitboard::CORNERS.bits();
const X_SQUARES: u64 = Bitboard::X_SQUARES.bits();
/// From this many empty squares, the learned weights are worth their time.
const ESTIMATE_EMPTIES: u32 = 12;
/// A move that looks this much worse than the best needs no exact estimate.
const HOPELESS: i32 = 8 * DISC;

/// Changes no index of a `Ranking`, but spares the bounds check.
const INDEX_MASK: usize = 63;

/// Placements, to be taken in order of their cost.
pub(super) struct Ranking {
    /// The cost, above six bits for the square.
    keys: [i32; 64],
    len: usize,
}

impl Ranking {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self { keys: [0; 64], len: 0 }
    }

    #[inline(always)]
    pub(super) fn add(&mut self, square: Square, cost: i32) {
        self.keys[self.len & INDEX_MASK] = (cost << 6) | square as i32;
        self.len += 1;
    }

    /// One pass of a selection sort: the first move usually settles the matter.
    #[inline(always)]
    pub(super) fn take_best(&mut self) -> Option<Square> {
        self.len = self.len.checked_sub(1)?;
        let mut best = self.keys[self.len & INDEX_MASK];
        for index in 0..self.len & INDEX_MASK {
            let key = self.keys[index];
            (best, self.keys[index]) = (best.min(key), best.max(key));
        }
        Some(Square::from_low_bits(best as u32))
    }
}

#[inline(always)]
fn count(squares: u64) -> i32 {
    squares.count_ones() as i32
}

/// The fewer replies a move leaves, the smaller its tree. A corner counts twice.
#[inline(always)]
fn replies(child: Position) -> i32 {
    count(child.legal) + count(child.legal & CORNERS)
}

impl<I: Isa> Search<'_, '_, I> {
    /// Ranks the placements, unless the table shows that one of them scores above `alpha`.
    #[inline(always)]
    pub(super) fn rank(
        &mut self,
        position: Position,
        alpha: i32,
        empties: u32,
        ranking: &mut Ranking,
    ) -> Result<Option<(i32, Square)>, Halt> {
        let (board, squares) = (position.board, Bitboard::from_bits(position.legal));
        if squares.len() <= 1 {
            squares.iter().for_each(|only| ranking.add(only, 0));
            return Ok(None);
        }
        if empties > NEAR_EMPTIES
            && let Some(cut) = self.known_cut(board, squares, alpha, empties)
        {
            return Ok(Some(cut));
        }
        if empties < ESTIMATE_EMPTIES {
            self.rank_by_mobility(board, squares, ranking);
        } else {
            self.rank_by_estimate(board, squares, empties, ranking)?;
        }
        Ok(None)
    }

    #[inline(always)]
    fn known_cut(
        &mut self,
        board: Board,
        squares: Bitboard,
        alpha: i32,
        empties: u32,
    ) -> Option<(i32, Square)> {
        let (isa, table) = (self.isa, self.tables.at(empties - 1));
        // Asking for all the buckets first lets their cache misses overlap.
        for square in squares {
            table.prefetch(board.placed(square, isa.flips(board, square)));
        }
        for square in squares {
            let score = -table.get(board.placed(square, isa.flips(board, square))).upper;
            if score > alpha {
                return Some((score, square));
            }
        }
        None
    }

    #[inline(always)]
    fn rank_by_mobility(&self, board: Board, squares: Bitboard, ranking: &mut Ranking) {
        let odd = odd_quadrants(board.empty());
        for square in squares {
            let child = self.play(board, square);
            let later_replies = count(
                Bitboard::from_bits(child.board.opponent).neighbours().bits() & child.board.empty(),
            );
            let is_in = |set: u64| i32::from(set & square.bit() != 0);
            let placing = 4 * is_in(X_SQUARES) - 3 * is_in(odd) - 6 * is_in(CORNERS);
            ranking.add(square, 8 * replies(child) + later_replies + placing);
        }
    }

    #[inline(always)]
    fn rank_by_estimate(
        &mut self,
        board: Board,
        squares: Bitboard,
        empties: u32,
        ranking: &mut Ranking,
    ) -> Result<(), Halt> {
        let depth = (empties.saturating_sub(15) / 4 * 2).min(8);
        let mut best = INFINITY;
        for square in squares {
            let child = self.play(board, square);
            let value = self.look_ahead(child, depth, -INFINITY, best + HOPELESS)?;
            best = best.min(value);
            ranking.add(square, value + 2 * DISC * replies(child));
        }
        Ok(())
    }
}
