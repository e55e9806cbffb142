//! Finds a set bit by its rank in every lane at once, with no `pdep` and no branch.

use super::Lanes;

const EVERY_BYTE: u64 = 0x0101_0101_0101_0101;

/// A register that can also work on the eight bytes of each lane.
pub(super) trait ByteLanes: Lanes {
    /// Replaces each byte with the number of its set bits.
    fn count_in_bytes(self) -> Self;

    fn sum_bytes(self) -> Self;

    /// Fills each lane with one of its own bytes. `index` is below 8.
    fn spread_byte(self, index: Self) -> Self;

    /// Sets the bytes in which `self` is the greater. All are below 128.
    fn bytes_above(self, other: Self) -> Self;
}

/// Finds the row of bit number `n`, and then its place in that row, in the same way: it lies past
/// as many places as have a running total of at most `n`.
///
/// ```text
/// bits in each row   0 2 0 3 1 0 2 0      n = 4
/// running total      0 2 2 5 6 6 8 8      three are at most 4, so the bit is in row 3
/// ```
#[inline(always)]
pub(super) fn nth_bit<L: ByteLanes>(bits: L, n: L) -> L {
    let (first, ones) = (n.splat(0), n.splat(EVERY_BYTE));
    let counts = bits.count_in_bytes();
    let totals = counts + (counts << 8);
    let totals = totals + (totals << 16);
    let totals = totals + (totals << 32);
    let n = n.spread_byte(first);
    // The last place is not counted, so that a lane with too few bits stays on the board.
    let places = ones >> 8;
    let row = places.without(totals.bytes_above(n)).sum_bytes();

    let n = n - (totals << 8).spread_byte(row);
    let totals = (bits.spread_byte(row) & n.splat(0xff7f_3f1f_0f07_0301)).count_in_bytes();
    (row << 3) + places.without(totals.bytes_above(n)).sum_bytes()
}
