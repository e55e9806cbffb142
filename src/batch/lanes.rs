//! Many games stepped together, a game in each lane.
//!
//! A step first checks every action, so that a refusal moves nothing. Then it plays all the games
//! in lanes, with a pass for the finished ones. Last, it handles one by one the games whose side to
//! move can't place.

use super::error::{StepError, check_length, checked_move};
use crate::board::kernel::{
    BLOCK, Board, Isa, Kernel, LaneIsa, Lanes, MAX_WIDTH, PASS, Token, dispatch, play_block,
};
use crate::board::{bulk::Words, rules::Goal};
use crate::game::planes::{write_bits, write_flags};
use crate::{ActionSpace, IndexError, LengthError, Outcome, Player, othello};
use core::fmt;

/// Any number of Othello games that are stepped together, several to a vector register. Use it
/// through [`othello::Batch`] or [`reversi::Batch`](crate::reversi::Batch).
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
pub struct LaneBatch<G, const N: usize> {
    // These three are padded with empty boards to a whole number of registers.
    mover: Vec<u64>,
    opponent: Vec<u64>,
    pub(super) legal: Vec<u64>,
    turns: Vec<Player>,
    outcomes: Vec<Option<Outcome>>,
    goals: Vec<Goal>,
    starts: Vec<G>,
    kernel: Kernel,
}

