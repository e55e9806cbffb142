use crate::ActionSpace;
use crate::board::moves::MoveError;

/// Why a [`Batch`](crate::Batch) refused a step. No game has moved.
///
/// ```
/// # use flipside::othello::{Batch, StepError};
/// assert!(matches!(Batch::new(2).step(&[19, 0]), Err(StepError::Illegal { game: 1, .. })));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StepError<E = MoveError> {
    /// There isn't one action for each game.
    #[error("{actions} actions for {games} games")]
    #[non_exhaustive]
    WrongLength {
        /// How many actions were given.
        actions: usize,
        /// How many games there are.
        games: usize,
    },
    /// An action stands for no move.
    #[error("game {game}: action {action} is not from 0 to {last}")]
    #[non_exhaustive]
    OutOfRange {
        /// The game's index in the batch.
        game: usize,
        /// Its action.
        action: usize,
        /// The game's highest action.
        last: usize,
    },
    /// The rules refuse an action.
    #[error("game {game}: action {action}: {cause}")]
    #[non_exhaustive]
    Illegal {
        /// The game's index in the batch.
        game: usize,
        /// Its action.
        action: usize,
        /// Why it was refused.
        cause: E,
    },
}

pub(super) fn check_length<E>(actions: &[usize], games: usize) -> Result<(), StepError<E>> {
    let actions = actions.len();
    if actions == games { Ok(()) } else { Err(StepError::WrongLength { actions, games }) }
}

/// Returns the move of `action`, if it is legal in `position`, which is game number `game`.
pub(super) fn checked_move<G: ActionSpace>(
    position: &G,
    game: usize,
    action: usize,
) -> Result<G::Move, StepError<G::Error>> {
    let last = G::ACTIONS.saturating_sub(1);
    let mv = G::action_to_move(action).ok_or(StepError::OutOfRange { game, action, last })?;
    if !position.is_legal(mv) {
        position.after(mv).map_err(|cause| StepError::Illegal { game, action, cause })?;
    }
    Ok(mv)
}
