//! The evaluation and the solver as one player.

use super::Solver;
use crate::Othello;
use crate::game::random::scramble;
use crate::othello::{Move, evaluate};
use crate::search::{AlphaBeta, Limits, Report, Value, meter::Meter};
use core::cmp::Ordering;

const DEFAULT_SOLVER_EMPTIES: u32 = 16;
/// How far a seed can move an evaluation, in hundredths of a disc.
const MOST_NOISE: u64 = 50;

/// An Othello player: alpha-beta on [`evaluate`], which hands over to the [`Solver`] near the end.
///
/// It uses no more memory than those two do.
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
    solver_empties: u32,
    seed: Option<u64>,
}

impl Engine {
    /// Returns a player that solves from 16 empty squares.
    #[must_use]
    pub fn new() -> Self {
        Self { solver: Solver::new(), solver_empties: DEFAULT_SOLVER_EMPTIES, seed: None }
    }

    /// Solves positions with at most this many empty squares, whatever the limit on depth.
    #[must_use]
    pub fn with_solver_empties(self, empties: u32) -> Self {
        Self { solver_empties: empties, ..self }
    }

    /// Uses this solver, such as one with another cap on its memory.
    #[must_use]
    pub fn with_solver(self, solver: Solver) -> Self {
        Self { solver, ..self }
    }

    /// Lets `seed` choose among moves that look about as good, so that games vary.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Chooses a move. The solver gets half the time and nodes; if it doesn't finish, alpha-beta
    /// gets the rest.
    pub fn search(&mut self, game: &Othello, limits: &Limits) -> Report<Move> {
        let empties = game.empty_squares().len() as u32;
        if empties > self.solver_empties {
            return self.estimate(game, limits);
        }
        let clock = Meter::new(limits, 1);
        let half = Limits {
            depth: None,
            nodes: limits.nodes.map(|nodes| nodes / 2),
            time: limits.time.map(|time| time / 2),
            ..limits.clone()
        };
        match self.solver.solve_within(game, &half) {
            Ok(solution) => {
                let value = match solution.score().cmp(&0) {
                    Ordering::Greater => Value::Win,
                    Ordering::Equal => Value::Draw,
                    Ordering::Less => Value::Loss,
                };
                Report {
                    best_move: solution.best_move(),
                    value,
                    depth: empties,
                    nodes: solution.nodes(),
                }
            }
            Err(stopped) => {
                let rest = Limits {
                    nodes: limits.nodes.map(|nodes| nodes.saturating_sub(stopped.nodes())),
                    time: limits.time.map(|time| time.saturating_sub(clock.elapsed())),
                    ..limits.clone()
                };
                let report = self.estimate(game, &rest);
                Report { nodes: report.nodes + stopped.nodes(), ..report }
            }
        }
    }

    fn estimate(&self, game: &Othello, limits: &Limits) -> Report<Move> {
        let noise = |game: &Othello, seed: u64| {
            let bits = scramble(scramble(game.board().mover ^ seed) ^ game.board().opponent);
            (bits % (2 * MOST_NOISE + 1)) as i32 - MOST_NOISE as i32
        };
        let evaluation =
            |game: &Othello| evaluate(game) + self.seed.map_or(0, |seed| noise(game, seed));
        AlphaBeta::new(evaluation).search(game, limits)
    }
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}
