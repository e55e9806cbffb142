//! Fast, checked rules for two-player board games.
#![cfg_attr(not(any(feature = "std", test)), no_std)]

#[cfg(feature = "std")]
pub mod conformance;
mod game;
#[cfg(feature = "std")]
mod history;
mod learning;
pub mod othello;
mod perft;
mod random;
#[cfg(feature = "std")]
pub mod records;
#[cfg(feature = "std")]
pub mod search;
#[cfg(feature = "serde")]
mod serde;
mod symmetry;
mod text;
pub mod tictactoe;

pub use game::{Game, Outcome, Player};
#[cfg(feature = "std")]
pub use history::History;
pub use learning::{ActionSpace, LengthError};
pub use othello::rules::Othello;
pub use perft::perft;
pub use symmetry::{Symmetric, Symmetry};
pub use text::ParseError;
pub use tictactoe::rules::TicTacToe;
