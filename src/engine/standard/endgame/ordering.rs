//! Endgame move ordering. It affects only the speed.

use crate::board::kernel::{Board, Isa, Position};
use crate::engine::evaluation::DISC;
use crate::engine::standard::confidence::Confidence;
use crate::engine::standard::midgame::{INFINITY, Node};
use crate::engine::standard::move_picker::MovePicker;
use crate::engine::standard::null_window::Found;
use crate::engine::standard::search::Search;
use crate::engine::standard::tables::LOCAL_TABLE_EMPTIES;
use crate::othello::rules::features::odd_quadrants;
use crate::othello::{Bitboard, Square};
use crate::search::meter::Halt;

const CORNERS: u64 = Bitboard::CORNERS.bits();
const X_SQUARES: u64 = Bitboard::X_SQUARES.bits();
/// From this many empty squares, the evaluation is worth its time, and the children are in the
/// shared table.
const ESTIMATE_EMPTIES: u32 = LOCAL_TABLE_EMPTIES + 2;
/// When the evaluation is this far below alpha, all the moves are likely to be searched, and their
/// order matters little.
const FAIL_LOW_MARGIN: i32 = 6 * DISC;

/// The terms of a move's cost, which estimates the size of its subtree. The unit is one square of
/// the opponent's potential mobility.
mod cost {
    /// A real reply counts as eight potential ones, since a potential one may come from any of
    /// eight sides.
    pub(super) const REPLY: i32 = 8;
    /// A corner is never lost, so taking one is as good as leaving one reply fewer.
    pub(super) const CORNER: i32 = -REPLY;
    /// These two only hint at who gets a corner or the last move, so each counts as half a reply.
    pub(super) const X_SQUARE: i32 = REPLY / 2;
    pub(super) const ODD_QUADRANT: i32 = -REPLY / 2;
    /// For the table's move: more than all the other terms can add up to.
    pub(super) const KNOWN_BEST: i32 = -1024;
    /// Beside an evaluation, one unit counts as 0.4 discs. A real reply then clearly outweighs two
    /// discs, the smallest difference between two results.
    pub(super) const IN_DISCS: i32 = super::DISC * 2 / 5;
}

#[inline(always)]
fn count(squares: u64) -> i32 {
    squares.count_ones() as i32
}

/// Fastest-first: the fewer replies a move leaves, the smaller its subtree. A corner counts twice.
#[inline(always)]
fn weighted_mobility(child: Position) -> i32 {
    count(child.legal) + count(child.legal & CORNERS)
}

/// Counts the empty squares next to the discs of the side that has just moved.
#[inline(always)]
fn potential_mobility(child: Board) -> i32 {
    count(Bitboard::from_bits(child.opponent).neighbours().bits() & child.empty())
}

#[inline(always)]
fn mobility_cost(child: Position) -> i32 {
    cost::REPLY * weighted_mobility(child) + potential_mobility(child.board)
}

impl<I: Isa> Search<'_, I> {
    /// Orders `squares`, unless the transposition table shows that one of them scores above
    /// `alpha`.
    #[inline(always)]
    pub(super) fn order_moves(
        &mut self,
        position: Position,
        node: Option<&Node>,
        squares: u64,
        alpha: i32,
        picker: &mut MovePicker,
    ) -> Result<Option<Found>, Halt> {
        let board = position.board;
        let empties = position.board.empty().count_ones();
        if count(squares) > 1 && empties >= ESTIMATE_EMPTIES {
            let squares = Bitboard::from_bits(squares);
            if let Some(cut) = self.enhanced_transposition_cutoff(board, squares, alpha) {
                return Ok(Some(cut));
            }
            let node = match node {
                Some(node) => node,
                None => &self.node(position),
            };
            if self.estimate(node) + FAIL_LOW_MARGIN >= alpha * DISC {
                self.order_by_evaluation(node, squares, empties, picker)?;
                return Ok(None);
            }
        }
        self.order_by_mobility(board, squares, None, picker);
        Ok(None)
    }

    #[inline(always)]
    fn enhanced_transposition_cutoff(
        &mut self,
        board: Board,
        squares: Bitboard,
        alpha: i32,
    ) -> Option<Found> {
        let isa = self.isa;
        let table = &self.tables.endgame;
        // Prefetching all the buckets first lets their cache misses overlap.
        for square in squares {
            table.prefetch(board.placed(square, isa.flips(board, square)));
        }
        for square in squares {
            if let Some(known) = table.get(board.placed(square, isa.flips(board, square)))
                && -known.at(self.confidence).upper > alpha
            {
                self.probcuts += u64::from(known.confidence < Confidence::PROOF);
                return Some((-known.upper, Some(square)));
            }
        }
        None
    }

    /// Puts `first` before the rest.
    #[inline(always)]
    pub(super) fn order_by_mobility(
        &self,
        board: Board,
        squares: u64,
        first: Option<Square>,
        picker: &mut MovePicker,
    ) {
        if count(squares) == 1 {
            return picker.add(Square::from_low_bits(squares.trailing_zeros()), 0);
        }
        let odd = odd_quadrants(board.empty());
        let first = first.map_or(0, Square::bit);
        for square in Bitboard::from_bits(squares) {
            let child = self.play(board, square);
            let is_in = |set: u64| i32::from(set & square.bit() != 0);
            let placing = cost::X_SQUARE * is_in(X_SQUARES)
                + cost::ODD_QUADRANT * is_in(odd)
                + cost::CORNER * is_in(CORNERS)
                + cost::KNOWN_BEST * is_in(first);
            picker.add(square, mobility_cost(child) + placing);
        }
    }

    #[inline(always)]
    fn order_by_evaluation(
        &mut self,
        node: &Node,
        squares: Bitboard,
        empties: u32,
        picker: &mut MovePicker,
    ) -> Result<(), Halt> {
        // The depth is even, so that every look ends on the same side. Two more plies for each four
        // empty squares keep its cost a small part of the search.
        let depth = (empties.saturating_sub(15) / 4 * 2).min(8);
        let mut least = INFINITY;
        for square in squares {
            let child = self.child(node, square);
            let value = self.look_ahead(&child, depth, &mut least)?;
            picker.add(square, value + cost::IN_DISCS * mobility_cost(child.position));
        }
        Ok(())
    }
}
