//! Null-window search to the end of the game.
//!
//! Each search tests whether the score is at least `beta`, and fails soft: a result of at least
//! `beta` is a lower bound, and any other is an upper bound.

use super::move_ordering::MovePicker;
use super::score::{self, Bounds, INFINITY, Score};
use super::transposition_table::{Entry, SharedTable, Table};
use crate::search::key::key_of;
use crate::search::meter::{Halt, Meter};
use crate::search::thread_pool::{PoolLink, SplitWork, ThreadPool, Worker};
use crate::search::{Hooks, Report};
use crate::{Game, Player};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::{hash::Hash, ops::ControlFlow};

/// Up to this many plies from the end, sorting the moves costs more than it saves.
const UNSORTED_PLIES: u32 = 4;
/// Up to this many plies from the end, probing a transposition table costs more than it saves.
const NO_TABLE_PLIES: u32 = 6;
/// Up to this many plies from the end, a cache miss costs more than an old entry saves. So each
/// thread uses a small local table.
pub(super) const LOCAL_TABLE_PLIES: u32 = 11;
/// A node is split once its earlier moves have taken this many nodes: several times what it takes
/// to wake a thread.
const SPLIT_NODES: u64 = 1000;
/// While no new bound is proven, progress is reported every so many nodes.
const PROGRESS_NODES: u64 = 1 << 21;

/// What all the threads of one search have in common.
pub(super) struct SharedState<'a, G> {
    pub(super) table: &'a SharedTable<G>,
    pub(super) canonical: Option<fn(&G) -> G>,
    /// The size of each thread's local table.
    pub(super) local_memory: usize,
    pub(super) most_plies: u32,
    /// A line went on past `most_plies`, which halts the search.
    pub(super) met_long_line: AtomicBool,
}

/// The work at a split point: to find whether any of `children` scores at least `beta` for `side`.
pub(super) struct SplitTask<G> {
    children: Vec<G>,
    side: Player,
    beta: Score,
    ply: u32,
}

/// A bound, and the index among the legal moves of the move that gave a cutoff, if one did.
pub(super) type Found = (Score, Option<usize>);

/// Receives the node count, and the report if that has changed.
pub(super) type OnProgress<'a, M> = dyn FnMut(u64, Option<Report<M>>) -> ControlFlow<()> + 'a;

pub(super) struct Search<'a, G: Game, H> {
    pub(super) hooks: &'a mut H,
    pub(super) meter: Meter<'a>,
    pub(super) shared: &'a SharedState<'a, G>,
    link: PoolLink<'a, SplitTask<G>>,
    local_table: Table<G>,
    /// Only the main thread has one.
    pub(super) on_progress: Option<&'a mut OnProgress<'a, G::Move>>,
    next_progress: u64,
    /// Move lists that are not in use, kept so that they needn't be allocated again.
    pub(super) free_lists: Vec<MovePicker<G>>,
}

impl<'a, G: Game + Eq + Hash, H: Hooks<G>> Search<'a, G, H> {
    pub(super) fn new(
        hooks: &'a mut H,
        shared: &'a SharedState<'a, G>,
        (link, meter): (PoolLink<'a, SplitTask<G>>, Meter<'a>),
    ) -> Self {
        let local_table = Table::new(shared.local_memory);
        let free_lists = Vec::new();
        Self {
            hooks,
            meter,
            shared,
            link,
            local_table,
            on_progress: None,
            next_progress: PROGRESS_NODES,
            free_lists,
        }
    }

    #[cold]
    pub(super) fn report_progress(&mut self, report: Option<Report<G::Move>>) -> Result<(), Halt> {
        self.next_progress = self.meter.nodes + PROGRESS_NODES;
        match self.on_progress.as_mut().map(|on_progress| on_progress(self.meter.nodes, report)) {
            Some(ControlFlow::Break(())) => Err(self.meter.halt()),
            _ => Ok(()),
        }
    }

    /// Searches `game`, which is `ply` plies from the root. The score is for `side`.
    #[inline(always)]
    pub(super) fn null_window(
        &mut self,
        game: &G,
        side: Player,
        beta: Score,
        ply: u32,
    ) -> Result<Score, Halt> {
        self.meter.visit()?;
        if let Some(outcome) = game.outcome() {
            return Ok(score::of_end(self.hooks, game, outcome, side));
        }
        self.null_window_unfinished(game, side, beta, ply)
    }

    #[inline(always)]
    fn null_window_unfinished(
        &mut self,
        game: &G,
        side: Player,
        beta: Score,
        ply: u32,
    ) -> Result<Score, Halt> {
        let sign = if game.turn() == side { 1 } else { -1 };
        Ok(sign * self.null_window_for_mover(game, if sign > 0 { beta } else { 1 - beta }, ply)?)
    }

    fn null_window_for_mover(&mut self, game: &G, beta: Score, ply: u32) -> Result<Score, Halt> {
        let (lower, upper) = self.hooks.margin_bounds(game, beta).into_inner();
        if let Some(bound) = (Bounds { lower, upper }).cutoff(beta) {
            return Ok(bound.clamp(1 - INFINITY, INFINITY - 1));
        }
        self.check_length(ply)?;
        let plies_left = self.hooks.plies_left(game).unwrap_or(u32::MAX);
        if plies_left > UNSORTED_PLIES {
            return self.search_with_tables(game, beta, ply, plies_left);
        }
        let mut best = -INFINITY;
        for mv in game.legal_moves() {
            let mut child = game.clone();
            child.apply_unchecked(mv);
            best = best.max(self.null_window(&child, game.turn(), beta, ply + 1)?);
            if best >= beta {
                break;
            }
        }
        Ok(best)
    }

