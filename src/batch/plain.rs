use super::error::{StepError, check_length, checked_move};
use crate::{ActionSpace, Game, IndexError, LengthError, Outcome, Perspective, Player};

/// Any number of games of any kind that are stepped together, one move each.
///
/// Actions and planes are those of [`ActionSpace`]. [`LaneBatch`](crate::LaneBatch) has the same
/// methods, and is faster for Othello up to 8×8.
///
/// ```
/// use flipside::{Batch, TicTacToe};
///
/// let mut batch = Batch::<TicTacToe>::new(2);
/// for actions in [[0, 4], [3, 0], [1, 8], [4, 2], [2, 1]] {
///     batch.step(&actions)?;
/// }
/// assert!(batch.outcomes()[0].is_some() && batch.outcomes()[1].is_none());
/// assert_eq!(batch.restart_finished(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Batch<G> {
    starts: Vec<G>,
    games: Vec<G>,
    turns: Vec<Player>,
    outcomes: Vec<Option<Outcome>>,
}

impl<G: ActionSpace> Batch<G> {
    /// Returns `games` games at the default position. To start elsewhere, `collect` positions.
    ///
    /// # Panics
    ///
    /// Like a `Vec`, it panics or aborts if there is no memory for so many.
    #[must_use]
    pub fn new(games: usize) -> Self
    where
        G: Default,
    {
        core::iter::repeat_n(G::default(), games).collect()
    }

    /// Returns the number of games.
    #[must_use]
    pub fn len(&self) -> usize {
        self.games.len()
    }

    /// Tells whether there are no games.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.games.is_empty()
    }

    /// Returns one game's position, or `None` past the last.
    #[must_use]
    pub fn get(&self, game: usize) -> Option<G> {
        self.games.get(game).cloned()
    }

    /// Puts one game at `position`.
    ///
    /// # Errors
    ///
    /// Refuses an index past the last game.
    pub fn set(&mut self, game: usize, position: G) -> Result<(), IndexError> {
        self.place(IndexError::check("game", game as i128, self.len())?, position);
        Ok(())
    }

    /// Returns each game's position.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = G> + DoubleEndedIterator + Clone {
        self.games.iter().cloned()
    }

    /// Returns each game's side to move.
    #[must_use]
    pub fn turns(&self) -> &[Player] {
        &self.turns
    }

    /// Returns each game's outcome, or `None` where it goes on.
    #[must_use]
    pub fn outcomes(&self) -> &[Option<Outcome>] {
        &self.outcomes
    }

    /// Writes each game's legal mask, one after the other. A finished game's has nothing set.
    ///
    /// # Errors
    ///
    /// `masks` must hold [`ActionSpace::ACTIONS`] values for each game.
    pub fn write_masks<T: From<bool>>(&self, masks: &mut [T]) -> Result<(), LengthError> {
        self.write_each(masks, G::ACTIONS, G::write_mask)
    }

    /// Writes each game's planes, one game after the other.
    ///
    /// # Errors
    ///
    /// `planes` must hold [`ActionSpace::OBSERVATION_LEN`] values for each game.
    pub fn write_observations<T: From<u8>>(&self, planes: &mut [T]) -> Result<(), LengthError> {
        self.write_each(planes, G::OBSERVATION_LEN, G::write_observation)
    }

    /// Writes each game's planes as `player` sees them, whoever is to move.
    ///
    /// # Errors
    ///
    /// `planes` must hold [`ActionSpace::OBSERVATION_LEN`] values for each game.
    pub fn write_observations_for<T: From<u8>>(
        &self,
        player: Player,
        planes: &mut [T],
    ) -> Result<(), LengthError>
    where
        G: Perspective,
    {
        self.write_each(planes, G::OBSERVATION_LEN, |game, planes| {
            game.write_observation_for(player, planes)
        })
    }

    /// Plays one action in each game. A finished game ignores its action, whatever it is.
    ///
    /// # Errors
    ///
    /// Refuses a wrong number of actions, or names the first game whose action is illegal. Then no
    /// game has moved.
    pub fn step(&mut self, actions: &[usize]) -> Result<(), StepError<G::Error>> {
        check_length(actions, self.len())?;
        for (game, &action) in actions.iter().enumerate() {
            if self.outcomes[game].is_none() {
                checked_move(&self.games[game], game, action)?;
            }
        }
        for (game, &action) in actions.iter().enumerate() {
            if self.outcomes[game].is_none()
                && let Some(mv) = G::action_to_move(action)
            {
                self.games[game].apply_unchecked(mv);
                self.note(game);
            }
        }
        Ok(())
    }

    /// Puts every finished game back where it was when the batch was made, and returns how many
    /// there were.
    pub fn restart_finished(&mut self) -> usize {
        self.restart(None)
    }

    /// Puts every finished game at `start`, and returns how many there were.
    pub fn restart_finished_from(&mut self, start: &G) -> usize {
        self.restart(Some(start))
    }

    fn restart(&mut self, start: Option<&G>) -> usize {
        let mut restarted = 0;
        for game in 0..self.len() {
            if self.outcomes[game].is_some() {
                self.place(game, start.unwrap_or(&self.starts[game]).clone());
                restarted += 1;
            }
        }
        restarted
    }

    fn place(&mut self, game: usize, position: G) {
        self.games[game] = position;
        self.note(game);
    }

    fn note(&mut self, game: usize) {
        let position = &self.games[game];
        (self.turns[game], self.outcomes[game]) = (position.turn(), position.outcome());
    }

    fn write_each<T>(
        &self,
        values: &mut [T],
        each: usize,
        write: impl Fn(&G, &mut [T]) -> Result<(), LengthError>,
    ) -> Result<(), LengthError> {
        LengthError::check(values, self.len().saturating_mul(each))?;
        let mut games = self.games.iter().enumerate();
        games.try_for_each(|(game, position)| write(position, &mut values[game * each..][..each]))
    }
}

impl<G: Game> FromIterator<G> for Batch<G> {
    fn from_iter<T: IntoIterator<Item = G>>(games: T) -> Self {
        let games: Vec<G> = games.into_iter().collect();
        Self {
            starts: games.clone(),
            turns: games.iter().map(G::turn).collect(),
            outcomes: games.iter().map(G::outcome).collect(),
            games,
        }
    }
}
