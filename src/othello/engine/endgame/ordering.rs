//! Which move to try first. It affects only the speed.

use crate::othello::engine::midgame::{INFINITY, Node};
use crate::othello::engine::ranking::Ranking;
use crate::othello::engine::search::{Found, Search};
use crate::othello::engine::selectivity::Confidence;
use crate::othello::engine::tables::NEAR_EMPTIES;
use crate::othello::evaluation::DISC;
use crate::othello::kernel::{Board, Isa, Position};
use crate::othello::rules::features::odd_quadrants;
use crate::othello::{Bitboard, Square};
use crate::search::meter::Halt;

const CORNERS: u64 = Bitboard::CORNERS.bits();
const X_SQUARES: u64 = Bitboard::X_SQUARES.bits();
/// From this many empty squares, the evaluation is worth its time, and the children are in the
/// shared table.
const ESTIMATE_EMPTIES: u32 = NEAR_EMPTIES + 2;

#[inline(always)]
fn count(squares: u64) -> i32 {
    squares.count_ones() as i32
}

/// The fewer replies a move leaves, the smaller its tree. A corner counts twice.
#[inline(always)]
fn replies(child: Position) -> i32 {
    count(child.legal) + count(child.legal & CORNERS)
}

/// Counts the empty squares where replies may open up.
#[inline(always)]
fn later_replies(child: Board) -> i32 {
    count(Bitboard::from_bits(child.opponent).neighbours().bits() & child.empty())
}

impl<I: Isa> Search<'_, I> {
    /// Ranks `squares`, unless the table shows that one of them scores above `alpha`.
    #[inline(always)]
    pub(super) fn rank(
        &mut self,
        position: Position,
        node: Option<&Node>,
        squares: u64,
        alpha: i32,
        ranking: &mut Ranking,
    ) -> Result<Option<Found>, Halt> {
        let (board, empties) = (position.board, position.board.empty().count_ones());
        if count(squares) <= 1 || empties < ESTIMATE_EMPTIES {
            self.rank_by_mobility(board, squares, None, ranking);
            return Ok(None);
        }
        let squares = Bitboard::from_bits(squares);
        if let Some(cut) = self.known_cut(board, squares, alpha) {
            return Ok(Some(cut));
        }
        match node {
            Some(node) => self.rank_by_estimate(node, squares, empties, ranking)?,
            None => self.rank_by_estimate(&self.node(position), squares, empties, ranking)?,
        }
        Ok(None)
    }

    #[inline(always)]
    fn known_cut(&mut self, board: Board, squares: Bitboard, alpha: i32) -> Option<Found> {
        let (isa, table) = (self.isa, &self.tables.far);
        // Asking for all the buckets first lets their cache misses overlap.
        for square in squares {
            table.prefetch(board.placed(square, isa.flips(board, square)));
        }
        for square in squares {
            if let Some(known) = table.get(board.placed(square, isa.flips(board, square)))
                && -known.at(self.confidence).upper > alpha
            {
                self.doubts += u64::from(known.confidence < Confidence::PROOF);
                return Some((-known.upper, Some(square)));
            }
        }
        None
    }

    /// Puts `first` before the rest.
    #[inline(always)]
    pub(super) fn rank_by_mobility(
        &self,
        board: Board,
        squares: u64,
        first: Option<Square>,
        ranking: &mut Ranking,
    ) {
        if count(squares) == 1 {
            return ranking.add(Square::from_low_bits(squares.trailing_zeros()), 0);
        }
        let (odd, first) = (odd_quadrants(board.empty()), first.map_or(0, Square::bit));
        for square in Bitboard::from_bits(squares) {
            let child = self.play(board, square);
            let is_in = |set: u64| i32::from(set & square.bit() != 0);
            let placing =
                4 * is_in(X_SQUARES) - 3 * is_in(odd) - 6 * is_in(CORNERS) - 1024 * is_in(first);
            ranking.add(square, 8 * replies(child) + later_replies(child.board) + placing);
        }
    }

    #[inline(always)]
    fn rank_by_estimate(
        &mut self,
        node: &Node,
        squares: Bitboard,
        empties: u32,
        ranking: &mut Ranking,
    ) -> Result<(), Halt> {
        let (depth, mut least) = ((empties.saturating_sub(15) / 4 * 2).min(8), INFINITY);
        for square in squares {
            let child = self.child(node, square);
            let value = self.look_ahead(&child, depth, &mut least)?;
            let freedom = 6 * replies(child.position) + later_replies(child.position.board);
            ranking.add(square, value + DISC / 2 * freedom);
        }
        Ok(())
    }
}
