use super::repeats::{Repeats, game_key, opening_key};
use super::{Elo, Verdict};
use crate::search::Withdrawal;
use crate::{Game, History, Outcome, Player};
use std::fmt;

/// Why a side lost a game that the rules hadn't ended.
///
/// ```
/// # use flipside::{othello::Move, search::Forfeit};
/// assert_eq!(Forfeit::<Move>::OutOfTime.to_string(), "its time ran out");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Forfeit<M> {
    /// It chose this move, which the game refused with this message.
    IllegalMove(M, String),
    /// It gave no move.
    NoMove,
    /// It resigned, or failed.
    Withdrawal(Withdrawal),
    /// It overran its game clock, counting that move's increment.
    OutOfTime,
}

impl<M: fmt::Debug> fmt::Display for Forfeit<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::IllegalMove(mv, cause) => write!(f, "it played {mv:?}: {cause}"),
            Self::NoMove => f.write_str("it gave no move"),
            Self::Withdrawal(withdrawal) => withdrawal.fmt(f),
            Self::OutOfTime => f.write_str("its time ran out"),
        }
    }
}

/// One game of a [`Match`](super::Match).
///
/// ```
/// # use flipside::{TicTacToe, search::{Match, RandomAgent}};
/// let result = Match::new([TicTacToe::new(); 3]).play(RandomAgent::new, RandomAgent::new);
/// let won = result.games().iter().filter(|game| game.outcome().winner() == Some(game.first_side()));
/// assert_eq!(won.count(), result.wins());
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MatchGame<G: Game> {
    pub(super) history: History<G>,
    pub(super) opening_plies: usize,
    pub(super) first_side: Player,
    pub(super) forfeit: Option<Forfeit<G::Move>>,
}

impl<G: Game> MatchGame<G> {
    /// Returns the game, with its opening.
    #[must_use]
    pub fn history(&self) -> &History<G> {
        &self.history
    }

    /// Returns how many of its plies came with the opening.
    #[must_use]
    pub fn opening_plies(&self) -> usize {
        self.opening_plies
    }

    /// Returns the side that the first agent played.
    #[must_use]
    pub fn first_side(&self) -> Player {
        self.first_side
    }

    /// Returns why the side to move at the end lost, if it didn't lose by the rules.
    #[must_use]
    pub fn forfeit(&self) -> Option<&Forfeit<G::Move>> {
        self.forfeit.as_ref()
    }

    /// Returns the game's result. A game that was stopped for its length is a draw.
    #[must_use]
    pub fn outcome(&self) -> Outcome {
        let end = self.history.current();
        match self.forfeit {
            Some(_) => Outcome::Win(end.turn().opponent()),
            None => end.outcome().unwrap_or(Outcome::Draw),
        }
    }

    fn reward(&self) -> i8 {
        self.outcome().reward(self.first_side)
    }
}

/// The games of a [`Match`](super::Match), counted for its first agent. It prints as `+120 =10 -70,
/// 62.5%, Elo +89 (+45 to +133)`, followed by a note on repeated games and by the sequential test's
/// verdict, where they apply.
///
/// ```
/// # use flipside::{TicTacToe, search::{Match, RandomAgent}};
/// let result = Match::new([TicTacToe::new(); 3]).play(RandomAgent::new, RandomAgent::new);
/// assert_eq!(result.wins() + result.draws() + result.losses(), 6);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MatchResult<G: Game> {
    games: Vec<MatchGame<G>>,
    /// How many pairs had each score.
    scores: [u64; 5],
    pub(super) repeats: Repeats,
    is_tested: bool,
    pub(super) verdict: Option<Verdict>,
}

impl<G: Game> MatchResult<G> {
    pub(super) fn new(is_tested: bool) -> Self {
        Self {
            games: Vec::new(),
            scores: [0; 5],
            repeats: Repeats::default(),
            is_tested,
            verdict: None,
        }
    }

