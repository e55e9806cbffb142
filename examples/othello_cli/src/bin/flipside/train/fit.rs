//! Fits the network to labelled positions, by stochastic gradient descent.

use super::games::Sample;
use flipside::othello::{Channels, Head, Network};

/// A row's learning rate is this, over the fourth root of the number of its samples so far. So rare
/// contents learn in a few steps, and common ones settle.
const ROW_RATE: f32 = 5e-4;
/// The samples that a row counts as having had at the start, to keep its first steps small.
const FIRST_COUNT: u32 = 10;
const HEAD_RATE: f32 = 1e-5;
const CONSTANT_RATE: f32 = 1e-3;
/// The Huber loss: an error counts for no more than this many discs.
const LARGEST_ERROR: f32 = 12.0;
/// Samples are drawn this many at a time, so that their cache misses overlap.
const BATCH: usize = 256;

pub struct Learner {
    pub network: Network,
    /// By row: how many samples it has had.
    pub counts: Vec<u32>,
}

impl Learner {
    /// Starts with small random rows. Half of the channels add to the value, and half take from it.
    pub fn new(seed: u64) -> Self {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut network = Network::new();
        for number in network.rows_mut().as_flattened_mut().as_flattened_mut() {
            *number = 0.02 * (rng.f32() - 0.5);
        }
        for head in network.heads_mut() {
            head.squares = [2.0, -2.0, 2.0, -2.0, 2.0, -2.0, 2.0, -2.0];
            head.linear = head.squares.map(|weight| -1.25 * weight);
        }
        Self { counts: vec![FIRST_COUNT; network.rows().len()], network }
    }

    /// Takes `steps` steps, on samples drawn at random from `rounds`, with the learning rates scaled
    /// by `pace`.
    pub fn fit(&mut self, rounds: &[Vec<Sample>], steps: usize, pace: f32, seed: u64) {
        let mut rng = fastrand::Rng::with_seed(seed);
        for _ in 0..steps.div_ceil(BATCH) {
            let batch: [Sample; BATCH] = std::array::from_fn(|_| {
                let round = &rounds[rng.u32(..rounds.len() as u32) as usize];
                round[rng.u32(..round.len() as u32) as usize]
            });
            batch.iter().for_each(|sample| self.step(sample, pace));
        }
    }

    fn step(&mut self, sample: &Sample, pace: f32) {
        let terms = Network::terms(&sample.position());
        let channels = self.network.channels(&terms);
        let head = &mut self.network.heads_mut()[sample.empties() as usize];
        let error =
            pace * (sample.label - head.value(&channels)).clamp(-LARGEST_ERROR, LARGEST_ERROR);
        let gradient = step_head(head, &channels, error);
        for term in terms {
            let count = &mut self.counts[term.row()];
            *count = count.saturating_add(1);
            let rate = ROW_RATE / (*count as f32).sqrt().sqrt();
            let row = &mut self.network.rows_mut()[term.row()];
            for (slopes, group) in gradient.iter().zip(term.groups()) {
                row[group] = std::array::from_fn(|index| {
                    let number = row[group][index] + rate * slopes[index];
                    number.clamp(-Network::ROW_LIMIT, Network::ROW_LIMIT)
                });
            }
        }
    }
}

/// Moves a head's weights against the error, and returns the error's gradient for the channels.
fn step_head(head: &mut Head, channels: &Channels, error: f32) -> Channels {
    let before = *head;
    let mut gradient = Channels::default();
    for (slopes, group) in gradient.iter_mut().zip(channels) {
        for (index, &channel) in group.iter().enumerate() {
            let clamped = channel.clamp(0.0, Network::CHANNEL_LIMIT);
            let of_square = if clamped == channel { 2.0 * channel } else { 0.0 };
            slopes[index] = error * (before.squares[index] * of_square + before.linear[index]);
            head.squares[index] += HEAD_RATE * error * clamped * clamped;
            head.linear[index] += HEAD_RATE * error * channel;
        }
    }
    head.constant += CONSTANT_RATE * error;
    gradient
}
