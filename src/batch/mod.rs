//! Many games that take one move each at a time.

mod error;
mod lanes;
mod plain;

pub use error::StepError;
pub use lanes::LaneBatch;
pub use plain::Batch;
