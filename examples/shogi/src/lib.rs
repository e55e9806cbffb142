//! Shogi on flipside's public API, with the moves from `shunsai`.

mod diagram;
mod hooks;
mod moves;
mod rules;
mod sfen;
mod text;

pub use diagram::{in_kanji, in_letters};
pub use hooks::Tactics;
pub use moves::{Move, Moves};
pub use rules::{MoveError, Shogi};
