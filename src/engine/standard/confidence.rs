/// How sure a prediction must be to stand for a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Confidence(pub(super) u8);

impl Confidence {
    /// One usual error, so that a prediction at the limit holds about five times in six.
    pub(super) const MIDGAME: Self = Self(1);
    /// Nothing is skipped.
    pub(super) const PROOF: Self = Self(4);

    /// Returns how far outside the window a prediction must be, in tenths of its usual error. Each
    /// confidence asks for half an error more than the one before.
    #[inline(always)]
    pub(super) fn clearance(self) -> i32 {
        5 * (i32::from(self.0) + 1)
    }
}
