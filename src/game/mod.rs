//! The `Game` trait, and the tools that work for any game.

mod bits;
#[cfg(feature = "std")]
pub mod conformance;
mod grid;
#[cfg(feature = "std")]
mod history;
mod index;
mod learning;
pub(crate) mod lists;
#[cfg(feature = "std")]
mod move_text;
pub(crate) mod notation;
#[cfg(feature = "std")]
mod note;
pub(crate) mod perft;
pub(crate) mod planes;
mod player;
pub(crate) mod playouts;
pub(crate) mod random;
mod rules;
mod scored;
#[cfg(all(feature = "std", feature = "serde"))]
pub(crate) mod serde;
mod symmetry;
mod tally;
pub(crate) mod text;
#[cfg(feature = "std")]
mod text_game;
#[cfg(feature = "std")]
pub(crate) mod threads;
#[cfg(feature = "std")]
mod trail;
#[cfg(feature = "std")]
mod tree;

pub use bits::Bits;
pub use grid::Grid;
#[cfg(feature = "std")]
pub use history::History;
pub use index::IndexError;
pub use learning::{ActionSpace, LengthError, Perspective};
#[cfg(feature = "std")]
pub use move_text::MoveText;
pub use notation::Notation;
#[cfg(feature = "std")]
pub use note::Note;
pub use perft::perft;
pub use player::{Outcome, Player};
pub use playouts::playouts;
pub use rules::{Game, IllegalMove};
pub use scored::Scored;
pub use symmetry::{Symmetric, Symmetry};
pub use tally::Tally;
pub use text::ParseError;
#[cfg(feature = "std")]
pub use text_game::{TextGame, TextGameError};
#[cfg(feature = "std")]
pub use trail::Trail;
#[cfg(feature = "std")]
pub use tree::{Node, NodeId, Tree, TreeError};
