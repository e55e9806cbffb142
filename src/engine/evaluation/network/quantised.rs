//! The network as a search computes it: in 16-bit lanes, with a cache line for each input.
//!
//! A row is 64 bytes, and their sums need 16 bits. Rather than widen them, it keeps two sums:
//!
//! 1. A row is read as 32 lanes, each with an even channel in its low byte and an odd one in its
//!    high byte. The bytes are unsigned: each is 128 more than its number.
//! 2. One sum takes the whole lanes, and wraps. The other takes their high bytes, which gives the
//!    odd channels.
//! 3. At the end, the even channels are the first sum less 256 times the second.
//!
//! A quarter turn of a shape moves its row on by two groups, which is eight lanes. So the rows of
//! each turn are added up first, and the sums are moved three times in all.

use super::floats::{HEADS, Network};
use super::inputs::{Features, INPUTS, Inputs, TERMS, head_index};
use super::packed::{self, CONSTANT_UNITS, LINEAR_UNITS, ROW_UNITS, SQUARE_UNITS};
use super::symmetry::sources;
use crate::board::kernel::{Position, ShortWords, Shorts};
use crate::engine::evaluation::units::DISC;
use std::array;

/// With this many unused rows on either side, any `i16` from a pattern's centre is within the table,
/// so a look-up needs no bounds check. They are never touched, so they take no memory.
const MARGIN: usize = 1 << 15;
const TABLE_LEN: usize = MARGIN + INPUTS + MARGIN;

/// The units of a head's sum in one disc.
const VALUE_UNITS: i32 = ROW_UNITS * LINEAR_UNITS;
/// After this shift, the high half of a channel's product with a square's weight is in
/// `LINEAR_UNITS`.
const SQUARE_SHIFT: u32 = ((LINEAR_UNITS << 16) / (ROW_UNITS * SQUARE_UNITS)).ilog2();
const CHANNEL_LIMIT: i16 = (Network::CHANNEL_LIMIT * ROW_UNITS as f32) as i16;
/// The channels' start, less what the unsigned bytes add.
const CHANNEL_OFFSET: i16 = (Network::CHANNEL_START * ROW_UNITS as f32) as i16 - 128 * TERMS as i16;

/// A head's weights for the even channels and for the odd ones, lane by lane.
#[repr(align(64))]
struct LaneHead {
    squares: [ShortWords; 2],
    linear: [ShortWords; 2],
    constant: i32,
}

fn by_lane(weights: [i16; 8]) -> [ShortWords; 2] {
    let lane = |half: usize, lane: usize| u64::from(weights[2 * lane + half] as u16) << (16 * lane);
    [0, 1].map(|half| [(0..4).map(|index| lane(half, index)).sum(); 8])
}

/// A network with a row for every input, mirror images too.
pub(in crate::engine::evaluation) struct Unpacked {
    /// A word for each group of each row.
    words: Vec<u64>,
    /// Where in `words` the table starts, so that each row is one cache line.
    start: usize,
    heads: Vec<LaneHead>,
}

impl Unpacked {
    pub(in crate::engine::evaluation) fn new(packed: &[u8]) -> Self {
        const UNSIGNED: u64 = 0x8080_8080_8080_8080;
        let mut words = vec![0_u64; 8 * (TABLE_LEN + 1)];
        let start = words.as_ptr().addr().wrapping_neg() / 8 % 8;
        let table: &mut [ShortWords] = words[start + 8 * MARGIN..].as_chunks_mut().0;
        let stored = packed::rows(packed);
        for (row, source) in table.iter_mut().zip(sources()) {
            let groups = &stored[source.row as usize];
            *row =
                array::from_fn(|group| u64::from_le_bytes(groups[source.group(group)]) ^ UNSIGNED);
        }
        let heads = (0..HEADS).map(|index| {
            let head = packed::head(packed, index);
            let constant = i32::from(head.constant) * (VALUE_UNITS / CONSTANT_UNITS);
            LaneHead { squares: by_lane(head.squares), linear: by_lane(head.linear), constant }
        });
        Self { words, start, heads: heads.collect() }
    }

    pub(in crate::engine::evaluation) fn quantised(&self) -> Quantised<'_> {
        let rows = self.words[self.start..].as_chunks().0;
        Quantised { table: &rows.as_chunks().0[0], heads: &self.heads.as_chunks().0[0] }
    }
}

#[derive(Clone, Copy)]
pub(in crate::engine::evaluation) struct Quantised<'a> {
    table: &'a [ShortWords; TABLE_LEN],
    heads: &'a [LaneHead; HEADS],
}

impl Quantised<'_> {
    /// Returns the estimate, in a search's units, of a position that has a legal placement.
    #[inline(always)]
    pub(in crate::engine::evaluation) fn estimate(
        self,
        zero: impl Shorts,
        position: Position,
        replies: u64,
        features: &Features,
    ) -> i32 {
        let inputs = Inputs::new(position, replies, features);
        let mut sums = Sums { whole: zero, high: zero };
        self.add_turn(&mut sums, &inputs, 3);
        self.add_turn(&mut sums, &inputs, 2);
        self.add_turn(&mut sums, &inputs, 1);
        self.add_turn(&mut sums, &inputs, 0);

        let head = &self.heads[head_index(position.board)];
        let even = sums.whole.sub(sums.high.shift_left(8));
        let products = head.add_products(head.add_products(zero, even, 0), sums.high, 1);
        // Only weights far outside any trained network's make it wrap.
        let value = i64::from(products.sum_products().wrapping_add(head.constant));
        let units = i64::from(VALUE_UNITS);
        (value * i64::from(DISC) + units / 2).div_euclid(units) as i32
    }

    /// Horner's rule: turns the sums so far, and adds the rows that need one turn fewer.
    #[inline(always)]
    fn add_turn<S: Shorts>(self, sums: &mut Sums<S>, inputs: &Inputs<'_>, turns: usize) {
        *sums = Sums { whole: sums.whole.rotate(), high: sums.high.rotate() };
        inputs.for_each(
            turns,
            MARGIN,
            #[inline(always)]
            |input| {
                let row = sums.whole.load(&self.table[input]);
                *sums = Sums { whole: sums.whole.add(row), high: sums.high.add(row.high_bytes()) };
            },
        );
    }
}

struct Sums<S> {
    whole: S,
    high: S,
}

impl LaneHead {
    /// Adds to `products` what the `sums` of the even or the odd channels are worth.
    #[inline(always)]
    fn add_products<S: Shorts>(&self, products: S, sums: S, half: usize) -> S {
        let channels = sums.saturating_add(sums.splat(CHANNEL_OFFSET));
        let clamped = channels.clamp(sums.splat(0), sums.splat(CHANNEL_LIMIT));
        let slopes = clamped.shift_left(SQUARE_SHIFT).mul_high(sums.load(&self.squares[half]));
        products.add_products(slopes, clamped).add_products(channels, sums.load(&self.linear[half]))
    }
}
