//! The transposition table, which any number of threads can share.
//!
//! An entry holds its whole board, so a hash collision can't give a wrong score. Each bucket is a
//! sequence lock: its version is odd while it is being written, and a reader that sees it change
//! gets a miss. So a torn entry can't give a wrong score either. No thread ever waits: a writer
//! that finds the bucket busy drops its entry.

use crate::board::kernel::{Board, prefetch};
use crate::search::memory::affordable;
use std::marker::PhantomData;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, fence};

const WAYS: usize = 3;
const BOARD_WORDS: usize = 4;
const BUCKET_WORDS: usize = 16;
pub(super) const BUCKET_BYTES: usize = 4 * BUCKET_WORDS;
/// The bits of a word that an entry may use. The rest hold its generation.
pub(super) const ENTRY_BITS: u32 = 28;

pub(super) trait Entry: Copy {
    fn pack(self) -> u32;

    fn unpack(bits: u32) -> Self;

    /// The entry's priority against replacement, up to 64: a measure of the work that it saves.
    fn worth(self, empties: u32) -> u32;
}

/// A view of one cache line.
#[derive(Clone, Copy)]
struct Bucket<'a> {
    version: &'a AtomicU32,
    entries: &'a [AtomicU32],
    boards: &'a [[AtomicU32; BOARD_WORDS]],
}

impl Bucket<'_> {
    #[inline(always)]
    fn board(self, way: usize) -> Board {
        let [a, b, c, d] = &self.boards[way];
        let join = |low: &AtomicU32, high: &AtomicU32| {
            u64::from(low.load(Relaxed)) | (u64::from(high.load(Relaxed)) << 32)
        };
        Board { mover: join(a, b), opponent: join(c, d) }
    }

    #[inline(always)]
    fn way_of(self, board: Board) -> Option<usize> {
        let words = words_of(board);
        (0..WAYS).find(
            #[inline(always)]
            |&way| {
                let stored = &self.boards[way];
                (0..BOARD_WORDS).fold(0, |differing, word| {
                    differing | (stored[word].load(Relaxed) ^ words[word])
                }) == 0
            },
        )
    }

    /// Returns the way to replace: an entry from an earlier search, or else the one that is worth
    /// least.
    #[inline(always)]
    fn cheapest_way<E: Entry>(self, generation: u32) -> usize {
        let mut cheapest = (u32::MAX, 0);
        for way in 0..WAYS {
            let bits = self.entries[way].load(Relaxed);
            let worth = E::unpack(bits).worth(self.board(way).empty().count_ones());
            cheapest =
                cheapest.min((worth + if bits >> ENTRY_BITS == generation { 128 } else { 0 }, way));
        }
        cheapest.1
    }

    #[inline(always)]
    fn write(self, way: usize, board: Board, bits: u32) {
        for (word, value) in self.boards[way].iter().zip(words_of(board)) {
            word.store(value, Relaxed);
        }
        self.entries[way].store(bits, Relaxed);
    }
}

#[inline(always)]
fn words_of(Board { mover, opponent }: Board) -> [u32; BOARD_WORDS] {
    [mover as u32, (mover >> 32) as u32, opponent as u32, (opponent >> 32) as u32]
}

pub(super) struct TranspositionTable<E> {
    words: Vec<AtomicU32>,
    /// The first word that starts a cache line.
    first: usize,
    buckets: usize,
    /// From 1 to 15, so that an unused entry is never current.
    generation: u32,
    /// Whether other threads may use it now. If not, writing needs no lock.
    pub(super) is_shared: bool,
    entry: PhantomData<E>,
}

