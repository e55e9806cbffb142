mod order;
mod root;
mod score;
mod sharing;
mod table;
mod tree;

use super::meter::{Meter, Pace};
use super::team::{Helper, Member, Seat, Team};
use super::{Agent, Hooks, Limits, Progress, Report, Resource, Threaded};
use crate::{Game, game::random::Dice};
use std::{fmt, ops::ControlFlow};
use {root::Root, score::MAX_PLIES, table::Table, tree::Search};

const DEFAULT_MEMORY: usize = 16 << 20;

/// Alpha-beta search with iterative deepening. It takes the quickest win and the slowest loss.
///
/// It needs an evaluation, and gains from the other [`Hooks`]. Besides its table, it holds one
/// position and its moves for each ply, to at most 256 plies.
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

/// All of the search but its hooks, so that one table can serve several types of game.
#[derive(Clone)]
pub(crate) struct Searcher {
    pub(crate) seed: Option<u64>,
    table: Table,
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

    /// Sizes the table, which is 16 MiB by default. It is made only if the hooks give keys, and is
    /// kept from one search to the next.
    #[must_use]
    pub fn with_memory(self, bytes: usize) -> Self {
        Self { searcher: Searcher { table: Table::new(bytes), ..self.searcher }, ..self }
    }

    /// Searches on this many threads, from 1 to 1,024, which share the table. Each has a clone of
    /// the hooks.
    ///
    /// Without reductions and null moves, the value at a depth is the same on any number. The choice
    /// among equal moves and the count of nodes may vary from run to run.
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
        begin(&mut self.hooks, game, limits, |hooks, reach, meter| {
            self.searcher.search(hooks, game, reach, meter, progress)
        })
    }

    fn stops_at_depth(&self) -> bool {
        true
    }

    fn new_game(&mut self) {
        self.searcher.table = Table::new(self.searcher.table.memory);
    }

    fn resource(&self, resource: Resource) -> Option<usize> {
        (resource == Resource::Memory).then_some(self.searcher.table.memory)
    }

    fn set_resource(&mut self, resource: Resource, amount: usize) {
        if resource == Resource::Memory {
            self.searcher.table = Table::new(amount);
        }
    }
}

impl<E> Threaded<AlphaBeta<E>> {
    /// Does as [`AlphaBeta::with_seed`] does.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { search: self.search.with_seed(seed), ..self }
    }

    /// Does as [`AlphaBeta::with_memory`] does.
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
        begin(hooks, game, limits, |hooks, reach, meter| {
            searcher.search_together(self.threads, hooks, game, reach, meter, progress)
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

/// Answers for a finished game, and otherwise gives `search` what `limits` allow.
fn begin<G: Game, H: Hooks<G>>(
    hooks: &mut H,
    game: &G,
    limits: &Limits,
    search: impl FnOnce(&mut H, Reach, Meter<'_>) -> Report<G::Move>,
) -> Report<G::Move> {
    if let Some(outcome) = game.outcome() {
        return Report::of_finished(outcome, game.turn()).with_final_margin(hooks.margin(game));
    }
    let meter = Meter::new(limits, Pace::ANY_GAME).choosing_among(game.legal_moves().len());
    search(hooks, Reach { lines: limits.lines(), depth: limits.depth() }, meter)
}

/// How many of the best moves a search values, and how far it looks.
#[derive(Clone, Copy)]
pub(crate) struct Reach {
    pub(crate) lines: usize,
    pub(crate) depth: Option<u32>,
}

impl Searcher {
    pub(crate) fn new(memory: usize) -> Self {
        Self { seed: None, table: Table::new(memory) }
    }

    /// `game` is not over.
    pub(crate) fn search<G: Game>(
        &mut self,
        hooks: &mut impl Hooks<G>,
        game: &G,
        reach: Reach,
        meter: Meter<'_>,
        progress: &mut Progress<'_, G::Move>,
    ) -> Report<G::Move> {
        self.table.generation = self.table.generation.wrapping_add(1);
        self.lead(Search::new(hooks, &self.table, (Seat::new(None), meter)), game, reach, progress)
    }

    /// Does as [`search`](Self::search) does, on `threads` threads.
    pub(crate) fn search_together<G: Game<Move: Send + Sync> + Send + Sync>(
        &mut self,
        threads: usize,
        hooks: &mut (impl Hooks<G> + Clone + Send),
        game: &G,
        reach: Reach,
        meter: Meter<'_>,
        progress: &mut Progress<'_, G::Move>,
    ) -> Report<G::Move> {
        self.table.generation = self.table.generation.wrapping_add(1);
        let (team, table) = (Team::new(threads, &meter), &self.table);
        let helpers = Vec::from_iter((1..threads).map(|_| {
            let (mut hooks, place) = (hooks.clone(), team.enrol(&meter));
            Box::new(move || Search::new(&mut hooks, table, place).help()) as Helper<'_>
        }));
        let progress =
            &mut |report: &Report<_>| progress(&report.clone().plus_nodes(team.helped()));
        let leader = Search::new(hooks, table, team.enrol(&meter));
        let report = team.run(helpers, || self.lead(leader, game, reach, progress));
        report.plus_nodes(meter.nodes + team.helped())
    }

    fn lead<G: Game>(
        &self,
        mut search: Search<'_, G, impl Hooks<G>>,
        game: &G,
        reach: Reach,
        progress: &mut Progress<'_, G::Move>,
    ) -> Report<G::Move> {
        let mut moves: Vec<_> = game.legal_moves().collect();
        if let Some(seed) = self.seed {
            Dice::new(seed, 0).shuffle(&mut moves);
        }
        let mut root = Root::new(moves, reach.lines, search.hooks.evaluate(game));
        let deepest = reach.depth.unwrap_or(u32::MAX).min(MAX_PLIES as u32);
        while root.depth < deepest && !root.is_settled() {
            if root.deepen(game, &mut search).is_err()
                || progress(&root.report(search.meter.nodes)).is_break()
            {
                break;
            }
        }
        root.report(search.meter.nodes)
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
