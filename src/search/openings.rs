//! Random openings, for matches and for practice.

use super::{Agent, Limits, Value};
use crate::{Game, History, game::random::Rng};
use std::{collections::HashSet, fmt, hash::Hash};

/// After this many tries in a row that find nothing new, few openings are left to find.
const PATIENCE: usize = 1000;
/// Bounds the memory, however many openings are taken.
const MOST_REMEMBERED: usize = 200_000;

/// Yields random openings that lead to distinct, unfinished positions.
///
/// Once it finds no new ones, it starts to repeat them. It ends only if it finds none at all.
///
/// ```
/// use flipside::search::{AlphaBeta, Limits, Openings};
/// use flipside::{Symmetric, TicTacToe};
///
/// let drawn = Openings::new(TicTacToe::new(), 2, 1)
///     .distinct_by(|game| game.canonical().0)
///     .balanced(AlphaBeta::new(|_: &TicTacToe| 0), Limits::new(), 0);
/// for opening in drawn.take(5) {
///     assert_eq!(opening.moves().len(), 2);
/// }
/// ```
pub struct Openings<G> {
    start: G,
    plies: usize,
    rng: Rng,
    seen: HashSet<G>,
    form: fn(&G) -> G,
    is_even: Box<dyn FnMut(&G) -> bool + Send>,
}

impl<G: Game + Eq + Hash> Openings<G> {
    /// Draws openings of `plies` random moves from `start`. One seed gives the same ones.
    #[must_use]
    pub fn new(start: G, plies: usize, seed: u64) -> Self {
        let rng = Rng::new(seed, 0);
        let seen = HashSet::new();
        Self { start, plies, rng, seen, form: G::clone, is_even: Box::new(|_| true) }
    }

    /// Treats two positions as the same if `form` maps both to the same value. Pass
    /// [`canonical`](crate::Symmetric::canonical) to skip mirror images.
    #[must_use]
    pub fn distinct_by(self, form: fn(&G) -> G) -> Self {
        Self { form, ..self }
    }

    /// Keeps only balanced openings: those that `judge`, searching within `limits`, proves drawn or
    /// estimates within `most_lead` of zero, in its own units.
    #[must_use]
    pub fn balanced(
        self,
        mut judge: impl Agent<G> + Send + 'static,
        limits: Limits,
        most_lead: u32,
    ) -> Self {
        let is_even = move |game: &G| {
            let report = judge.search(game, &limits);
            match report.value() {
                Value::Estimate(lead) => {
                    report.withdrawal().is_none() && lead.unsigned_abs() <= most_lead
                }
                proven => proven == Value::Draw,
            }
        };
        Self { is_even: Box::new(is_even), ..self }
    }

    /// Tries one random opening, and returns it if it is new and balanced.
    fn draw(&mut self) -> Option<History<G>> {
        let mut opening = History::new(self.start.clone());
        for _ in 0..self.plies {
            opening.apply(self.rng.pick(opening.current().legal_moves())?).ok()?;
        }
        let end = opening.current();
        (!end.is_over() && self.seen.insert((self.form)(end)) && (self.is_even)(end))
            .then_some(opening)
    }

    fn draw_patiently(&mut self) -> Option<History<G>> {
        (0..PATIENCE).find_map(|_| self.draw())
    }
}

impl<G: Game + Eq + Hash> Iterator for Openings<G> {
    type Item = History<G>;

    fn next(&mut self) -> Option<History<G>> {
        let has_room = self.seen.len() < MOST_REMEMBERED;
        has_room.then(|| self.draw_patiently()).flatten().or_else(|| {
            self.seen.clear();
            self.draw_patiently()
        })
    }
}

impl<G> fmt::Debug for Openings<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Openings").field("plies", &self.plies).finish_non_exhaustive()
    }
}
