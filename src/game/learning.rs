//! A game as a learning system sees it.

use crate::{Game, Player};

/// A buffer of the wrong length. Nothing was written to it.
///
/// ```
/// # use flipside::{ActionSpace, Othello};
/// let refusal = Othello::new().write_mask(&mut [false; 64]).unwrap_err();
/// assert_eq!((refusal.found(), refusal.expected()), (64, 65));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the buffer holds {found} values and must hold {expected}")]
pub struct LengthError {
    expected: usize,
    found: usize,
}

impl LengthError {
    /// Checks a buffer's length, for implementations of [`ActionSpace`].
    ///
    /// # Errors
    ///
    /// Fails unless `buffer` holds `expected` values.
    #[inline]
    pub fn check<T>(buffer: &[T], expected: usize) -> Result<(), Self> {
        if buffer.len() == expected { Ok(()) } else { Err(Self { expected, found: buffer.len() }) }
    }

    /// Returns the length that was needed.
    #[must_use]
    pub fn expected(&self) -> usize {
        self.expected
    }

    /// Returns the length that was given.
    #[must_use]
    pub fn found(&self) -> usize {
        self.found
    }
}

/// A fixed numbering of a game's moves, and its positions as planes of numbers.
///
/// | | Actions | Planes |
/// |---|---|---|
/// | [`Othello`](crate::Othello) | the square's index, then 64 for the pass | 2 × 8 × 8 |
/// | [`Reversi<N>`](crate::Reversi) | the square's index, then `N * N` for the pass | 2 × N × N |
/// | [`TicTacToe`](crate::TicTacToe) | the cell's number | 2 × 3 × 3 |
///
/// In each, plane 0 is 1 where the side to move has a piece, and plane 1 where the other side has.
///
/// ```
/// use flipside::{ActionSpace, Othello};
///
/// let (mut mask, mut planes) = ([false; Othello::ACTIONS], [0.0_f32; Othello::OBSERVATION_LEN]);
/// Othello::new().write_mask(&mut mask)?;
/// Othello::new().write_observation(&mut planes)?;
/// assert!(mask[Othello::move_to_action("d3".parse()?)]);
/// assert_eq!(planes.iter().sum::<f32>(), 4.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait ActionSpace: Game {
    /// How many action numbers there are.
    const ACTIONS: usize;
    /// The planes, rows and columns of an observation.
    const OBSERVATION_SHAPE: [usize; 3];
    /// The number of values in an observation.
    const OBSERVATION_LEN: usize =
        Self::OBSERVATION_SHAPE[0] * Self::OBSERVATION_SHAPE[1] * Self::OBSERVATION_SHAPE[2];

    /// Returns the move's number, which is below [`ACTIONS`](Self::ACTIONS).
    #[must_use]
    fn move_to_action(mv: Self::Move) -> usize;

    /// Returns the move with this number, legal or not, or `None` if there is none.
    #[must_use]
    fn action_to_move(action: usize) -> Option<Self::Move>;

    /// Writes the position as the side to move sees it: plane by plane, and in each row by row.
    ///
    /// # Errors
    ///
    /// `planes` must hold [`OBSERVATION_LEN`](Self::OBSERVATION_LEN) values.
    fn write_observation<T: From<u8>>(&self, planes: &mut [T]) -> Result<(), LengthError>;

    /// Writes true, or 1, for each legal action, and false, or 0, for the rest.
    ///
    /// # Errors
    ///
    /// `mask` must hold [`ACTIONS`](Self::ACTIONS) values.
    fn write_mask<T: From<bool>>(&self, mask: &mut [T]) -> Result<(), LengthError> {
        LengthError::check(mask, Self::ACTIONS)?;
        mask.fill_with(|| false.into());
        self.legal_moves().for_each(|mv| mask[Self::move_to_action(mv)] = true.into());
        Ok(())
    }
}

/// Observations from the view of either side, whoever is to move.
///
/// ```
/// use flipside::{Othello, Perspective, Player};
///
/// let mut planes = [0_u8; 128];
/// Othello::from_transcript("f5")?.write_observation_for(Player::BLACK, &mut planes)?;
/// assert_eq!(planes[..64].iter().sum::<u8>(), 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Perspective: ActionSpace {
    /// Writes the position as `player` sees it. For the side to move, that is what
    /// [`write_observation`](ActionSpace::write_observation) writes.
    ///
    /// # Errors
    ///
    /// `planes` must hold [`OBSERVATION_LEN`](ActionSpace::OBSERVATION_LEN) values.
    fn write_observation_for<T: From<u8>>(
        &self,
        player: Player,
        planes: &mut [T],
    ) -> Result<(), LengthError>;
}
