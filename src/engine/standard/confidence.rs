/// ProbCut's confidence level: how sure a prediction must be to replace a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Confidence(pub(super) u8);

impl Confidence {
    /// For each level: how far outside the window a prediction must be, in tenths of its standard
    /// error. These are the normal distribution's quantiles for 75%, 85%, 95% and 99%.
    const THRESHOLDS: [i32; 4] = [7, 10, 16, 23];
    /// A wrong cut in the midgame seldom changes the best move, so a low level will do.
    pub(super) const MIDGAME: Self = Self(1);
    /// No ProbCut at all.
    pub(super) const PROOF: Self = Self(Self::THRESHOLDS.len() as u8);

    #[inline(always)]
    pub(super) fn threshold(self) -> i32 {
        Self::THRESHOLDS[usize::from(self.0)]
    }
}
