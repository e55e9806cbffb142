//! Turning and mirroring the board.

use super::{Bitboard, Move, Othello};
use crate::{Game, Symmetric, Symmetry, board::kernel::Board};

/// Swaps the off-diagonal quarters of the board, then of each quarter, then of each pair of rows.
#[inline(always)]
fn transpose(mut bits: u64) -> u64 {
    for (upper_right, distance) in
        [(0x0000_0000_f0f0_f0f0, 28), (0x0000_cccc_0000_cccc, 14), (0x00aa_00aa_00aa_00aa, 7)]
    {
        let differing = (bits ^ (bits >> distance)) & upper_right;
        bits ^= differing ^ (differing << distance);
    }
    bits
}

#[inline(always)]
fn transform(bits: u64, symmetry: Symmetry) -> u64 {
    let steps = symmetry.steps();
    let bits = if steps.transpose { transpose(bits) } else { bits };
    // Reversing the bits flips both ways, and swapping the bytes flips the rows back.
    let bits = if steps.flip_x { bits.reverse_bits().swap_bytes() } else { bits };
    if steps.flip_y { bits.swap_bytes() } else { bits }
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
    fn transformed(&self, symmetry: Symmetry) -> Self {
        let Board { mover, opponent } = self.board();
        let board =
            Board { mover: transform(mover, symmetry), opponent: transform(opponent, symmetry) };
        Self::from_board(board, self.turn(), self.kernel)
    }

    fn transform_move(mv: Move, symmetry: Symmetry) -> Move {
        mv.square().map_or(mv, |square| square.transformed(symmetry).into())
    }

    /// Computes the legal squares only for the result, and not for all eight forms.
    fn canonical(&self) -> (Self, Symmetry) {
        let Board { mover, opponent } = self.board();
        let symmetry = Symmetry::least_by(|symmetry| {
            (transform(mover, symmetry), transform(opponent, symmetry))
        });
        (self.transformed(symmetry), symmetry)
    }
}
