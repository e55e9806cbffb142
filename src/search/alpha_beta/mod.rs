mod move_ordering;
mod parallel;
mod root;
mod score;
mod transposition_table;
mod tree;

use super::meter::{Meter, TimePolicy};
use super::thread_pool::{Helper, PoolLink, ThreadPool, Worker};
use super::{Agent, Hooks, Limits, Progress, Report, Resource, Threaded};
use crate::{Game, game::random::Rng};
use std::{fmt, ops::ControlFlow};
use {root::Root, score::MAX_PLIES, transposition_table::TranspositionTable, tree::Search};

const DEFAULT_MEMORY: usize = 16 << 20;

/// Alpha-beta search with iterative deepening. It prefers the quickest win and the slowest loss.
///
/// It is a principal variation search with killer moves. It needs an evaluation, and the other
/// [`Hooks`] add a transposition table, quiescence search, late move reductions and null-move
/// pruning. Besides the table, it holds one position and its moves for each ply, up to 256 plies.
///
/// ```
/// use flipside::search::{AlphaBeta, Limits};
/// use flipside::{Game, Othello};
///
/// let mobility = |game: &Othello| game.legal_squares().len() as i32;
/// let report = AlphaBeta::new(mobility).search(&Othello::new(), &Limits::new().with_depth(4));
/// assert!(Othello::new().is_legal(report.best_move().unwrap()));
/// assert!(!report.is_exact());
/// ```
#[derive(Clone)]
pub struct AlphaBeta<E> {
    hooks: E,
    searcher: Searcher,
}

/// The search without its hooks, so that one transposition table can serve several types of game.
#[derive(Clone)]
pub(crate) struct Searcher {
    pub(crate) seed: Option<u64>,
    table: TranspositionTable,
}

impl<E> AlphaBeta<E> {
    /// `evaluate` scores an unfinished position for its side to move: higher is better, and the
    /// other side's score is the negative. Any `i32` ranks between a loss and a win; a draw is 0.
    ///
    /// It is a closure, or any other [`Hooks`].
    #[must_use]
    pub fn new(evaluate: E) -> Self {
        Self { hooks: evaluate, searcher: Searcher::new(DEFAULT_MEMORY) }
    }

    /// Lets `seed` choose among equally good moves.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { searcher: Searcher { seed: Some(seed), ..self.searcher }, ..self }
    }

    /// Sets the size of the transposition table, which is 16 MiB by default. The table is allocated
    /// only if the hooks give keys, and is kept from one search to the next.
    #[must_use]
    pub fn with_memory(self, bytes: usize) -> Self {
        Self {
            searcher: Searcher { table: TranspositionTable::new(bytes), ..self.searcher },
            ..self
        }
    }

    /// Searches on this many threads, from 1 to 1,024, which share the table. Each has a clone of
    /// the hooks.
    ///
    /// Without reductions and null moves, the value at a given depth is the same on any number of
    /// threads. The choice among equal moves and the node count may vary from run to run.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Threaded<Self> {
        Threaded::new(self, threads)
    }

    /// Searches one ply deeper at a time, until a limit is met or the value is exact.
    pub fn search<G: Game>(&mut self, game: &G, limits: &Limits) -> Report<G::Move>
    where
        E: Hooks<G>,
    {
        self.search_with_progress(game, limits, &mut |_| ControlFlow::Continue(()))
    }
}

impl<G: Game, E: Hooks<G>> Agent<G> for AlphaBeta<E> {
    fn search(&mut self, game: &G, limits: &Limits) -> Report<G::Move> {
        Self::search(self, game, limits)
    }

    fn search_with_progress(
        &mut self,
        game: &G,
        limits: &Limits,
        progress: &mut Progress<'_, G::Move>,
    ) -> Report<G::Move> {
        begin(&mut self.hooks, game, limits, |hooks, scope, meter| {
            self.searcher.search(hooks, game, scope, meter, progress)
        })
    }

    fn stops_at_depth(&self) -> bool {
        true
    }

    fn new_game(&mut self) {
        self.searcher.table = TranspositionTable::new(self.searcher.table.memory);
    }

    fn resource(&self, resource: Resource) -> Option<usize> {
        (resource == Resource::Memory).then_some(self.searcher.table.memory)
    }

    fn set_resource(&mut self, resource: Resource, amount: usize) {
        if resource == Resource::Memory {
            self.searcher.table = TranspositionTable::new(amount);
        }
    }
}

impl<E> Threaded<AlphaBeta<E>> {
    /// See [`AlphaBeta::with_seed`].
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { search: self.search.with_seed(seed), ..self }
    }

    /// See [`AlphaBeta::with_memory`].
    #[must_use]
    pub fn with_memory(self, bytes: usize) -> Self {
        Self { search: self.search.with_memory(bytes), ..self }
    }
}

