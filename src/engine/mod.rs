//! The computer player, the solver and the reviews, for every Othello board.

mod analysis;
mod boards;
mod book;
mod checksum;
mod discs;
mod evaluation;
mod judgement;
mod openings;
mod others;
mod player;
#[cfg(feature = "serde")]
mod serde;
mod solution;
mod solver;
mod standard;
#[cfg(test)]
mod tests;

pub use analysis::Analysis;
pub use book::{Book, BookError, BookMove, Study};
pub use discs::Discs;
pub use evaluation::{Channels, Head, Network, Prediction, Term, Weights, WeightsError, evaluate};
pub use judgement::{Mark, MoveAnalysis};
pub use openings::balanced_openings;
pub use player::Engine;
pub use solution::{Solution, Stopped};
pub use solver::Solver;
