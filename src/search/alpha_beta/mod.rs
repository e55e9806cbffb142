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
    seed: Option<u64>,
    table: Table,
}

impl<E> AlphaBeta<E> {
    /// `evaluate` scores an unfinished position for its side to move: higher is better, and the
    /// other side's score is the negative. Any `i32` ranks between a loss and a win; a draw is 0.
    ///
    /// It is a closure, or any other [`Hooks`].
    #[must_use]
    pub fn new(evaluate: E) -> Self {
        Self { hooks: evaluate, seed: None, table: Table::new(DEFAULT_MEMORY) }
    }

    /// Lets `seed` choose among equally good moves.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Sizes the table, which is 16 MiB by default. It is made only if the hooks give keys, and is
    /// kept from one search to the next.
    #[must_use]
    pub fn with_memory(self, bytes: usize) -> Self {
        Self { table: Table::new(bytes), ..self }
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
        let mut moves: Vec<_> = game.legal_moves().collect();
        if let Some(seed) = self.seed {
            Dice::new(seed, 0).shuffle(&mut moves);
        }
        let meter = Meter::new(limits, Pace::ANY_GAME).choosing_among(moves.len());
        let mut root = Root::new(moves, limits.lines(), self.hooks.evaluate(game));
        self.table.generation = self.table.generation.wrapping_add(1);
        let mut search = Search::new(&mut self.hooks, &mut self.table, meter);
        let deepest = limits.depth().unwrap_or(u32::MAX).min(MAX_PLIES as u32);
        while root.depth < deepest && !root.is_settled() {
            if root.deepen(game, &mut search).is_err()
                || progress(&root.report(search.meter.nodes)).is_break()
            {
                break;
            }
        }
        root.report(search.meter.nodes)
    }

    fn stops_at_depth(&self) -> bool {
        true
    }
}

impl<E> fmt::Debug for AlphaBeta<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AlphaBeta")
            .field("seed", &self.seed)
            .field("memory", &self.table.memory)
            .finish_non_exhaustive()
    }
}
