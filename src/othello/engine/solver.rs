//! Exact endgame scores.

use super::deepening::{self, Deepening};
use super::root::Root;
use super::tables::Tables;
use crate::othello::Move;
use crate::othello::evaluation::{DISC, Weights};
use crate::search::{Limits, meter::Meter};
use crate::{Game, Othello, Outcome};
use std::{cmp::Reverse, fmt, ops::ControlFlow};

const MOST_THREADS: usize = 1024;
const DEFAULT_MEMORY: usize = 128 << 20;

/// Finds the score of a position under perfect play.
///
/// Scores are final margins for the side to move, with the empty squares going to the winner. Each
/// further empty square takes two to three times as long: see the manual's page on
/// performance. A solver remembers what it has proven, which speeds up related positions.
///
/// ```
/// use flipside::{Othello, othello::Solver};
///
/// let game: Othello = "O-X-OOOOXXXOOOOOOXOOOOOOOOXXXXXOOOOXXOOOOOOOXXOO-X-OXOXO---OXXXX O".parse()?;
/// let solution = Solver::new().solve(&game);
/// assert_eq!((solution.best_move(), solution.score()), ("d1".parse().ok(), 8));
/// # Ok::<(), flipside::ParseError>(())
/// ```
#[derive(Clone)]
pub struct Solver {
    tables: Tables,
    threads: usize,
    pub(super) weights: Weights,
}

/// A proven score.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    line: Vec<Move>,
    score: i32,
    nodes: u64,
}

impl Solution {
    /// Returns a move that achieves the score. It is `None` only if the game is over.
    #[must_use]
    pub fn best_move(&self) -> Option<Move> {
        self.line.first().copied()
    }

    /// Returns perfect play by both sides to the end of the game, starting with the best move.
    #[must_use]
    pub fn principal_variation(&self) -> &[Move] {
        &self.line
    }

    /// Returns the final margin for the side to move, from -64 to 64.
    #[must_use]
    pub fn score(&self) -> i32 {
        self.score
    }

    /// Returns how many positions were visited.
    #[must_use]
    pub fn nodes(&self) -> u64 {
        self.nodes
    }
}

/// The solver met a limit before it had proven the score.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the solver was stopped after {nodes} nodes")]
pub struct Stopped {
    best_move: Move,
    nodes: u64,
}

impl Stopped {
    /// Returns a legal move: the best so far, but not proven best.
    #[must_use]
    pub fn best_move(&self) -> Move {
        self.best_move
    }

    /// Returns how many positions were visited.
    #[must_use]
    pub fn nodes(&self) -> u64 {
        self.nodes
    }
}

impl Solver {
    /// Returns a solver. It allocates nothing until it solves, and then only what the position needs.
    #[must_use]
    pub fn new() -> Self {
        Self { tables: Tables::new(DEFAULT_MEMORY), threads: 1, weights: Weights::shipped() }
    }

    /// Caps the tables, which grow to 128 MiB by default and take at least a few hundred bytes. The
    /// size affects the speed, never the score.
    #[must_use]
    pub fn with_memory(self, bytes: usize) -> Self {
        Self { tables: Tables::new(bytes), ..self }
    }

