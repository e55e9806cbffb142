//! Iterative deepening: midgame searches, then selective endgame searches at rising confidence,
//! then the proof. Each iteration gives the next a good move order and a close first guess.

use super::confidence::Confidence;
use super::root::{Iteration, Root};
use super::search::Search;
use super::tables::Tables;
use crate::board::kernel::{Isa, Kernel, LaneIsa, dispatch};
use crate::engine::evaluation::Lookup;
use crate::search::meter::{Halt, Meter, TimePolicy};
use crate::search::thread_pool::{Helper, ThreadPool, Worker};
use std::ops::ControlFlow;

/// Until a search has taken this many nodes, starting threads costs more than it gains.
const SINGLE_THREAD_NODES: u64 = 20_000;

pub(super) fn time_policy(empties: u32) -> TimePolicy {
    // The last moves are solved in no time, so the clock need not last for them.
    TimePolicy { longest_interval: 4096, moves_left: 3 + empties.saturating_sub(12) / 2 }
}

/// Returns the iterations to `depth`.
pub(super) fn to_depth(depth: u32) -> impl Iterator<Item = Iteration> {
    (1..=depth).map(Iteration::Depth)
}

/// Returns the iterations that lead to a proof. With `is_timed` there are more of them, so that the
/// last one to finish has used the time well.
pub(super) fn to_proof(
    empties: u32,
    is_timed: bool,
    is_selective: bool,
) -> impl Iterator<Item = Iteration> {
    let depth =
        if is_timed { empties.saturating_sub(8) } else { empties.saturating_sub(12) * 3 / 4 };
    let likely = match (empties, is_timed) {
        _ if !is_selective => &[][..],
        (..16, _) | (..19, false) => &[],
        (..20, false) => &[0],
        _ => &[0, 1, 2, 3],
    };
    let confidences = likely.iter().map(|&level| Confidence(level)).chain([Confidence::PROOF]);
    // A selective search deepens by two plies at a time, since one more ply gains less than it
    // costs.
    let is_useful =
        move |&plies: &u32| !(is_timed && is_selective) || plies % 2 == 0 || plies >= depth;
    (1..=depth.max(1))
        .filter(is_useful)
        .map(Iteration::Depth)
        .chain(confidences.map(Iteration::End))
}

pub(super) struct IterativeDeepening<'a, 'limits> {
    pub(super) kernel: Kernel,
    pub(super) weights: Lookup<'a>,
    pub(super) tables: &'a mut Tables,
    pub(super) threads: usize,
    pub(super) is_selective: bool,
    pub(super) meter: Meter<'limits>,
}

impl IterativeDeepening<'_, '_> {
    /// Runs `iterations` until a limit is met or `progress` breaks, and returns the nodes visited.
    pub(super) fn run(
        mut self,
        root: &mut Root,
        iterations: impl Iterator<Item = Iteration>,
        mut progress: impl FnMut(&Root, u64) -> ControlFlow<()>,
    ) -> u64 {
        self.tables.age();
        for iteration in iterations {
            let is_solo = self.meter.nodes < SINGLE_THREAD_NODES
                && (root.empties < 16 || matches!(iteration, Iteration::Depth(_)));
            let threads = if is_solo { 1 } else { self.threads };
            self.tables.prepare(
                self.meter.nodes,
                matches!(iteration, Iteration::End(_)).then_some(root.empties),
                threads,
            );
            let mut searched = self.dispatch(root, iteration, threads, self.is_selective);
            if searched.is_ok()
                && matches!(iteration, Iteration::Depth(_))
                && root.has_only_wipe_outs()
            {
                searched = self.dispatch(root, iteration, threads, false);
                if searched.is_ok() && root.has_only_wipe_outs() {
                    root.finished = Iteration::End(Confidence::PROOF);
                }
            }
            if searched.is_err() || progress(root, self.meter.nodes).is_break() || root.is_solved()
            {
                break;
            }
        }
        self.meter.nodes
    }

    fn dispatch(
        &mut self,
        root: &mut Root,
        iteration: Iteration,
        threads: usize,
        is_selective: bool,
    ) -> Result<(), Halt> {
        dispatch!(self.kernel, |lanes| self.iterate(
            lanes.for_search().one_board(),
            root,
            iteration,
            threads,
            is_selective
        ))
    }

    fn iterate<I: Isa>(
        &mut self,
        isa: I,
        root: &mut Root,
        iteration: Iteration,
        threads: usize,
        is_selective: bool,
    ) -> Result<(), Halt> {
        let pool = ThreadPool::new(threads, &self.meter);
        let tables = &*self.tables;
        let search = |thread: usize| {
            let (link, meter) = pool.add_worker(&self.meter);
            Search {
                isa,
                meter,
                weights: self.weights,
                tables,
                local: &tables.local[thread],
                // In an endgame search, midgame searches only order the moves, so they can be
                // selective.
                is_selective: is_selective || matches!(iteration, Iteration::End(_)),
                confidence: if let Iteration::End(confidence) = iteration {
                    confidence
                } else {
                    Confidence::PROOF
                },
                probcuts: 0,
                link,
            }
        };
        let mut leader = search(0);
        let helpers = (1..threads).map(search);
        let helpers = helpers.map(|helper| Box::new(move || helper.help()) as Helper<'_>).collect();
        let searched = pool.run(helpers, || root.search(&mut leader, iteration));
        let nodes = leader.meter.nodes + pool.helper_nodes();
        self.meter.nodes += nodes;
        searched
    }
}
