use crate::Scored;
use crate::search::{Line, Value};
use std::{
    fmt,
    iter::Sum,
    ops::{Add, Neg, Sub},
};

pub(super) const HUNDREDTHS: i32 = 100;
/// The largest margin on the largest board.
const WIPE_OUT: i32 = 100 * HUNDREDTHS;

/// A lead or a loss in discs, to a hundredth of one. It prints as a number does.
///
/// ```
/// # use flipside::othello::Discs;
/// let lead = Discs::from_hundredths(250) - Discs::whole(4);
/// assert_eq!(format!("{lead}, {:+.2}", -lead), "-1.5, +1.50");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Discs(i32);

impl Discs {
    /// No lead.
    pub const ZERO: Self = Self(0);

    /// Returns this many discs.
    #[must_use]
    pub const fn whole(discs: i32) -> Self {
        Self(discs.saturating_mul(HUNDREDTHS))
    }

    /// Returns a value in the units of [`evaluate`](crate::othello::evaluate).
    #[must_use]
    pub const fn from_hundredths(hundredths: i32) -> Self {
        Self(hundredths)
    }

    /// Returns a line's value for the side that starts it. That is its margin if it is proven.
    /// Otherwise it is its estimate, read as hundredths of a disc and clamped to ±100 discs. A win
    /// or a loss by an unknown margin counts as 2 discs, the least that it can be.
    #[must_use]
    pub fn of_line<M: Copy>(line: &Line<M>) -> Self {
        match (line.margin(), line.value()) {
            (Some(margin), _) => Self::whole(margin),
            (None, Value::Estimate(estimate)) => Self(estimate.clamp(-WIPE_OUT, WIPE_OUT)),
            (None, Value::Win) => Self::whole(2),
            (None, Value::Draw) => Self::ZERO,
            (None, Value::Loss) => Self::whole(-2),
        }
    }

    /// Reads a line of `game`, whose board may be smaller than the largest.
    pub(crate) fn of_line_in<G: Scored>(game: &G, line: &Line<G::Move>) -> Self {
        let most = Self::whole(game.max_margin());
        Self::of_line(line).clamp(-most, most)
    }

    pub(super) const fn hundredths(self) -> i32 {
        self.0
    }

    /// Returns the number of discs.
    #[must_use]
    pub fn to_f64(self) -> f64 {
        f64::from(self.0) / f64::from(HUNDREDTHS)
    }
}

impl Neg for Discs {
    type Output = Self;

    fn neg(self) -> Self {
        Self(self.0.saturating_neg())
    }
}

impl Add for Discs {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Discs {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Sum for Discs {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::ZERO, Add::add)
    }
}

impl fmt::Display for Discs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_f64().fmt(f)
    }
}
