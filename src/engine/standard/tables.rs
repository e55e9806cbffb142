//! The engine's three kinds of transposition table. Each grows with the work, since touching a
//! fresh page takes longer than searching a few dozen nodes.

use super::entries::{Bounds, Estimate};
use super::transposition_table::TranspositionTable;

/// Up to this many empty squares, a cache miss costs more than an old entry saves, so each thread
/// uses its local table.
pub(super) const LOCAL_TABLE_EMPTIES: u32 = 10;
const LOCAL_TABLE_BYTES: usize = 256 << 10;

#[derive(Clone)]
pub(super) struct Tables {
    pub(super) memory: usize,
    pub(super) midgame: TranspositionTable<Estimate>,
    pub(super) endgame: TranspositionTable<Bounds>,
    /// One for each thread, small enough to stay in its cache, for the boards near the end.
    pub(super) local: Vec<TranspositionTable<Bounds>>,
}

impl Tables {
    pub(super) fn new(memory: usize) -> Self {
        Self {
            memory,
            midgame: TranspositionTable::new(),
            endgame: TranspositionTable::new(),
            local: Vec::new(),
        }
    }

    pub(super) fn age(&mut self) {
        self.midgame.age();
        self.endgame.age();
        self.local.iter_mut().for_each(TranspositionTable::age);
    }

    /// Grows the tables for the next iteration of a search that has taken `nodes` so far. `solving`
    /// is the number of empty squares, if the iteration goes to the end of the game.
    pub(super) fn prepare(&mut self, nodes: u64, solving: Option<u32>, threads: usize) {
        // The rest is for the root's moves and lines.
        let memory = self.memory - (self.memory / 8).min(16 << 10);
        let local = (memory / 8).min(LOCAL_TABLE_BYTES * threads);
        let midgame = memory / 4;
        let by_nodes = |bytes_each: u64| {
            usize::try_from(nodes.saturating_mul(bytes_each).next_power_of_two())
                .unwrap_or(usize::MAX)
        };
        let by_empties =
            solving.map_or(0, |empties| 1_usize.checked_shl(empties + 2).unwrap_or(usize::MAX));

        self.midgame.grow(by_nodes(if solving.is_some() { 1 } else { 8 }).max(4 << 10), midgame);
        self.endgame.grow(by_empties.min(by_nodes(16).max(1 << 20)), memory - local - midgame);
        self.local.resize_with(self.local.len().max(threads), TranspositionTable::new);
        self.local
            .iter_mut()
            .for_each(|table| table.grow(by_empties.saturating_mul(4), local / threads));
        (self.midgame.is_shared, self.endgame.is_shared) = (threads > 1, threads > 1);
    }
}