    #[inline]
    pub(super) fn check_length(&self, ply: u32) -> Result<(), Halt> {
        if ply < self.shared.most_plies {
            return Ok(());
        }
        self.shared.met_long_line.store(true, Relaxed);
        Err(Halt)
    }

    #[inline(never)]
    fn search_with_tables(
        &mut self,
        game: &G,
        beta: Score,
        ply: u32,
        plies_left: u32,
    ) -> Result<Score, Halt> {
        if plies_left <= NO_TABLE_PLIES {
            return Ok(self.search_children(game, None, beta, ply, plies_left)?.0);
        }
        let is_local = plies_left <= LOCAL_TABLE_PLIES;
        let image = self.shared.canonical.filter(|_| !is_local).map(|canonical| canonical(game));
        let game = image.as_ref().unwrap_or(game);
        let key = key_of(game);
        let nodes = self.meter.nodes;
        self.link.check()?;
        if nodes >= self.next_progress {
            self.report_progress(None)?;
        }
        let known = if is_local {
            self.local_table.get(key, game)
        } else {
            self.shared.table.get(key, game)
        };
        if let Some(bound) = known.bounds.cutoff(beta) {
            return Ok(bound);
        }
        let (bound, best) = self.search_children(game, known.best, beta, ply, plies_left)?;
        let best = best.and_then(|best| best.try_into().ok()).or(known.best);
        let known = Entry { bounds: known.bounds.with(bound, beta), best };
        let nodes = self.meter.nodes - nodes;
        if is_local {
            self.local_table.set(key, game, known, nodes)
        } else {
            self.shared.table.set(key, game, known, nodes)
        }
        Ok(bound)
    }

    /// Tries the legal move at index `first`, and then the others, the likeliest first.
    #[inline]
    pub(super) fn search_children(
        &mut self,
        game: &G,
        first: Option<u16>,
        beta: Score,
        ply: u32,
        plies_left: u32,
    ) -> Result<Found, Halt> {
        let side = game.turn();
        let nodes = self.meter.nodes;
        let first = first.map(usize::from);
        let mut best = -INFINITY;
        if let Some(mv) = first.and_then(|nth| game.legal_moves().nth(nth)) {
            let mut child = game.clone();
            child.apply_unchecked(mv);
            best = self.null_window(&child, side, beta, ply + 1)?;
            if best >= beta {
                return Ok((best, first));
            }
        }
        let mut children = self.free_lists.pop().unwrap_or_default();
        let (bound, mut cutoff_move) =
            self.order_moves(game, first, beta, plies_left, &mut children)?;
        let mut has_searched = first.is_some();
        best = best.max(bound);
        while cutoff_move.is_none() {
            let is_large = self.meter.nodes - nodes >= SPLIT_NODES;
            if let Some(pool) =
                self.link.pool.filter(|_| is_large && has_searched && children.len() > 1)
            {
                let found = self.search_in_parallel(pool, &mut children, side, beta, ply)?;
                (best, cutoff_move) = (best.max(found.0), found.1);
                break;
            }
            let Some((nth, child)) = children.take_best() else { break };
            best = best.max(self.null_window_unfinished(child, side, beta, ply + 1)?);
            (cutoff_move, has_searched) = (Some(nth).filter(|_| best >= beta), true);
        }
        self.free_lists.push(children);
        Ok((best, cutoff_move))
    }

    #[inline(never)]
    fn search_in_parallel(
        &mut self,
        pool: &ThreadPool<SplitTask<G>>,
        children: &mut MovePicker<G>,
        side: Player,
        beta: Score,
        ply: u32,
    ) -> Result<Found, Halt> {
        let take = || children.take_best().map(|(nth, child)| (nth, child.clone()));
        let (places, children): (Vec<_>, Vec<_>) = std::iter::from_fn(take).unzip();
        let task = SplitTask { children, side, beta, ply };
        let alpha = i64::from(beta) - 1;
        let work = SplitWork { task, moves: places.len(), alpha, size: u32::MAX - ply };
        let (best, cutoff_move) = self.split(pool, work)?.best();
        Ok((best as Score, cutoff_move.map(|nth| places[nth])))
    }
}

impl<'a, G: Game + Eq + Hash + 'a, H: Hooks<G>> Worker<'a> for Search<'a, G, H> {
    type Task = SplitTask<G>;

    fn link(&mut self) -> &mut PoolLink<'a, SplitTask<G>> {
        &mut self.link
    }

    fn nodes(&self) -> u64 {
        self.meter.nodes
    }

    fn search_shared_move(&mut self, task: &SplitTask<G>, nth: usize) -> Result<i64, Halt> {
        let SplitTask { side, beta, ply, .. } = *task;
        self.null_window_unfinished(&task.children[nth], side, beta, ply + 1).map(i64::from)
    }
}
