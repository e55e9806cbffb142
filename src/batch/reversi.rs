use super::LaneBatch;
use crate::{Reversi, reversi::Bitboard};

/// Any number of games on a board up to 8×8 that are stepped together, one move each. For 10×10,
/// use [`Batch`](crate::Batch).
///
/// ```
/// # use flipside::{Reversi, reversi::{Batch, Goal}};
/// let mut batch: Batch<6> = vec![Reversi::new().with_goal(Goal::Fewest); 2].into_iter().collect();
/// batch.step(&[8, 13])?;
/// assert!(batch.legal_squares().all(|squares| squares.len() == 3));
/// # Ok::<(), flipside::StepError>(())
/// ```
pub type Batch<const N: usize> = LaneBatch<Reversi<N>, N>;

impl<const N: usize> LaneBatch<Reversi<N>, N> {
    /// Returns each game's legal squares: none where it must pass or is over.
    pub fn legal_squares(&self) -> impl ExactSizeIterator<Item = Bitboard<N>> {
        self.legal[..self.len()].iter().map(|&bits| Bitboard(bits.into()))
    }
}
