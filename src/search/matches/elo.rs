use super::likelihood::{bisect, llr_against, mean, reversed};
use std::fmt;

/// How many standard deviations on each side of the mean hold 95% of a normal distribution.
const Z: f64 = 1.959_963_984_540_054;

/// A difference in strength, with its 95% interval. It prints as `+147 (+12 to +283)`.
///
/// The two games of an opening are not independent, so the interval is computed from the scores of
/// pairs. It contains the scores that a likelihood-ratio test doesn't reject. Each end is found as
/// if one more pair had been won, or lost, which keeps it valid for few games or one-sided results.
///
/// ```
/// # use flipside::search::Elo;
/// // How many pairs of games scored 0, ½, 1, 1½ and 2 points.
/// let elo = Elo::from_pairs([5, 10, 30, 35, 20]);
/// assert!(elo.interval().0 > 0.0 && elo.difference() > 90.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Elo {
    score: f64,
    pub(super) bounds: [f64; 2],
}

fn difference(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

/// Returns the expected score of a side that is `difference` Elo stronger.
pub(super) fn expected_score(difference: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-difference / 400.0))
}

fn lowest_score(mut pairs: [f64; 5]) -> f64 {
    pairs[0] += 1.0;
    bisect(mean(pairs), |claim| claim > 0.0 && 2.0 * llr_against(claim, pairs) > Z * Z)
}

impl Elo {
    /// `pairs` counts the pairs of games in which a side scored 0, ½, 1, 1½ and 2 points. With no
    /// pairs, the difference is 0 and the interval is infinite.
    ///
    /// ```
    /// # use flipside::search::Elo;
    /// assert_eq!(Elo::from_pairs([0, 0, 50, 0, 50]).difference().round(), 191.0);
    /// ```
    #[must_use]
    pub fn from_pairs(pairs: [u64; 5]) -> Self {
        Self::from_weighted_pairs(pairs.map(|count| count as f64))
    }

    pub(super) fn from_weighted_pairs(pairs: [f64; 5]) -> Self {
        Self {
            score: if pairs == [0.0; 5] { 0.5 } else { mean(pairs) },
            bounds: [lowest_score(pairs), 1.0 - lowest_score(reversed(pairs))],
        }
    }

    /// Returns the share of the points, from 0 to 1.
    #[must_use]
    pub fn score(&self) -> f64 {
        self.score
    }

    /// Returns the difference in Elo points. It is infinite if one side took every point.
    #[must_use]
    pub fn difference(&self) -> f64 {
        difference(self.score)
    }

    /// Returns the ends of the 95% interval, in Elo points.
    #[must_use]
    pub fn interval(&self) -> (f64, f64) {
        self.bounds.map(difference).into()
    }
}

impl fmt::Display for Elo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (lower, upper) = self.interval();
        write!(f, "{:+.0} ({lower:+.0} to {upper:+.0})", self.difference())
    }
}
