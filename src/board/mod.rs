//! What every Othello board shares: its [`Rules`], and squares and moves that fit any size.
//!
//! Code that is written for [`Variant`](crate::Variant) serves [`Othello`](crate::Othello),
//! [`Reversi`](crate::Reversi) and [`AnyBoard`](crate::AnyBoard) alike.

pub(crate) mod bulk;
pub(crate) mod direction;
pub(crate) mod kernel;
pub(crate) mod moves;
mod point;
pub(crate) mod rules;
pub(crate) mod score;
pub(crate) mod sets;
pub(crate) mod squares;
pub(crate) mod text;
pub(crate) mod variant;

pub use moves::{AnyMove, BoardMove};
pub use point::Point;
pub use rules::{Rules, RulesError};

pub(crate) mod sealed {
    /// Records and the engine take a board's word for its rules, so only this crate's may give it.
    pub trait Sealed {}
}
