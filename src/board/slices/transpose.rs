//! Turns bitboards into slices.

use crate::board::kernel::{LaneIsa, Lanes};

/// Transposes the 64×64 bits that each lane has: slice `n` gets bit `n` of the 64 `boards`.
///
/// It swaps the off-diagonal quarters of the matrix, then those of each quarter, and so on: six
/// steps in all. Three steps involve only eight words, which stay in registers.
#[inline(always)]
pub(crate) fn transposed<'a, I: LaneIsa>(
    isa: I,
    boards: impl Fn(usize) -> &'a [u64],
) -> [I::Lanes; 64] {
    let mut eight = [isa.splat(0); 8];
    let mut slices = [eight[0]; 64];
    for first in 0..8 {
        for nth in 0..8 {
            eight[nth] = isa.load(boards(first + 8 * nth));
        }
        swap_quarters(&mut eight, 8);
        for nth in 0..8 {
            slices[first + 8 * nth] = eight[nth];
        }
    }
    for eight in slices.as_chunks_mut().0 {
        swap_quarters(eight, 1);
    }
    slices
}

/// Takes three steps on eight rows of the matrix, which are `apart` from each other.
#[inline(always)]
fn swap_quarters<V: Lanes>(rows: &mut [V; 8], apart: u32) {
    for step in 0..3 {
        let side = 4 >> step;
        let bits = apart * side as u32;
        let low_bits = rows[0].splat(u64::MAX / ((1 << bits) + 1));
        for nth in 0..4 {
            let upper = nth + nth / side * side;
            let differing = ((rows[upper] >> bits) ^ rows[upper + side]) & low_bits;
            rows[upper + side] = rows[upper + side] ^ differing;
            rows[upper] = rows[upper] ^ (differing << bits);
        }
    }
}
