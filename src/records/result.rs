use crate::board::{Rules, score};
use crate::{Outcome, Player, Variant};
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
///
/// ```
/// # use flipside::records::{Ending, RecordedResult};
/// assert_eq!(RecordedResult::new("W+Resign").ending(), Some(Ending::Resignation));
/// ```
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
    /// perhaps with `:r`, `:t`, `:s` or `:l`), the winner and its margin as in SGF (`B+30`, `W+R`), or
    /// anything else.
    #[must_use]
    pub fn new(text: &str) -> Self {
        Self(text.trim().to_owned())
    }

    /// Returns the official score of a board, Black's discs first.
    ///
    /// ```
    /// # use flipside::{Reversi, records::RecordedResult};
    /// assert_eq!(RecordedResult::of_board(&Reversi::<6>::new()).as_str(), "18-18");
    /// ```
    #[must_use]
    pub fn of_board(end: &impl Variant) -> Self {
        Self::of_black_discs(end.official_count(Player::BLACK) as u8, end.rules())
    }

    /// `black` fits the board.
    pub(super) fn of_black_discs(black: u8, rules: Rules) -> Self {
        Self(format!("{black}-{}", rules.area() - usize::from(black)))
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
        (2..=100).contains(&(black + white)).then_some((black, white))
    }

    /// Returns Black's lead. With komi it is not the lead in discs, and can be a fraction. Edax's
    /// -127, for an unfinished game, gives `None`. In anti-Othello, a result in discs gives the
    /// lead in discs, and a margin is positive if Black has won.
    #[must_use]
    pub fn margin(&self) -> Option<f64> {
        let from_discs = self.discs().map(|(black, white)| f64::from(black) - f64::from(white));
        let named = || {
            let (winner, margin) = self.named_winner()?;
            let margin = margin.parse().ok().filter(|margin: &f64| margin.is_finite())?;
            Some(if winner == Player::BLACK { margin } else { -margin })
        };
        from_discs
            .or_else(named)
            .or_else(|| self.written_margin().filter(|&margin| margin != UNFINISHED))
    }

    /// Returns how the game ended, if the result says that it wasn't on the board.
    #[must_use]
    pub fn ending(&self) -> Option<Ending> {
        let after_a_colon = self.0.split_once(':').map(|(_, ending)| ending);
        match after_a_colon.or(self.named_winner().map(|(_, how)| how))? {
            "r" | "R" | "Resign" => Some(Ending::Resignation),
            "t" | "T" | "Time" => Some(Ending::Timeout),
            "s" | "S" => Some(Ending::Agreement),
            "l" | "L" => Some(Ending::Adjournment),
            _ => None,
        }
    }

    /// Tells whether the game has ended. It hasn't after an adjournment, or with Edax's -127.
    ///
    /// ```
    /// # use flipside::records::RecordedResult;
    /// assert!(RecordedResult::new("B+R").is_final() && !RecordedResult::new("+0.00:l").is_final());
    /// ```
    #[must_use]
    pub fn is_final(&self) -> bool {
        !self.is_unknown()
            && self.ending() != Some(Ending::Adjournment)
            && self.written_margin() != Some(UNFINISHED)
    }

    pub(super) fn outcome(&self, rules: Rules) -> Option<Outcome> {
        if let Some((winner, _)) = self.named_winner() {
            return Some(Outcome::Win(winner));
        }
        let sign = if self.discs().is_some() { rules.goal().worth_of(1) } else { 1 };
        Some(
            match f64::from(sign)
                * self.margin().filter(|_| self.ending() != Some(Ending::Adjournment))?
            {
                lead if lead > 0.0 => Outcome::Win(Player::BLACK),
                lead if lead < 0.0 => Outcome::Win(Player::WHITE),
                _ => Outcome::Draw,
            },
        )
    }

    /// Returns the margin if the result is in GGF's form.
    pub(super) fn written_margin(&self) -> Option<f64> {
        let number = if self.ending().is_some() { self.0.split_once(':')?.0 } else { &self.0 };
        // NBoard writes a comma in some languages.
        number.replace(',', ".").parse().ok().filter(|margin: &f64| margin.is_finite())
    }

    /// Returns the winner and what follows its `+`, if the result is in SGF's form.
    pub(super) fn named_winner(&self) -> Option<(Player, &str)> {
        match self.0.split_once('+')? {
            ("B", how) => Some((Player::BLACK, how)),
            ("W", how) => Some((Player::WHITE, how)),
            _ => None,
        }
    }

    /// Returns Black's discs on a full board, and whether that number keeps all that the result
    /// says.
    pub(super) fn black_points(&self, rules: Rules) -> Option<(u8, bool)> {
        let area = rules.area() as u32;
        if let Some((black, white)) = self.discs() {
            let official = || score::official(black, white, rules.area()) as u8;
            return (black + white <= area).then(|| (official(), black + white == area));
        }
        let margin = self.margin().filter(|_| self.ending() != Some(Ending::Adjournment))?;
        let points = (f64::from(area) + f64::from(rules.goal().worth_of(1)) * margin) / 2.0;
        let whole = points.fract() == 0.0 && (0.0..=area.into()).contains(&points);
        whole.then(|| (points as u8, self.ending().is_none()))
    }

    /// The formats' ways to say that there is no result.
    pub(super) fn is_unknown(&self) -> bool {
        matches!(self.as_str(), "" | "?" | "*")
    }
}

impl<const N: usize> From<score::Score<N>> for RecordedResult {
    fn from(score: score::Score<N>) -> Self {
        Self(score.to_string())
    }
}

impl fmt::Display for RecordedResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}
