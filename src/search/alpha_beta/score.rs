//! Evaluations and game results on one scale.

/// A score for the side to move. An evaluation is used as it is. A win is [`WIN`], plus its margin
/// in units of [`POINT`], minus its distance from the root in plies.
pub(super) type Score = i64;

pub(super) const MAX_PLIES: usize = 256;
const POINT: Score = 4 * MAX_PLIES as Score;
const WIN: Score = 1 << 48;
pub(super) const INFINITY: Score = 2 * WIN;

pub(super) fn of_result(reward: i8, margin: i32, ply: usize) -> Score {
    let reward = Score::from(reward);
    reward * (WIN - ply as Score) + reward.abs() * Score::from(margin) * POINT
}

/// Returns 1 for a win, -1 for a loss, and 0 for an estimate or a draw.
#[inline]
pub(super) fn result_sign(score: Score) -> Score {
    Score::from(score > WIN / 2) - Score::from(score < -WIN / 2)
}

/// Returns the margin of a win, a loss or a draw.
pub(super) fn margin(score: Score) -> i32 {
    (score - result_sign(score) * WIN + POINT / 2).div_euclid(POINT) as i32
}

/// Adjusts a win's or a loss's distance for a root that is `plies` further on, as for a mate score.
#[inline]
pub(super) fn adjusted_by_plies(score: Score, plies: Score) -> Score {
    score + result_sign(score) * plies
}
