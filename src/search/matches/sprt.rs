use super::{elo::expected_score, likelihood::llr_against};
use crate::ParseError;
use std::{fmt, str::FromStr};

/// The count used for a score that no pair has had yet, so that no hypothesis is ruled out for
/// certain.
const UNSEEN: f64 = 0.001;
/// Far beyond this, an expected score can't be told from 0 or 1.
const LARGEST_LEAD: f64 = 4000.0;

/// A sequential probability ratio test of whether one agent is stronger than another: it says when
/// enough games have been played. It is the exact pentanomial test, on the scores of pairs of
/// games.
///
/// As text, its two hypotheses in Elo points: `0,10`.
///
/// ```
/// use flipside::search::{Sprt, Verdict};
///
/// let test = Sprt::new(0.0, 20.0);
/// // How many pairs of games scored 0, ½, 1, 1½ and 2 points.
/// assert_eq!(test.verdict([1, 2, 10, 3, 2]), None);
/// assert_eq!(test.verdict([10, 20, 100, 35, 25]), Some(Verdict::H1));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    hypotheses: [f64; 2],
    bounds: (f64, f64),
}

/// The hypothesis that an [`Sprt`] accepts.
///
/// ```
/// # use flipside::search::{Sprt, Verdict};
/// assert_eq!(Sprt::new(0.0, 20.0).verdict([25, 35, 100, 20, 10]), Some(Verdict::H0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// The change didn't bring the gain that was tested for.
    H0,
    /// The change helps.
    H1,
}

/// The error for an [`Sprt`] error rate that is not strictly between 0 and 0.5.
///
/// ```
/// # use flipside::search::Sprt;
/// let refusal = Sprt::new(0.0, 5.0).with_error_rates(5.0, 0.05).unwrap_err();
/// assert_eq!(refusal.to_string(), "an error rate is above 0 and below 0.5, and not 5");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("an error rate is above 0 and below 0.5, and not {0}")]
pub struct ErrorRateError(f64);

fn bounds(alpha: f64, beta: f64) -> (f64, f64) {
    ((beta / (1.0 - alpha)).ln(), ((1.0 - beta) / alpha).ln())
}

impl Sprt {
    /// Tests H0, that the first agent leads by `elo0`, against H1, that it leads by `elo1`. Both are
    /// in logistic Elo. Halving the gap takes about four times the games.
    ///
    /// # Panics
    ///
    /// Panics if the two are equal, or if either is not a number within ±4,000. To get an error
    /// instead, as for user input, `parse` the test from text.
    #[must_use]
    #[track_caller]
    pub fn new(elo0: f64, elo1: f64) -> Self {
        assert!(
            elo0.abs() <= LARGEST_LEAD && elo1.abs() <= LARGEST_LEAD && elo0 != elo1,
            "a sequential test needs two different Elo leads within ±{LARGEST_LEAD}, and not {elo0} and {elo1}"
        );
        Self { hypotheses: [elo0, elo1], bounds: bounds(0.05, 0.05) }
    }

    /// Sets `alpha`, the chance of accepting H1 when H0 is true, and `beta`, the chance of the
    /// opposite mistake. Both are 0.05 by default.
    ///
    /// # Errors
    ///
    /// Refuses a rate that is not above 0 and below 0.5.
    pub fn with_error_rates(self, alpha: f64, beta: f64) -> Result<Self, ErrorRateError> {
        match [alpha, beta].into_iter().find(|&rate| !(rate > 0.0 && rate < 0.5)) {
            Some(rate) => Err(ErrorRateError(rate)),
            None => Ok(Self { bounds: bounds(alpha, beta), ..self }),
        }
    }

    /// Returns the log-likelihood ratio of H1 to H0. `pairs` counts the pairs of games in which the
    /// first agent scored 0, ½, 1, 1½ and 2 points.
    ///
    /// ```
    /// # use flipside::search::Sprt;
    /// assert_eq!(format!("{:.3}", Sprt::new(0.0, 20.0).llr([10, 20, 100, 35, 25])), "3.876");
    /// ```
    #[must_use]
    pub fn llr(&self, pairs: [u64; 5]) -> f64 {
        let pairs = pairs.map(|count| (count as f64).max(UNSEEN));
        let [h0, h1] = self.hypotheses.map(|elo| llr_against(expected_score(elo), pairs));
        h0 - h1
    }

    /// Returns the ratios at which it accepts H0 and H1: ±2.94 by default.
    #[must_use]
    pub fn bounds(&self) -> (f64, f64) {
        self.bounds
    }

    /// Returns the hypothesis that `pairs` are enough to accept, if there is one yet.
    #[must_use]
    pub fn verdict(&self, pairs: [u64; 5]) -> Option<Verdict> {
        match self.llr(pairs) {
            llr if llr <= self.bounds.0 => Some(Verdict::H0),
            llr if llr >= self.bounds.1 => Some(Verdict::H1),
            _ => None,
        }
    }
}

impl fmt::Display for Sprt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.hypotheses[0], self.hypotheses[1])
    }
}

impl FromStr for Sprt {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let elo = |text: &str| text.trim().parse().ok().filter(|elo: &f64| elo.abs() <= 1000.0);
        match text.split_once(',').map(|(elo0, elo1)| (elo(elo0), elo(elo1))) {
            Some((Some(elo0), Some(elo1))) if elo0 < elo1 => Ok(Self::new(elo0, elo1)),
            _ => Err(ParseError::unexpected(
                text,
                "two Elo leads within ±1000, the lower first, such as 0,10",
            )),
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::H0 { "H0" } else { "H1" })
    }
}
