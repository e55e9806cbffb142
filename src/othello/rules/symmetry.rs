//! Turning and mirroring the board.

use super::{Bitboard, Move, Othello};
use crate::board::symmetry::{self, least_image};
use crate::{Symmetric, Symmetry};

#[inline(always)]
fn transform(bits: u64, symmetry: Symmetry) -> u64 {
    symmetry::transform::<8>(bits.into(), symmetry) as u64
}

impl Bitboard {
    /// Returns the set on a board that is turned or mirrored.
    ///
    /// ```
    /// # use flipside::{Symmetry, othello::Bitboard};
    /// assert_eq!(Bitboard::ROWS[0].transformed(Symmetry::Rotate90), Bitboard::FILES[7]);
    /// ```
    #[inline(always)]
    #[must_use]
    pub fn transformed(self, symmetry: Symmetry) -> Self {
        Self::from_bits(transform(self.bits(), symmetry))
    }
}

impl Symmetric for Othello {
    #[inline]
    fn transformed(&self, symmetry: Symmetry) -> Self {
        self.map_squares(|sets| sets.map(|squares| transform(squares, symmetry)))
    }

    fn transform_move(mv: Move, symmetry: Symmetry) -> Move {
        mv.square().map_or(mv, |square| square.transformed(symmetry).into())
    }

    fn canonical(&self) -> (Self, Symmetry) {
        let board = self.board();
        let (least, symmetry) = least_image::<8>(board.mover.into(), board.opponent.into());
        let image = self.map_squares(|[_, opponent, legal]| {
            [least as u64, transform(opponent, symmetry), transform(legal, symmetry)]
        });
        (image, symmetry)
    }
}
