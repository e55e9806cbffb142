//! Action numbers and planes.

use super::{Move, Othello};
use crate::board::kernel::{Board, PASS, Square};
use crate::{
    ActionSpace, Game, LengthError, Perspective, Player,
    game::planes::{write_bits, write_flags},
};

impl ActionSpace for Othello {
    const ACTIONS: usize = 65;
    const OBSERVATION_SHAPE: [usize; 3] = [2, 8, 8];

    #[inline]
    fn move_to_action(mv: Move) -> usize {
        mv.square().map_or(PASS, Square::index)
    }

    #[inline]
    fn action_to_move(action: usize) -> Option<Move> {
        (action <= PASS).then(|| Move::from_index(action))
    }

    #[inline]
    fn write_observation<T: From<u8>>(&self, planes: &mut [T]) -> Result<(), LengthError> {
        self.write_observation_for(self.turn(), planes)
    }

    #[inline]
    fn write_mask<T: From<bool>>(&self, mask: &mut [T]) -> Result<(), LengthError> {
        LengthError::check(mask, Self::ACTIONS)?;
        write_flags(self.legal_squares().bits(), &mut mask[..PASS]);
        mask[PASS] = self.is_legal(Move::Pass).into();
        Ok(())
    }
}

impl Perspective for Othello {
    #[inline]
    fn write_observation_for<T: From<u8>>(
        &self,
        player: Player,
        planes: &mut [T],
    ) -> Result<(), LengthError> {
        LengthError::check(planes, Self::OBSERVATION_LEN)?;
        let Board { mover, opponent } = self.board_of(player);
        write_bits(mover, &mut planes[..64]);
        write_bits(opponent, &mut planes[64..128]);
        Ok(())
    }
}
