//! The evaluation and the solver as one player.

use super::{book::Book, evaluation::Weights, solver::Solver, standard::Aim};
use crate::board::{Rules, moves::same_move};
use crate::search::{Agent, Level, Limits, Progress, Report, Resource};
use crate::{Othello, Variant, game::random::Rng, game::threads};
use std::ops::ControlFlow;

/// From this many empty squares, solving takes a few milliseconds, so it ignores the depth limit.
const QUICKLY_SOLVED: u32 = 16;
/// The same on the other boards.
const QUICKLY_SOLVED_ELSEWHERE: u32 = 12;
/// On the other boards, no level starts to solve earlier than this.
const PERFECT_ELSEWHERE: u32 = 18;
/// By level: the empty squares from which it plays perfectly.
const PERFECT_FROM: [u32; Level::TOP.number() as usize] = [0, 0, 4, 8, 12, 14, 16, 18, 20, 22];
/// The lower levels play without the book.
const FIRST_LEVEL_WITH_BOOK: u8 = 6;

/// An Othello player. It does a selective search with [`evaluate`](crate::othello::evaluate), then
/// selective endgame searches, and then the [`Solver`]'s proof, as far as its limits allow.
///
/// Estimates are in hundredths of a disc. Keep one engine for a whole game, since its transposition
/// table speeds up the next move. To cap its memory, give it a solver.
///
/// On any other board than the standard one, it is alpha-beta with a [simple
/// evaluation](crate::reversi::evaluate), and is far weaker until it can solve.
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
pub struct Engine<G = Othello> {
    solver: Solver<G>,
    threads: Option<usize>,
    solver_empties: Option<u32>,
    level: Option<Level>,
    book: Option<Book>,
    /// For a level's random moves.
    rng: Rng,
}

impl Engine {
    /// Returns a player of the standard game. It solves from 16 empty squares, and earlier if its
    /// limits allow.
    #[must_use]
    pub fn new() -> Self {
        Self::for_board()
    }
}

impl<G: Variant> Engine<G> {
    /// Returns a player for any type of board. On any other than the standard one, it solves from
    /// 12 empty squares.
    ///
    /// ```
    /// # use flipside::{Reversi, othello::Engine, search::Limits};
    /// let report = Engine::for_board().search(&Reversi::<4>::new(), &Limits::new().with_depth(1));
    /// assert_eq!(report.margin(), Some(-10));
    /// ```
    #[must_use]
    pub fn for_board() -> Self {
        let solver = Solver::for_board();
        let rng = Rng::new(0, 1);
        Self { solver, threads: None, solver_empties: None, level: None, book: None, rng }
    }

    /// Plays no better than `level`, which sets its depth, its random moves, and the empty squares
    /// from which it is perfect.
    ///
    /// ```
    /// # use flipside::{Othello, othello::Engine, search::Limits};
    /// let mut engine = Engine::new().with_level("4".parse()?);
    /// assert_eq!(engine.search(&Othello::new(), &Limits::new()).depth(), 2);
    /// # Ok::<(), flipside::ParseError>(())
    /// ```
    #[must_use]
    pub fn with_level(self, level: Level) -> Self {
        Self { level: Some(level), ..self }
    }

    /// Plays from `book` at once, whatever the limits, in the positions that the book has. An
    /// engine has no book until it is given one, and the levels below 6 don't use it.
    ///
    /// With a [seed](Self::with_seed), it chooses among the moves within three discs of the best,
    /// and strongly favours the better ones.
    #[must_use]
    pub fn with_book(self, book: Book) -> Self {
        Self { book: Some(book), ..self }
    }

    /// Solves exactly those positions that have at most this many empty squares, whatever the depth
    /// limit.
    #[must_use]
    pub fn with_solver_empties(self, empties: u32) -> Self {
        Self { solver_empties: Some(empties), ..self }
    }

    /// Uses this solver, for example to change the cap on memory. The engine takes the solver's
    /// threads too, unless [`with_threads`](Self::with_threads) is called, before or after.
    #[must_use]
    pub fn with_solver(self, mut solver: Solver<G>) -> Self {
        solver.searchers.standard.copy_settings_from(&self.solver.searchers.standard);
        if let Some(threads) = self.threads {
            solver = solver.with_threads(threads);
        }
        Self { solver, ..self }
    }

