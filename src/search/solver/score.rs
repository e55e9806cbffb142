//! The solver's scale: the side to move's final margin, or 1 for a win and -1 for a loss.

use crate::search::Hooks;
use crate::{Game, Outcome, Player};

pub(super) type Score = i32;

/// Beyond every score, in both directions.
pub(super) const INFINITY: Score = Score::MAX;

/// What is proven of a score.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub(super) lower: Score,
    pub(super) upper: Score,
}

impl Bounds {
    pub(super) const UNKNOWN: Self = Self { lower: -INFINITY, upper: INFINITY };

    /// Returns the bound that tells whether the score is at least `wanted`, if one does.
    #[inline]
    pub(super) fn answer(self, wanted: Score) -> Option<Score> {
        if self.lower >= wanted {
            Some(self.lower)
        } else {
            Some(self.upper).filter(|&upper| upper < wanted)
        }
    }

    /// Takes in such an answer.
    #[inline]
    pub(super) fn with(self, answer: Score, wanted: Score) -> Self {
        if answer >= wanted {
            Self { lower: answer, ..self }
        } else {
            Self { upper: answer, ..self }
        }
    }

    pub(super) fn is_exact(self) -> bool {
        self.lower >= self.upper
    }

    /// Returns the bounds of a child, in which the side to move is the same or the other.
    pub(super) fn passed_on(self, is_same_side: bool) -> Self {
        if is_same_side { self } else { Self { lower: -self.upper, upper: -self.lower } }
    }
}

/// Scores a finished game for `side`. A win is at least 1, whatever its margin.
#[inline]
pub(super) fn of_end<G: Game>(
    hooks: &mut impl Hooks<G>,
    game: &G,
    outcome: Outcome,
    side: Player,
) -> Score {
    let size =
        hooks.margin(game).map_or(1, |margin| margin.saturating_abs().clamp(1, INFINITY - 1));
    Score::from(outcome.reward(side)) * size
}
