//! Othello's own searches.

mod endgame;
mod player;
mod table;

pub use endgame::{Solution, Solver, Stopped};
pub use player::Engine;
