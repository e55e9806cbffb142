//! Action numbers, planes and symmetries.

use super::{Move, Square};
use crate::board::{kernel::halves_of, symmetry::least_image};
use crate::game::planes::write_bits;
use crate::{ActionSpace, Game, LengthError, Perspective, Player, Reversi, Symmetric, Symmetry};

impl<const N: usize> ActionSpace for Reversi<N> {
    const ACTIONS: usize = N * N + 1;
    const OBSERVATION_SHAPE: [usize; 3] = [2, N, N];

    #[inline]
    fn move_to_action(mv: Move<N>) -> usize {
        mv.square().map_or(N * N, Square::index)
    }

    #[inline]
    fn action_to_move(action: usize) -> Option<Move<N>> {
        Square::from_index(action).map(Move::Place).or((action == N * N).then_some(Move::Pass))
    }

    fn write_observation<T: From<u8>>(&self, planes: &mut [T]) -> Result<(), LengthError> {
        self.write_observation_for(self.turn(), planes)
    }
}

impl<const N: usize> Perspective for Reversi<N> {
    fn write_observation_for<T: From<u8>>(
        &self,
        player: Player,
        planes: &mut [T],
    ) -> Result<(), LengthError> {
        LengthError::check(planes, Self::OBSERVATION_LEN)?;
        for (plane, side) in planes.chunks_exact_mut(N * N).zip([player, player.opponent()]) {
            for (y, row) in plane.chunks_exact_mut(N).enumerate() {
                write_bits((self.discs(side).0 >> Square::<N>::at(0, y).0) as u64, row);
            }
        }
        Ok(())
    }
}

impl<const N: usize> Symmetric for Reversi<N> {
    fn transformed(&self, symmetry: Symmetry) -> Self {
        let [mover, opponent] = self.sides();
        let mut image = *self;
        image.halves = halves_of(
            mover.transformed(symmetry).0,
            opponent.transformed(symmetry).0,
            self.legal_squares().transformed(symmetry).0,
        );
        image
    }

    fn canonical(&self) -> (Self, Symmetry) {
        let [mover, opponent] = self.sides();
        let (_, symmetry) = least_image::<N>(mover.0, opponent.0);
        (self.transformed(symmetry), symmetry)
    }

    fn transform_move(mv: Move<N>, symmetry: Symmetry) -> Move<N> {
        mv.square().map_or(mv, |square| square.transformed(symmetry).into())
    }
}
