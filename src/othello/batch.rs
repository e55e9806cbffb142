//! Many games stepped together, a game in each lane.
//!
//! A step first checks every action, so that a refusal moves nothing. Then it plays all the games
//! in lanes, finished ones as a pass, and looks one by one at those left with no placement.

use crate::board::kernel::{
    BLOCK, Board, Isa, Kernel, LaneIsa, Lanes, MAX_WIDTH, PASS, Token, dispatch, play_block,
};
use crate::othello::rules::actions::{write_mask, write_planes};
use crate::othello::{Bitboard, MoveError};
use crate::{ActionSpace, Game, IndexError, LengthError, Othello, Outcome, Player};
use core::fmt;

/// Any number of Othello games that take one move each at a time.
///
/// Actions and planes are those of [`ActionSpace`]. Nothing allocates after the batch is made.
///
/// ```
/// use flipside::{ActionSpace, Othello, othello::Batch};
///
/// let mut batch = Batch::new(100);
/// let mut masks = vec![false; batch.len() * Othello::ACTIONS];
/// while batch.outcomes().contains(&None) {
///     batch.write_masks(&mut masks)?;
///     let first_legal = |mask: &[bool]| mask.iter().position(|&legal| legal).unwrap_or(0);
///     let actions: Vec<_> = masks.chunks(Othello::ACTIONS).map(first_legal).collect();
///     batch.step(&actions)?;
/// }
/// assert_eq!(batch.restart_finished(), 100);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Batch {
    // These three are padded with empty boards to a whole number of registers.
    mover: Vec<u64>,
    opponent: Vec<u64>,
    legal: Vec<u64>,
    turns: Vec<Player>,
    outcomes: Vec<Option<Outcome>>,
    kernel: Kernel,
}

/// Why a [`Batch`] refused a step. No game has moved.
///
/// ```
/// # use flipside::othello::{Batch, StepError};
/// assert!(matches!(Batch::new(2).step(&[19, 0]), Err(StepError::Illegal { game: 1, .. })));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StepError {
    /// There isn't one action for each game.
    #[error("{actions} actions for {games} games")]
    #[non_exhaustive]
    WrongLength {
        /// How many actions were given.
        actions: usize,
        /// How many games there are.
        games: usize,
    },
    /// An action is above 64.
    #[error("game {game}: action {action} is not from 0 to 64")]
    #[non_exhaustive]
    OutOfRange {
        /// The game's index in the batch.
        game: usize,
        /// Its action.
        action: usize,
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
        cause: MoveError,
    },
}

impl Batch {
    /// Returns `games` games at the standard start. To start elsewhere, `collect` positions.
    ///
    /// # Panics
    ///
    /// Like a `Vec`, it panics or aborts if there is no memory for so many. A game takes 26 bytes,
    /// and 32 more while the batch is made.
    #[must_use]
    pub fn new(games: usize) -> Self {
        core::iter::repeat_n(Othello::new(), games).collect()
    }

    /// Returns the number of games.
    #[must_use]
    pub fn len(&self) -> usize {
        self.turns.len()
    }

