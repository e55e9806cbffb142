//! The last few empty squares, where a table or a sorted list of moves costs more than it saves.
//!
//! Every search here is a fail-soft null-window search at `alpha`, which is odd. A result above
//! `alpha` is a lower bound, and any other is an upper bound.

use super::NO_MOVE;
use crate::board::kernel::{Board, Isa, Position};
use crate::engine::standard::search::Search;
use crate::othello::{Bitboard, Square, rules::features::odd_quadrants};

const CORNERS: u64 = Bitboard::CORNERS.bits();

static NEIGHBOURS: [u64; 64] = {
    let mut table = [0; 64];
    let mut square = 0;
    while square < 64 {
        table[square] = Bitboard::from_bits(1 << square).neighbours().bits();
        square += 1;
    }
    table
};

/// Defines the search of a fixed list of empty squares. Each line names a square to try, and what
/// is then left for the next search.
macro_rules! last_squares {
    ($name:ident, $next:ident, [$($all:ident),*]: $($square:ident => [$($left:ident),*]),*) => {
        #[inline(always)]
        fn $name(&mut self, mut board: Board, mut alpha: i32, $($all: Square),*) -> i32 {
            let mut sign = 1;
            loop {
                self.meter.nodes += 1;
                let mut best = NO_MOVE;
                $(if let Some(child) = self.try_square(board, $square) {
                    best = best.max(-self.$next(child, -alpha, $($left),*));
                    if best > alpha {
                        return sign * best;
                    }
                })*
                if best != NO_MOVE {
                    return sign * best;
                }
                if sign < 0 {
                    return -board.final_margin();
                }
                (board, alpha, sign) = (board.passed(), -alpha, -1);
            }
        }
    };
}

impl<I: Isa> Search<'_, I> {
    #[inline(always)]
    fn try_square(&self, board: Board, square: Square) -> Option<Board> {
        if NEIGHBOURS[square.index()] & board.opponent == 0 {
            return None;
        }
        let flips = self.isa.flips(board, square);
        if flips == 0 { None } else { Some(board.placed(square, flips)) }
    }

    #[inline(always)]
    fn last_one(&mut self, board: Board, alpha: i32, square: Square) -> i32 {
        self.meter.nodes += 1;
        let lead = 2 * board.mover.count_ones() as i32 - 63;
        let flips = self.isa.count_last_flips(board.mover, square) as i32;
        if flips > 0 {
            return lead + 1 + 2 * flips;
        }
        // If the opponent can move here, the score only gets worse.
        let untouched = lead + lead.signum();
        if untouched <= alpha {
            return untouched;
        }
        match self.isa.count_last_flips(board.opponent, square) as i32 {
            0 => untouched,
            flips => lead - 1 - 2 * flips,
        }
    }

    last_squares!(last_two, last_one, [a, b]: a => [b], b => [a]);
    last_squares!(last_three, last_two, [a, b, c]: a => [b, c], b => [a, c], c => [a, b]);

    /// Parity ordering: squares in quadrants with an odd number of empty squares come first.
    #[inline(always)]
    fn three_left(&mut self, board: Board, alpha: i32) -> i32 {
        let empty = board.empty();
        let mut odd = empty & odd_quadrants(empty);
        let a = Square::take_lowest(&mut odd);
        let mut rest = empty ^ a.bit();
        let (b, c) = (Square::take_lowest(&mut rest), Square::take_lowest(&mut rest));
        self.last_three(board, alpha, a, b, c)
    }

    /// Searches a board with four empty squares.
    #[inline(always)]
    pub(super) fn last_four(&mut self, board: Board, alpha: i32) -> i32 {
        let isa = self.isa;
        isa.run(
            #[inline(always)]
            move || {
                self.meter.nodes += 1;
                if let Some(bound) = self.stability_bound(board, alpha) {
                    return bound;
                }
                let legal = self.legal(board);
                if legal == 0 {
                    return match self.legal(board.passed()) {
                        0 => board.final_margin(),
                        _ => -self.last_four(board.passed(), -alpha),
                    };
                }
                let odd = odd_quadrants(board.empty());
                let mut best = NO_MOVE;
                let mut left = legal;
                while left != 0 {
                    let mut first = if left & odd != 0 { left & odd } else { left };
                    let square = Square::take_lowest(&mut first);
                    left ^= square.bit();
                    let child = board.placed(square, isa.flips(board, square));
                    best = best.max(-self.three_left(child, -alpha));
                    if best > alpha {
                        break;
                    }
                }
                best
            },
        )
    }

    /// Searches a board with five or more empty squares, trying odd quadrants and corners first.
    #[inline(always)]
    pub(super) fn by_parity(&mut self, position: Position, alpha: i32, empties: u32) -> i32 {
        let isa = self.isa;
        isa.run(
            #[inline(always)]
            move || {
                let Position { board, legal } = position;
                self.meter.nodes += 1;
                if let Some(bound) = self.stability_bound(board, alpha) {
                    return bound;
                }
                if legal == 0 {
                    let board = board.passed();
                    return match self.legal(board) {
                        0 => -board.final_margin(),
                        legal => -self.by_parity(Position { board, legal }, -alpha, empties),
                    };
                }
                let odd = odd_quadrants(board.empty());
                let mut best = NO_MOVE;
                let mut left = legal;
                while left != 0 {
                    let first = if left & odd != 0 { left & odd } else { left };
                    let mut first = if first & CORNERS != 0 { first & CORNERS } else { first };
                    let square = Square::take_lowest(&mut first);
                    left ^= square.bit();
                    best = best.max(-match empties {
                        5 => self.last_four(board.placed(square, isa.flips(board, square)), -alpha),
                        _ => self.by_parity(self.play(board, square), -alpha, empties - 1),
                    });
                    if best > alpha {
                        break;
                    }
                }
                best
            },
        )
    }
}
