//! Self-play: a network plays itself, and its games become training samples.

mod driver;
mod replay;
mod sample;
#[cfg(feature = "serde")]
mod serde;

pub use driver::SelfPlay;
pub use replay::{ReplayBuffer, TrainingBatch};
pub use sample::Sample;
