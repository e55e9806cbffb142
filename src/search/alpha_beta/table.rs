//! What earlier searches of a position found, by its key.

use super::score::{Score, decision};
use crate::{game::random::scramble, search::memory::affordable};

#[derive(Clone, Copy)]
pub(super) struct Entry {
    /// Counted from the position itself.
    pub(super) score: Score,
    pub(super) is_lower_bound: bool,
    pub(super) is_upper_bound: bool,
    pub(super) met_horizon: bool,
    pub(super) depth: u16,
    /// The best move's place among the legal ones.
    pub(super) best: Option<u16>,
}

impl Entry {
    /// Tells whether a search to `depth` would give the same bounds. A deeper search's are not
    /// used, so that a value never depends on what the table happens to hold.
    pub(super) fn holds_at(&self, depth: u32) -> bool {
        depth == self.depth.into() || self.is_final() && depth > self.depth.into()
    }

    /// Tells whether the bounds owe nothing to the evaluation, as "at least a win" never does.
    pub(super) fn is_final(&self) -> bool {
        let proven_way =
            if decision(self.score) > 0 { !self.is_upper_bound } else { !self.is_lower_bound };
        !self.met_horizon || decision(self.score) != 0 && proven_way
    }

    pub(super) fn could_prove(&self) -> bool {
        !self.met_horizon || decision(self.score) != 0
    }

    fn pack(self, key: u64, generation: u8) -> Slot {
        let ([depth_low, depth_high], [best_low, best_high]) =
            (self.depth.to_le_bytes(), self.best.unwrap_or(u16::MAX).to_le_bytes());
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

/// Plain words, so that the system can hand out zeroed pages as they come to be used.
type Slot = [u64; 3];

/// Each key has two slots: one keeps the deeper entry, and one the newer.
#[derive(Clone)]
pub(super) struct Table {
    pub(super) memory: usize,
    pairs: Vec<[Slot; 2]>,
    /// Counts the searches, so that an old entry doesn't hold on to a slot by its depth.
    pub(super) generation: u8,
}

impl Table {
    pub(super) fn new(memory: usize) -> Self {
        Self { memory, pairs: Vec::new(), generation: 0 }
    }

    fn pair(&mut self, key: u64) -> &mut [Slot; 2] {
        if self.pairs.is_empty() {
            let wanted = self.memory / size_of::<[Slot; 2]>();
            self.pairs = vec![[[0; 3]; 2]; affordable::<[Slot; 2]>(wanted)];
        }
        let index = (u128::from(scramble(key)) * self.pairs.len() as u128) >> 64;
        &mut self.pairs[index as usize]
    }

    /// Prefers an entry that holds at `depth`.
    pub(super) fn get(&mut self, key: u64, depth: u32) -> Option<Entry> {
        let found = |slot: Slot| {
            Some(Entry::unpack(slot)).filter(|entry| slot[0] == key && entry.depth > 0)
        };
        let [deeper, newer] = self.pair(key).map(found);
        newer.filter(|entry| entry.holds_at(depth)).or(deeper).or(newer)
    }

    pub(super) fn set(&mut self, key: u64, entry: Entry) {
        let generation = self.generation;
        let [deeper, newer] = self.pair(key);
        let is_old = deeper[0] != key && deeper[2].to_le_bytes()[7] != generation;
        if is_old || entry.depth >= Entry::unpack(*deeper).depth {
            *deeper = entry.pack(key, generation);
        } else {
            *newer = entry.pack(key, generation);
        }
    }
}
