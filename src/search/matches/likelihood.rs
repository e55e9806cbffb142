//! The pentanomial likelihood of the scores of pairs of games, given a hypothesis about their mean.

/// Returns the other side's pairs.
pub(super) fn reversed(mut pairs: [f64; 5]) -> [f64; 5] {
    pairs.reverse();
    pairs
}

/// Each score of a pair, with how many pairs had it.
fn scores(pairs: [f64; 5]) -> impl Iterator<Item = (f64, f64)> {
    [0.0, 0.25, 0.5, 0.75, 1.0].into_iter().zip(pairs)
}

pub(super) fn mean(pairs: [f64; 5]) -> f64 {
    scores(pairs).map(|(score, count)| score * count).sum::<f64>() / pairs.iter().sum::<f64>()
}

/// Finds by bisection the point, up to `high`, at which `is_below` becomes false.
pub(super) fn bisect(mut high: f64, is_below: impl Fn(f64) -> bool) -> f64 {
    let mut low = 0.0;
    for _ in 0..f64::MANTISSA_DIGITS {
        let middle = f64::midpoint(low, high);
        *(if is_below(middle) { &mut low } else { &mut high }) = middle;
    }
    low
}

/// Returns the log-likelihood ratio of `pairs` against the likeliest distribution whose mean is
/// `claim`. That distribution is the pairs' shares, each divided by `1 + tilt * (score - claim)`.
pub(super) fn llr_against(claim: f64, pairs: [f64; 5]) -> f64 {
    if claim > mean(pairs) {
        return llr_above(1.0 - claim, reversed(pairs));
    }
    llr_above(claim, pairs)
}

/// The same, where the mean of `pairs` is at least `claim`.
fn llr_above(claim: f64, pairs: [f64; 5]) -> f64 {
    let gaps = || scores(pairs).map(|(score, count)| (score - claim, count));
    let slope =
        |tilt: f64| gaps().map(|(gap, count)| count * gap / (1.0 + tilt * gap)).sum::<f64>();
    let tilt = bisect(1.0 / claim, |tilt| slope(tilt) > 0.0);
    gaps().map(|(gap, count)| count * (tilt * gap).ln_1p()).sum()
}