    /// Adds a pair of games from the match's opening number `opening`.
    pub(super) fn add(&mut self, opening: usize, pair: [MatchGame<G>; 2]) {
        let MatchGame { history, opening_plies: plies, .. } = &pair[0];
        let key = || opening_key(&history.moves()[..*plies], &history.positions()[*plies]);
        let games = pair.each_ref().map(|game| game_key(&game.history, *plies, game.outcome()));
        self.repeats.add(opening, key, games);
        self.scores[(2 + pair[0].reward() + pair[1].reward()) as usize] += 1;
        self.games.extend(pair);
    }

    /// Returns the weight of each pair: 1, or less if the agents repeat their games.
    pub(super) fn weight(&self) -> f64 {
        let pairs = self.games.len() / 2;
        if pairs == 0 { 1.0 } else { self.repeats.effective_pairs() / pairs as f64 }
    }

    pub(super) fn weighted_pairs(&self) -> [f64; 5] {
        self.scores.map(|count| count as f64 * self.weight())
    }

    /// Returns the games in order, two for each opening.
    #[must_use]
    pub fn games(&self) -> &[MatchGame<G>] {
        &self.games
    }

    /// Counts the games that the first agent won.
    #[must_use]
    pub fn wins(&self) -> usize {
        self.count(1)
    }

    /// Counts the draws.
    #[must_use]
    pub fn draws(&self) -> usize {
        self.count(0)
    }

    /// Counts the games that the first agent lost.
    #[must_use]
    pub fn losses(&self) -> usize {
        self.count(-1)
    }

    /// Returns the first agent's score over all the games, and its lead in Elo. The interval is
    /// computed from [`pairs`](Self::pairs), so repeated games don't narrow it.
    #[must_use]
    pub fn elo(&self) -> Elo {
        Elo::from_weighted_pairs(self.weighted_pairs())
    }

    /// Counts the pairs of games in which the first agent took 0, ½, 1, 1½ and 2 points.
    ///
    /// An opening that always gives the same pair of games adds no information after the first
    /// time. If there are such repeats, all five counts are scaled down by one factor, and rounded.
    #[must_use]
    pub fn pairs(&self) -> [u64; 5] {
        self.weighted_pairs().map(|count| count.round() as u64)
    }

    /// Returns what the match's [test](super::Match::with_sprt) accepted, if it has one that decided.
    #[must_use]
    pub fn verdict(&self) -> Option<Verdict> {
        self.verdict
    }

    /// Counts the pairs of games that repeat an earlier pair move for move. Agents that don't vary
    /// need distinct openings.
    ///
    /// ```
    /// use flipside::{TicTacToe, search::{AlphaBeta, Match}};
    ///
    /// let unvarying = |_| AlphaBeta::new(|_: &TicTacToe| 0);
    /// assert_eq!(Match::new([TicTacToe::new(); 3]).play(unvarying, unvarying).repeated_pairs(), 2);
    /// ```
    #[must_use]
    pub fn repeated_pairs(&self) -> usize {
        self.games.len() / 2 - self.repeats.distinct_pairs()
    }

    fn count(&self, reward: i8) -> usize {
        self.games.iter().filter(|game| game.reward() == reward).count()
    }
}

impl<G: Game> fmt::Display for MatchResult<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let wins = self.wins();
        let draws = self.draws();
        let losses = self.losses();
        let percent = match self.games.len() {
            0 => 50.0,
            games => (100 * wins + 50 * draws) as f64 / games as f64,
        };
        write!(f, "+{wins} ={draws} -{losses}, {percent:.1}%, Elo {}", self.elo())?;
        let effective = self.repeats.effective_pairs().round();
        let pairs = self.games.len() / 2;
        if effective < pairs as f64 {
            write!(f, ", as from {effective} of the {pairs} pairs, since the others are repeats")?;
        }
        match self.verdict {
            Some(verdict) => write!(f, ", {verdict} accepted"),
            None if self.is_tested => f.write_str(", undecided"),
            None => Ok(()),
        }
    }
}
