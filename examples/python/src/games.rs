//! A vector of games that are stepped together.

use crate::arguments::{MOST_ROWS, array, numbers, start, value_error, within, wrong_size};
use flipside::{Player, reversi::Batch};
use pyo3::prelude::*;

/// The games after a step, a row for each. Later steps don't change these arrays.
#[pyclass(module = "flipside", frozen, get_all)]
pub struct State {
    observation: Py<PyAny>,
    legal_action_mask: Py<PyAny>,
    current_player: Py<PyAny>,
    rewards: Py<PyAny>,
    terminated: Py<PyAny>,
}

/// A batch of any size of board.
trait Stepper: Send + Sync {
    /// Plays the actions, if there are any, and starts the finished games again.
    fn step(&mut self, py: Python<'_>, actions: Option<&[usize]>) -> PyResult<State>;
}

impl<const N: usize> Stepper for Batch<N> {
    fn step(&mut self, py: Python<'_>, actions: Option<&[usize]>) -> PyResult<State> {
        let games = self.len();
        let mut planes = vec![0_u8; games * 2 * N * N];
        let mut masks = vec![false; games * (N * N + 1)];
        let mut rewards = vec![[0_f32; 2]; games];
        let mut ends = vec![false; games];
        py.detach(|| {
            if let Some(actions) = actions {
                Batch::step(self, actions).map_err(value_error)?;
            }
            for (game, outcome) in self.outcomes().iter().enumerate() {
                if let Some(outcome) = outcome {
                    rewards[game] =
                        [Player::BLACK, Player::WHITE].map(|side| outcome.reward(side).into());
                    ends[game] = true;
                }
            }
            self.restart_finished();
            self.write_observations(&mut planes).map_err(value_error)?;
            self.write_masks(&mut masks).map_err(value_error)
        })?;
        let turns = self.turns().iter().map(|turn| turn.index() as i8).collect();
        Ok(State {
            observation: array(py, planes, &[games, 2, N, N])?,
            legal_action_mask: array(py, masks, &[games, N * N + 1])?,
            current_player: array(py, turns, &[games])?,
            rewards: array(py, rewards.into_flattened(), &[games, 2])?,
            terminated: array(py, ends, &[games])?,
        })
    }
}

fn batch<const N: usize>(games: usize, anti: bool) -> Box<dyn Stepper> {
    Box::new(Batch::<N>::from_iter(std::iter::repeat_n(start(anti), games)))
}

/// Games of Othello that each play one action a step. A game that ends starts again in that step.
#[pyclass(module = "flipside")]
pub struct Games {
    #[pyo3(get)]
    num_envs: usize,
    anti: bool,
    new_batch: fn(usize, bool) -> Box<dyn Stepper>,
    batch: Box<dyn Stepper>,
}

#[pymethods]
impl Games {
    #[new]
    #[pyo3(signature = (num_envs, *, size = 8, anti = false))]
    fn new(num_envs: i64, size: i64, anti: bool) -> PyResult<Self> {
        let num_envs = within("num_envs", num_envs, 1, MOST_ROWS)?;
        let new_batch = match size {
            4 => batch::<4>,
            6 => batch::<6>,
            8 => batch::<8>,
            _ => return Err(wrong_size(size)),
        };
        Ok(Self { num_envs, anti, new_batch, batch: new_batch(num_envs, anti) })
    }

    /// Puts every game at the start.
    fn reset(&mut self, py: Python<'_>) -> PyResult<State> {
        self.batch = (self.new_batch)(self.num_envs, self.anti);
        self.batch.step(py, None)
    }

    /// Plays one action in each game. After an exception, no game has moved.
    fn step(&mut self, actions: &Bound<'_, PyAny>) -> PyResult<State> {
        let given: Vec<i64> = numbers("actions", actions, &[self.num_envs])?;
        if let Some(game) = given.iter().position(|&action| action < 0) {
            let action = actions.get_item(game)?;
            return Err(value_error(format!("game {game}: action {action} is out of range")));
        }
        self.batch.step(
            actions.py(),
            Some(&Vec::from_iter(given.into_iter().map(|action| action as usize))),
        )
    }
}
