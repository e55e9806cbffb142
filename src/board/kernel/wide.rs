//! The rules of 10×10, on words of 128 bits with a1 as bit 0.

use super::{Board, Isa, LaneIsa, Position, rays::ray, scalar::Scalar};
use core::ops::{Add, BitAnd, BitOr, ControlFlow, Shl, Shr};

const SIZE: usize = 10;
const FULL: u128 = (1 << (SIZE * SIZE)) - 1;
const FIRST_COLUMN: u128 = FULL / ((1 << SIZE) - 1);
/// A run of discs within these columns can't wrap round the edge.
const INNER: u128 = FULL & !(FIRST_COLUMN | (FIRST_COLUMN << (SIZE - 1)));
/// East, south, south-east and south-west, which lead toward the high bits.
const DIRECTIONS: [(i32, i32); 4] = [(1, 0), (0, 1), (1, 1), (-1, 1)];

/// By square and direction: the squares that way, and those the opposite way.
static RAYS: [[[u128; 2]; 4]; SIZE * SIZE] = {
    let mut table = [[[0; 2]; 4]; SIZE * SIZE];
    let mut entry = 0;
    while entry < 4 * SIZE * SIZE {
        let (square, (dx, dy)) = (entry / 4, DIRECTIONS[entry % 4]);
        table[square][entry % 4] = [ray(SIZE, square, dx, dy), ray(SIZE, square, -dx, -dy)];
        entry += 1;
    }
    table
};

/// The step in bit number of each of [`DIRECTIONS`].
pub(super) const STEPS: [u64; 4] = [1, 10, 11, 9];
/// Where a run in each of those directions can lie.
pub(super) const RUN_SQUARES: [u128; 4] = [INNER, FULL, INNER, INNER];

/// Returns the squares just past each run of `runs` that starts beside a disc of `mover`, looking
/// `step` bits up and down. A run is at most eight long: two single steps, then three double ones.
#[inline(always)]
pub(super) fn past_runs<W, S>(mover: W, runs: W, step: S) -> W
where
    W: Copy + BitAnd<Output = W> + BitOr<Output = W> + Shl<S, Output = W> + Shr<S, Output = W>,
    S: Copy + Add<Output = S>,
{
    let (mut up, mut down) = (runs & (mover << step), runs & (mover >> step));
    (up, down) = (up | (runs & (up << step)), down | (runs & (down >> step)));
    let (pairs_up, double) = (runs & (runs << step), step + step);
    let pairs_down = pairs_up >> step;
    for _ in 0..3 {
        up = up | (pairs_up & (up << double));
        down = down | (pairs_down & (down >> double));
    }
    (up << step) | (down >> step)
}

/// Returns the union of [`past_runs`] of `opponent` in every direction.
#[inline(always)]
pub(super) fn reach(mover: u128, opponent: u128) -> u128 {
    let along = |line: usize| past_runs(mover, opponent & RUN_SQUARES[line], STEPS[line]);
    along(0) | along(1) | along(2) | along(3)
}

/// Returns the squares where `mover` can place.
#[inline(always)]
pub(super) fn legal(isa: impl Isa, mover: u128, opponent: u128) -> u128 {
    isa.wide_reach(mover, opponent) & !(mover | opponent) & FULL
}

/// Places on `square`, and returns the number of placements after it. `halves` are the low and the
/// high 64 bits of each set.
#[inline(always)]
pub(super) fn advance(isa: impl Isa, halves: &mut [Position; 2], square: u8) -> u32 {
    let [placer, other, _] = joined(halves);
    let flips = flips(placer, other, square);
    let (mover, opponent) = (other ^ flips, placer | flips | (1 << square));
    let legal = legal(isa, mover, opponent);
    *halves = halves_of(mover, opponent, legal);
    legal.count_ones()
}

/// Shows `visit` each placement, with the position after it and its number of legal moves.
#[inline(always)]
pub(super) fn visit_children<B>(
    isa: impl LaneIsa,
    parent: &[Position; 2],
    visit: &mut impl FnMut(u8, [Position; 2], u32) -> ControlFlow<B>,
) -> ControlFlow<B> {
    isa.run_apart(
        #[inline(always)]
        move || {
            let [_, _, mut squares] = joined(parent);
            while squares != 0 {
                let (square, mut child) = (squares.trailing_zeros() as u8, *parent);
                squares &= squares - 1;
                let moves = match advance(isa.one_board(), &mut child, square) {
                    0 => count_passes(&child),
                    placements => placements,
                };
                visit(square, child, moves)?;
            }
            ControlFlow::Continue(())
        },
    )
}

/// Returns 1 if a mover with no placement must pass, and 0 if the game is over.
#[cold]
fn count_passes(halves: &[Position; 2]) -> u32 {
    let [mover, opponent, _] = joined(halves);
    u32::from(legal(Scalar, opponent, mover) != 0)
}

/// Returns the mover's discs, the opponent's and the legal squares.
#[inline(always)]
fn joined([low, high]: &[Position; 2]) -> [u128; 3] {
    let join = |low: u64, high: u64| u128::from(low) | (u128::from(high) << 64);
    let (mover, opponent) = (high.board.mover, high.board.opponent);
    [join(low.board.mover, mover), join(low.board.opponent, opponent), join(low.legal, high.legal)]
}

/// Splits each set into its low and its high 64 bits.
#[inline(always)]
pub(crate) fn halves_of(mover: u128, opponent: u128, legal: u128) -> [Position; 2] {
    let half = |shift: u32| Position {
        board: Board { mover: (mover >> shift) as u64, opponent: (opponent >> shift) as u64 },
        legal: (legal >> shift) as u64,
    };
    [half(0), half(64)]
}

/// Returns the discs that `mover` turns by placing on bit `square`, which is empty.
#[inline(always)]
fn flips(mover: u128, opponent: u128, square: u8) -> u128 {
    let mut flips = 0;
    for &[up, down] in &RAYS[usize::from(square)] {
        // The nearest square that ends a run is the lowest one way, and the highest the other.
        let before_end = (up & !opponent).wrapping_sub(1);
        flips |= if up & mover & !before_end == 0 { 0 } else { up & opponent & before_end };
        let (closing, empty) = (down & mover, down & !(mover | opponent));
        let behind = u128::MAX >> (closing | 1).leading_zeros();
        flips |= if closing > empty { down & !behind } else { 0 };
    }
    flips
}
