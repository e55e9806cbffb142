mod move_ordering;
mod retrograde;
mod root;
mod score;
mod transposition_table;
mod tree;

use super::alpha_beta::{Scope, Searcher};
use super::meter::{Meter, TimePolicy};
use super::thread_pool::{Helper, ThreadPool, Worker};
use super::{Agent, Hooks, Limits, Progress, Report, Resource};
use crate::{Game, Symmetric, game::threads};
use std::{fmt, hash::Hash, ops::ControlFlow};
use transposition_table::SharedTable;
use tree::{Search, SharedState, SplitTask};
use {retrograde::Graph, root::Root};

const DEFAULT_MEMORY: usize = 256 << 20;
/// The size of each thread's local transposition table, small enough to stay in the processor's
/// cache.
const LOCAL_MEMORY: usize = 512 << 10;
/// Retrograde analysis must hold every position, so it gets at least this much memory.
const LEAST_GRAPH_MEMORY: usize = 4 << 20;
/// A line longer than this is assumed to be a cycle.
const MOST_PLIES: u32 = 256;

/// Proves who wins a game, and by how much, with a best line for both sides.
///
/// The game must be `Eq + Hash`, and equality must cover everything that affects its future. The
/// transposition table holds whole positions, so the result never rests on a hash. Of the
/// [`Hooks`], `evaluate` and `priority` order the moves, `margin` makes it play for the best
/// margin, and `margin_bounds` and `plies_left` make it faster. Without margins, a slow win is as
/// good as a quick one.
///
/// ```
/// use flipside::search::{Limits, Solver, Value};
/// use flipside::{Reversi, TicTacToe, othello::DiscHooks, reversi};
///
/// assert_eq!(Solver::new(|_: &TicTacToe| 0).search(&TicTacToe::new(), &Limits::new()).value(), Value::Draw);
///
/// let mut solver = Solver::new(DiscHooks::new(reversi::evaluate)).with_threads(2);
/// assert_eq!(solver.search(&Reversi::<4>::new(), &Limits::new()).margin(), Some(-10));
/// ```
///
/// # Limits
///
/// If it is stopped before it knows who wins, it gives an estimate and a legal move. If it is
/// stopped later, it gives the value without the margin. If a line passes the depth limit, it keeps
/// what it has proven, and gets the rest of its answer from [`AlphaBeta`](super::AlphaBeta) at that
/// depth.
///
/// # Cycles
///
/// Play that never ends is a draw, and the line of such a draw stops at its first repeated
/// position. Once a line passes 256 plies, the solver turns to retrograde analysis of every
/// position that can be reached, on one thread. If those don't fit in its memory (or in 4 MiB, if
/// that is more), alpha-beta takes over, which can still prove a win or a loss.
#[derive(Clone)]
pub struct Solver<G: Game, H> {
    hooks: H,
    memory: usize,
    table: Option<SharedTable<G>>,
    canonical: Option<fn(&G) -> G>,
    threads: usize,
    /// Set by `with_threads`, the only place where the game and the hooks are known to be `Send`.
    run: Option<Run<G, H>>,
}

/// Runs the main search, with the helper threads beside it.
type Run<G, H> = for<'a> fn(&WorkerContext<'a, G>, &mut H, &mut dyn FnMut(&mut H));

/// What a thread needs to join a search.
struct WorkerContext<'a, G> {
    threads: usize,
    pool: &'a ThreadPool<SplitTask<G>>,
    shared: &'a SharedState<'a, G>,
    meter: &'a Meter<'a>,
}

impl<G: Game + Eq + Hash, H: Hooks<G>> Solver<G, H> {
    /// `hooks` is a closure that scores an unfinished position for its side to move, or any other
    /// [`Hooks`]. It need not be good: `|_: &MyGame| 0` will do.
    #[must_use]
    pub fn new(hooks: H) -> Self {
        Self { hooks, memory: DEFAULT_MEMORY, table: None, canonical: None, threads: 1, run: None }
    }

    /// Caps the transposition table, which grows to 256 MiB by default and is kept from one search
    /// to the next. The size affects the speed, never the value. Any heap memory that the positions
    /// own is extra.
    #[must_use]
    pub fn with_memory(self, bytes: usize) -> Self {
        Self { memory: bytes, table: None, ..self }
    }

    /// Searches only one of the positions that are turned or mirrored forms of each other. The hooks'
    /// margins must be the same in all of them.
    ///
    /// ```
    /// # use flipside::{TicTacToe, search::{Limits, Solver}};
    /// let nodes = |mut solver: Solver<_, _>| solver.search(&TicTacToe::new(), &Limits::new()).nodes();
    /// let solver = Solver::new(|_: &TicTacToe| 0);
    /// assert!(nodes(solver.clone().with_symmetry()) < nodes(solver) / 2);
    /// ```
    #[must_use]
    pub fn with_symmetry(self) -> Self
    where
        G: Symmetric + Ord,
    {
        self.with_canonical(|game| game.canonical().0)
    }

    /// `canonical` must return a position of the same value. The more positions it maps together,
    /// the better.
    pub(crate) fn with_canonical(self, canonical: fn(&G) -> G) -> Self {
        Self { canonical: Some(canonical), ..self }
    }

