//! Many boards at once, one in each lane of a register.

#[cfg(feature = "std")]
mod batch;
mod perft;
mod playouts;
mod tally;

#[cfg(feature = "std")]
pub use batch::{Batch, StepError};
pub use perft::perft;
pub use playouts::playouts;
pub use tally::Tally;
