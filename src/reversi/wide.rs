//! The rules of 10×10, on words of 128 bits with a1 as bit 0.

use super::Bitboard;
use crate::othello::kernel::ray;

const SIZE: usize = 10;
/// A run of discs within these columns can't wrap round the edge.
const INNER: u128 = Bitboard::<SIZE>::columns(1, SIZE - 1).0;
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

/// Returns the squares just past each run of `runs` that starts beside a disc of `mover`, looking
/// `STEP` bits up and down. A run is at most eight long: two single steps, then three double ones.
#[inline(always)]
fn past_runs<const STEP: u32>(mover: u128, runs: u128) -> u128 {
    let (mut up, mut down) = (runs & (mover << STEP), runs & (mover >> STEP));
    (up, down) = (up | (runs & (up << STEP)), down | (runs & (down >> STEP)));
    let pairs_up = runs & (runs << STEP);
    let pairs_down = pairs_up >> STEP;
    for _ in 0..3 {
        up |= pairs_up & (up << (2 * STEP));
        down |= pairs_down & (down >> (2 * STEP));
    }
    (up << STEP) | (down >> STEP)
}

/// Returns the squares where `mover` can place.
pub(super) fn legal(mover: u128, opponent: u128) -> u128 {
    let inner = opponent & INNER;
    let reach = past_runs::<1>(mover, inner)
        | past_runs::<9>(mover, inner)
        | past_runs::<10>(mover, opponent)
        | past_runs::<11>(mover, inner);
    reach & !(mover | opponent) & Bitboard::<SIZE>::FULL.0
}

/// Returns the discs that `mover` turns by placing on bit `square`, which is empty.
pub(super) fn flips(mover: u128, opponent: u128, square: u8) -> u128 {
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
