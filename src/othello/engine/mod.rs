//! Othello's own searches.

mod analysis;
mod deepening;
mod discs;
mod endgame;
mod entries;
mod hooks;
mod midgame;
mod player;
mod ranking;
mod root;
mod search;
pub(super) mod selectivity;
mod solver;
mod table;
mod tables;
mod team;

pub use analysis::{Analysis, MoveAnalysis};
pub use discs::Discs;
pub use hooks::DiscHooks;
pub use player::Engine;
pub use solver::{Solution, Solver, Stopped};
