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

    /// Returns a bound that settles whether the score is at least `beta`, if either does.
    #[inline]
    pub(super) fn cutoff(self, beta: Score) -> Option<Score> {
        if self.lower >= beta {
            Some(self.lower)
        } else {
            Some(self.upper).filter(|&upper| upper < beta)
        }
    }

    /// Adds the result of a null-window search at `beta`.
    #[inline]
    pub(super) fn with(self, cutoff: Score, beta: Score) -> Self {
        if cutoff >= beta { Self { lower: cutoff, ..self } } else { Self { upper: cutoff, ..self } }
    }

    pub(super) fn is_exact(self) -> bool {
        self.lower >= self.upper
    }

    /// Returns the same bounds for a child. They are negated if the side to move changes.
    pub(super) fn for_child(self, is_same_side: bool) -> Self {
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