    /// Searches on this many threads, from 1 to 1,024, each with a clone of the hooks. The value is
    /// the same on any number; the choice among equal moves and the count of nodes may vary.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self
    where
        G: Send + Sync,
        H: Clone + Send,
    {
        let run: Run<G, H> = |context, hooks, lead| {
            let helpers = Vec::from_iter((1..context.threads).map(|_| {
                let mut hooks = hooks.clone();
                let place = context.pool.add_worker(context.meter);
                Box::new(move || Search::new(&mut hooks, context.shared, place).help())
                    as Helper<'_>
            }));
            context.pool.run(helpers, || lead(hooks));
        };
        Self { threads: threads::usable(threads), run: Some(run), ..self }
    }

    /// Searches until the value and the margin are proven, or a limit is met.
    pub fn search(&mut self, game: &G, limits: &Limits) -> Report<G::Move> {
        self.search_with_progress(game, limits, &mut |_| ControlFlow::Continue(()))
    }

    /// Proves what it can of `game`, which is not over, by depth-first search. Also tells whether a
    /// line was too long for that, which can't happen on an Othello board.
    pub(crate) fn solve_depth_first(
        &mut self,
        game: &G,
        scope: Scope,
        meter: &mut Meter<'_>,
        progress: &mut Progress<'_, G::Move>,
    ) -> (Report<G::Move>, bool) {
        let local_memory = LOCAL_MEMORY.min(self.memory / 8 / self.threads);
        let shared = SharedState {
            table: self
                .table
                .get_or_insert_with(|| SharedTable::new(self.memory - self.memory / 8)),
            canonical: self.canonical,
            local_memory,
            most_plies: scope.depth.map_or(MOST_PLIES, |depth| depth.min(MOST_PLIES)),
            met_long_line: false.into(),
        };
        let pool = ThreadPool::new(self.threads, meter);
        let mut nodes = meter.nodes;
        let mut root = Root::new(game, &mut self.hooks, scope.lines);
        let context = WorkerContext { threads: self.threads, pool: &pool, shared: &shared, meter };
        let run = self.run.unwrap_or(|_, hooks, lead| lead(hooks));
        run(&context, &mut self.hooks, &mut |hooks| {
            let mut shown = root.report();
            let mut on_progress = |nodes: u64, report: Option<Report<_>>| {
                shown = report.unwrap_or_else(|| shown.clone());
                progress(&shown.clone().with_nodes(meter.nodes + nodes + pool.helper_nodes()))
            };
            let mut search = Search::new(hooks, &shared, pool.add_worker(meter));
            search.on_progress = Some(&mut on_progress);
            let _ = root.solve(&mut search);
            nodes += search.meter.nodes;
        });
        meter.nodes = nodes + pool.helper_nodes();
        (root.report().with_nodes(meter.nodes), shared.met_long_line.into_inner())
    }

    fn solve_long_game(
        &mut self,
        game: &G,
        scope: Scope,
        mut meter: Meter<'_>,
        progress: &mut Progress<'_, G::Move>,
    ) -> Report<G::Move> {
        self.table = None;
        let canonical = self.canonical.unwrap_or(G::clone);
        let memory = self.memory.max(LEAST_GRAPH_MEMORY);
        if scope.depth.is_none_or(|depth| depth > MOST_PLIES)
            && let Some(graph) = Graph::of(game, &mut self.hooks, canonical, memory, &mut meter)
        {
            let report = graph.report(game, scope.lines).with_nodes(meter.nodes);
            let _ = progress(&report);
            return report;
        }
        Searcher::new(self.memory / 8).search(&mut self.hooks, game, scope, meter, progress)
    }
}

impl<G: Game + Eq + Hash, H: Hooks<G>> Agent<G> for Solver<G, H> {
    fn search(&mut self, game: &G, limits: &Limits) -> Report<G::Move> {
        Self::search(self, game, limits)
    }

    /// Calls `progress` with each bound that it proves, and with the node count in between.
    fn search_with_progress(
        &mut self,
        game: &G,
        limits: &Limits,
        progress: &mut Progress<'_, G::Move>,
    ) -> Report<G::Move> {
        if let Some(outcome) = game.outcome() {
            return Report::of_finished(outcome, game.turn())
                .with_final_margin(self.hooks.margin(game));
        }
        let scope = Scope { lines: limits.lines(), depth: limits.depth() };
        let mut meter = Meter::new(limits, TimePolicy::ANY_GAME);
        let (proven, met_long_line) = self.solve_depth_first(game, scope, &mut meter, progress);
        if !met_long_line {
            return proven;
        }
        // A move that alpha-beta ranks first has no proof of its own, even if it had one in second place.
        let mut later_lines = Vec::new();
        let mut merged =
            |report: Report<_>| report.keeping_proofs_of(&proven).sharing_proofs(&mut later_lines);
        let progress = &mut |report: &Report<_>| progress(&merged(report.clone()));
        let report = self.solve_long_game(game, scope, meter, progress);
        merged(report)
    }

    fn stops_at_depth(&self) -> bool {
        true
    }

    fn new_game(&mut self) {
        self.table = None;
    }

    fn resource(&self, resource: Resource) -> Option<usize> {
        match resource {
            Resource::Threads => self.run.map(|_| self.threads),
            Resource::Memory => Some(self.memory),
        }
    }

    fn set_resource(&mut self, resource: Resource, amount: usize) {
        match resource {
            Resource::Threads => self.threads = self.run.map_or(1, |_| threads::usable(amount)),
            Resource::Memory => (self.memory, self.table) = (amount, None),
        }
    }
}

impl<G: Game, H> fmt::Debug for Solver<G, H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("memory", &self.memory)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}
