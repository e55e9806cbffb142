//! Which move to try first. It affects only the speed.

use crate::board::kernel::{Board, Isa, Position};
use crate::engine::evaluation::DISC;
use crate::engine::standard::confidence::Confidence;
use crate::engine::standard::midgame::{INFINITY, Node};
use crate::engine::standard::question::Found;
use crate::engine::standard::ranking::Ranking;
use crate::engine::standard::search::Search;
use crate::engine::standard::tables::NEAR_EMPTIES;
use crate::othello::rules::features::odd_quadrants;
use crate::othello::{Bitboard, Square};
use crate::search::meter::Halt;

const CORNERS: u64 = Bitboard::CORNERS.bits();
const X_SQUARES: u64 = Bitboard::X_SQUARES.bits();
/// From this many empty squares, the evaluation is worth its time, and the children are in the
/// shared table.
const ESTIMATE_EMPTIES: u32 = NEAR_EMPTIES + 2;

/// What makes a move cost more to search, in replies that may open up later.
mod cost {
    /// A later reply may come from any of eight sides, and a reply that exists has come.
    pub(super) const REPLY: i32 = 8;
    /// A corner is never lost, so taking one is as good as a reply less.
    pub(super) const CORNER: i32 = -REPLY;
    /// These two only hint at a corner or at the last move, so each counts half.
    pub(super) const X_SQUARE: i32 = REPLY / 2;
    pub(super) const ODD_QUADRANT: i32 = -REPLY / 2;
    /// More than all the others can add up to.
    pub(super) const KNOWN_BEST: i32 = -1024;
    /// Beside an estimate, a later reply counts as a third of a disc. A reply then just outweighs
    /// two discs, the least by which two results differ.
    pub(super) const IN_DISCS: i32 = super::DISC / 3;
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

/// Counts the empty squares where replies may open up.
#[inline(always)]
fn later_replies(child: Board) -> i32 {
    count(Bitboard::from_bits(child.opponent).neighbours().bits() & child.empty())
}

#[inline(always)]
fn freedom(child: Position) -> i32 {
    cost::REPLY * replies(child) + later_replies(child.board)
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
            let placing = cost::X_SQUARE * is_in(X_SQUARES)
                + cost::ODD_QUADRANT * is_in(odd)
                + cost::CORNER * is_in(CORNERS)
                + cost::KNOWN_BEST * is_in(first);
            ranking.add(square, freedom(child) + placing);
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
        // Whole turns, so that the look ends on one side; a turn more for each four empty squares
        // keeps its cost a small part of the search.
        let (depth, mut least) = ((empties.saturating_sub(15) / 4 * 2).min(8), INFINITY);
        for square in squares {
            let child = self.child(node, square);
            let value = self.look_ahead(&child, depth, &mut least)?;
            ranking.add(square, value + cost::IN_DISCS * freedom(child.position));
        }
        Ok(())
    }
}
