//! Proven bounds, by board. An entry holds its whole board, so no collision can give a wrong score.

use crate::othello::{
    Square,
    kernel::{Board, prefetch},
};

const WAYS: usize = 3;
const BUCKET_BYTES: usize = 64;
/// Up to this many empty squares, a miss in the cache costs more than an old entry saves.
pub(super) const NEAR_EMPTIES: u32 = 10;
const NEAR_BYTES: usize = 256 << 10;

/// One cache line: three boards of two words, then their three packed bounds of half a word.
type Bucket = [u64; 8];

#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub(super) lower: i32,
    pub(super) upper: i32,
    /// The move that proved the lower bound.
    pub(super) best: Option<Square>,
}

impl Bounds {
    pub(super) const UNKNOWN: Self = Self { lower: -64, upper: 64, best: None };

    #[inline(always)]
    fn pack(self, generation: u8) -> u32 {
        let best = self.best.map_or(u8::MAX, |square| square as u8);
        u32::from_le_bytes([self.lower as u8, self.upper as u8, best, generation])
    }

    #[inline(always)]
    fn unpack(packed: u32) -> Self {
        let [lower, upper, best, _] = packed.to_le_bytes();
        Self {
            lower: (lower as i8).into(),
            upper: (upper as i8).into(),
            best: Square::from_index(best.into()),
        }
    }
}

/// A small table that stays in cache for the boards near the end, and a large one for the rest.
#[derive(Clone)]
pub(super) struct Tables {
    pub(super) memory: usize,
    near: Table,
    far: Table,
}

impl Tables {
    pub(super) fn new(memory: usize) -> Self {
        Self { memory, near: Table::default(), far: Table::default() }
    }

    /// Makes the tables large enough for a position with `empties` empty squares.
    pub(super) fn prepare(&mut self, empties: u32) {
        let wanted = 1_usize.checked_shl(empties + 2).unwrap_or(usize::MAX);
        let near_cap = NEAR_BYTES.min(self.memory / 2);
        self.near.prepare(wanted.saturating_mul(4).min(near_cap));
        self.far.prepare(wanted.min(self.memory - near_cap));
    }

    #[inline(always)]
    pub(super) fn at(&mut self, empties: u32) -> &mut Table {
        if empties <= NEAR_EMPTIES { &mut self.near } else { &mut self.far }
    }
}

#[derive(Clone, Default)]
pub(super) struct Table {
    /// Plain zeros, which the system hands out untouched, so a page costs nothing until it is used.
    words: Vec<u64>,
    /// The first word that starts a cache line.
    first: usize,
    buckets: usize,
    /// Counts the solves, so that entries from earlier ones are the first to go.
    generation: u8,
}

#[inline(always)]
fn packed_bounds(bucket: &Bucket, way: usize) -> u32 {
    (bucket[2 * WAYS + way / 2] >> (way % 2 * 32)) as u32
}

#[inline(always)]
fn way_of(bucket: &Bucket, board: Board) -> Option<usize> {
    (0..WAYS)
        .find(|way| (bucket[2 * way] ^ board.mover) | (bucket[2 * way + 1] ^ board.opponent) == 0)
}

impl Table {
    fn prepare(&mut self, bytes: usize) {
        self.generation = self.generation.wrapping_add(1);
        // One bucket's worth goes to the alignment.
        let mut buckets = (bytes / BUCKET_BYTES).clamp(2, u32::MAX as usize) - 1;
        if buckets <= self.buckets {
            return;
        }
        self.words = Vec::new();
        while buckets > 1 && Vec::<Bucket>::new().try_reserve_exact(buckets + 1).is_err() {
            buckets /= 2;
        }
        self.words = vec![0; 8 * (buckets + 1)];
        self.first = self.words.as_ptr().addr().wrapping_neg() % BUCKET_BYTES / 8;
        self.buckets = buckets;
    }

    #[inline(always)]
    fn bucket(&mut self, board: Board) -> &mut Bucket {
        let product = u128::from(board.mover ^ 0x9e37_79b9_7f4a_7c15)
            * u128::from(board.opponent ^ 0xbf58_476d_1ce4_e5b9);
        let hash = ((product >> 64) as u64 ^ product as u64).wrapping_mul(0x94d0_49bb_1331_11eb);
        let index = ((hash >> 32) * self.buckets as u64) >> 32;
        &mut self.words[self.first..].as_chunks_mut().0[index as usize]
    }

    #[inline(always)]
    pub(super) fn prefetch(&mut self, board: Board) {
        prefetch(self.bucket(board));
    }

    #[inline(always)]
    pub(super) fn get(&mut self, board: Board) -> Bounds {
        let bucket = self.bucket(board);
        way_of(bucket, board).map_or(
            Bounds::UNKNOWN,
            #[inline(always)]
            |way| Bounds::unpack(packed_bounds(bucket, way)),
        )
    }

    #[inline(always)]
    pub(super) fn set(&mut self, board: Board, bounds: Bounds) {
        let generation = self.generation;
        let bucket = self.bucket(board);
        let way = match way_of(bucket, board) {
            Some(way) => way,
            None => cheapest_way(bucket, generation),
        };
        (bucket[2 * way], bucket[2 * way + 1]) = (board.mover, board.opponent);
        let change = bounds.pack(generation) ^ packed_bounds(bucket, way);
        bucket[2 * WAYS + way / 2] ^= u64::from(change) << (way % 2 * 32);
    }
}

/// Prefers an entry from an earlier solve, and then the one with the fewest empty squares.
#[inline(always)]
fn cheapest_way(bucket: &Bucket, generation: u8) -> usize {
    let mut cheapest = u32::MAX;
    for way in 0..WAYS {
        let is_current = packed_bounds(bucket, way).to_le_bytes()[3] == generation;
        let empties = (bucket[2 * way] | bucket[2 * way + 1]).count_zeros().min(63);
        cheapest = cheapest.min((u32::from(is_current) * 64 + empties) * 4 + way as u32);
    }
    (cheapest as usize % 4).min(WAYS - 1)
}
