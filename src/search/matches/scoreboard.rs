//! Counts a match's games in the order in which they began. So the point at which a sequential test
//! stops depends neither on the threads nor on which games are short.

use super::{MatchGame, MatchResult, Sprt};
use crate::Game;
use std::collections::BTreeMap;

pub(super) struct Scoreboard<G: Game> {
    pub(super) result: MatchResult<G>,
    /// The games that ended before an earlier one did, by their numbers.
    early: BTreeMap<usize, MatchGame<G>>,
    test: Option<Sprt>,
    openings: usize,
}

impl<G: Game> Scoreboard<G> {
    pub(super) fn new(test: Option<Sprt>, openings: usize) -> Self {
        Self { result: MatchResult::new(test.is_some()), early: BTreeMap::new(), test, openings }
    }

    /// Tells whether the test has decided, or never will because the agents only repeat their
    /// games.
    pub(super) fn is_closed(&self) -> bool {
        self.result.verdict.is_some() || self.test.is_some() && self.is_stuck()
    }

    fn is_stuck(&self) -> bool {
        /// Agents that vary in one pair of a hundred will nearly always have done so within this
        /// many pairs.
        const PATIENCE: usize = 500;
        /// If a smaller share of the pairs than this is new, a test would take too long.
        const LEAST_WEIGHT: f64 = 0.05;
        let later_pairs = (self.result.games().len() / 2).saturating_sub(self.openings);
        later_pairs >= self.openings.max(PATIENCE)
            && (self.result.repeats.is_repeating_its_first_round()
                || self.result.weight() < LEAST_WEIGHT)
    }

    pub(super) fn enter(&mut self, number: usize, game: MatchGame<G>) {
        self.early.insert(number, game);
        while !self.is_closed()
            && let Some(pair) = self.take_next_pair()
        {
            self.result.add(self.result.games().len() / 2 % self.openings, pair);
            self.result.verdict = self.test.and_then(|test| test.verdict(self.result.pairs()));
        }
    }

    fn take_next_pair(&mut self) -> Option<[MatchGame<G>; 2]> {
        let next = self.result.games().len();
        self.early.get(&next).and(self.early.get(&(next + 1)))?;
        Some([self.early.remove(&next)?, self.early.remove(&(next + 1))?])
    }
}
