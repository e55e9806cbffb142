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
        let is_final = !self.met_horizon
            || self.is_lower_bound && !self.is_upper_bound && decision(self.score) > 0
            || self.is_upper_bound && !self.is_lower_bound && decision(self.score) < 0;
        depth == self.depth.into() || is_final && depth > self.depth.into()
    }

    pub(super) fn could_prove(&self) -> bool {
        !self.met_horizon || decision(self.score) != 0
    }

    fn pack(self, key: u64) -> Slot {
        let ([depth_low, depth_high], [best_low, best_high]) =
            (self.depth.to_le_bytes(), self.best.unwrap_or(u16::MAX).to_le_bytes());
        let [lower, upper, horizon] =
            [self.is_lower_bound, self.is_upper_bound, self.met_horizon].map(u8::from);
        [
            key,
            self.score as u64,
            u64::from_le_bytes([
                depth_low, depth_high, best_low, best_high, lower, upper, horizon, 0,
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
}

impl Table {
    pub(super) fn new(memory: usize) -> Self {
        Self { memory, pairs: Vec::new() }
    }

    fn pair(&mut self, key: u64) -> &mut [Slot; 2] {
        if self.pairs.is_empty() {
            let wanted = self.memory / size_of::<[Slot; 2]>();
            self.pairs = vec![[[0; 3]; 2]; affordable::<[Slot; 2]>(wanted)];
        }
        let index = (u128::from(scramble(key)) * self.pairs.len() as u128) >> 64;
        &mut self.pairs[index as usize]
    }

    pub(super) fn get(&mut self, key: u64) -> Option<Entry> {
        let slot = self.pair(key).iter().find(|slot| slot[0] == key)?;
        Some(Entry::unpack(*slot)).filter(|entry| entry.depth > 0)
    }

    pub(super) fn set(&mut self, key: u64, entry: Entry) {
        let [deeper, newer] = self.pair(key);
        let kept = Entry::unpack(*deeper);
        if deeper[0] == key || entry.depth >= kept.depth {
            *deeper = entry.pack(key);
        } else {
            *newer = entry.pack(key);
        }
    }
}
