use super::Sample;
use crate::{ActionSpace, Game, LengthError, Symmetric, game::random::Rng};
use std::{collections::VecDeque, fmt};

/// The latest samples, from which batches are drawn for training.
///
/// ```
/// use flipside::search::{ReplayBuffer, Rule, SelfPlay};
/// use flipside::{ActionSpace, TicTacToe};
///
/// let mut blank = |_: &[TicTacToe], _: &mut [f32], _: &mut [f32]| {};
/// let mut replay = ReplayBuffer::new(50, 1).with_symmetries();
/// replay.extend(SelfPlay::new(TicTacToe::new(), Rule::gumbel(8), 1).play(20, &mut blank)?);
/// let batch = replay.draw(32)?;
/// assert_eq!((replay.len(), batch.policies.len()), (50, 32 * TicTacToe::ACTIONS));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct ReplayBuffer<G: Game> {
    pub(super) samples: VecDeque<Sample<G>>,
    pub(super) capacity: u32,
    pub(super) rng: Rng,
    pub(super) turn: Option<Turn<G>>,
}

type Turn<G> = fn(&Sample<G>, &mut Rng) -> Sample<G>;

/// Samples as flat arrays of `f32`, a row for each.
///
/// ```
/// # use flipside::{History, Othello, search::{Sample, TrainingBatch}};
/// let mut game = History::new(Othello::new());
/// game.apply_transcript("d3c3b3d2e1d6d7e3f4")?;
/// assert_eq!(TrainingBatch::of(&Sample::of_game(&game))?.results[..2], [1.0, -1.0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct TrainingBatch {
    /// [`OBSERVATION_LEN`](ActionSpace::OBSERVATION_LEN) values in each row.
    pub planes: Vec<f32>,
    /// For each action, 1 if it is legal and 0 if not.
    pub masks: Vec<f32>,
    /// For each action, its share of the policy to learn.
    pub policies: Vec<f32>,
    /// How the game ended for the row's side to move: 1, 0 or -1.
    pub results: Vec<f32>,
}

fn new_row(array: &mut Vec<f32>, len: usize) -> &mut [f32] {
    let start = array.len();
    array.resize(start + len, 0.0);
    &mut array[start..]
}

impl TrainingBatch {
    /// Returns the rows of these samples.
    ///
    /// # Errors
    ///
    /// Fails only if the game refuses buffers of the lengths that it declares.
    pub fn of<G: ActionSpace>(samples: &[Sample<G>]) -> Result<Self, LengthError> {
        let mut batch = Self::default();
        samples.iter().try_for_each(|sample| batch.add(sample)).map(|()| batch)
    }

    /// Returns only the planes and the masks of some positions, such as the leaves that a network is
    /// asked about.
    ///
    /// # Errors
    ///
    /// The same as those of [`of`](Self::of).
    pub fn of_positions<G: ActionSpace>(positions: &[G]) -> Result<Self, LengthError> {
        let mut batch = Self::default();
        positions.iter().try_for_each(|game| batch.add_position(game)).map(|()| batch)
    }

    fn add_position<G: ActionSpace>(&mut self, game: &G) -> Result<(), LengthError> {
        game.write_observation(new_row(&mut self.planes, G::OBSERVATION_LEN))?;
        game.write_mask(new_row(&mut self.masks, G::ACTIONS))
    }

    fn add<G: ActionSpace>(&mut self, sample: &Sample<G>) -> Result<(), LengthError> {
        self.add_position(sample.position())?;
        self.results.push(sample.result().into());
        sample.write_policy(new_row(&mut self.policies, G::ACTIONS))
    }
}

impl<G: ActionSpace> ReplayBuffer<G> {
    /// Returns a buffer that keeps the last `capacity` samples. Its draws come from `seed`.
    #[must_use]
    pub fn new(capacity: u32, seed: u64) -> Self {
        Self { samples: VecDeque::new(), capacity, rng: Rng::new(seed, 0), turn: None }
    }

    /// Turns each sample that is drawn by one of the game's symmetries, at random.
    ///
    /// This is no part of the buffer's serde form, since not every game has symmetries. Call it on a
    /// buffer that you have read back too.
    #[must_use]
    pub fn with_symmetries(self) -> Self
    where
        G: Symmetric,
    {
        let turn: Turn<G> = |sample, rng| {
            rng.pick(G::SYMMETRIES.iter())
                .map_or_else(|| sample.clone(), |&symmetry| sample.transformed(symmetry))
        };
        Self { turn: Some(turn), ..self }
    }

    /// Counts its samples.
    #[must_use]
    pub fn len(&self) -> usize {
        self.samples.len()
    }

    /// Tells whether it has no samples.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.samples.is_empty()
    }

    /// Draws `rows` samples, each with the same chance. An empty buffer gives no rows.
    ///
    /// # Errors
    ///
    /// The same as those of [`TrainingBatch::of`].
    pub fn draw(&mut self, rows: usize) -> Result<TrainingBatch, LengthError> {
        let mut batch = TrainingBatch::default();
        for _ in 0..rows {
            let Some(sample) = self.rng.pick(self.samples.iter()) else { break };
            let turned = self.turn.map(|turn| turn(sample, &mut self.rng));
            batch.add(turned.as_ref().unwrap_or(sample))?;
        }
        Ok(batch)
    }
}

impl<G: Game> Extend<Sample<G>> for ReplayBuffer<G> {
    fn extend<I: IntoIterator<Item = Sample<G>>>(&mut self, samples: I) {
        for sample in samples {
            self.samples.push_back(sample);
            if self.samples.len() > self.capacity as usize {
                self.samples.pop_front();
            }
        }
    }
}

impl<G: Game> fmt::Debug for ReplayBuffer<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ReplayBuffer").field("samples", &self.samples.len()).finish_non_exhaustive()
    }
}