#[expect(private_bounds, reason = "only this crate's boards fit a lane")]
impl<G: Words<N> + ActionSpace + Default, const N: usize> LaneBatch<G, N> {
    /// Returns `games` games at the standard start. To start elsewhere, `collect` positions.
    ///
    /// # Panics
    ///
    /// Like a `Vec`, it panics or aborts if there is no memory for so many. A game takes 27 bytes
    /// and a copy of its start.
    #[must_use]
    pub fn new(games: usize) -> Self {
        core::iter::repeat_n(G::default(), games).collect()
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
    pub fn get(&self, game: usize) -> Option<G> {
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
    pub fn set(&mut self, game: usize, position: G) -> Result<(), IndexError> {
        let game = IndexError::check("game", game as i128, self.len())?;
        self.place(game, &position);
        Ok(())
    }

    /// Returns each game's position.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = G> + DoubleEndedIterator + Clone {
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

    /// Writes each game's legal mask, one after the other. A finished game's has nothing set.
    ///
    /// # Errors
    ///
    /// `masks` must hold [`ActionSpace::ACTIONS`] values for each game.
    pub fn write_masks<T: From<bool>>(&self, masks: &mut [T]) -> Result<(), LengthError> {
        LengthError::check(masks, self.len().saturating_mul(G::ACTIONS))?;
        dispatch!(self.kernel, |isa| isa.run(
            #[inline(always)]
            || {
                for (game, mask) in masks.chunks_exact_mut(G::ACTIONS).enumerate() {
                    write_squares::<N, _>(self.legal[game], mask, write_flags);
                    mask[N * N] = self.must_pass(game).into();
                }
            }
        ));
        Ok(())
    }

    /// Writes each game's planes, one game after the other.
    ///
    /// # Errors
    ///
    /// `planes` must hold [`ActionSpace::OBSERVATION_LEN`] values for each game.
    pub fn write_observations<T: From<u8>>(&self, planes: &mut [T]) -> Result<(), LengthError> {
        self.write_views(planes, |game| self.board(game))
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
        LengthError::check(planes, self.len().saturating_mul(G::OBSERVATION_LEN))?;
        dispatch!(self.kernel, |isa| isa.run(
            #[inline(always)]
            || {
                for (game, planes) in planes.chunks_exact_mut(G::OBSERVATION_LEN).enumerate() {
                    let Board { mover, opponent } = view(game);
                    write_squares::<N, _>(mover, planes, write_bits);
                    write_squares::<N, _>(opponent, &mut planes[N * N..], write_bits);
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
        check_length(actions, self.len())?;
        dispatch!(self.kernel, |isa| isa.run(
            #[inline(always)]
            || {
                self.check(actions)?;
                self.advance(isa, actions);
                Ok(())
            }
        ))
    }

    /// Puts every finished game back where it was when the batch was made, and returns how many
    /// there were.
    pub fn restart_finished(&mut self) -> usize {
        self.restart(None)
    }

    /// Puts every finished game at `start`, and returns how many there were.
    pub fn restart_finished_from(&mut self, start: &G) -> usize {
        self.restart(Some(*start))
    }

    fn restart(&mut self, start: Option<G>) -> usize {
        let mut restarted = 0;
        for game in 0..self.len() {
            if self.outcomes[game].is_some() {
                self.place(game, &start.unwrap_or(self.starts[game]));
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
    fn place(&mut self, game: usize, position: &G) {
        self.set_board(game, position.position().board);
        (self.legal[game], self.goals[game]) = (position.position().legal, position.rules().goal());
        (self.turns[game], self.outcomes[game]) = (position.turn(), position.outcome());
    }

    fn position(&self, game: usize) -> G {
        G::from_lane(self.board(game), self.turns[game], self.goals[game], self.kernel)
    }

    #[inline(always)]
    fn must_pass(&self, game: usize) -> bool {
        self.legal[game] == 0 && self.outcomes[game].is_none()
    }

    /// Checks all the actions in a loop with no branch, and looks for the bad one only if there is
    /// one.
    #[inline(always)]
    fn check(&self, actions: &[usize]) -> Result<(), StepError> {
        let mut faults = 0;
        for ((&action, &legal), outcome) in actions.iter().zip(&self.legal).zip(&self.outcomes) {
            let places = legal.unbounded_shr(bit_of::<N>(action) as u32) & 1;
            let passes = u64::from((legal == 0) & (action == N * N));
            faults |= (places | passes | u64::from(outcome.is_some())) ^ 1;
        }
        if faults == 0 {
            return Ok(());
        }
        self.check_by_the_rules(actions)
    }

    #[cold]
    fn check_by_the_rules(&self, actions: &[usize]) -> Result<(), StepError> {
        let mut going_on = (0..self.len()).filter(|&game| self.outcomes[game].is_none());
        going_on
            .try_for_each(|game| checked_move(&self.position(game), game, actions[game]).map(drop))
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
                *square = if legal == 0 { PASS } else { bit_of::<N>(action) } as u64;
            }
            let stuck = play_block::<N, _>(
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

    /// Handles a side that can't place: records the end of the game, or undoes a finished game's
    /// pass.
    #[inline(always)]
    fn settle(&mut self, isa: impl LaneIsa, game: usize) {
        let board = self.board(game);
        let turn = self.turns[game];
        if self.outcomes[game].is_some() {
            self.set_board(game, board.passed());
            self.turns[game] = turn.opponent();
        } else if isa.one_board().legal_after_pass::<N>(board) == 0 {
            self.outcomes[game] =
                Some(Outcome::of_margin(self.goals[game].worth_of(board.lead()), turn));
        }
    }
}

/// Returns the bit number of an action's square, or [`PASS`] for any later action.
#[inline(always)]
fn bit_of<const N: usize>(action: usize) -> usize {
    if action < N * N { action / N * 8 + action % N } else { PASS }
}

/// Writes a value for each square to the start of `values`, without the bits that are off the board.
#[inline(always)]
fn write_squares<const N: usize, T>(bits: u64, values: &mut [T], write: impl Fn(u64, &mut [T])) {
    let row = |y: usize| ((bits >> (8 * y)) & 0xff) << (N * y);
    write(if N == 8 { bits } else { (0..N).map(row).sum() }, &mut values[..N * N]);
}

#[inline(always)]
fn lanes_of(set: u64) -> impl Iterator<Item = usize> {
    othello::Bitboard::from_bits(set).iter().map(|lane| lane.index())
}

impl<G: Words<N>, const N: usize> FromIterator<G> for LaneBatch<G, N> {
    fn from_iter<T: IntoIterator<Item = G>>(games: T) -> Self {
        const { assert!(N <= 8, "10×10 has no lanes: use `flipside::Batch<Reversi<10>>`") };
        let games: Vec<G> = games.into_iter().collect();
        let column = |word: fn(&G) -> u64| {
            let padded = games.iter().map(word).chain(core::iter::repeat(0));
            padded.take(games.len().next_multiple_of(MAX_WIDTH)).collect()
        };
        Self {
            mover: column(|game| game.position().board.mover),
            opponent: column(|game| game.position().board.opponent),
            legal: column(|game| game.position().legal),
            turns: games.iter().map(G::turn).collect(),
            outcomes: games.iter().map(G::outcome).collect(),
            goals: games.iter().map(|game| game.rules().goal()).collect(),
            kernel: games.first().map_or_else(Kernel::detect, G::kernel),
            starts: games,
        }
    }
}

impl<G: Words<N> + ActionSpace + Default, const N: usize> fmt::Debug for LaneBatch<G, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
