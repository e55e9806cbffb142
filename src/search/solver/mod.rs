mod graph;
mod order;
mod root;
mod score;
mod table;
mod tree;

use super::alpha_beta::{Reach, Searcher};
use super::meter::{Meter, Pace};
use super::team::{Helper, Member, Team};
use super::{Agent, Hooks, Limits, Progress, Report, Resource};
use crate::{Game, Symmetric, game::threads};
use std::{fmt, hash::Hash, ops::ControlFlow};
use table::SharedTable;
use tree::{Ground, Question, Search};
use {graph::Graph, root::Root};

const DEFAULT_MEMORY: usize = 256 << 20;
/// For each thread's own table, so that it stays in the processor's cache.
const NEAR_MEMORY: usize = 512 << 10;
/// A game with cycles can't be solved in less room than its positions take.
const LEAST_GRAPH_MEMORY: usize = 4 << 20;
/// A longer line is taken for a cycle.
const MOST_PLIES: u32 = 256;

/// Proves who wins a game, and by how much, with a best line for both sides.
///
/// The game must be `Eq + Hash`, by all that affects its future. The table holds whole positions, so
/// the result never rests on a hash. Of the [`Hooks`], `evaluate` and `priority` order the moves,
/// `margin` makes it play for the margin, and `margin_bounds` and `plies_left` make it faster. Without
/// margins, any win is as good as a quicker one.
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
/// Stopped before it knows who wins, it gives an estimate and a legal move. Stopped after that, it
/// gives the value without the margin. Once a line passes the limit on depth, it keeps what it has
/// proven, and the rest of the answer is that of [`AlphaBeta`](super::AlphaBeta) at that depth.
///
/// # Cycles
///
/// Play that never ends is a draw, and the line of such a draw stops at its first repeated position.
/// Once a line passes 256 plies, the solver lists every position that can be reached and works back
/// from the ends, on one thread. If they don't fit in its memory, or in 4 MiB if that is more,
/// alpha-beta goes on, which can still prove a win or a loss.
#[derive(Clone)]
pub struct Solver<G: Game, H> {
    hooks: H,
    memory: usize,
    table: Option<SharedTable<G>>,
    canonical: Option<fn(&G) -> G>,
    threads: usize,
    /// Set where the game and the hooks are known to be fit for threads.
    run: Option<Run<G, H>>,
}

/// Runs the search's leader, with the team's helpers if it has any.
type Run<G, H> = for<'a> fn(&Crew<'a, G>, &mut H, &mut dyn FnMut(&mut H));

/// What a thread needs to join a search.
struct Crew<'a, G> {
    threads: usize,
    team: &'a Team<Question<G>>,
    ground: &'a Ground<'a, G>,
    meter: &'a Meter<'a>,
}

impl<G: Game + Eq + Hash, H: Hooks<G>> Solver<G, H> {
    /// `hooks` is a closure that scores an unfinished position for its side to move, or any other
    /// [`Hooks`]. It need not be good: `|_: &MyGame| 0` will do.
    #[must_use]
    pub fn new(hooks: H) -> Self {
        Self { hooks, memory: DEFAULT_MEMORY, table: None, canonical: None, threads: 1, run: None }
    }

    /// Caps the table, which grows to 256 MiB by default and is kept from one search to the next. The
    /// size affects the speed, never the value. What a position holds on the heap comes on top.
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

    /// `canonical` gives a position of the same value, and the same one for as many as it likes.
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
        let run: Run<G, H> = |crew, hooks, lead| {
            let helpers = Vec::from_iter((1..crew.threads).map(|_| {
                let (mut hooks, place) = (hooks.clone(), crew.team.enrol(crew.meter));
                Box::new(move || Search::new(&mut hooks, crew.ground, place).help()) as Helper<'_>
            }));
            crew.team.run(helpers, || lead(hooks));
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
        reach: Reach,
        meter: &mut Meter<'_>,
        progress: &mut Progress<'_, G::Move>,
    ) -> (Report<G::Move>, bool) {
        let near_memory = NEAR_MEMORY.min(self.memory / 8 / self.threads);
        let ground = Ground {
            table: self
                .table
                .get_or_insert_with(|| SharedTable::new(self.memory - self.memory / 8)),
            canonical: self.canonical,
            near_memory,
            most_plies: reach.depth.map_or(MOST_PLIES, |depth| depth.min(MOST_PLIES)),
            met_long_line: false.into(),
        };
        let (team, mut nodes) = (Team::new(self.threads, meter), meter.nodes);
        let mut root = Root::new(game, &mut self.hooks, reach.lines);
        let crew = Crew { threads: self.threads, team: &team, ground: &ground, meter };
        let run = self.run.unwrap_or(|_, hooks, lead| lead(hooks));
        run(&crew, &mut self.hooks, &mut |hooks| {
            let mut shown = root.report();
            let mut watcher = |nodes: u64, report: Option<Report<_>>| {
                shown = report.unwrap_or_else(|| shown.clone());
                progress(&shown.clone().with_nodes(meter.nodes + nodes + team.helped()))
            };
            let mut search = Search::new(hooks, &ground, team.enrol(meter));
            search.watcher = Some(&mut watcher);
            let _ = root.solve(&mut search);
            nodes += search.meter.nodes;
        });
        meter.nodes = nodes + team.helped();
        (root.report().with_nodes(meter.nodes), ground.met_long_line.into_inner())
    }

    fn solve_long_game(
        &mut self,
        game: &G,
        reach: Reach,
        mut meter: Meter<'_>,
        progress: &mut Progress<'_, G::Move>,
    ) -> Report<G::Move> {
        self.table = None;
        let (canonical, memory) =
            (self.canonical.unwrap_or(G::clone), self.memory.max(LEAST_GRAPH_MEMORY));
        if reach.depth.is_none_or(|depth| depth > MOST_PLIES)
            && let Some(graph) = Graph::of(game, &mut self.hooks, canonical, memory, &mut meter)
        {
            let report = graph.report(game, reach.lines).with_nodes(meter.nodes);
            let _ = progress(&report);
            return report;
        }
        Searcher::new(self.memory / 8).search(&mut self.hooks, game, reach, meter, progress)
    }
}

impl<G: Game + Eq + Hash, H: Hooks<G>> Agent<G> for Solver<G, H> {
    fn search(&mut self, game: &G, limits: &Limits) -> Report<G::Move> {
        Self::search(self, game, limits)
    }

    /// Shows `progress` each bound that it proves, and the count of nodes in between.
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
        let reach = Reach { lines: limits.lines(), depth: limits.depth() };
        let mut meter = Meter::new(limits, Pace::ANY_GAME);
        let (proven, met_long_line) = self.solve_depth_first(game, reach, &mut meter, progress);
        if !met_long_line {
            return proven;
        }
        let progress =
            &mut |report: &Report<_>| progress(&report.clone().keeping_proofs_of(&proven));
        self.solve_long_game(game, reach, meter, progress).keeping_proofs_of(&proven)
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
