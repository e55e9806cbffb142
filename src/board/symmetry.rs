//! Turns and mirrors a set of squares, on a board with sides of `N`.
//!
//! Up to 8×8, the board lies in the a1 corner of 64 bits. 10×10 has ten bits to a row.

use crate::Symmetry;
use core::hint::select_unpredictable;

/// Returns the squares of 10×10 that lie in these `columns` and `rows`, which have a bit for each.
const fn wide_block(columns: u128, rows: u32) -> u128 {
    let mut squares = 0;
    let mut y = 0;
    while y < 10 {
        squares |= if (rows >> y) & 1 == 1 { columns << (10 * y) } else { 0 };
        y += 1;
    }
    squares
}

/// Returns the squares of 10×10 that are `offset` to the right of their quarter's diagonal.
const fn wide_diagonals(offset: u32) -> u128 {
    let mut squares = 0;
    let mut y = 0;
    while y + offset < 5 {
        squares |= wide_block(0b1_00001 << (y + offset), 0b1_00001 << y);
        y += 1;
    }
    squares
}

/// Swaps each of the `low` bits with the one `distance` above it: a delta swap.
macro_rules! swap {
    ($bits:ident: $($low:expr, $distance:expr;)*) => {$(
        let differing = ($bits ^ ($bits >> $distance)) & const { $low };
        $bits ^= differing ^ (differing << $distance);
    )*};
}

/// Swaps the off-diagonal quarters of the board, and then transposes each quarter.
#[inline(always)]
fn transpose<const N: usize>(mut bits: u128) -> u128 {
    if const { N > 8 } {
        swap! { bits:
            wide_block(0b11111_00000, 0b11111), 45;
            wide_diagonals(1), 9;
            wide_diagonals(2), 18;
            wide_diagonals(3), 27;
            wide_diagonals(4), 36;
        }
        return bits;
    }
    let mut bits = bits as u64;
    swap! { bits:
        0x0000_0000_f0f0_f0f0, 28;
        0x0000_cccc_0000_cccc, 14;
        0x00aa_00aa_00aa_00aa, 7;
    }
    bits.into()
}

#[inline(always)]
fn flip_x<const N: usize>(mut bits: u128) -> u128 {
    if const { N > 8 } {
        swap! { bits:
            wide_block(0b00000_11111, u32::MAX), 5;
            wide_block(0b00001_00001, u32::MAX), 4;
            wide_block(0b00010_00010, u32::MAX), 2;
        }
        return bits;
    }
    // Reversing the bits flips both ways, and swapping the bytes flips the rows back.
    ((bits as u64).reverse_bits().swap_bytes() >> 8_usize.saturating_sub(N)).into()
}

#[inline(always)]
fn flip_y<const N: usize>(mut bits: u128) -> u128 {
    if const { N > 8 } {
        swap! { bits:
            wide_block(0x3ff, 0b00000_11111), 50;
            wide_block(0x3ff, 0b00001_00001), 40;
            wide_block(0x3ff, 0b00010_00010), 20;
        }
        return bits;
    }
    ((bits as u64).swap_bytes() >> (8 * 8_usize.saturating_sub(N))).into()
}

/// It has no branches, since the symmetry of a canonical form can't be predicted.
#[inline(always)]
pub(crate) fn transform<const N: usize>(bits: u128, symmetry: Symmetry) -> u128 {
    let steps = symmetry.steps();
    let bits = select_unpredictable(steps.transpose, transpose::<N>(bits), bits);
    let bits = select_unpredictable(steps.flip_x, flip_x::<N>(bits), bits);
    select_unpredictable(steps.flip_y, flip_y::<N>(bits), bits)
}

/// Returns the least image of `mover`, and the first symmetry that gives it with the least
/// `opponent`.
#[inline(always)]
pub(crate) fn least_image<const N: usize>(mover: u128, opponent: u128) -> (u128, Symmetry) {
    let mut least = (mover, Symmetry::Identity);
    let mut is_tied = false;
    for &symmetry in &Symmetry::ALL[1..] {
        let image = transform::<N>(mover, symmetry);
        is_tied |= image == mover;
        least = select_unpredictable(image < least.0, (image, symmetry), least);
    }
    // Two images are equal only if the mover's discs are symmetric, which is rare.
    if is_tied { (least.0, break_tie::<N>(mover, opponent)) } else { least }
}

#[cold]
fn break_tie<const N: usize>(mover: u128, opponent: u128) -> Symmetry {
    Symmetry::least_by(|symmetry| [mover, opponent].map(|bits| transform::<N>(bits, symmetry)))
}
