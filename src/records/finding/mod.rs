//! Finding games by their players and their positions.

mod filter;
mod images;
mod index;
mod words;

pub use filter::GameFilter;
pub use index::{GameIndex, NextMove};