    /// Searches on this many threads, from 1 to 1,024. The default is one. The score is the same on
    /// any number; the choice among equal moves and the count of nodes may vary from run to run.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: threads.clamp(1, MOST_THREADS), ..self }
    }

    /// Returns the exact score and a best move, however long that takes.
    pub fn solve(&mut self, game: &Othello) -> Solution {
        unlimited(self.solve_within(game, &Limits::new()))
    }

    /// Returns every legal move with its exact score, the best first, however long that takes.
    pub fn score_moves(&mut self, game: &Othello) -> Vec<(Move, i32)> {
        unlimited(self.score_moves_within(game, &Limits::new()))
    }

    /// Returns the exact score and a best move, if `limits` allow.
    ///
    /// # Errors
    ///
    /// Stops at a limit on nodes or time, when cancelled, and at once if there are more empty
    /// squares than the limit on depth.
    pub fn solve_within(&mut self, game: &Othello, limits: &Limits) -> Result<Solution, Stopped> {
        if game.is_over() {
            return Ok(Solution { line: Vec::new(), score: game.board().final_margin(), nodes: 0 });
        }
        Ok(self.prove(game, limits, 1, 64)?.swap_remove(0))
    }

    /// Returns who wins with perfect play, and a move that achieves it unless the game is over. That
    /// is several times quicker than the score.
    ///
    /// # Errors
    ///
    /// Stops as [`solve_within`](Self::solve_within) does.
    ///
    /// ```
    /// use flipside::{Othello, Outcome, Player, othello::Solver, search::Limits};
    ///
    /// let game: Othello = "O-X-OOOOXXXOOOOOOXOOOOOOOOXXXXXOOOOXXOOOOOOOXXOO-X-OXOXO---OXXXX O".parse()?;
    /// let (outcome, _move) = Solver::new().outcome_within(&game, &Limits::new())?;
    /// assert_eq!(outcome, Outcome::Win(Player::WHITE));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn outcome_within(
        &mut self,
        game: &Othello,
        limits: &Limits,
    ) -> Result<(Outcome, Option<Move>), Stopped> {
        if let Some(outcome) = game.outcome() {
            return Ok((outcome, None));
        }
        let best = &self.prove(game, limits, 1, 2)?[0];
        Ok((Outcome::of_margin(best.score, game.turn()), best.best_move()))
    }

    /// Returns a solution for every legal move, the best first, if `limits` allow. Each has the
    /// nodes of the whole search.
    ///
    /// # Errors
    ///
    /// Stops as [`solve_within`](Self::solve_within) does. The limits are for all the moves together.
    pub fn solve_moves_within(
        &mut self,
        game: &Othello,
        limits: &Limits,
    ) -> Result<Vec<Solution>, Stopped> {
        let mut solutions =
            if game.is_over() { Vec::new() } else { self.prove(game, limits, usize::MAX, 64)? };
        solutions.sort_by_key(|solution| {
            (Reverse(solution.score), solution.best_move().and_then(Move::square))
        });
        Ok(solutions)
    }

    /// Returns every legal move with its exact score, the best first, if `limits` allow.
    ///
    /// # Errors
    ///
    /// Stops as [`solve_within`](Self::solve_within) does. The limits are for all the moves together.
    pub fn score_moves_within(
        &mut self,
        game: &Othello,
        limits: &Limits,
    ) -> Result<Vec<(Move, i32)>, Stopped> {
        let solutions = self.solve_moves_within(game, limits)?;
        Ok(solutions
            .iter()
            .filter_map(|solution| Some((solution.best_move()?, solution.score)))
            .collect())
    }

    /// Solves the `wanted` best moves of a game that goes on, as far as `reach` discs either way.
    fn prove(
        &mut self,
        game: &Othello,
        limits: &Limits,
        wanted: usize,
        reach: i32,
    ) -> Result<Vec<Solution>, Stopped> {
        let (mut root, mut nodes) = (Root::new(game, self.weights, wanted, None), 0);
        root.reach = reach;
        if limits.depth().is_none_or(|depth| root.empties <= depth) {
            let (meter, iterations) = (
                Meter::new(limits, deepening::pace(root.empties)),
                deepening::to_proof(root.empties, false, true),
            );
            nodes = self
                .deepening(game, meter, true)
                .run(&mut root, iterations, |_, _| ControlFlow::Continue(()));
        }
        if !root.is_solved() {
            return Err(Stopped { best_move: root.moves[0].mv, nodes });
        }
        let solutions = root.moves.into_iter().take(wanted).map(|found| Solution {
            line: [&[found.mv], &found.replies[..]].concat(),
            score: found.score / DISC,
            nodes,
        });
        Ok(solutions.collect())
    }

    pub(super) fn deepening<'limits>(
        &mut self,
        game: &Othello,
        meter: Meter<'limits>,
        is_selective: bool,
    ) -> Deepening<'_, 'limits> {
        Deepening {
            kernel: game.kernel,
            weights: self.weights,
            tables: &mut self.tables,
            threads: self.threads,
            is_selective,
            meter,
        }
    }
}

fn unlimited<T>(result: Result<T, Stopped>) -> T {
    result.unwrap_or_else(|_| unreachable!("only a limit stops the solver"))
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("memory", &self.tables.memory)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}
