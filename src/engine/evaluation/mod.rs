//! The pattern evaluation: an estimate of the final margin, as the sum of a learned weight for the
//! contents of each pattern of squares.

mod estimate;
mod learning;
mod lookup;
mod patterns;
mod prediction;
mod weights;

pub(super) use estimate::{estimate, hundredths};
pub(super) use lookup::{DISC, Lookup, Predictor};
pub(super) use patterns::Features;
pub use prediction::Prediction;
pub(super) use prediction::{ENDGAME_EMPTIES, MIDGAME_DEPTH, shallow_depth};
pub use weights::{Weights, WeightsError, evaluate};
