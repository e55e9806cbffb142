//! Chess on flipside's public API, with the moves from `cozy-chess`.

mod algebraic;
mod hooks;
mod learning;
mod rules;
mod text;
mod uci;

pub use algebraic::write as algebraic;
pub use hooks::Tactics;
pub use learning::{FromMoverView, MoverView};
pub use rules::{Chess, MoveError, Rules, Unclaimed};
pub use uci::PlayingOn;
