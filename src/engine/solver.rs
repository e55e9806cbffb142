//! Exact endgame scores.

use super::solution::{Solution, Stopped};
use super::{boards::Searchers, standard::Aim};
use crate::board::BoardMove;
use crate::game::lists::sort_short;
use crate::search::{Limits, Line, Value};
use crate::{Othello, Outcome, Variant, game::threads};
use std::{cmp::Reverse, fmt, marker::PhantomData, ops::ControlFlow};

const DEFAULT_MEMORY: usize = 128 << 20;

/// Finds the score of a position under perfect play.
///
/// Scores are final margins for the side to move, with the empty squares going to the winner. Each
/// further empty square takes two to three times as long: see the manual's page on
/// performance. A solver remembers what it has proven, which speeds up related positions.
///
/// On any other board than the standard one, it uses the [solver for any
/// game](crate::search::Solver), which takes several times as long.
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
pub struct Solver<G = Othello> {
    pub(super) searchers: Searchers,
    board: PhantomData<G>,
}

/// A result that a limit may cut short.
type Within<G, T> = Result<T, Stopped<<G as crate::Game>::Move>>;

impl Solver {
    /// Returns a solver for the standard game. It allocates nothing until it solves, and then only
    /// what the position needs.
    #[must_use]
    pub fn new() -> Self {
        Self::for_board()
    }
}

impl<G: Variant> Solver<G> {
    /// Returns a solver for any type of board.
    ///
    /// ```
    /// # use flipside::{AnyBoard, othello::Solver};
    /// let game: AnyBoard = "-----OX--XO----- X anti".parse()?;
    /// assert_eq!(Solver::for_board().solve(&game).score(), 4);
    /// # Ok::<(), flipside::ParseError>(())
    /// ```
    #[must_use]
    pub fn for_board() -> Self {
        Self { searchers: Searchers::new(DEFAULT_MEMORY), board: PhantomData }
    }

    /// Caps the tables, which grow to 128 MiB by default and take at least a few hundred bytes. The
    /// size affects the speed, never the score.
    #[must_use]
    pub fn with_memory(mut self, bytes: usize) -> Self {
        self.searchers.set_memory(bytes);
        self
    }

    /// Searches on this many threads, from 1 to 1,024. The default is one. The score is the same on
    /// any number; the choice among equal moves and the count of nodes may vary from run to run.
    #[must_use]
    pub fn with_threads(mut self, threads: usize) -> Self {
        self.searchers.standard.threads = threads::usable(threads);
        self
    }

    /// Returns the exact score and a best move, however long that takes.
    pub fn solve(&mut self, game: &G) -> Solution<G::Move> {
        unlimited(self.solve_within(game, &Limits::new()))
    }

    /// Returns every legal move with its exact score, the best first, however long that takes.
    pub fn score_moves(&mut self, game: &G) -> Vec<(G::Move, i32)> {
        unlimited(self.score_moves_within(game, &Limits::new()))
    }

    /// Returns the exact score and a best move, if `limits` allow.
    ///
    /// # Errors
    ///
    /// Stops at a limit on nodes or time, when cancelled, and at once if there are more empty
    /// squares than the limit on depth.
    pub fn solve_within(&mut self, game: &G, limits: &Limits) -> Within<G, Solution<G::Move>> {
        if game.is_over() {
            return Ok(Solution { line: Vec::new(), score: game.margin(game.turn()), nodes: 0 });
        }
        Ok(self.prove(game, Aim::Margin, &limits.clone().with_lines(1))?.swap_remove(0))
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
        game: &G,
        limits: &Limits,
    ) -> Within<G, (Outcome, Option<G::Move>)> {
        if let Some(outcome) = game.outcome() {
            return Ok((outcome, None));
        }
        let best = &self.prove(game, Aim::Winner, &limits.clone().with_lines(1))?[0];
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
        game: &G,
        limits: &Limits,
    ) -> Within<G, Vec<Solution<G::Move>>> {
        if game.is_over() {
            return Ok(Vec::new());
        }
        let mut solutions =
            self.prove(game, Aim::Margin, &limits.clone().with_lines(usize::MAX))?;
        sort_short(&mut solutions, |solution| {
            (Reverse(solution.score), solution.best_move().and_then(BoardMove::point))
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
        game: &G,
        limits: &Limits,
    ) -> Within<G, Vec<(G::Move, i32)>> {
        let solutions = self.solve_moves_within(game, limits)?;
        Ok(solutions
            .iter()
            .filter_map(|solution| Some((solution.best_move()?, solution.score)))
            .collect())
    }

    /// Solves as many moves of an unfinished game as `limits` ask lines for. For `Aim::Winner`,
    /// only the sign of a score means anything.
    fn prove(&mut self, game: &G, aim: Aim, limits: &Limits) -> Within<G, Vec<Solution<G::Move>>> {
        let is_in_reach = limits.depth().is_none_or(|depth| game.empty_count() <= depth);
        let aim = if is_in_reach { aim } else { Aim::Estimate(Some(0)) };
        let report = self.searchers.search(game, aim, limits, &mut |_| ControlFlow::Continue(()));
        let solution = |line: &Line<G::Move>| {
            let score = match line.value() {
                Value::Estimate(_) => return None,
                value if aim == Aim::Winner => value.cmp(&Value::Draw) as i32,
                _ => line.margin()?,
            };
            Some(Solution { line: line.moves().to_vec(), score, nodes: report.nodes() })
        };
        let solutions: Option<_> = report.lines().iter().map(solution).collect();
        solutions
            .ok_or(Stopped { best_move: report.lines()[0].first_move(), nodes: report.nodes() })
    }
}

fn unlimited<T, M>(result: Result<T, Stopped<M>>) -> T {
    result.unwrap_or_else(|_| unreachable!("only a limit stops the solver"))
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl<G> fmt::Debug for Solver<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("memory", &self.searchers.standard.memory())
            .field("threads", &self.searchers.standard.threads)
            .finish_non_exhaustive()
    }
}
