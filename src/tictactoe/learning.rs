//! Action numbers, planes and symmetries.

use super::Cell;
use crate::{
    ActionSpace, Game, LengthError, Perspective, Player, Symmetric, Symmetry, TicTacToe,
    game::planes::write_bits,
};
use core::cmp::Ordering;

impl ActionSpace for TicTacToe {
    const ACTIONS: usize = 9;
    const OBSERVATION_SHAPE: [usize; 3] = [2, 3, 3];

    fn move_to_action(cell: Cell) -> usize {
        cell.index()
    }

    fn action_to_move(action: usize) -> Option<Cell> {
        Cell::from_index(action)
    }

    fn write_observation<T: From<u8>>(&self, planes: &mut [T]) -> Result<(), LengthError> {
        self.write_observation_for(self.turn(), planes)
    }
}

impl Perspective for TicTacToe {
    fn write_observation_for<T: From<u8>>(
        &self,
        player: Player,
        planes: &mut [T],
    ) -> Result<(), LengthError> {
        LengthError::check(planes, Self::OBSERVATION_LEN)?;
        let [mover, other] = self.sides();
        let sides = if player == self.turn() { [mover, other] } else { [other, mover] };
        for (plane, marks) in planes.chunks_mut(9).zip(sides) {
            write_bits(marks.into(), plane);
        }
        Ok(())
    }
}

impl Symmetric for TicTacToe {
    fn transformed(&self, symmetry: Symmetry) -> Self {
        self.with_cells_moved(|cell| Self::transform_move(cell, symmetry))
    }

    fn transform_move(cell: Cell, symmetry: Symmetry) -> Cell {
        Cell::ALL[symmetry.move_index(cell.index(), 3)]
    }
}

/// By the marks of the side to move, then by those of the other side.
impl Ord for TicTacToe {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.sides(), self.turn()).cmp(&(other.sides(), other.turn()))
    }
}

impl PartialOrd for TicTacToe {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
