use super::Elo;
use crate::{Game, History, Outcome, Player};
use std::fmt;

/// Why a side lost a game that the rules hadn't ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Forfeit<M> {
    /// It chose this move, which the game refused with this message.
    IllegalMove(M, String),
    /// It gave no move.
    NoMove,
}

impl<M: fmt::Debug> fmt::Display for Forfeit<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::IllegalMove(mv, cause) => write!(f, "it played {mv:?}: {cause}"),
            Self::NoMove => f.write_str("it gave no move"),
        }
    }
}

/// One game of a [`Match`](super::Match).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MatchGame<G: Game> {
    pub(super) history: History<G>,
    pub(super) first_side: Player,
    pub(super) forfeit: Option<Forfeit<G::Move>>,
}

impl<G: Game> MatchGame<G> {
    /// Returns the game, with its opening.
    #[must_use]
    pub fn history(&self) -> &History<G> {
        &self.history
    }

    /// Returns the side that the first agent played.
    #[must_use]
    pub fn first_side(&self) -> Player {
        self.first_side
    }

    /// Returns why the side to move at the end lost, if not by the rules.
    #[must_use]
    pub fn forfeit(&self) -> Option<&Forfeit<G::Move>> {
        self.forfeit.as_ref()
    }

    /// Returns how the game counts. One that was left off for its length is a draw.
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

/// The games of a [`Match`](super::Match), counted for its first agent. It prints as
/// `+120 =10 -70, 62.5%, Elo +89 (+45 to +133)`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MatchResult<G: Game> {
    pub(super) games: Vec<MatchGame<G>>,
}

impl<G: Game> MatchResult<G> {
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

    /// Returns the first agent's score, and how much stronger that makes it.
    #[must_use]
    pub fn elo(&self) -> Elo {
        let mut pairs = [0; 5];
        for [a, b] in self.games.as_chunks().0 {
            pairs[(2 + a.reward() + b.reward()) as usize] += 1;
        }
        Elo::from_pairs(pairs)
    }

    fn count(&self, reward: i8) -> usize {
        self.games.iter().filter(|game| game.reward() == reward).count()
    }
}

impl<G: Game> fmt::Display for MatchResult<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let elo = self.elo();
        write!(
            f,
            "+{} ={} -{}, {:.1}%, Elo {elo}",
            self.wins(),
            self.draws(),
            self.losses(),
            100.0 * elo.score()
        )
    }
}