impl<G, E> Agent<G> for Threaded<AlphaBeta<E>>
where
    G: Game<Move: Send + Sync> + Send + Sync,
    E: Hooks<G> + Clone + Send,
{
    fn search(&mut self, game: &G, limits: &Limits) -> Report<G::Move> {
        self.search_with_progress(game, limits, &mut |_| ControlFlow::Continue(()))
    }

    fn search_with_progress(
        &mut self,
        game: &G,
        limits: &Limits,
        progress: &mut Progress<'_, G::Move>,
    ) -> Report<G::Move> {
        let AlphaBeta { hooks, searcher } = &mut self.search;
        begin(hooks, game, limits, |hooks, scope, meter| {
            searcher.search_in_parallel(self.threads, hooks, game, scope, meter, progress)
        })
    }

    fn stops_at_depth(&self) -> bool {
        true
    }

    fn new_game(&mut self) {
        Agent::<G>::new_game(&mut self.search);
    }

    fn resource(&self, resource: Resource) -> Option<usize> {
        self.resource_for::<G>(resource)
    }

    fn set_resource(&mut self, resource: Resource, amount: usize) {
        self.set_resource_for::<G>(resource, amount);
    }
}

/// Reports a finished game at once. Otherwise runs `search` within `limits`.
fn begin<G: Game, H: Hooks<G>>(
    hooks: &mut H,
    game: &G,
    limits: &Limits,
    search: impl FnOnce(&mut H, Scope, Meter<'_>) -> Report<G::Move>,
) -> Report<G::Move> {
    if let Some(outcome) = game.outcome() {
        return Report::of_finished(outcome, game.turn()).with_final_margin(hooks.margin(game));
    }
    let meter = Meter::new(limits, TimePolicy::ANY_GAME).for_move_count(game.legal_moves().len());
    search(hooks, Scope { lines: limits.lines(), depth: limits.depth() }, meter)
}

/// How many lines a search reports (multi-PV), and its depth limit.
#[derive(Clone, Copy)]
pub(crate) struct Scope {
    pub(crate) lines: usize,
    pub(crate) depth: Option<u32>,
}

impl Searcher {
    pub(crate) fn new(memory: usize) -> Self {
        Self { seed: None, table: TranspositionTable::new(memory) }
    }

    /// `game` is not over.
    pub(crate) fn search<G: Game>(
        &mut self,
        hooks: &mut impl Hooks<G>,
        game: &G,
        scope: Scope,
        meter: Meter<'_>,
        progress: &mut Progress<'_, G::Move>,
    ) -> Report<G::Move> {
        self.table.generation = self.table.generation.wrapping_add(1);
        self.lead(
            Search::new(hooks, &self.table, (PoolLink::new(None), meter)),
            game,
            scope,
            progress,
        )
    }

    /// The same as [`search`](Self::search), on `threads` threads.
    pub(crate) fn search_in_parallel<G: Game<Move: Send + Sync> + Send + Sync>(
        &mut self,
        threads: usize,
        hooks: &mut (impl Hooks<G> + Clone + Send),
        game: &G,
        scope: Scope,
        meter: Meter<'_>,
        progress: &mut Progress<'_, G::Move>,
    ) -> Report<G::Move> {
        self.table.generation = self.table.generation.wrapping_add(1);
        let pool = ThreadPool::new(threads, &meter);
        let table = &self.table;
        let helpers = Vec::from_iter((1..threads).map(|_| {
            let mut hooks = hooks.clone();
            let height = pool.add_worker(&meter);
            Box::new(move || Search::new(&mut hooks, table, height).help()) as Helper<'_>
        }));
        let progress =
            &mut |report: &Report<_>| progress(&report.clone().plus_nodes(pool.helper_nodes()));
        let leader = Search::new(hooks, table, pool.add_worker(&meter));
        let report = pool.run(helpers, || self.lead(leader, game, scope, progress));
        report.plus_nodes(meter.nodes + pool.helper_nodes())
    }

    fn lead<G: Game>(
        &self,
        mut search: Search<'_, G, impl Hooks<G>>,
        game: &G,
        scope: Scope,
        progress: &mut Progress<'_, G::Move>,
    ) -> Report<G::Move> {
        let mut moves: Vec<_> = game.legal_moves().collect();
        if let Some(seed) = self.seed {
            Rng::new(seed, 0).shuffle(&mut moves);
        }
        let mut root = Root::new(moves, scope.lines, search.hooks.evaluate(game));
        let deepest = scope.depth.unwrap_or(u32::MAX).min(MAX_PLIES as u32);
        // A proven move may drop out of the best lines, and return in an unfinished iteration.
        let mut proven = Vec::new();
        while root.depth < deepest && !root.is_settled() && root.deepen(game, &mut search).is_ok() {
            if progress(&root.report(search.meter.nodes).sharing_proofs(&mut proven)).is_break() {
                break;
            }
        }
        root.report(search.meter.nodes).sharing_proofs(&mut proven)
    }
}

impl<E> fmt::Debug for AlphaBeta<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AlphaBeta")
            .field("seed", &self.searcher.seed)
            .field("memory", &self.searcher.table.memory)
            .finish_non_exhaustive()
    }
}
