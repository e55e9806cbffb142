//! Exact endgame scores.

mod last_squares;
mod look_ahead;
mod ordering;
mod search;

use super::table::Tables;
use crate::othello::{
    Move,
    kernel::{LaneIsa, Position, dispatch},
};
use crate::search::{Limits, meter::Meter};
use crate::{Game, Othello};
use core::{cmp::Reverse, fmt};
use search::Search;

const DEFAULT_MEMORY: usize = 128 << 20;

/// Finds the score of a position under perfect play, on one thread.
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
}

/// A proven score.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    best_move: Option<Move>,
    score: i32,
    nodes: u64,
}

impl Solution {
    /// Returns a move that achieves the score. It is `None` only if the game is over.
    #[must_use]
    pub fn best_move(&self) -> Option<Move> {
        self.best_move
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
        Self { tables: Tables::new(DEFAULT_MEMORY) }
    }

    /// Caps the table, which is at most 128 MiB by default and at least 256 bytes. The size affects
    /// the speed, never the score.
    #[must_use]
    pub fn with_memory(self, bytes: usize) -> Self {
        Self { tables: Tables::new(bytes) }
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
        let mut meter = Self::meter(game, limits)?;
        self.solve_metered(game, &mut meter)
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
        let mut meter = Self::meter(game, limits)?;
        let mut scores: Vec<(Move, i32)> = Vec::new();
        for (mv, child) in game.legal_moves().filter_map(|mv| Some((mv, game.after(mv).ok()?))) {
            let solution = self.solve_metered(&child, &mut meter).map_err(|stopped| Stopped {
                best_move: scores.first().map_or(mv, |best| best.0),
                ..stopped
            })?;
            scores.push((mv, -solution.score));
            scores.sort_by_key(|&(_, score)| Reverse(score));
        }
        Ok(scores)
    }

    fn meter<'a>(game: &Othello, limits: &'a Limits) -> Result<Meter<'a>, Stopped> {
        let too_deep = limits.depth.is_some_and(|depth| game.empty_squares().len() as u32 > depth);
        match game.legal_moves().next() {
            Some(best_move) if too_deep => Err(Stopped { best_move, nodes: 0 }),
            _ => Ok(Meter::new(limits, 4096)),
        }
    }

    fn solve_metered(
        &mut self,
        game: &Othello,
        meter: &mut Meter<'_>,
    ) -> Result<Solution, Stopped> {
        let Some(mut best_move) = game.legal_moves().next() else {
            let score = game.official_score().margin(game.turn());
            return Ok(Solution { best_move: None, score, nodes: meter.nodes });
        };
        if let Ok(passed) = game.after(Move::Pass) {
            let solution = self
                .solve_metered(&passed, meter)
                .map_err(|stopped| Stopped { best_move, ..stopped })?;
            return Ok(Solution { best_move: Some(best_move), score: -solution.score, ..solution });
        }
        self.tables.prepare(game.empty_squares().len() as u32);
        let root = Position { board: game.board(), legal: game.legal_squares().bits() };
        let tables = &mut self.tables;
        match dispatch!(game.kernel, |isa| Search { isa: isa.for_search(), tables, meter }
            .solve(root, &mut best_move))
        {
            Ok(score) => Ok(Solution { best_move: Some(best_move), score, nodes: meter.nodes }),
            Err(_) => Err(Stopped { best_move, nodes: meter.nodes }),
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
        f.debug_struct("Solver").field("memory", &self.tables.memory).finish_non_exhaustive()
    }
}
