//! What the whole search knows of each move, wherever it was played.

use super::playout::Reward;
use crate::Player;
use crate::search::key::key_of;
use std::hash::Hash;

/// Slots for each move of the root. Both sides need some, and so do moves that come up later.
const SLOTS_PER_MOVE: usize = 16;
const FEWEST_SLOTS: usize = 256;
const MOST_SLOTS: usize = 1 << 17;
/// A move that finds this many slots taken shares the last. That only blurs a mean.
const PROBES: usize = 4;

/// The rewards of the playouts in which a move was played, for the side that played it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Rewards {
    pub(super) count: f32,
    pub(super) sum: f32,
}

impl Rewards {
    /// Returns the same mean, counted at most `most` times.
    pub(super) fn at_most(self, most: f32) -> Self {
        let count = self.count.min(most);
        Self { count, sum: self.sum * count / self.count.max(1.0) }
    }
}

/// A side's move, as its place in the table. The lowest bit is the side.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Slot(u32);

#[derive(Clone, Copy, Default)]
struct Entry {
    /// Part of the move's hash, or 0 in a free slot.
    tag: u32,
    /// The last playout that had this move.
    playout: u32,
    rewards: Rewards,
}

pub(super) struct MoveTable {
    entries: Vec<Entry>,
    playout: u32,
    /// The moves of this playout, each once.
    played: Vec<Slot>,
    /// How many moves have been marked, and how many of those were marked already.
    marks: u64,
    repeats: u64,
}

impl MoveTable {
    const BYTES_PER_SLOT: usize = size_of::<Entry>() + size_of::<Slot>();

    pub(super) fn new(moves: usize, memory: usize) -> Self {
        let wanted = (SLOTS_PER_MOVE * moves).clamp(FEWEST_SLOTS, MOST_SLOTS).next_power_of_two();
        let slots = wanted.min(1 << (memory / Self::BYTES_PER_SLOT).max(2).ilog2());
        Self {
            entries: vec![Entry::default(); slots],
            playout: 1,
            marks: 0,
            repeats: 0,
            played: Vec::with_capacity(slots),
        }
    }

    /// Tells whether over a fifth of the moves so far had been played before in their playout.
    pub(super) fn moves_recur(&self) -> bool {
        5 * self.repeats > self.marks
    }

    pub(super) fn bytes(&self) -> usize {
        self.entries.len() * Self::BYTES_PER_SLOT
    }

    #[inline]
    pub(super) fn slot_of(&mut self, side: Player, mv: impl Hash) -> Slot {
        let key = key_of(mv);
        let tag = (key >> 32) as u32 | 1;
        let mut at = 2 * (key as usize % MOST_SLOTS) + side.index();
        for _ in 0..PROBES {
            at = (at + 2) & (self.entries.len() - 1);
            let entry = &mut self.entries[at];
            if entry.tag == tag || entry.tag == 0 {
                entry.tag = tag;
                break;
            }
        }
        Slot(at as u32)
    }

    #[inline]
    pub(super) fn rewards(&self, slot: Slot) -> Rewards {
        self.entries[slot.0 as usize].rewards
    }

    /// Notes that this playout has the move.
    #[inline]
    pub(super) fn mark(&mut self, slot: Slot) {
        self.marks += 1;
        if std::mem::replace(&mut self.entries[slot.0 as usize].playout, self.playout)
            != self.playout
        {
            self.played.push(slot);
        } else {
            self.repeats += 1;
        }
    }

    #[inline]
    pub(super) fn is_marked(&self, slot: Slot) -> bool {
        self.entries[slot.0 as usize].playout == self.playout
    }

    /// Gives the reward to every move that is marked, and takes the marks off.
    pub(super) fn end_playout(&mut self, reward: Reward) {
        for slot in self.played.drain(..) {
            let rewards = &mut self.entries[slot.0 as usize].rewards;
            rewards.count += 1.0;
            rewards.sum += reward.for_side([Player::One, Player::Two][slot.0 as usize % 2]);
        }
        self.playout = self.playout.wrapping_add(1);
    }
}
