use crate::{Player, othello::Score};
use std::fmt;

const UNFINISHED: f64 = -127.0;

/// The result that a file gives, kept as it was written. The replay may say otherwise, since games
/// also end by resignation or on time.
///
/// `1-0` and `0-1` have no [`discs`](Self::discs) or [`margin`](Self::margin): sites disagree on
/// whose win they are.
///
/// ```
/// use flipside::records::{Ending, RecordedResult};
///
/// assert_eq!(RecordedResult::new("47-17").margin(), Some(30.0));
/// assert_eq!(RecordedResult::new("-64.00:t").ending(), Some(Ending::Timeout));
/// assert_eq!(RecordedResult::new("1-0").margin(), None);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct RecordedResult(String);

/// How a game ended, if not on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// The loser resigned.
    Resignation,
    /// The loser ran out of time.
    Timeout,
    /// The players agreed on the score.
    Agreement,
    /// The game was put off, to be finished later.
    Adjournment,
}

impl RecordedResult {
    /// Keeps `text` as a result: Black's discs then White's (`47-17`), Black's margin (`+30.00`,
    /// perhaps with `:r`, `:t`, `:s` or `:l`), or anything else.
    #[must_use]
    pub fn new(text: &str) -> Self {
        Self(text.trim().to_owned())
    }

    /// `black` is at most 64.
    pub(super) fn of_black_discs(black: u8) -> Self {
        Self(format!("{black}-{}", 64 - black))
    }

    /// Returns the result as it was written.
    #[must_use]
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Returns Black's discs and White's, if the result is written that way.
    #[must_use]
    pub fn discs(&self) -> Option<(u32, u32)> {
        let (black, white) = self.0.split_once('-')?;
        let (black, white) = (black.parse::<u8>().ok()?.into(), white.parse::<u8>().ok()?.into());
        (2..=64).contains(&(black + white)).then_some((black, white))
    }

    /// Returns Black's lead. With komi it is not the lead in discs, and can be a fraction. Edax's
    /// -127, for an unfinished game, is none.
    #[must_use]
    pub fn margin(&self) -> Option<f64> {
        let from_discs = self.discs().map(|(black, white)| f64::from(black) - f64::from(white));
        from_discs.or_else(|| self.written_margin().filter(|&margin| margin != UNFINISHED))
    }

    /// Returns how the game ended, if the result says that it wasn't on the board.
    #[must_use]
    pub fn ending(&self) -> Option<Ending> {
        match self.0.split_once(':')?.1 {
            "r" | "R" => Some(Ending::Resignation),
            "t" | "T" => Some(Ending::Timeout),
            "s" | "S" => Some(Ending::Agreement),
            "l" | "L" => Some(Ending::Adjournment),
            _ => None,
        }
    }

    /// Returns the margin if the result is in GGF's form.
    pub(super) fn written_margin(&self) -> Option<f64> {
        let number = if self.ending().is_some() { self.0.split_once(':')?.0 } else { &self.0 };
        // NBoard writes a comma in some languages.
        number.replace(',', ".").parse().ok().filter(|margin: &f64| margin.is_finite())
    }

    /// Returns Black's points out of 64, and whether they say all that the result does.
    pub(super) fn black_points(&self) -> Option<(u8, bool)> {
        if let Some((black, white)) = self.discs() {
            let official = Score::new(black as u8, white as u8)?.with_empties_to_the_winner();
            return Some((official.of(Player::BLACK) as u8, black + white == 64));
        }
        let points =
            32.0 + self.margin().filter(|_| self.ending() != Some(Ending::Adjournment))? / 2.0;
        let whole = points.fract() == 0.0 && (0.0..=64.0).contains(&points);
        whole.then(|| (points as u8, self.ending().is_none()))
    }

    /// The formats' ways to say that there is no result.
    pub(super) fn is_unknown(&self) -> bool {
        matches!(self.as_str(), "" | "?" | "*")
    }
}

impl From<Score> for RecordedResult {
    fn from(score: Score) -> Self {
        Self(score.to_string())
    }
}

impl fmt::Display for RecordedResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}
