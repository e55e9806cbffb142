//! Many games that are stepped together, one move each.

mod error;
mod lanes;
pub(crate) mod othello;
mod plain;
pub(crate) mod reversi;
#[cfg(test)]
mod tests;

pub use error::StepError;
pub use lanes::LaneBatch;
pub use plain::Batch;
