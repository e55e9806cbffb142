//! Parallel search. Helper threads only do null-window searches, which rule out the moves that are
//! no better than the best so far. If a move is better, the node's own thread finds its score and
//! its line.

use super::Hooks;
use super::score::Score;
use super::tree::{Height, Search, Window};
use crate::Game;
use crate::search::meter::Halt;
use crate::search::thread_pool::{PoolLink, SplitWork, ThreadPool, Worker};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// A node is split once its earlier moves have taken this many nodes: about the time that it takes
/// to wake a thread.
const SPLIT_NODES: u64 = 256;

/// Moves, each with its index in the move ordering.
pub(super) type Queue<M> = Vec<(usize, M)>;

pub(super) struct SplitTask<G: Game> {
    game: G,
    moves: Queue<G::Move>,
    height: Height,
    alpha: Score,
    trusts_keys: bool,
    is_selective: bool,
    met_horizon: AtomicBool,
    has_trusted_keys: AtomicBool,
    has_margins: AtomicBool,
}

impl<'a, G: Game + 'a, H: Hooks<G>> Search<'a, G, H> {
    /// Returns the thread pool if this node is now large enough to split. `nodes` is the node count
    /// from when it began.
    #[inline]
    pub(super) fn pool_for(&self, nodes: u64) -> Option<&'a ThreadPool<SplitTask<G>>> {
        self.link.pool.filter(|_| self.meter.nodes - nodes >= SPLIT_NODES)
    }

    /// Continues [`search_in_order`](Self::search_in_order) from `best`, with any thread that is
    /// free.
    #[inline(never)]
    pub(super) fn search_rest_in_parallel(
        &mut self,
        pool: &ThreadPool<SplitTask<G>>,
        game: &G,
        mut queue: Queue<G::Move>,
        height: Height,
        window: Window,
        mut best: (Score, Option<G::Move>),
    ) -> Result<(Score, Option<G::Move>), Halt> {
        while !queue.is_empty() {
            let left = Window { alpha: window.alpha.max(best.0), ..window };
            let (mut score, better) =
                self.find_better_move(pool, game, &mut queue, height, left.alpha)?;
            let Some(mv) = better else { return Ok((best.0.max(score), best.1)) };
            if window.is_pv() {
                score = self.score_move(game, mv, height, left, 0)?;
            }
            if self.update_best(&mut best, (score, mv), height, left) {
                break;
            }
        }
        Ok(best)
    }

    /// Searches moves from `queue` until one scores above `alpha`. Returns the best bound, and that
    /// move.
    pub(super) fn find_better_move(
        &mut self,
        pool: &ThreadPool<SplitTask<G>>,
        game: &G,
        queue: &mut Queue<G::Move>,
        height: Height,
        alpha: Score,
    ) -> Result<(Score, Option<G::Move>), Halt> {
        let task = SplitTask {
            game: game.clone(),
            moves: queue.clone(),
            height,
            alpha,
            trusts_keys: self.trusts_keys,
            is_selective: self.is_selective,
            met_horizon: false.into(),
            has_trusted_keys: false.into(),
            has_margins: false.into(),
        };
        let horizons = self.horizons;
        let split =
            self.split(pool, SplitWork { task, moves: queue.len(), alpha, size: height.depth })?;
        let task = split.task();
        let (score, better) = split.best();
        self.horizons = horizons + u64::from(task.met_horizon.load(Relaxed));
        self.has_trusted_keys |= task.has_trusted_keys.load(Relaxed);
        self.has_margins |= task.has_margins.load(Relaxed);
        let is_left = |&(nth, score): &(usize, Option<Score>)| {
            Some(nth) != better && score.is_none_or(|score| score > alpha)
        };
        let left = split.scores().into_iter().enumerate().filter(is_left);
        *queue = left.map(|(nth, _)| task.moves[nth]).collect();
        Ok((score, better.map(|nth| task.moves[nth].1)))
    }
}

impl<'a, G: Game + 'a, H: Hooks<G>> Worker<'a> for Search<'a, G, H> {
    type Task = SplitTask<G>;

    fn link(&mut self) -> &mut PoolLink<'a, SplitTask<G>> {
        &mut self.link
    }

    fn nodes(&self) -> u64 {
        self.meter.nodes
    }

    fn search_shared_move(&mut self, task: &SplitTask<G>, nth: usize) -> Result<Score, Halt> {
        let &SplitTask { height, alpha, .. } = task;
        let (tried, mv) = task.moves[nth];
        let horizons = self.horizons;
        let had_trusted_keys = self.has_trusted_keys;
        (self.trusts_keys, self.is_selective) = (task.trusts_keys, task.is_selective);
        self.has_trusted_keys = false;
        let score =
            self.score_move(&task.game, mv, height, Window { alpha, beta: alpha + 1 }, tried);
        task.met_horizon.fetch_or(self.horizons > horizons, Relaxed);
        task.has_trusted_keys.fetch_or(self.has_trusted_keys, Relaxed);
        task.has_margins.fetch_or(self.has_margins, Relaxed);
        self.has_trusted_keys |= had_trusted_keys;
        score
    }
}
