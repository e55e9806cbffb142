//! One rating for each agent, from the matches between them, by the Bradley-Terry model.

use super::{Elo, elo::expected_score};
use std::fmt;

/// The fit ends once no rating moves by this many points.
const PRECISION: f64 = 0.001;
const MOST_SWEEPS: usize = 10_000;
/// A score of 0 has no finite fit.
const LEAST_SCORE: f64 = 1e-9;
/// A part of a drawn pair that is just enough to keep a fit finite.
const NEGLIGIBLE_PRIOR: f64 = 0.001;
/// Elo points per unit of log-odds.
const POINTS_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;

/// An agent's strength in Elo points above the average of its round robin, with a 95% interval. It
/// prints as `+147 (+12 to +283)`.
///
/// The ratings are those that best explain the scores. Each match also counts a small part of a
/// drawn pair, as in Firth's correction, which keeps them finite. For the interval, each match's
/// own [interval](Elo::interval) is taken as an independent error in the rating.
///
/// ```
/// # use flipside::{TicTacToe, search::{Match, RandomAgent, RoundRobin}};
/// let event = RoundRobin::new(Match::new([TicTacToe::new(); 9]));
/// let standings = event.with_agent("a", RandomAgent::new).with_agent("b", RandomAgent::new).play();
/// let (lower, upper) = standings.ratings()[0].interval();
/// assert!(lower < 0.0 && upper > 0.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    elo: f64,
    interval: (f64, f64),
}

impl Rating {
    /// Returns the rating. Those of a round robin add up to 0.
    #[must_use]
    pub fn elo(&self) -> f64 {
        self.elo
    }

    /// Returns the ends of the 95% interval. An end is infinite where the games set no bound, as for
    /// an agent that took every point, and for the others that are measured against it.
    #[must_use]
    pub fn interval(&self) -> (f64, f64) {
        self.interval
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{:+.0} ({:+.0} to {:+.0})", self.elo, self.interval.0, self.interval.1))
    }
}

/// One match, from its first agent's side.
#[derive(Clone, Copy)]
struct Pairing {
    agents: [usize; 2],
    pairs: f64,
    score: f64,
}

/// Improves `ratings` one at a time, by Newton's method with a cap on the step.
fn fit(pairings: &[Pairing], mut ratings: Vec<f64>) -> Vec<f64> {
    for _ in 0..MOST_SWEEPS {
        let mut longest_step = 0_f64;
        for agent in 0..ratings.len() {
            let mut shortfall = 0.0;
            let mut variance = f64::MIN_POSITIVE;
            for &Pairing { agents: [first, second], pairs, score } in pairings {
                if agent == first || agent == second {
                    let expected = expected_score(ratings[first] - ratings[second]);
                    shortfall +=
                        pairs * (score - expected) * if agent == first { 1.0 } else { -1.0 };
                    variance += pairs * expected * (1.0 - expected);
                }
            }
            let step = POINTS_PER_LOGIT * (shortfall / variance).clamp(-1.0, 1.0);
            ratings[agent] += step;
            longest_step = longest_step.max(step.abs());
        }
        if longest_step < PRECISION {
            break;
        }
    }
    let mean = ratings.iter().sum::<f64>() / ratings.len() as f64;
    ratings.into_iter().map(|rating| rating - mean).collect()
}

/// Returns, for each two agents, whether the first took a point from the second, directly or
/// through a chain of other agents. If not, the second one's lead has no upper bound.
fn has_scored(agents: usize, matches: &[([usize; 2], [f64; 5])]) -> Vec<Vec<bool>> {
    let mut scored =
        Vec::from_iter((0..agents).map(|a| Vec::from_iter((0..agents).map(|b| a == b))));
    for &([first, second], pairs) in matches {
        scored[first][second] |= pairs[1..] != [0.0; 4];
        scored[second][first] |= pairs[..4] != [0.0; 4];
    }
    for via in 0..agents {
        let onward = scored[via].clone();
        for row in scored.iter_mut().filter(|row| row[via]) {
            row.iter_mut().zip(&onward).for_each(|(scored, onward)| *scored |= onward);
        }
    }
    scored
}

/// Each of `matches` has its two agents, and the first one's pairs.
pub(super) fn rate(agents: usize, matches: &[([usize; 2], [f64; 5])]) -> Vec<Rating> {
    let elos = Vec::from_iter(matches.iter().map(|&(_, pairs)| Elo::from_weighted_pairs(pairs)));
    let with_prior = |drawn: f64| {
        let pairing = |(&(agents, pairs), elo): (&([usize; 2], [f64; 5]), &Elo)| {
            let pairs: f64 = pairs.iter().sum();
            let score = (pairs * elo.score() + drawn / 2.0) / (pairs + drawn);
            Pairing { agents, pairs: pairs + drawn, score }
        };
        Vec::from_iter(matches.iter().zip(&elos).map(pairing))
    };
    let pairings = with_prior(1.0 / agents as f64);
    let ratings = fit(&pairings, vec![0.0; agents]);
    // The drawn pairs pull lopsided ratings together, so each interval must also allow for that.
    let unshrunk = fit(&with_prior(NEGLIGIBLE_PRIOR), ratings.clone());

    let mut squares = vec![(0.0, 0.0); agents];
    for (nth, elo) in elos.iter().enumerate() {
        for bound in elo.bounds {
            let mut varied = pairings.clone();
            varied[nth].score = bound.clamp(LEAST_SCORE, 1.0 - LEAST_SCORE);
            for (agent, moved) in fit(&varied, ratings.clone()).into_iter().enumerate() {
                let shift = moved - ratings[agent];
                let (below, above) = &mut squares[agent];
                *(if shift < 0.0 { below } else { above }) += shift * shift;
            }
        }
    }
    let scored = has_scored(agents, matches);
    let rating = |(agent, (below, above)): (usize, (f64, f64))| {
        let reach =
            |square: f64, is_bounded| if is_bounded { square.sqrt() } else { f64::INFINITY };
        let below = reach(below, scored[agent].iter().all(|&scored| scored));
        let above = reach(above, scored.iter().all(|other| other[agent]));
        let elo = ratings[agent];
        let unshrunk = unshrunk[agent];
        Rating { elo, interval: (elo.min(unshrunk) - below, elo.max(unshrunk) + above) }
    };
    squares.into_iter().enumerate().map(rating).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::random::Rng;

    #[test]
    fn about_95_in_100_intervals_hold_the_true_rating() {
        let truth = [-150.0, -50.0, 20.0, 180.0];
        let mut rng = Rng::new(1, 0);
        let mut held = 0;
        for _ in 0..150 {
            let mut matches = Vec::new();
            for (first, second) in
                (0..4).flat_map(|first| (0..first).map(move |second| (first, second)))
            {
                let (chance, mut pairs) = (expected_score(truth[first] - truth[second]), [0.0; 5]);
                for _ in 0..60 {
                    pairs[2 * (0..2).filter(|_| rng.fraction() < chance).count()] += 1.0;
                }
                matches.push(([first, second], pairs));
            }
            let holds = |&(rating, truth): &(Rating, f64)| {
                (rating.interval.0..rating.interval.1).contains(&truth)
            };
            held += rate(4, &matches).into_iter().zip(truth).filter(holds).count();
        }
        assert!((555..=592).contains(&held), "{held} of 600");
    }
}
