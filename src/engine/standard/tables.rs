//! A solver's memory. Each table grows with the work, since touching a fresh page takes longer
//! than searching a few dozen nodes.

use super::entries::{Bounds, Estimate};
use super::table::Table;

/// Up to this many empty squares, a miss in the cache costs more than an old entry saves.
pub(super) const NEAR_EMPTIES: u32 = 10;
const NEAR_BYTES: usize = 256 << 10;

#[derive(Clone)]
pub(super) struct Tables {
    pub(super) memory: usize,
    pub(super) estimates: Table<Estimate>,
    pub(super) far: Table<Bounds>,
    /// One for each thread, small enough to stay in its cache, for the boards near the end.
    pub(super) near: Vec<Table<Bounds>>,
}

impl Tables {
    pub(super) fn new(memory: usize) -> Self {
        Self { memory, estimates: Table::new(), far: Table::new(), near: Vec::new() }
    }

    pub(super) fn age(&mut self) {
        self.estimates.age();
        self.far.age();
        self.near.iter_mut().for_each(Table::age);
    }

    /// Makes room for the next iteration of a search that has taken `nodes` so far. `solving` has
    /// the empty squares if the iteration goes to the end of the game.
    pub(super) fn prepare(&mut self, nodes: u64, solving: Option<u32>, threads: usize) {
        // The rest is for the root's moves and lines.
        let memory = self.memory - (self.memory / 8).min(16 << 10);
        let (near, estimates) = ((memory / 8).min(NEAR_BYTES * threads), memory / 4);
        let by_nodes = |bytes_each: u64| {
            usize::try_from(nodes.saturating_mul(bytes_each).next_power_of_two())
                .unwrap_or(usize::MAX)
        };
        let by_empties =
            solving.map_or(0, |empties| 1_usize.checked_shl(empties + 2).unwrap_or(usize::MAX));

        self.estimates
            .grow(by_nodes(if solving.is_some() { 1 } else { 8 }).max(4 << 10), estimates);
        self.far.grow(by_empties.min(by_nodes(16).max(1 << 20)), memory - near - estimates);
        self.near.resize_with(self.near.len().max(threads), Table::new);
        self.near
            .iter_mut()
            .for_each(|table| table.grow(by_empties.saturating_mul(4), near / threads));
        (self.estimates.is_shared, self.far.is_shared) = (threads > 1, threads > 1);
    }
}
