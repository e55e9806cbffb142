//! Self-play with a Python function as the network.

use crate::arguments::{MOST_ROWS, array, numbers, start, value_error, within, wrong_size};
use flipside::Reversi;
use flipside::search::{self, Network, NetworkError, Openings, ReplayBuffer, Rule, TrainingBatch};
use pyo3::{exceptions::PyTypeError, prelude::*};
use std::error::Error;
use std::sync::{Mutex, PoisonError};

/// Returns the planes and the masks of a batch.
fn inputs<const N: usize>(
    py: Python<'_>,
    batch: TrainingBatch,
) -> PyResult<(Py<PyAny>, Py<PyAny>)> {
    let rows = batch.planes.len() / (2 * N * N);
    let masks = batch.masks.iter().map(|&legal| legal != 0.0).collect();
    Ok((array(py, batch.planes, &[rows, 2, N, N])?, array(py, masks, &[rows, N * N + 1])?))
}

struct Function(Py<PyAny>);

impl<const N: usize> Network<Reversi<N>> for Function {
    fn evaluate(
        &mut self,
        leaves: &[Reversi<N>],
        policies: &mut [f32],
        values: &mut [f32],
    ) -> Result<(), Box<dyn Error + Send + Sync>> {
        let batch = TrainingBatch::of_positions(leaves)?;
        Python::attach(|py| {
            let answer = self.0.bind(py).call1(inputs::<N>(py, batch)?)?;
            let [policy, value]: [Bound<'_, PyAny>; 2] = answer.extract().map_err(|_| {
                PyTypeError::new_err("the network must return a pair: policies and values")
            })?;
            policies.copy_from_slice(&numbers("policies", &policy, &[leaves.len(), N * N + 1])?);
            values.copy_from_slice(&numbers("values", &value, &[leaves.len()])?);
            Ok(())
        })
    }
}

/// Samples to train on, a row for each.
#[pyclass(module = "flipside", frozen, get_all)]
pub struct Batch {
    observation: Py<PyAny>,
    legal_action_mask: Py<PyAny>,
    policy: Py<PyAny>,
    result: Py<PyAny>,
}

/// Self-play on any size of board.
trait Trainer: Send {
    fn play(&mut self, games: usize, network: &mut Function) -> Result<usize, NetworkError>;
    fn draw(&mut self, py: Python<'_>, rows: usize) -> PyResult<Batch>;
}

impl<const N: usize> Trainer for (search::SelfPlay<Reversi<N>>, ReplayBuffer<Reversi<N>>) {
    fn play(&mut self, games: usize, network: &mut Function) -> Result<usize, NetworkError> {
        let (self_play, replay) = self;
        replay.extend(self_play.play(games, network)?);
        Ok(replay.len())
    }

    fn draw(&mut self, py: Python<'_>, rows: usize) -> PyResult<Batch> {
        let (_, replay) = self;
        if replay.is_empty() {
            return Err(value_error("there are no samples yet: call play first"));
        }
        let mut batch = py.detach(|| replay.draw(rows)).map_err(value_error)?;
        let policy = array(py, std::mem::take(&mut batch.policies), &[rows, N * N + 1])?;
        let result = array(py, std::mem::take(&mut batch.results), &[rows])?;
        let (observation, legal_action_mask) = inputs::<N>(py, batch)?;
        Ok(Batch { observation, legal_action_mask, policy, result })
    }
}

fn trainer<const N: usize>(
    anti: bool,
    rule: Rule,
    games: usize,
    capacity: u32,
    seed: u64,
) -> Box<dyn Trainer> {
    // Random moves, on up to a third of the board, lead where the network's own play never would.
    let openings = (0..).filter_map(move |game: usize| {
        Openings::new(start::<N>(anti), game % (N * N / 3), seed.rotate_left(32) ^ game as u64)
            .next()
    });
    let self_play = search::SelfPlay::new(start(anti), rule, seed).with_games_in_flight(games);
    Box::new((
        self_play.with_openings(openings),
        ReplayBuffer::new(capacity, seed).with_symmetries(),
    ))
}

/// Plays a network against itself by Gumbel search, and keeps the latest samples.
#[pyclass(module = "flipside")]
pub struct SelfPlay(Mutex<Box<dyn Trainer>>);

impl SelfPlay {
    /// The mutex only makes the class `Sync`. PyO3 itself refuses a second borrow.
    fn trainer(&mut self) -> &mut dyn Trainer {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner).as_mut()
    }
}

#[pymethods]
impl SelfPlay {
    #[new]
    #[pyo3(signature = (*, size = 8, anti = false, simulations = 32, games_in_flight = 256, capacity = 100_000, seed = 0))]
    fn new(
        size: i64,
        anti: bool,
        simulations: i64,
        games_in_flight: i64,
        capacity: i64,
        seed: u64,
    ) -> PyResult<Self> {
        let rule = Rule::gumbel(within("simulations", simulations, 1, 10_000)? as u32);
        let games = within("games_in_flight", games_in_flight, 1, 16_384)?;
        let capacity = within("capacity", capacity, 1, 100_000_000)? as u32;
        let new_trainer = match size {
            4 => trainer::<4>,
            6 => trainer::<6>,
            8 => trainer::<8>,
            _ => return Err(wrong_size(size)),
        };
        Ok(Self(Mutex::new(new_trainer(anti, rule, games, capacity, seed))))
    }

    /// Plays until `games` more have ended, and returns how many samples it now has. After an
    /// exception nothing is lost: the next call asks the network again.
    fn play(&mut self, py: Python<'_>, games: i64, network: Py<PyAny>) -> PyResult<usize> {
        let games = within("games", games, 0, 100_000)?;
        let trainer = self.trainer();
        py.detach(|| trainer.play(games, &mut Function(network))).map_err(|error| match error {
            NetworkError::Failed(cause) => {
                cause.downcast().map_or_else(value_error, |raised| *raised)
            }
            refused => value_error(refused),
        })
    }

    /// Draws samples at random, each turned by one of the board's symmetries.
    fn draw(&mut self, py: Python<'_>, rows: i64) -> PyResult<Batch> {
        self.trainer().draw(py, within("rows", rows, 1, MOST_ROWS)?)
    }
}
