use crate::{Outcome, Player};
use std::{cmp::Ordering, fmt, ops::Neg};

/// What a position is worth to the side to move.
///
/// Values are ordered from a loss to a win, with a draw just above an estimate of 0. Negating one
/// gives the other side's view.
///
/// ```
/// # use flipside::search::Value;
/// assert!(Value::Loss < Value::Estimate(-5) && Value::Draw < Value::Estimate(5));
/// assert_eq!([-Value::Win, -Value::Estimate(-5)].map(|value| value.to_string()), ["loss", "+5"]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
pub enum Value {
    /// It wins against any defence.
    Win,
    /// Best play on both sides draws.
    Draw,
    /// It loses, whatever it does.
    Loss,
    /// Nothing is proven. Higher is better: in the evaluation's units for alpha-beta, and from
    /// -1000 to 1000 for Monte Carlo search and PUCT.
    Estimate(i32),
}

impl Value {
    fn rank(self) -> (i64, bool) {
        match self {
            Self::Win => (i64::MAX, true),
            Self::Draw => (0, true),
            Self::Loss => (i64::MIN, true),
            Self::Estimate(estimate) => (estimate.into(), false),
        }
    }

    pub(crate) fn of_margin(margin: i32) -> Self {
        Self::of(Outcome::of_margin(margin, Player::One), Player::One)
    }

    pub(crate) fn of(outcome: Outcome, player: Player) -> Self {
        match outcome {
            Outcome::Win(winner) if winner == player => Self::Win,
            Outcome::Win(_) => Self::Loss,
            Outcome::Draw => Self::Draw,
        }
    }
}

impl Ord for Value {
    fn cmp(&self, other: &Self) -> Ordering {
        self.rank().cmp(&other.rank())
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Neg for Value {
    type Output = Self;

    fn neg(self) -> Self {
        match self {
            Self::Win => Self::Loss,
            Self::Draw => Self::Draw,
            Self::Loss => Self::Win,
            Self::Estimate(estimate) => Self::Estimate(estimate.saturating_neg()),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Win => f.pad("win"),
            Self::Draw => f.pad("draw"),
            Self::Loss => f.pad("loss"),
            Self::Estimate(estimate) => f.pad(&format!("{estimate:+}")),
        }
    }
}
