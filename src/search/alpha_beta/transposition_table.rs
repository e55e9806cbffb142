//! The transposition table: what earlier searches found for a position, by its hash key.

use super::score::{Score, result_sign};
use crate::{game::random::scramble, search::memory::affordable};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

#[derive(Clone, Copy)]
pub(super) struct Entry {
    /// A win's or a loss's distance is counted from this position, not from the root.
    pub(super) score: Score,
    pub(super) is_lower_bound: bool,
    pub(super) is_upper_bound: bool,
    pub(super) met_horizon: bool,
    pub(super) depth: u16,
    /// The best move's index among the legal moves.
    pub(super) best: Option<u16>,
}

impl Entry {
    /// Tells whether a search to `depth` would give the same bounds. A deeper search's bounds are
    /// not used, so that a value never depends on what the table happens to hold.
    pub(super) fn is_valid_at(&self, depth: u32) -> bool {
        depth == self.depth.into() || self.is_final() && depth > self.depth.into()
    }

    /// Tells whether the bounds are independent of the evaluation. "At least a win" always is.
    pub(super) fn is_final(&self) -> bool {
        let proven_way =
            if result_sign(self.score) > 0 { !self.is_upper_bound } else { !self.is_lower_bound };
        !self.met_horizon || result_sign(self.score) != 0 && proven_way
    }

    pub(super) fn could_prove(&self) -> bool {
        !self.met_horizon || result_sign(self.score) != 0
    }

    fn pack(self, key: u64, generation: u8) -> Slot {
        let [depth_low, depth_high] = self.depth.to_le_bytes();
        let [best_low, best_high] = self.best.unwrap_or(u16::MAX).to_le_bytes();
        let [lower, upper, horizon] =
            [self.is_lower_bound, self.is_upper_bound, self.met_horizon].map(u8::from);
        [
            key,
            self.score as u64,
            u64::from_le_bytes([
                depth_low, depth_high, best_low, best_high, lower, upper, horizon, generation,
            ]),
        ]
    }

    fn unpack([_, score, rest]: Slot) -> Self {
        let [depth_low, depth_high, best_low, best_high, lower, upper, horizon, _] =
            rest.to_le_bytes();
        Self {
            score: score as Score,
            is_lower_bound: lower != 0,
            is_upper_bound: upper != 0,
            met_horizon: horizon != 0,
            depth: u16::from_le_bytes([depth_low, depth_high]),
            best: Some(u16::from_le_bytes([best_low, best_high])).filter(|&best| best != u16::MAX),
        }
    }
}

/// The key, the score and the rest.
type Slot = [u64; 3];

const PAIR_WORDS: usize = 6;

/// Lockless hashing: the key is stored XORed with the other words, so a slot that two threads wrote
/// at once matches no key.
fn load(words: &[AtomicU64]) -> Slot {
    let [mixed, score, rest] = [0, 1, 2].map(|nth| words[nth].load(Relaxed));
    [mixed ^ score ^ rest, score, rest]
}

fn store(words: &[AtomicU64], [key, score, rest]: Slot) {
    for (word, value) in words.iter().zip([key ^ score ^ rest, score, rest]) {
        word.store(value, Relaxed);
    }
}

/// Each key has two slots: one is depth-preferred, and the other is always replaced. Threads share
/// the table without locks.
pub(super) struct TranspositionTable {
    pub(super) memory: usize,
    words: OnceLock<Vec<AtomicU64>>,
    /// Counts the searches, so that a deep entry from an old search can be replaced.
    pub(super) generation: u8,
}

impl TranspositionTable {
    pub(super) fn new(memory: usize) -> Self {
        Self { memory, words: OnceLock::new(), generation: 0 }
    }

    fn pair(&self, key: u64) -> (&[AtomicU64], &[AtomicU64]) {
        let words = self.words.get_or_init(|| {
            let pairs = affordable::<[Slot; 2]>(self.memory / size_of::<[Slot; 2]>());
            // Allocated as zeros, so that the system provides each page only when it is first used.
            vec![0; PAIR_WORDS * pairs].into_iter().map(AtomicU64::new).collect()
        });
        let index = (u128::from(scramble(key)) * (words.len() / PAIR_WORDS) as u128) >> 64;
        words[PAIR_WORDS * index as usize..][..PAIR_WORDS].split_at(PAIR_WORDS / 2)
    }

    /// Prefers an entry that is valid at `depth`.
    pub(super) fn get(&self, key: u64, depth: u32) -> Option<Entry> {
        let found = |slot: Slot| {
            Some(Entry::unpack(slot)).filter(|entry| slot[0] == key && entry.depth > 0)
        };
        let (deeper, newer) = self.pair(key);
        let deeper = found(load(deeper));
        let newer = found(load(newer));
        newer.filter(|entry| entry.is_valid_at(depth)).or(deeper).or(newer)
    }

    pub(super) fn set(&self, key: u64, entry: Entry) {
        let (deeper, newer) = self.pair(key);
        let held = load(deeper);
        let is_old = held[0] != key && held[2].to_le_bytes()[7] != self.generation;
        let words = if is_old || entry.depth >= Entry::unpack(held).depth { deeper } else { newer };
        store(words, entry.pack(key, self.generation));
    }
}

impl Clone for TranspositionTable {
    fn clone(&self) -> Self {
        let copy = |words: &Vec<AtomicU64>| {
            OnceLock::from(Vec::from_iter(words.iter().map(|word| word.load(Relaxed).into())))
        };
        Self { words: self.words.get().map(copy).unwrap_or_default(), ..*self }
    }
}
