use super::Square;

/// The squares off the a and h files. A run of discs within them can't wrap round the edge.
pub(super) const INNER_FILES: u64 = 0x7e7e_7e7e_7e7e_7e7e;

/// Returns the squares of a board with sides of `size`, which lies in the a1 corner of 8×8.
///
/// The squares past its edge stay empty and so close no line, but they must not count as legal.
#[inline(always)]
pub(crate) const fn squares_of(size: usize) -> u64 {
    let cut = 8_usize.saturating_sub(size);
    ((0xff >> cut) * 0x0101_0101_0101_0101) >> (8 * cut)
}

/// The index that stands for a pass among squares' indices.
pub(crate) const PASS: usize = 64;

/// The discs, seen from the side to move. The two sets share no square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Board {
    pub(crate) mover: u64,
    pub(crate) opponent: u64,
}

impl Board {
    #[inline(always)]
    pub(crate) fn empty(self) -> u64 {
        !(self.mover | self.opponent)
    }

    /// Returns how many more discs the mover has.
    #[inline(always)]
    pub(crate) fn lead(self) -> i32 {
        self.mover.count_ones() as i32 - self.opponent.count_ones() as i32
    }

    /// Returns the mover's margin in a game that ends here, with the empty squares going to the winner.
    #[inline(always)]
    pub(crate) fn final_margin(self) -> i32 {
        let lead = self.lead();
        lead + lead.signum() * self.empty().count_ones() as i32
    }

    #[inline(always)]
    pub(crate) fn passed(self) -> Self {
        Self { mover: self.opponent, opponent: self.mover }
    }

    #[inline(always)]
    pub(crate) fn placed(self, square: Square, flips: u64) -> Self {
        Self { mover: self.opponent ^ flips, opponent: self.mover ^ square.bit() ^ flips }
    }
}

/// A board with its legal squares. One kernel call finds both, so a move costs one dispatch.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Position {
    pub(crate) board: Board,
    pub(crate) legal: u64,
}
