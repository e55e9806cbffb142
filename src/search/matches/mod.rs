mod elo;
mod likelihood;
mod networks;
mod ratings;
mod repeats;
mod result;
mod round_robin;
mod scoreboard;
mod seat;
mod sprt;

pub use elo::Elo;
pub use ratings::Rating;
pub use result::{Forfeit, MatchGame, MatchResult};
pub use round_robin::{RoundRobin, Standings};
pub use sprt::{ErrorRateError, Sprt, Verdict};

use super::{Agent, Limits, Value, thread_pool::lock};
use crate::game::{random::Rng, threads};
use crate::{Game, History, Player};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::{fmt, ops::ControlFlow};
use {scoreboard::Scoreboard, seat::Seat};

/// Games between two agents: each opening twice, with the sides swapped.
///
/// Each game gets new agents, made from seeds of its own. So unless the agents have time limits,
/// one seed gives the same games on any number of threads.
///
/// ```
/// use flipside::TicTacToe;
/// use flipside::search::{AlphaBeta, Match, RandomAgent};
///
/// let perfect = |seed| AlphaBeta::new(|_: &TicTacToe| 0).with_seed(seed);
/// let result = Match::new([TicTacToe::new(); 5]).with_threads(2).play(perfect, RandomAgent::new);
/// assert_eq!((result.games().len(), result.losses()), (10, 0));
/// ```
#[derive(Clone)]
pub struct Match<G: Game> {
    openings: Vec<History<G>>,
    limits: Limits,
    seed: u64,
    threads: usize,
    max_plies: usize,
    max_pairs: usize,
    test: Option<Sprt>,
}

impl<G: Game> Match<G> {
    /// Sets up a match from these positions, on one thread and with no limits.
    #[must_use]
    pub fn new(openings: impl IntoIterator<Item = G>) -> Self {
        Self::from_histories(openings.into_iter().map(History::new))
    }

    /// Sets up a match whose games continue from these histories, and so include their openings'
    /// moves.
    #[must_use]
    pub fn from_histories(openings: impl IntoIterator<Item = History<G>>) -> Self {
        Self {
            openings: openings.into_iter().collect(),
            limits: Limits::new(),
            seed: 0,
            threads: 1,
            max_plies: 10_000,
            max_pairs: usize::MAX,
            test: None,
        }
    }

    /// Applies `limits` to every move of both agents. To limit only one, use
    /// [`Limited`](super::Limited).
    #[must_use]
    pub fn with_limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Sets the seed from which the agents' seeds are drawn.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Plays this many games at once.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Calls a game a draw once it is this long. The default is 10,000 plies.
    #[must_use]
    pub fn with_max_plies(self, max_plies: usize) -> Self {
        Self { max_plies, ..self }
    }

    /// Plays until `test` decides, reusing the openings with new seeds if it must. The match also
    /// ends, undecided, if the agents only repeat their games.
    ///
    /// ```
    /// use flipside::TicTacToe;
    /// use flipside::search::{AlphaBeta, Match, RandomAgent, Sprt, Verdict};
    ///
    /// let perfect = |seed| AlphaBeta::new(|_: &TicTacToe| 0).with_seed(seed);
    /// let result = Match::new([TicTacToe::new()]).with_sprt(Sprt::new(0.0, 50.0)).play(perfect, RandomAgent::new);
    /// assert_eq!(result.verdict(), Some(Verdict::H1));
    /// ```
    #[must_use]
    pub fn with_sprt(self, test: Sprt) -> Self {
        Self { test: Some(test), ..self }
    }

    /// Ends the match after this many pairs of games, even if its test hasn't decided.
    #[must_use]
    pub fn with_max_pairs(self, max_pairs: usize) -> Self {
        Self { max_pairs, ..self }
    }

