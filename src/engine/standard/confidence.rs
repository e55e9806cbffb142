/// How sure a prediction must be to stand for a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Confidence(pub(super) u8);

impl Confidence {
    /// By confidence: how far outside the window a prediction must be, in tenths of its usual error.
    /// These are the normal distribution's points for being right 75, 85, 95 and 99 times in 100.
    const CLEARANCES: [i32; 4] = [7, 10, 16, 23];
    /// A wrong skip in the midgame is seldom the one that decides the move, so it can be bold.
    pub(super) const MIDGAME: Self = Self(1);
    /// Nothing is skipped.
    pub(super) const PROOF: Self = Self(Self::CLEARANCES.len() as u8);

    #[inline(always)]
    pub(super) fn clearance(self) -> i32 {
        Self::CLEARANCES[usize::from(self.0)]
    }
}
