//! From a network to the samples that teach it.

mod driver;
mod replay;
mod sample;

pub use driver::SelfPlay;
pub use replay::{ReplayBuffer, TrainingBatch};
pub use sample::Sample;
