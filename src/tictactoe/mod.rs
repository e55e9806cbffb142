//! The types that go with [`TicTacToe`](crate::TicTacToe).

mod cell;
mod learning;
pub(crate) mod rules;
mod text;

pub use cell::Cell;
pub use rules::{MoveError, Moves, SetupError};
