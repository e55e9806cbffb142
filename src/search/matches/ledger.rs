//! Counts a match's games in the order in which they began, so that where a test stops it depends
//! neither on the threads nor on which games are short.

use super::{MatchGame, MatchResult, Sprt};
use crate::Game;
use std::collections::BTreeMap;

pub(super) struct Ledger<G: Game> {
    pub(super) result: MatchResult<G>,
    /// Those that ended before an earlier one, by their numbers.
    early: BTreeMap<usize, MatchGame<G>>,
    test: Option<Sprt>,
    openings: usize,
    repeats_in_a_row: usize,
}

impl<G: Game> Ledger<G> {
    pub(super) fn new(test: Option<Sprt>, openings: usize) -> Self {
        Self {
            result: MatchResult::new(),
            early: BTreeMap::new(),
            test,
            openings,
            repeats_in_a_row: 0,
        }
    }

    /// Tells whether the test has decided, or can't, since the agents only repeat themselves.
    pub(super) fn is_closed(&self) -> bool {
        /// Agents that vary at all show it within so many pairs.
        const PATIENCE: usize = 100;
        let is_stuck = self.repeats_in_a_row >= self.openings.max(PATIENCE);
        self.result.verdict.is_some() || self.test.is_some() && is_stuck
    }

    pub(super) fn enter(&mut self, number: usize, game: MatchGame<G>) {
        self.early.insert(number, game);
        while !self.is_closed()
            && let Some(pair) = self.take_next_pair()
        {
            self.repeats_in_a_row =
                if self.result.add(pair) { 0 } else { self.repeats_in_a_row + 1 };
            self.result.verdict = self.test.and_then(|test| test.verdict(self.result.pairs()));
        }
    }

    fn take_next_pair(&mut self) -> Option<[MatchGame<G>; 2]> {
        let next = self.result.games().len();
        self.early.get(&next).and(self.early.get(&(next + 1)))?;
        Some([self.early.remove(&next)?, self.early.remove(&(next + 1))?])
    }
}
