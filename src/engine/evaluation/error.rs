/// Why some numbers can't be used as [`Weights`](super::Weights).
///
/// ```
/// # use flipside::othello::{Weights, WeightsError};
/// assert!(matches!(Weights::from_bytes(b"too short"), Err(WeightsError::Length { found: 9, .. })));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WeightsError {
    /// The file is cut short, has more after its end, or is no file of weights.
    #[error("it has {found} bytes, and a file of weights has {expected}")]
    Length {
        /// The length of a network's file.
        expected: usize,
        /// The real length.
        found: usize,
    },
    /// The file has the right length, but doesn't start with a network's signature.
    #[error("it doesn't start as a file of flipside's weights does")]
    Signature,
    /// A later release wrote it.
    #[error("the weights are of version {0}, which this release can't read")]
    Version(u32),
    /// A network's file has been damaged.
    #[error("the weights are damaged: their checksum is wrong")]
    Checksum,
    /// A file of tables has been damaged: a weight differs from that of its mirror image.
    #[error("weight {term} of stage {stage} differs from its mirror image's")]
    Damaged {
        /// The stage, from 0.
        stage: usize,
        /// The weight's index in its stage.
        term: usize,
    },
    /// A row of a [`Network`](super::Network), by its index, has a NaN or an infinity.
    #[error("row {0} of the network has a number that is not finite")]
    Row(usize),
    /// A head of a [`Network`](super::Network), by its index, has a NaN or too large a number.
    #[error("head {0} of the network has a number that is out of range")]
    Head(usize),
}
