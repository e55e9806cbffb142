//! The trait, and the tools that know no game.

#[cfg(feature = "std")]
pub mod conformance;
#[cfg(feature = "std")]
mod history;
mod index;
mod learning;
mod perft;
pub(crate) mod planes;
mod player;
pub(crate) mod random;
mod rules;
#[cfg(all(feature = "std", feature = "serde"))]
mod serde;
mod symmetry;
pub(crate) mod text;

#[cfg(feature = "std")]
pub use history::History;
pub use index::IndexError;
pub use learning::{ActionSpace, LengthError, Perspective};
pub use perft::perft;
pub use player::{Outcome, Player};
pub use rules::Game;
pub use symmetry::{Symmetric, Symmetry};
pub use text::ParseError;
