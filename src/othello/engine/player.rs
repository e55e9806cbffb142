//! The evaluation and the solver as one player.

use super::root::Root;
use super::{Solver, deepening};
use crate::othello::Move;
use crate::othello::evaluation::{Weights, weights::FILE_LEN};
use crate::search::{Agent, Limits, Progress, Report, meter::Meter};
use crate::{Game, Othello};
use std::ops::ControlFlow;

/// From here the solver takes a few milliseconds, so no limit on depth keeps it out.
const DEFAULT_SOLVER_EMPTIES: u32 = 16;
/// No game is longer, even with a pass before each placement.
const MAX_DEPTH: u32 = 127;

/// An Othello player: a selective search on [`evaluate`](crate::othello::evaluate), which goes on
/// through likely results to the [`Solver`]'s proof as far as its limits allow.
///
/// Estimates are in hundredths of a disc. Keep one engine for a whole game: what it learns about
/// one move speeds up the next. Its memory is its solver's.
///
/// ```
/// use flipside::{Game, Othello, othello::Engine, search::Limits};
///
/// let (mut game, mut engine) = (Othello::new(), Engine::new().with_solver_empties(10));
/// while let Some(mv) = engine.search(&game, &Limits::new().with_depth(2)).best_move() {
///     game.apply(mv)?;
/// }
/// assert!(game.is_over());
/// # Ok::<(), flipside::othello::MoveError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Engine {
    solver: Solver,
    threads: Option<usize>,
    solver_empties: Option<u32>,
    is_selective: bool,
    seed: Option<u64>,
}

impl Engine {
    /// Returns a player that solves from 16 empty squares, and earlier if its limits allow.
    #[must_use]
    pub fn new() -> Self {
        Self {
            solver: Solver::new(),
            threads: None,
            solver_empties: None,
            is_selective: true,
            seed: None,
        }
    }

    /// Solves positions with at most this many empty squares, whatever the limit on depth, and
    /// no others.
    #[must_use]
    pub fn with_solver_empties(self, empties: u32) -> Self {
        Self { solver_empties: Some(empties), ..self }
    }

    /// Uses this solver, such as one with another cap on its memory. Its threads come with it,
    /// unless [`with_threads`](Self::with_threads) sets them, before or after.
    #[must_use]
    pub fn with_solver(self, solver: Solver) -> Self {
        Self { solver: self.threads.into_iter().fold(solver, Solver::with_threads), ..self }
    }

    /// Lets `seed` choose among moves that look about as good, so that games vary.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Searches on this many threads, as [`Solver::with_threads`] does.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { solver: self.solver.with_threads(threads), threads: Some(threads), ..self }
    }

    /// Says whether to skip moves that a shallow search shows to be hopeless, which is the default.
    /// Without that it sees several plies less, but its value at a depth is plain negamax's.
    #[must_use]
    pub fn with_selectivity(self, is_selective: bool) -> Self {
        Self { is_selective, ..self }
    }

    /// For the trainer, and not part of the API.
    #[doc(hidden)]
    #[must_use]
    pub fn with_weights(mut self, file: &'static [u8; FILE_LEN]) -> Self {
        self.solver.weights = Weights(file);
        self
    }

    /// Chooses a move.
    pub fn search(&mut self, game: &Othello, limits: &Limits) -> Report<Move> {
        self.search_with_progress(game, limits, &mut |_| ControlFlow::Continue(()))
    }
}

impl Agent<Othello> for Engine {
    fn search(&mut self, game: &Othello, limits: &Limits) -> Report<Move> {
        Self::search(self, game, limits)
    }

    fn search_with_progress(
        &mut self,
        game: &Othello,
        limits: &Limits,
        progress: &mut Progress<'_, Move>,
    ) -> Report<Move> {
        if let Some(outcome) = game.outcome() {
            return Report::of_finished(outcome, game.turn())
                .with_final_margin(Some(game.board().final_margin()));
        }
        let mut root = Root::new(game, self.solver.weights, limits.lines(), self.seed);
        let (empties, depth) = (root.empties, limits.depth().unwrap_or(MAX_DEPTH).min(MAX_DEPTH));
        let meter = Meter::new(limits, deepening::pace(empties)).choosing_among(root.moves.len());
        let is_timed = meter.is_limited();
        let deepening = self.solver.deepening(game, meter, self.is_selective);
        let progress = |root: &Root, nodes| progress(&root.report(nodes));
        let nodes = if empties <= self.solver_empties.unwrap_or(DEFAULT_SOLVER_EMPTIES.max(depth)) {
            deepening.run(
                &mut root,
                deepening::to_proof(empties, is_timed, self.is_selective),
                progress,
            )
        } else {
            deepening.run(&mut root, deepening::to_depth(depth.min(2 * empties)), progress)
        };
        root.report(nodes)
    }

    fn stops_at_depth(&self) -> bool {
        true
    }
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}
