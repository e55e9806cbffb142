use crate::{Outcome, Player, othello::Square};
use core::cmp::Ordering;

/// The squares off the a and h files. A run of discs within them can't wrap round the edge.
pub(super) const INNER_FILES: u64 = 0x7e7e_7e7e_7e7e_7e7e;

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

    /// Returns the outcome of a game that ends here, where the mover is `turn`.
    #[inline(always)]
    pub(crate) fn outcome(self, turn: Player) -> Outcome {
        match self.mover.count_ones().cmp(&self.opponent.count_ones()) {
            Ordering::Greater => Outcome::Win(turn),
            Ordering::Less => Outcome::Win(turn.opponent()),
            Ordering::Equal => Outcome::Draw,
        }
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

/// A board with its legal squares, which the same kernel call finds, so a move costs one dispatch.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Position {
    pub(crate) board: Board,
    pub(crate) legal: u64,
}