    /// Lets `seed` choose among moves that look about as good, so that games vary.
    #[must_use]
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.solver.searchers.standard.seed = Some(seed);
        Self { rng: Rng::new(seed, 1), ..self }
    }

    /// Searches on this many threads, as [`Solver::with_threads`] does.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { solver: self.solver.with_threads(threads), threads: Some(threads), ..self }
    }

    /// Turns ProbCut and late move reductions on or off. They are on by default. Without them the
    /// engine sees several plies less far, but its value at a given depth equals plain negamax's.
    #[must_use]
    pub fn with_selectivity(mut self, is_selective: bool) -> Self {
        self.solver.searchers.standard.is_selective = is_selective;
        self
    }

    /// Evaluates the standard game with these weights, instead of the ones that the crate ships.
    #[must_use]
    pub fn with_weights(mut self, weights: Weights) -> Self {
        self.solver.searchers.standard.weights = weights;
        self
    }

    /// Chooses a move.
    pub fn search(&mut self, game: &G, limits: &Limits) -> Report<G::Move> {
        self.search_with_progress(game, limits, &mut |_| ControlFlow::Continue(()))
    }

    /// Returns the book and the position, unless the engine would solve that position anyway.
    fn book_for(&self, game: &G) -> Option<(Book, Othello)> {
        let is_allowed = self.level.is_none_or(|level| level.number() >= FIRST_LEVEL_WITH_BOOK);
        let book = self
            .book
            .as_ref()
            .filter(|_| is_allowed && game.empty_count() > self.solves_from(true, Some(0)))?;
        Some((book.clone(), game.convert().ok()?))
    }

    /// Returns the most empty squares that it solves under a depth limit of `depth`.
    fn solves_from(&self, is_standard: bool, depth: Option<u32>) -> u32 {
        let quickly = if is_standard { QUICKLY_SOLVED } else { QUICKLY_SOLVED_ELSEWHERE };
        let by_level = self.level.map(|level| PERFECT_FROM[level.index()]);
        let by_level = by_level
            .map(|empties| if is_standard { empties } else { empties.min(PERFECT_ELSEWHERE) });
        self.solver_empties
            .or(by_level)
            .unwrap_or(depth.map_or(u32::MAX, |depth| depth.max(quickly)))
    }
}

impl<G: Variant> Agent<G> for Engine<G> {
    fn search(&mut self, game: &G, limits: &Limits) -> Report<G::Move> {
        Self::search(self, game, limits)
    }

    fn search_with_progress(
        &mut self,
        game: &G,
        limits: &Limits,
        progress: &mut Progress<'_, G::Move>,
    ) -> Report<G::Move> {
        if let Some(random_move) =
            self.level.and_then(|level| level.random_move(&mut self.rng, game, limits))
        {
            return random_move;
        }
        let is_standard = game.rules() == Rules::STANDARD;
        let depth = limits.depth().into_iter().chain(self.level.map(Level::depth)).min();
        if let Some((book, game)) = self.book_for(game)
            && let Some(report) = book.answer(
                &game,
                &mut self.solver.searchers.standard,
                (limits, depth),
                &mut |report| progress(&report.clone().map_moves(same_move)),
            )
        {
            return report.map_moves(same_move);
        }
        let solves = game.empty_count() <= self.solves_from(is_standard, depth);
        // A level's cap on nodes is dropped here: the selective search and the proofs are quick
        // enough without it.
        let limits = &match self.level {
            Some(level) if !is_standard && !solves => limits.and(&level.limits()),
            _ => limits.clone(),
        };
        let aim = if solves { Aim::BestMove } else { Aim::Estimate(depth) };
        self.solver.searchers.search(game, aim, limits, progress)
    }

    fn look_up(&self, game: &G) -> Option<Report<G::Move>> {
        let (book, game) = self.book_for(game)?;
        Some(book.report(&game)?.map_moves(same_move))
    }

    fn stops_at_depth(&self) -> bool {
        true
    }

    fn new_game(&mut self) {
        self.solver.searchers.set_memory(self.solver.searchers.standard.memory());
    }

    fn resource(&self, resource: Resource) -> Option<usize> {
        let searcher = &self.solver.searchers.standard;
        Some(match resource {
            Resource::Threads => searcher.threads,
            Resource::Memory => searcher.memory(),
        })
    }

    fn set_resource(&mut self, resource: Resource, amount: usize) {
        match resource {
            Resource::Threads => {
                self.solver.searchers.standard.threads = threads::usable(amount);
                self.threads = Some(amount);
            }
            Resource::Memory => self.solver.searchers.set_memory(amount),
        }
    }
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}