impl<E: Entry> TranspositionTable<E> {
    /// Returns a table that must [`grow`](Self::grow) before it is used.
    pub(super) fn new() -> Self {
        Self {
            words: Vec::new(),
            first: 0,
            buckets: 0,
            generation: 1,
            is_shared: false,
            entry: PhantomData,
        }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.words[..])
    }

    /// Starts a new generation, so that the present entries are the first to be replaced.
    pub(super) fn age(&mut self) {
        self.generation = self.generation % 15 + 1;
    }

    /// Grows to `wanted` bytes if that is at least twice its size, and keeps its entries. The old
    /// and the new together stay within `most`.
    pub(super) fn grow(&mut self, wanted: usize, most: usize) {
        let bytes = wanted.min(most.saturating_sub(self.bytes())).max(2 * BUCKET_BYTES);
        if bytes < 2 * self.bytes() {
            return;
        }
        let old = std::mem::replace(self, self.emptied(bytes));
        self.take_from(&old);
    }

    fn emptied(&self, bytes: usize) -> Self {
        // One bucket's worth goes to the alignment.
        let lines =
            affordable::<[u32; BUCKET_WORDS]>((bytes / BUCKET_BYTES).min(u32::MAX as usize)).max(2);
        // Allocated as zeros, so that the system provides each page only when it is first used.
        let words: Vec<_> = vec![0; lines * BUCKET_WORDS].into_iter().map(AtomicU32::new).collect();
        let first = words.as_ptr().addr().wrapping_neg() % BUCKET_BYTES / size_of::<u32>();
        Self { words, first, buckets: lines - 1, ..*self }
    }

    fn take_from(&self, other: &Self) {
        for (bucket, way) in (0..other.buckets)
            .flat_map(|index| (0..WAYS).map(move |way| (other.bucket_at(index), way)))
        {
            let bits = bucket.entries[way].load(Relaxed);
            if bits != 0 {
                let to = self.bucket(bucket.board(way));
                to.write(to.cheapest_way::<E>(self.generation), bucket.board(way), bits);
            }
        }
    }

    #[inline(always)]
    fn bucket_at(&self, index: usize) -> Bucket<'_> {
        let line = &self.words[self.first + index * BUCKET_WORDS..][..BUCKET_WORDS];
        Bucket {
            version: &line[0],
            entries: &line[1..=WAYS],
            boards: line[1 + WAYS..].as_chunks().0,
        }
    }

    #[inline(always)]
    fn bucket(&self, board: Board) -> Bucket<'_> {
        let product = u128::from(board.mover ^ 0x9e37_79b9_7f4a_7c15)
            * u128::from(board.opponent ^ 0xbf58_476d_1ce4_e5b9);
        let hash = ((product >> 64) as u64 ^ product as u64).wrapping_mul(0x94d0_49bb_1331_11eb);
        self.bucket_at((((hash >> 32) * self.buckets as u64) >> 32) as usize)
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, board: Board) {
        prefetch(self.bucket(board).version);
    }

    /// `board` has at least one disc, so it never matches an unused entry.
    #[inline(always)]
    pub(super) fn get(&self, board: Board) -> Option<E> {
        let bucket = self.bucket(board);
        let version = bucket.version.load(Acquire);
        let bits = bucket.entries[bucket.way_of(board)?].load(Relaxed);
        fence(Acquire);
        (version.is_multiple_of(2) && bucket.version.load(Relaxed) == version).then(
            #[inline(always)]
            || E::unpack(bits),
        )
    }

    #[inline(always)]
    pub(super) fn set(&self, board: Board, entry: E) {
        let bucket = self.bucket(board);
        let version = bucket.version.load(Relaxed) & !1;
        if self.is_shared {
            if bucket.version.compare_exchange(version, version + 1, Acquire, Relaxed).is_err() {
                return;
            }
            fence(Release);
        }
        let way = match bucket.way_of(board) {
            Some(way) => way,
            None => bucket.cheapest_way::<E>(self.generation),
        };
        bucket.write(way, board, entry.pack() | (self.generation << ENTRY_BITS));
        bucket.version.store(version.wrapping_add(2), Release);
    }
}

/// No thread can be writing meanwhile, since a search borrows the table's owner mutably.
impl<E: Entry> Clone for TranspositionTable<E> {
    fn clone(&self) -> Self {
        if self.buckets == 0 {
            return Self::new();
        }
        let copy = self.emptied(self.bytes());
        copy.take_from(self);
        copy
    }
}

/// These also run under Miri, which tries the memory orderings that Arm allows.
#[cfg(test)]
mod tests {
    use super::*;

    impl Entry for u32 {
        fn pack(self) -> u32 {
            self
        }

        fn unpack(bits: u32) -> Self {
            bits & ((1 << ENTRY_BITS) - 1)
        }

        fn worth(self, _empties: u32) -> u32 {
            0
        }
    }

    /// Any mixture of the words of two of these is another of them.
    fn board(number: u32) -> Board {
        let word = |bit: u32| 1_u64 << ((number >> bit) & 1);
        Board { mover: word(0) | (word(1) << 32), opponent: (word(2) | (word(3) << 32)) << 2 }
    }

    fn one_bucket() -> TranspositionTable<u32> {
        let mut table = TranspositionTable::new();
        table.grow(0, 0);
        table
    }

    #[test]
    #[cfg(not(target_family = "wasm"))]
    fn threads_that_fight_over_one_bucket_never_read_a_torn_entry() {
        let mut table = one_bucket();
        table.is_shared = true;
        let fight = |thread: u32| {
            let numbers = (0..if cfg!(miri) { 40 } else { 200_000 })
                .map(|round| (round * (2 * thread + 1)) % 16);
            let hits = numbers.map(|number| {
                table.set(board(number), number);
                (0..16)
                    .filter(|&other| {
                        table.get(board(other)).inspect(|&found| assert_eq!(found, other)).is_some()
                    })
                    .count()
            });
            hits.sum::<usize>()
        };
        // One thread may miss every time, if another is descheduled while it holds the bucket.
        let hits: usize = std::thread::scope(|scope| {
            let threads = Vec::from_iter((0..8).map(|thread| scope.spawn(move || fight(thread))));
            threads.into_iter().map(|thread| thread.join().unwrap()).sum()
        });
        assert!(hits > 0);
    }

    #[test]
    fn growing_and_cloning_keep_the_entries() {
        let mut table = one_bucket();
        (0..3).for_each(|number| table.set(board(number), number));
        table.grow(4096, 8192);
        assert_eq!(
            [0, 1, 2, 3].map(|number| table.clone().get(board(number))),
            [Some(0), Some(1), Some(2), None]
        );
    }
}
