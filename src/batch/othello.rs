use super::LaneBatch;
use crate::{Othello, othello::Bitboard};

/// Any number of standard games that are stepped together, one move each.
///
/// ```
/// # use flipside::othello::Batch;
/// let mut batch = Batch::new(2);
/// batch.step(&[19, 37])?;
/// assert!(batch.legal_squares().all(|squares| squares.len() == 3));
/// # Ok::<(), flipside::StepError>(())
/// ```
pub type Batch = LaneBatch<Othello, 8>;

impl LaneBatch<Othello, 8> {
    /// Returns each game's legal squares: none where it must pass or is over.
    pub fn legal_squares(&self) -> impl ExactSizeIterator<Item = Bitboard> {
        self.legal[..self.len()].iter().map(|&bits| Bitboard::from_bits(bits))
    }
}
