//! The effective sample size of a match in which some pairs of games repeat others.
//!
//! If the agents vary, each pair is a new sample, even if it happens to equal an earlier one. If
//! they don't, playing an opening again adds nothing. So an opening's pairs count as one until it
//! has given two different pairs, and from then on they all count.

use crate::{Game, History, game::random::Rng};
use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

/// How many random games are played to fingerprint an opening, and how long each may be.
const PROBES: u64 = 4;
const PROBE_PLIES: usize = 200;

/// `Game` doesn't require `Hash`, so this hashes the side to move, the legal moves and the outcome.
fn hash_position(position: &impl Game, hasher: &mut DefaultHasher) {
    (position.turn(), position.outcome(), position.legal_moves().len()).hash(hasher);
    position.legal_moves().for_each(|mv| mv.hash(hasher));
}

/// Hashes a game from its ply `from` on.
pub(super) fn game_key<G: Game>(history: &History<G>, from: usize, end: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    (end, &history.moves()[from..]).hash(&mut hasher);
    history.positions()[from..].iter().for_each(|position| hash_position(position, &mut hasher));
    hasher.finish()
}

/// Hashes an opening by its moves, and by some random games that continue from it.
pub(super) fn opening_key<G: Game>(moves: &[G::Move], position: &G) -> u64 {
    let mut hasher = DefaultHasher::new();
    moves.hash(&mut hasher);
    for probe in 0..PROBES {
        let mut rng = Rng::new(0, probe);
        let next = |game: &G| game.after(rng.pick(game.legal_moves())?).ok();
        let positions = std::iter::successors(Some(position.clone()), next).take(PROBE_PLIES);
        positions.for_each(|position| hash_position(&position, &mut hasher));
    }
    hasher.finish()
}

type PairKey = [u64; 2];

#[derive(Clone, Debug, PartialEq, Eq)]
struct Opening {
    first_pair: PairKey,
    pairs: u64,
    has_varied: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Counts {
    /// The pairs of the openings that have varied.
    varied: u64,
    /// The pairs of the other openings, and the sum over those openings of their pairs squared.
    unvaried: u64,
    unvaried_squares: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Repeats {
    /// The key of each of the match's openings, and of its first pair.
    first_round: Vec<(u64, PairKey)>,
    openings: HashMap<u64, Opening>,
    distinct: HashSet<PairKey>,
    counts: Counts,
    /// The counts after the first round, for as long as later rounds only repeat that one.
    repeated_round: Option<Counts>,
    has_left_the_first_round: bool,
}

impl Repeats {
    /// Counts a pair from the match's opening number `index`. `key` gives that opening's key.
    pub(super) fn add(&mut self, index: usize, key: impl FnOnce() -> u64, pair: PairKey) {
        match self.first_round.get(index) {
            None => self.first_round.push((key(), pair)),
            Some(&(_, first)) => {
                self.has_left_the_first_round |= first != pair;
                let round = self.repeated_round.unwrap_or(self.counts);
                self.repeated_round = (!self.has_left_the_first_round).then_some(round);
            }
        }
        self.distinct.insert(pair);
        let unplayed = Opening { first_pair: pair, pairs: 0, has_varied: false };
        let opening = self.openings.entry(self.first_round[index].0).or_insert(unplayed);
        let counts = &mut self.counts;
        let before = opening.pairs;
        opening.pairs += 1;
        if opening.has_varied {
            counts.varied += 1;
        } else if opening.first_pair == pair {
            counts.unvaried += 1;
            counts.unvaried_squares += 2 * before + 1;
        } else {
            opening.has_varied = true;
            counts.varied += before + 1;
            counts.unvaried -= before;
            counts.unvaried_squares -= before * before;
        }
    }

    pub(super) fn distinct_pairs(&self) -> usize {
        self.distinct.len()
    }

    /// Tells whether the match has gone round its openings, and played nothing new since.
    pub(super) fn is_repeating_its_first_round(&self) -> bool {
        self.repeated_round.is_some()
    }

    /// Returns how many independent pairs would give as much information. For the openings that
    /// haven't varied, that is Kish's effective sample size: their number, or less if some were
    /// played more often than others.
    pub(super) fn effective_pairs(&self) -> f64 {
        let Counts { varied, unvaried, unvaried_squares } =
            self.repeated_round.unwrap_or(self.counts);
        varied as f64 + (unvaried as f64).powi(2) / unvaried_squares.max(1) as f64
    }
}
