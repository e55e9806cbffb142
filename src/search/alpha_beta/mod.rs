mod hooks;
mod order;
mod root;
mod score;
mod table;
mod tree;

pub use hooks::Hooks;

use super::meter::{Meter, Pace};
use super::{Agent, Limits, Progress, Report};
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
        if let Some(outcome) = game.outcome() {
            return Report::of_finished(outcome, game.turn())
                .with_final_margin(self.hooks.margin(game));
        }
        let meter = Meter::new(limits, Pace::ANY_GAME).choosing_among(game.legal_moves().len());
        let reach = Reach { lines: limits.lines(), depth: limits.depth() };
        self.searcher.search(&mut self.hooks, game, reach, meter, progress)
    }

    fn stops_at_depth(&self) -> bool {
        true
    }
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
        let mut moves: Vec<_> = game.legal_moves().collect();
        if let Some(seed) = self.seed {
            Dice::new(seed, 0).shuffle(&mut moves);
        }
        let mut root = Root::new(moves, reach.lines, hooks.evaluate(game));
        self.table.generation = self.table.generation.wrapping_add(1);
        let mut search = Search::new(hooks, &mut self.table, meter);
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
