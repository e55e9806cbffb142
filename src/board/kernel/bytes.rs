//! Finds a set bit by its rank in every lane at once, with no `pdep` and no branch.

use super::Lanes;

const EVERY_BYTE: u64 = 0x0101_0101_0101_0101;
/// The byte shuffle that fills each of two neighbouring lanes with its own first byte.
const FIRST_BYTES: [i64; 2] = [0, 0x0808_0808_0808_0808];
/// By a nibble: how many of its bits are set.
const NIBBLE_COUNTS: [i64; 2] = [0x0302_0201_0201_0100, 0x0403_0302_0302_0201];

/// A register that can also work on the eight bytes of each lane.
pub(super) trait ByteLanes: Lanes {
    /// Returns the register with the same 16 bytes in each of its parts.
    fn repeating(self, bytes: [i64; 2]) -> Self;

    /// Picks bytes by their place among their 16 neighbours.
    fn shuffled(self, places: Self) -> Self;

    /// Replaces each byte with the number of its set bits.
    #[inline(always)]
    fn count_in_bytes(self) -> Self {
        let counts = self.repeating(NIBBLE_COUNTS);
        let nibble = self.splat(0x0f0f_0f0f_0f0f_0f0f);
        counts.shuffled(self & nibble) + counts.shuffled((self >> 4) & nibble)
    }

    fn sum_bytes(self) -> Self;

    /// Fills each lane with one of its own bytes. `index` is below 8.
    #[inline(always)]
    fn spread_byte(self, index: Self) -> Self {
        let first = self.repeating(FIRST_BYTES);
        self.shuffled(index.shuffled(first) | first)
    }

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
    let first = n.splat(0);
    let ones = n.splat(EVERY_BYTE);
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