    fn begin_game(&self, number: usize) -> MatchGame<G> {
        let history = self.openings[number / 2 % self.openings.len()].clone();
        let opening_plies = history.moves().len();
        let first_side = [Player::One, Player::Two][number % 2];
        MatchGame { history, opening_plies, first_side, forfeit: None }
    }

    fn play_game(&self, number: usize, agents: [&mut dyn Agent<G>; 2]) -> MatchGame<G> {
        let mut game = self.begin_game(number);
        let mut seats = agents.map(|agent| Seat::new(agent, &self.limits));
        let MatchGame { history, first_side, forfeit, .. } = &mut game;
        while forfeit.is_none()
            && !history.current().is_over()
            && history.moves().len() < self.max_plies
        {
            *forfeit =
                seats[usize::from(history.current().turn() != *first_side)].play(history).err();
        }
        for (seat, side) in seats.into_iter().zip([game.first_side, game.first_side.opponent()]) {
            seat.leave(Value::of(game.outcome(), side));
        }
        game
    }
}

impl<G: Game<Move: Send + Sync> + Send + Sync> Match<G> {
    /// Plays the match. `first` and `second` make an agent from a seed.
    ///
    /// An agent that resigns, fails, overruns its game clock, or gives an illegal move or none, loses
    /// that game, and the match goes on.
    pub fn play<A: Agent<G>, B: Agent<G>>(
        &self,
        first: impl Fn(u64) -> A + Sync,
        second: impl Fn(u64) -> B + Sync,
    ) -> MatchResult<G> {
        self.play_with_progress(first, second, |_| ControlFlow::Continue(()))
    }

    /// Plays the match, and calls `progress` with each game as it ends. After a `Break`, only the
    /// pairs of games that have begun are finished.
    pub fn play_with_progress<A: Agent<G>, B: Agent<G>>(
        &self,
        first: impl Fn(u64) -> A + Sync,
        second: impl Fn(u64) -> B + Sync,
        progress: impl Fn(&MatchGame<G>) -> ControlFlow<()> + Sync,
    ) -> MatchResult<G> {
        self.play_with_pairs(first, second, |game, _| progress(game))
    }

    /// The same as [`play_with_progress`](Self::play_with_progress), but `progress` also gets the
    /// [pairs](MatchResult::pairs) so far. From those, [`Elo`] and [`Sprt`] tell how the match
    /// stands.
    pub fn play_with_pairs<A: Agent<G>, B: Agent<G>>(
        &self,
        first: impl Fn(u64) -> A + Sync,
        second: impl Fn(u64) -> B + Sync,
        progress: impl Fn(&MatchGame<G>, [u64; 5]) -> ControlFlow<()> + Sync,
    ) -> MatchResult<G> {
        let scoreboard = Mutex::new(Scoreboard::new(self.test, self.openings.len()));
        let is_stopped = AtomicBool::new(false);
        let goes_round = self.test.is_some() && !self.openings.is_empty();
        let pairs =
            if goes_round { self.max_pairs } else { self.max_pairs.min(self.openings.len()) };
        let numbers = (0..pairs.saturating_mul(2))
            .take_while(|number| number % 2 == 1 || !is_stopped.load(Relaxed));
        threads::map(numbers, self.threads, |number| {
            let seed = |agent: u64| Rng::new(self.seed, 2 * number as u64 + agent).0;
            let game = self.play_game(number, [&mut first(seed(0)), &mut second(seed(1))]);
            let pairs = lock(&scoreboard).result.pairs();
            let is_unwanted = progress(&game, pairs).is_break();
            let mut scoreboard = lock(&scoreboard);
            scoreboard.enter(number, game);
            is_stopped.fetch_or(is_unwanted || scoreboard.is_closed(), Relaxed);
        });
        scoreboard.into_inner().unwrap_or_else(PoisonError::into_inner).result
    }
}

impl<G: Game> fmt::Debug for Match<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Match")
            .field("openings", &self.openings.len())
            .field("seed", &self.seed)
            .finish_non_exhaustive()
    }
}
