//! What every Othello board shares: its [`Rules`], and squares and moves that fit any size.
//!
//! Code that is written for [`Variant`](crate::Variant) serves [`Othello`](crate::Othello),
//! [`Reversi`](crate::Reversi) and [`AnyBoard`](crate::AnyBoard) alike.

pub(crate) mod bulk;
pub(crate) mod direction;
pub(crate) mod kernel;
pub(crate) mod moves;
mod point;
#[cfg(test)]
pub(crate) mod referee;
pub(crate) mod rules;
pub(crate) mod score;
pub(crate) mod sets;
pub(crate) mod slices;
pub(crate) mod squares;
pub(crate) mod symmetry;
pub(crate) mod text;
pub(crate) mod variant;

pub use moves::{AnyMove, BoardMove};
pub use point::Point;
pub use rules::{Rules, RulesError};

pub(crate) mod sealed {
    /// Records and the engine trust what a board says of its rules, so only this crate's types qualify.
    pub trait Sealed {
        /// Bit `n` is set if this type can hold a `Reversi<n>`. The engine compiles only the searches
        /// that a program's board types can need.
        #[doc(hidden)]
        const REVERSI_SIZES: u32 = 0;
    }
}
