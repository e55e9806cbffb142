//! Bounds on the final margin for the general solver, on boards of up to 8×8: from the stable
//! discs, and by a direct search in the last few squares.

use super::Goal;
use crate::board::kernel::{Board, Isa, Kernel, LaneIsa, Square, dispatch, squares_of};
use crate::othello::rules::features::SafeLines;
use core::ops::RangeInclusive;

/// Up to this many empty squares, playing them out on bare bits is quicker than through `Game`.
const LAST_SQUARES: u32 = 5;

pub(crate) fn margin_bounds<const N: usize>(
    kernel: Kernel,
    board: Board,
    goal: Goal,
    wanted: i32,
) -> RangeInclusive<i32> {
    let most = (N * N) as i32;
    let wanted = wanted.clamp(-most, most + 1);
    dispatch!(kernel, |lanes| {
        let ending = Ending::<N, _> { isa: lanes.for_search().one_board(), sign: goal.worth_of(1) };
        ending.bounds(board, wanted)
    })
}

#[derive(Clone, Copy)]
struct Ending<const N: usize, I> {
    isa: I,
    /// What a lead of one disc is worth.
    sign: i32,
}

impl<const N: usize, I: Isa> Ending<N, I> {
    const AREA: i32 = (N * N) as i32;

    fn bounds(self, board: Board, wanted: i32) -> RangeInclusive<i32> {
        self.isa.run(
            #[inline(always)]
            move || {
                let empties = Self::empty(board).count_ones();
                match empties {
                    3..=LAST_SQUARES => match self.test(board, wanted) {
                        lower if lower >= wanted => lower..=Self::AREA,
                        upper => -Self::AREA..=upper,
                    },
                    _ => -Self::AREA..=self.upper_bound(board, wanted),
                }
            },
        )
    }

    #[inline(always)]
    fn empty(board: Board) -> u64 {
        board.empty() & squares_of(N)
    }

    /// The stability cutoff. It is tried only if it would still succeed with a sixth of the board
    /// unstable.
    #[inline(always)]
    fn upper_bound(self, board: Board, wanted: i32) -> i32 {
        let against = if self.sign > 0 { board.opponent } else { board.mover };
        let bound = |kept: u64| Self::AREA - 2 * kept.count_ones() as i32;
        if bound(against) + Self::AREA / 3 >= wanted {
            return Self::AREA;
        }
        bound(SafeLines::of::<N>(board).stable(against))
    }

    #[inline(always)]
    fn final_margin(self, board: Board) -> i32 {
        let lead = board.lead();
        self.sign * (lead + lead.signum() * Self::empty(board).count_ones() as i32)
    }

    /// Returns the quadrants with an odd number of empty squares, where a move tends to be the last.
    #[inline(always)]
    fn odd_quadrants(empty: u64) -> u64 {
        let half = N.min(8) / 2;
        let first = squares_of(N / 2);
        let quadrants = [first, first << half, first << (8 * half), first << (9 * half)];
        let if_odd = |quadrant: u64| quadrant * u64::from((quadrant & empty).count_ones() % 2);
        if_odd(quadrants[0]) | if_odd(quadrants[1]) | if_odd(quadrants[2]) | if_odd(quadrants[3])
    }

    /// Returns a lower bound of at least `wanted`, or an upper bound below it. At least three squares
    /// are empty.
    fn test(self, board: Board, wanted: i32) -> i32 {
        let isa = self.isa;
        isa.run(
            #[inline(always)]
            move || {
                let empty = Self::empty(board);
                if empty.count_ones() > 3 {
                    let upper = self.upper_bound(board, wanted);
                    if upper < wanted {
                        return upper;
                    }
                }
                let mut left = isa.legal(board) & empty;
                if left == 0 {
                    return match isa.legal_after_pass::<N>(board) {
                        0 => self.final_margin(board),
                        _ => -self.test(board.passed(), 1 - wanted),
                    };
                }
                let odd = Self::odd_quadrants(empty);
                let mut best = -Self::AREA;
                while left != 0 {
                    let square =
                        Square::take_lowest(&mut if left & odd != 0 { left & odd } else { left });
                    left ^= square.bit();
                    let child = board.placed(square, isa.flips(board, square));
                    best = best.max(-match empty.count_ones() {
                        3 => self.last_two(child, 1 - wanted),
                        _ => self.test(child, 1 - wanted),
                    });
                    if best >= wanted {
                        break;
                    }
                }
                best
            },
        )
    }

    #[inline(always)]
    fn last_two(self, mut board: Board, mut wanted: i32) -> i32 {
        let mut empty = Self::empty(board);
        let (a, b) = (Square::take_lowest(&mut empty), Square::take_lowest(&mut empty));
        for sign in [1, -1] {
            let mut best = None;
            for (square, last) in [(a, b), (b, a)] {
                let flips = self.isa.flips(board, square);
                if flips != 0 && best < Some(wanted) {
                    best = best.max(Some(-self.last_one(board.placed(square, flips), last)));
                }
            }
            if let Some(best) = best {
                return sign * best;
            }
            (board, wanted) = (board.passed(), 1 - wanted);
        }
        self.final_margin(board)
    }

    #[inline(always)]
    fn last_one(self, board: Board, square: Square) -> i32 {
        let lead = 2 * board.mover.count_ones() as i32 - (Self::AREA - 1);
        self.sign
            * match self.isa.flips(board, square).count_ones() as i32 {
                0 => match self.isa.flips(board.passed(), square).count_ones() as i32 {
                    0 => lead + lead.signum(),
                    flips => lead - 1 - 2 * flips,
                },
                flips => lead + 1 + 2 * flips,
            }
    }
}
