//! Chess on flipside's public API, with the moves from `cozy-chess`.

mod hooks;
mod learning;
mod rules;
mod text;

pub use hooks::Tactics;
pub use learning::MoverView;
pub use rules::{Chess, MoveError};
