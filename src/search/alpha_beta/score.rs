//! Estimates and results on one scale.

/// For the side to move. An estimate is itself. A win is [`WIN`], plus its margin in units of
/// [`POINT`], less the plies from the root to it.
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
pub(super) fn decision(score: Score) -> Score {
    Score::from(score > WIN / 2) - Score::from(score < -WIN / 2)
}

/// Returns the margin of a win, a loss or a draw.
pub(super) fn margin(score: Score) -> i32 {
    (score - decision(score) * WIN + POINT / 2).div_euclid(POINT) as i32
}

/// Returns the score as a root that is `plies` further on would see it.
#[inline]
pub(super) fn seen_after(score: Score, plies: Score) -> Score {
    score + decision(score) * plies
}