    /// Tells whether there are no games.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.turns.is_empty()
    }

    /// Returns one game's position, or `None` past the last.
    #[must_use]
    pub fn get(&self, game: usize) -> Option<Othello> {
        (game < self.len()).then(|| self.position(game))
    }

    /// Puts one game at `position`.
    ///
    /// # Errors
    ///
    /// Refuses an index past the last game.
    ///
    /// ```
    /// # use flipside::{Othello, othello::Batch};
    /// let (mut batch, opened) = (Batch::new(2), Othello::from_transcript("f5")?);
    /// batch.set(1, opened)?;
    /// assert!(batch.iter().eq([Othello::new(), opened]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set(&mut self, game: usize, position: Othello) -> Result<(), IndexError> {
        self.place(IndexError::check("game", game as i128, self.len())?, &position);
        Ok(())
    }

    /// Returns each game's position.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Othello> + DoubleEndedIterator + Clone {
        (0..self.len()).map(|game| self.position(game))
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

    /// Returns each game's legal squares: none where it must pass or is over.
    pub fn legal_squares(&self) -> impl ExactSizeIterator<Item = Bitboard> {
        self.legal[..self.len()].iter().map(|&bits| Bitboard::from_bits(bits))
    }

    /// Writes each game's legal mask, one after the other. A finished game's has nothing set.
    ///
    /// # Errors
    ///
    /// `masks` must hold 65 values for each game.
    pub fn write_masks<T: From<bool>>(&self, masks: &mut [T]) -> Result<(), LengthError> {
        LengthError::check(masks, self.len().saturating_mul(Othello::ACTIONS))?;
        dispatch!(self.kernel, |isa| isa.run(
            #[inline(always)]
            || {
                for (game, mask) in masks.chunks_exact_mut(Othello::ACTIONS).enumerate() {
                    write_mask(self.legal[game], self.must_pass(game), mask);
                }
            }
        ));
        Ok(())
    }

    /// Writes each game's planes, one game after the other.
    ///
    /// # Errors
    ///
    /// `planes` must hold 128 values for each game.
    pub fn write_observations<T: From<u8>>(&self, planes: &mut [T]) -> Result<(), LengthError> {
        self.write_views(planes, |game| self.board(game))
    }

    /// Writes each game's planes as `player` sees them, whoever is to move.
    ///
    /// # Errors
    ///
    /// `planes` must hold 128 values for each game.
    pub fn write_observations_for<T: From<u8>>(
        &self,
        player: Player,
        planes: &mut [T],
    ) -> Result<(), LengthError> {
        self.write_views(planes, |game| {
            if self.turns[game] == player { self.board(game) } else { self.board(game).passed() }
        })
    }

    fn write_views<T: From<u8>>(
        &self,
        planes: &mut [T],
        view: impl Fn(usize) -> Board,
    ) -> Result<(), LengthError> {
        LengthError::check(planes, self.len().saturating_mul(Othello::OBSERVATION_LEN))?;
        dispatch!(self.kernel, |isa| isa.run(
            #[inline(always)]
            || {
                for (game, planes) in planes.chunks_exact_mut(Othello::OBSERVATION_LEN).enumerate()
                {
                    write_planes(view(game), planes);
                }
            }
        ));
        Ok(())
    }

    /// Plays one action in each game. A finished game ignores its action, whatever it is.
    ///
    /// # Errors
    ///
    /// Refuses a wrong number of actions, or names the first game whose action is illegal. Then no
    /// game has moved.
    pub fn step(&mut self, actions: &[usize]) -> Result<(), StepError> {
        if actions.len() != self.len() {
            return Err(StepError::WrongLength { actions: actions.len(), games: self.len() });
        }
        dispatch!(self.kernel, |isa| isa.run(
            #[inline(always)]
            || {
                self.check(actions)?;
                self.advance(isa, actions);
                Ok(())
            }
        ))
    }

    /// Puts every finished game back at the standard start, and returns how many there were.
    pub fn restart_finished(&mut self) -> usize {
        self.restart_finished_from(&Othello::new())
    }

    /// Puts every finished game at `start`, and returns how many there were.
    pub fn restart_finished_from(&mut self, start: &Othello) -> usize {
        let mut restarted = 0;
        for game in 0..self.len() {
            if self.outcomes[game].is_some() {
                self.place(game, start);
                restarted += 1;
            }
        }
        restarted
    }

    #[inline(always)]
    fn board(&self, game: usize) -> Board {
        Board { mover: self.mover[game], opponent: self.opponent[game] }
    }

    #[inline(always)]
    fn set_board(&mut self, game: usize, board: Board) {
        (self.mover[game], self.opponent[game]) = (board.mover, board.opponent);
    }

    #[inline]
    fn place(&mut self, game: usize, position: &Othello) {
        self.set_board(game, position.board());
        self.legal[game] = position.legal_squares().bits();
        (self.turns[game], self.outcomes[game]) = (position.turn(), position.outcome());
    }

    fn position(&self, game: usize) -> Othello {
        Othello::from_board(self.board(game), self.turns[game], self.kernel)
    }

    #[inline(always)]
    fn must_pass(&self, game: usize) -> bool {
        self.legal[game] == 0 && self.outcomes[game].is_none()
    }

    /// Looks at all the actions in a loop with no branch, and for the fault only if there is one.
    #[inline(always)]
    fn check(&self, actions: &[usize]) -> Result<(), StepError> {
        let mut faults = 0;
        for ((&action, &legal), outcome) in actions.iter().zip(&self.legal).zip(&self.outcomes) {
            let places = legal.unbounded_shr(action.min(PASS) as u32) & 1;
            let passes = u64::from((legal == 0) & (action == PASS));
            faults |= (places | passes | u64::from(outcome.is_some())) ^ 1;
        }
        if faults == 0 {
            return Ok(());
        }
        let mut going_on = (0..self.len()).filter(|&game| self.outcomes[game].is_none());
        going_on.try_for_each(|game| self.check_by_the_rules(game, actions[game]))
    }

    #[cold]
    fn check_by_the_rules(&self, game: usize, action: usize) -> Result<(), StepError> {
        let mv = Othello::action_to_move(action).ok_or(StepError::OutOfRange { game, action })?;
        self.position(game).apply(mv).map_err(|cause| StepError::Illegal { game, action, cause })
    }

    #[inline(always)]
    fn advance<I: LaneIsa>(&mut self, isa: I, actions: &[usize]) {
        self.turns.iter_mut().for_each(|turn| *turn = turn.opponent());
        for (block, actions) in actions.chunks(BLOCK).enumerate() {
            let games =
                block * BLOCK..block * BLOCK + actions.len().next_multiple_of(I::Lanes::WIDTH);
            let legal = &mut self.legal[games.clone()];
            // Where nothing can be placed the action becomes a pass, a finished game's included.
            let mut squares = [PASS as u64; BLOCK];
            for ((square, &action), &legal) in squares.iter_mut().zip(actions).zip(&*legal) {
                *square = if legal == 0 { PASS } else { action } as u64;
            }
            let stuck = play_block::<8, _>(
                isa,
                &mut self.mover[games.clone()],
                &mut self.opponent[games],
                &squares,
                legal,
            );
            for lane in lanes_of(stuck & (u64::MAX >> (BLOCK - actions.len()))) {
                self.settle(isa, block * BLOCK + lane);
            }
        }
    }

    /// Deals with a side that can't place: notes an end, or takes back a finished game's pass.
    #[inline(always)]
    fn settle(&mut self, isa: impl LaneIsa, game: usize) {
        let (board, turn) = (self.board(game), self.turns[game]);
        if self.outcomes[game].is_some() {
            self.set_board(game, board.passed());
            self.turns[game] = turn.opponent();
        } else if isa.one_board().legal_after_pass::<8>(board) == 0 {
            self.outcomes[game] = Some(Outcome::of_margin(board.final_margin(), turn));
        }
    }
}

#[inline(always)]
fn lanes_of(set: u64) -> impl Iterator<Item = usize> {
    Bitboard::from_bits(set).iter().map(|lane| lane.index())
}

impl FromIterator<Othello> for Batch {
    fn from_iter<T: IntoIterator<Item = Othello>>(games: T) -> Self {
        let games: Vec<Othello> = games.into_iter().collect();
        let column = |word: fn(&Othello) -> u64| {
            let padded = games.iter().map(word).chain(core::iter::repeat(0));
            padded.take(games.len().next_multiple_of(MAX_WIDTH)).collect()
        };
        Self {
            mover: column(|game| game.board().mover),
            opponent: column(|game| game.board().opponent),
            legal: column(|game| game.legal_squares().bits()),
            turns: games.iter().map(Othello::turn).collect(),
            outcomes: games.iter().map(Othello::outcome).collect(),
            kernel: games.first().map_or_else(Kernel::detect, |game| game.kernel),
        }
    }
}

impl fmt::Debug for Batch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
