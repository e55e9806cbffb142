//! A guess at the final margin: the sum of a learned weight for what each pattern of squares holds.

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
