//! The network: a vector for the content of each pattern, and a small head on their sum.

mod floats;
mod inputs;
mod packed;
mod quantised;
mod symmetry;
#[cfg(test)]
mod tests;

pub use floats::{Channels, Head, Network, Term};
pub(in crate::engine) use inputs::Features;
pub(super) use packed::{PACKED_LEN, pack, to_floats};
pub(super) use quantised::{Quantised, Unpacked};
