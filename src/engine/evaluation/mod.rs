//! The evaluation: an estimate of the final margin, from a small network on the contents of
//! patterns of squares.

mod error;
mod estimate;
mod file;
mod lookup;
mod network;
mod patterns;
mod prediction;
mod tables;
mod units;
mod weights;

pub use error::WeightsError;
pub(super) use estimate::estimate;
pub(super) use lookup::Lookup;
pub(super) use network::Features;
pub use network::{Channels, Head, Network, Term};
pub use prediction::Prediction;
pub(super) use prediction::{ENDGAME_EMPTIES, MIDGAME_DEPTH, Predictor, shallow_depth};
pub(super) use units::{DISC, hundredths};
pub use weights::{Weights, evaluate};
