use std::fmt;

/// The standard deviations either side of the mean that hold 95%.
const Z: f64 = 1.959_963_984_540_054;

/// A difference in strength, with its 95% interval. It prints as `+147 (+12 to +283)`.
///
/// The two games of an opening are not independent, so the interval comes from the spread of the
/// pairs' scores. It is Wilson's, which stays honest for few games or one-sided results.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Elo {
    score: f64,
    bounds: [f64; 2],
}

fn difference(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

impl Elo {
    /// `pairs` counts the openings in which a side took 0, ½, 1, 1½ and 2 points. With none, the
    /// difference is 0 and the interval has no ends.
    ///
    /// ```
    /// # use flipside::search::Elo;
    /// assert_eq!(Elo::from_pairs([0, 0, 50, 0, 50]).difference().round(), 191.0);
    /// ```
    #[must_use]
    pub fn from_pairs(pairs: [u64; 5]) -> Self {
        let count: f64 = pairs.iter().map(|&pairs| pairs as f64).sum();
        if count == 0.0 {
            return Self { score: 0.5, bounds: [0.0, 1.0] };
        }
        let mean_of = |value: &dyn Fn(f64) -> f64| {
            (0..5)
                .zip(pairs)
                .map(|(halves, pairs)| value(f64::from(halves) / 4.0) * pairs as f64)
                .sum::<f64>()
                / count
        };
        let score = mean_of(&|score| score);
        let variance = mean_of(&|pair| (pair - score).powi(2));
        // As many tosses of a coin as would give this spread. With no spread to go by, a pair is one.
        let tosses =
            if variance > 1e-12 { count * score * (1.0 - score) / variance } else { count };
        let middle = (score + Z * Z / (2.0 * tosses)) / (1.0 + Z * Z / tosses);
        let reach = Z * (score * (1.0 - score) * tosses + Z * Z / 4.0).sqrt() / (tosses + Z * Z);
        let lower = if score == 0.0 { 0.0 } else { middle - reach };
        Self { score, bounds: [lower, if score == 1.0 { 1.0 } else { middle + reach }] }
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
