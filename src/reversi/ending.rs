//! Bounds on the final margin for the general solver: from the stable discs, and by a direct search
//! in the last few squares.

use super::{Bitboard, Goal, Square};
use crate::board::kernel::{self, Board, Isa, Kernel, LaneIsa, dispatch};
use crate::othello::rules::features::SafeLines;
use core::hint::select_unpredictable;
use core::ops::RangeInclusive;

/// Up to this many empty squares, playing them out on bare bits is quicker than through `Game`.
const LAST_SQUARES: usize = 6;

/// Below every margin.
const NO_MOVE: i32 = i32::MIN;

/// The discs of the side to move, and of the other.
type Sides<const N: usize> = [Bitboard<N>; 2];

pub(crate) fn margin_bounds<const N: usize>(
    kernel: Kernel,
    sides: Sides<N>,
    goal: Goal,
    wanted: i32,
) -> RangeInclusive<i32> {
    let most = (N * N) as i32;
    let wanted = wanted.clamp(-most, most + 1);
    dispatch!(kernel, |lanes| {
        let ending = Ending::<N, _> { isa: lanes.for_search().one_board(), sign: goal.worth_of(1) };
        ending.bounds(sides, wanted)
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

    fn bounds(self, sides: Sides<N>, wanted: i32) -> RangeInclusive<i32> {
        self.isa.run(
            #[inline(always)]
            move || match empty(sides).len() {
                4..=LAST_SQUARES => match self.test(sides, wanted) {
                    lower if lower >= wanted => lower..=Self::AREA,
                    upper => -Self::AREA..=upper,
                },
                _ => -Self::AREA..=self.upper_bound(sides, wanted),
            },
        )
    }

    #[inline(always)]
    fn legal(self, [mover, opponent]: Sides<N>) -> Bitboard<N> {
        let reach = match const { N > 8 } {
            true => self.isa.wide_reach(mover.0, opponent.0),
            false => self.isa.legal(narrow([mover, opponent])).into(),
        };
        Bitboard(reach) & empty([mover, opponent])
    }

    #[inline(always)]
    fn flips(self, [mover, opponent]: Sides<N>, square: Square<N>) -> Bitboard<N> {
        if const { N > 8 } {
            return Bitboard(self.isa.wide_flips(mover.0, opponent.0, square.0));
        }
        let square = kernel::Square::from_low_bits(square.0.into());
        Bitboard(self.isa.flips(narrow([mover, opponent]), square).into())
    }

    /// The stability cutoff. It is tried only if it would still succeed with a sixth of the board
    /// unstable.
    #[inline(always)]
    fn upper_bound(self, sides: Sides<N>, wanted: i32) -> i32 {
        let against = sides[usize::from(self.sign > 0)];
        let bound = |kept: Bitboard<N>| Self::AREA - 2 * kept.len() as i32;
        if bound(against) + Self::AREA / 3 >= wanted {
            return Self::AREA;
        }
        bound(Bitboard(match const { N > 8 } {
            true => SafeLines::of_wide(empty(sides).0).stable(against.0),
            false => SafeLines::of::<N>(narrow(sides)).stable(against.0 as u64).into(),
        }))
    }

    #[inline(always)]
    fn final_margin(self, sides: Sides<N>) -> i32 {
        let lead = sides[0].len() as i32 - sides[1].len() as i32;
        self.sign * (lead + lead.signum() * empty(sides).len() as i32)
    }

    /// Returns a lower bound of at least `wanted`, or an upper bound below it. From four squares to
    /// [`LAST_SQUARES`] are empty.
    fn test(self, sides: Sides<N>, wanted: i32) -> i32 {
        self.isa.run(
            #[inline(always)]
            move || {
                let sides = sides.map(|discs| Bitboard(discs.word()));
                let upper = self.upper_bound(sides, wanted);
                if upper < wanted {
                    return upper;
                }
                let legal = self.legal(sides);
                match (legal.is_empty(), empty(sides).len()) {
                    (false, 4) => self.last_four(sides, legal, wanted),
                    (false, _) => self.in_order_of_cost(sides, legal, wanted),
                    _ if self.legal(passed(sides)).is_empty() => self.final_margin(sides),
                    _ => -self.test(passed(sides), 1 - wanted),
                }
            },
        )
    }

    /// Returns the empty squares to try first. The last move in a region wins discs that stay, and
    /// so does a corner, so one goal seeks the first and the other shuns the second.
    #[inline(always)]
    fn likely(self, empty: Bitboard<N>) -> Bitboard<N> {
        if self.sign > 0 { odd_quadrants(empty) } else { empty.neighbours() & !Bitboard::CORNERS }
    }

    #[inline(always)]
    fn in_order_of_cost(self, sides: Sides<N>, legal: Bitboard<N>, wanted: i32) -> i32 {
        let empty = empty(sides);
        let likely = self.likely(empty);
        // A square's bit number is the low byte of its cost.
        let mut costs = [usize::MAX; LAST_SQUARES];
        for (cost, square) in costs.iter_mut().zip(legal) {
            let flips = self.flips(sides, square);
            let is_first = empty.len() == LAST_SQUARES;
            let replies = if is_first { self.legal(placed(sides, square, flips)).len() } else { 0 };
            let burden = if self.sign > 0 { 0 } else { flips.len() };
            let steps = replies + usize::from(!likely.contains(square));
            *cost = ((6 * steps + burden) << 8) | usize::from(square.0);
        }
        let mut best = -Self::AREA;
        for _ in 0..legal.len() {
            let least = costs.into_iter().fold(usize::MAX, usize::min);
            costs = costs.map(|cost| select_unpredictable(cost == least, usize::MAX, cost));
            let square = Square(least as u8);
            let child = placed(sides, square, self.flips(sides, square));
            best = best.max(-self.test(child, 1 - wanted));
            if best >= wanted {
                break;
            }
        }
        best
    }

    #[inline(always)]
    fn last_four(self, sides: Sides<N>, mut legal: Bitboard<N>, wanted: i32) -> i32 {
        let likely = self.likely(empty(sides));
        let mut best = -Self::AREA;
        while best < wanted && !legal.is_empty() {
            let square = take_first(&mut legal, likely);
            let child = placed(sides, square, self.flips(sides, square));
            best = best.max(-self.last_three(child, 1 - wanted));
        }
        best
    }

    #[inline(always)]
    fn last_three(self, mut sides: Sides<N>, mut wanted: i32) -> i32 {
        let mut empty = empty(sides);
        let likely = self.likely(empty);
        let mut take = || take_first(&mut empty, likely);
        let (mut a, mut b, mut c) = (take(), take(), take());
        for sign in [1, -1] {
            let mut best = NO_MOVE;
            for _ in 0..3 {
                let flips = self.flips(sides, a);
                if !flips.is_empty() {
                    best = best.max(-self.last_two(placed(sides, a, flips), [b, c], 1 - wanted));
                    if best >= wanted {
                        break;
                    }
                }
                (a, b, c) = (b, c, a);
            }
            if best != NO_MOVE {
                return sign * best;
            }
            (sides, wanted) = (passed(sides), 1 - wanted);
        }
        self.final_margin(sides)
    }

    #[inline(always)]
    fn last_two(self, mut sides: Sides<N>, [a, b]: [Square<N>; 2], mut wanted: i32) -> i32 {
        for sign in [1, -1] {
            let mut best = NO_MOVE;
            for (square, last) in [(a, b), (b, a)] {
                let flips = self.flips(sides, square);
                if !flips.is_empty() {
                    best = best.max(-self.last_one(placed(sides, square, flips), last, 1 - wanted));
                    if best >= wanted {
                        break;
                    }
                }
            }
            if best != NO_MOVE {
                return sign * best;
            }
            (sides, wanted) = (passed(sides), 1 - wanted);
        }
        self.final_margin(sides)
    }

    #[inline(always)]
    fn last_one(self, sides: Sides<N>, square: Square<N>, wanted: i32) -> i32 {
        let lead = 2 * sides[0].len() as i32 - (Self::AREA - 1);
        let ours = self.count_last_flips(sides, square);
        if ours > 0 {
            return self.sign * (lead + 1 + 2 * ours);
        }
        // A move of the opponent's can only take discs away, so this may settle it.
        let untouched = self.sign * (lead + lead.signum());
        if (untouched < wanted) == (self.sign > 0) {
            return untouched;
        }
        match self.count_last_flips(passed(sides), square) {
            0 => untouched,
            theirs => self.sign * (lead - 1 - 2 * theirs),
        }
    }

    #[inline(always)]
    fn count_last_flips(self, sides: Sides<N>, square: Square<N>) -> i32 {
        if const { N > 8 } {
            return self.flips(sides, square).len() as i32;
        }
        let square = kernel::Square::from_low_bits(square.0.into());
        self.isa.count_last_flips(sides[0].0 as u64, square) as i32
    }
}

#[inline(always)]
fn narrow<const N: usize>([mover, opponent]: Sides<N>) -> Board {
    Board { mover: mover.0 as u64, opponent: opponent.0 as u64 }
}

#[inline(always)]
fn empty<const N: usize>([mover, opponent]: Sides<N>) -> Bitboard<N> {
    !(mover | opponent)
}

#[inline(always)]
fn passed<const N: usize>([mover, opponent]: Sides<N>) -> Sides<N> {
    [opponent, mover]
}

#[inline(always)]
fn placed<const N: usize>(sides: Sides<N>, square: Square<N>, flips: Bitboard<N>) -> Sides<N> {
    [sides[1] ^ flips, sides[0] ^ flips ^ square.into()]
}

/// Takes a square from `squares`, which has one: one of `likely` if it can.
#[inline(always)]
fn take_first<const N: usize>(squares: &mut Bitboard<N>, likely: Bitboard<N>) -> Square<N> {
    let first = *squares & likely;
    let first = select_unpredictable(first.is_empty(), *squares, first);
    let square = Square::from_low_bits(first.word().trailing_zeros());
    *squares ^= square.into();
    square
}

/// Returns the quadrants with an odd number of empty squares, where a move tends to be the last.
#[inline(always)]
fn odd_quadrants<const N: usize>(empty: Bitboard<N>) -> Bitboard<N> {
    let mut odd = Bitboard::EMPTY;
    for quadrant in Bitboard::<N>::QUADRANTS {
        if (quadrant & empty).len() % 2 == 1 {
            odd |= quadrant;
        }
    }
    odd
}
