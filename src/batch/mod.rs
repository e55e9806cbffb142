//! Many games that take one move each at a time.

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
