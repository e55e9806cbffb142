//! Action numbers, planes and symmetries.

use super::{Move, Square, kernel::Board};
use crate::learning::write_bits;
use crate::{ActionSpace, Game, LengthError, Othello, Symmetric, Symmetry};

pub(super) const PASS_ACTION: usize = 64;

/// `planes` holds 128 values.
#[inline]
pub(super) fn write_planes<T: From<u8>>(board: Board, planes: &mut [T]) {
    write_bits(board.mover, &mut planes[..64], T::from);
    write_bits(board.opponent, &mut planes[64..128], T::from);
}

/// `mask` holds 65 values.
#[inline]
pub(super) fn write_mask<T: From<bool>>(legal: u64, must_pass: bool, mask: &mut [T]) {
    write_bits(legal, &mut mask[..64], |bit| T::from(bit != 0));
    mask[PASS_ACTION] = must_pass.into();
}

impl ActionSpace for Othello {
    const ACTIONS: usize = 65;
    const OBSERVATION_SHAPE: [usize; 3] = [2, 8, 8];

    #[inline]
    fn move_to_action(mv: Move) -> usize {
        mv.square().map_or(PASS_ACTION, Square::index)
    }

    #[inline]
    fn action_to_move(action: usize) -> Option<Move> {
        (action <= PASS_ACTION).then(|| Move::from_index(action))
    }

    #[inline]
    fn write_observation<T: From<u8>>(&self, planes: &mut [T]) -> Result<(), LengthError> {
        LengthError::check(planes, Self::OBSERVATION_LEN)?;
        write_planes(self.board(), planes);
        Ok(())
    }

    #[inline]
    fn write_mask<T: From<bool>>(&self, mask: &mut [T]) -> Result<(), LengthError> {
        LengthError::check(mask, Self::ACTIONS)?;
        write_mask(self.legal_squares().bits(), self.is_legal(Move::Pass), mask);
        Ok(())
    }
}

/// Swaps the off-diagonal quarters of the board, then of each quarter, then of each pair of rows.
#[inline(always)]
fn transpose(mut bits: u64) -> u64 {
    for (upper_right, distance) in
        [(0x0000_0000_f0f0_f0f0, 28), (0x0000_cccc_0000_cccc, 14), (0x00aa_00aa_00aa_00aa, 7)]
    {
        let differing = (bits ^ bits >> distance) & upper_right;
        bits ^= differing ^ differing << distance;
    }
    bits
}

#[inline(always)]
pub(super) fn transform(bits: u64, symmetry: Symmetry) -> u64 {
    let steps = symmetry.steps();
    let bits = if steps.transpose { transpose(bits) } else { bits };
    // Reversing the bits flips both ways, and swapping the bytes flips the rows back.
    let bits = if steps.flip_x { bits.reverse_bits().swap_bytes() } else { bits };
    if steps.flip_y { bits.swap_bytes() } else { bits }
}

impl Symmetric for Othello {
    fn transformed(&self, symmetry: Symmetry) -> Self {
        let Board { mover, opponent } = self.board();
        let board =
            Board { mover: transform(mover, symmetry), opponent: transform(opponent, symmetry) };
        Self::from_board(board, self.turn(), self.kernel)
    }

    fn transform_move(mv: Move, symmetry: Symmetry) -> Move {
        mv.square().map_or(mv, |square| Move::from_index(symmetry.move_index(square.index(), 8)))
    }

    fn canonical(&self) -> (Self, Symmetry) {
        let Board { mover, opponent } = self.board();
        let symmetry = Symmetry::least_by(|symmetry| {
            (transform(mover, symmetry), transform(opponent, symmetry))
        });
        (self.transformed(symmetry), symmetry)
    }
}
