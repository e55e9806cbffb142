//! The solver's transposition tables. They hold whole positions, so a hash collision only costs
//! time.

use super::score::Bounds;
use crate::search::thread_pool::lock;
use std::sync::Mutex;

const BUCKET: usize = 4;
/// The low bits of a tag record how much work the entry saves. They are 0 only in an empty slot.
const WORK: u32 = 0x3f;
/// Enough that 32 threads seldom want the same one.
const MOST_SHARDS: usize = 512;
const SMALLEST_SHARD: usize = 64 << 10;

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) bounds: Bounds,
    /// The index, among the legal moves, of the move that gave the lower bound.
    pub(super) best: Option<u16>,
}

impl Entry {
    pub(super) const NOTHING: Self = Self { bounds: Bounds::UNKNOWN, best: None };
}

/// A table for one thread. It grows with its use, since touching a fresh page costs as much as many
/// nodes.
#[derive(Clone)]
pub(super) struct Table<G> {
    /// Part of each slot's key. Tags are stored apart from the slots, so that a miss reads one
    /// cache line.
    tags: Vec<[u32; BUCKET]>,
    slots: Vec<Option<(G, Entry)>>,
    added: usize,
    most_buckets: usize,
}

impl<G: Clone + Eq> Table<G> {
    pub(super) fn new(memory: usize) -> Self {
        let bucket = BUCKET * (size_of::<u32>() + size_of::<Option<(G, Entry)>>());
        Self {
            tags: Vec::new(),
            slots: Vec::new(),
            added: 0,
            most_buckets: (memory / bucket).max(1),
        }
    }

    #[inline]
    fn bucket(&self, tag: u32) -> usize {
        ((u64::from(tag & !WORK) * self.tags.len() as u64) >> 32) as usize
    }

    #[inline]
    fn find(&self, tag: u32, game: &G) -> Option<(usize, Entry)> {
        let bucket = self.bucket(tag);
        let tags = self.tags.get(bucket)?;
        (0..BUCKET).filter(|&nth| (tags[nth] ^ tag) & !WORK == 0).find_map(|nth| {
            let (held, known) = self.slots[BUCKET * bucket + nth].as_ref()?;
            (held == game).then_some((nth, *known))
        })
    }

    #[inline]
    pub(super) fn get(&self, key: u64, game: &G) -> Entry {
        self.find(key as u32, game).map_or(Entry::NOTHING, |(_, known)| known)
    }

    /// Stores the result of a search that took `nodes`.
    pub(super) fn set(&mut self, key: u64, game: &G, known: Entry, nodes: u64) {
        let tag = (key as u32 & !WORK) | (nodes.max(1).ilog2() + 1).min(WORK);
        if let Some((nth, _)) = self.find(tag, game) {
            let bucket = self.bucket(tag);
            self.tags[bucket][nth] = self.tags[bucket][nth].max(tag);
            if let Some((_, held)) = &mut self.slots[BUCKET * bucket + nth] {
                *held = known;
            }
            return;
        }
        if 2 * self.added >= self.slots.len() && self.tags.len() < self.most_buckets {
            self.grow();
        }
        self.added += 1;
        self.add(tag, (game.clone(), known));
        // Ageing: after several table sizes' worth of new entries, the old ones lose priority.
        if self.added == 4 * self.slots.len() {
            self.added = 0;
            self.tags
                .as_flattened_mut()
                .iter_mut()
                .for_each(|tag| *tag -= u32::from(*tag & WORK > 1));
        }
    }

    /// Replaces the entry that saves the least work.
    fn add(&mut self, tag: u32, entry: (G, Entry)) {
        let bucket = self.bucket(tag);
        let Some(tags) = self.tags.get_mut(bucket) else { return };
        let nth = (0..BUCKET).min_by_key(|&nth| tags[nth] & WORK).unwrap_or(0);
        (tags[nth], self.slots[BUCKET * bucket + nth]) = (tag, Some(entry));
    }

    /// Where the system has no more memory to give, the table stays as it is.
    #[cold]
    fn grow(&mut self) {
        let buckets = (4 * self.tags.len()).clamp(1, self.most_buckets);
        let mut tags = Vec::new();
        let mut slots = Vec::new();
        if tags.try_reserve_exact(buckets).and(slots.try_reserve_exact(BUCKET * buckets)).is_err() {
            self.most_buckets = self.tags.len();
            return;
        }
        tags.resize(buckets, [0; BUCKET]);
        slots.resize(BUCKET * buckets, None);
        let old_tags = std::mem::replace(&mut self.tags, tags).into_iter().flatten();
        for (tag, slot) in old_tags.zip(std::mem::replace(&mut self.slots, slots)) {
            if let Some(entry) = slot {
                self.add(tag, entry);
            }
        }
    }
}

/// A table for all threads, in shards with a lock each. One shard grows at a time, so growing takes
/// little time and little memory beyond the cap.
pub(super) struct SharedTable<G>(Vec<Mutex<Table<G>>>);

impl<G: Clone + Eq> SharedTable<G> {
    pub(super) fn new(memory: usize) -> Self {
        let shards = (memory / SMALLEST_SHARD).clamp(1, MOST_SHARDS);
        // One share is for the shard that is growing.
        let each = (memory / (shards + 1)).saturating_sub(size_of::<Mutex<Table<G>>>());
        Self((0..shards).map(|_| Mutex::new(Table::new(each))).collect())
    }

    #[inline]
    fn shard(&self, key: u64) -> &Mutex<Table<G>> {
        &self.0[(((key >> 32) * self.0.len() as u64) >> 32) as usize]
    }

    pub(super) fn get(&self, key: u64, game: &G) -> Entry {
        lock(self.shard(key)).get(key, game)
    }

    pub(super) fn set(&self, key: u64, game: &G, known: Entry, nodes: u64) {
        lock(self.shard(key)).set(key, game, known, nodes);
    }
}

impl<G: Clone> Clone for SharedTable<G> {
    fn clone(&self) -> Self {
        Self(self.0.iter().map(|shard| Mutex::new(lock(shard).clone())).collect())
    }
}
