//! What each round of a run does. The first rounds play games and fit the network to the recent
//! ones. The last only fit, with a learning rate that falls to nothing.

use super::games::{Sample, Strength};
use std::ops::Range;

/// Shallow games are several times as quick, and teach most of what there is to learn. Deeper ones
/// then correct their bias.
const WEAKEST: Strength = Strength { depth: 1, solver_empties: 8, foresight: 0.9 };
const SHALLOW: Strength = Strength { depth: 2, solver_empties: 10, foresight: 0.7 };
pub const STRONGEST: Strength = Strength { depth: 4, solver_empties: 12, foresight: 0.7 };

/// How many steps a round takes for each position that a round adds.
const STEPS_PER_SAMPLE: usize = 4;
/// The learning rate in the last round that plays, as a share of the first round's.
const LAST_PACE: f32 = 0.5;

pub struct Schedule {
    games: u64,
    /// How many rounds play games.
    playing: u32,
    seed: u64,
}

impl Schedule {
    pub fn new(games: u64, seed: u64) -> Self {
        Self { games, playing: (games / 2000).clamp(5, 200) as u32, seed }
    }

    pub fn rounds(&self) -> u32 {
        self.playing + self.playing / 5
    }

    pub fn games_per_round(&self) -> u64 {
        self.games.div_ceil(self.playing.into())
    }

    pub fn seed(&self, round: u32) -> u64 {
        fastrand::Rng::with_seed(self.seed).u64(..).wrapping_add(round.into())
    }

    /// Returns `None` if the round plays no games.
    pub fn strength(&self, round: u32) -> Option<Strength> {
        match 100 * round / self.playing {
            ..5 => Some(WEAKEST),
            5..55 => Some(SHALLOW),
            55..100 => Some(STRONGEST),
            _ => None,
        }
    }

    /// Returns the rounds whose games this one learns from. Older games were played much worse.
    pub fn replayed(&self, round: u32) -> Range<u32> {
        let played = round.min(self.playing);
        played - played.div_ceil(3)..played
    }

    pub fn steps(&self, replay: &[Vec<Sample>]) -> usize {
        STEPS_PER_SAMPLE * replay.last().map_or(0, Vec::len)
    }

    /// Returns the round's learning rate, as a share of the first round's.
    pub fn pace(&self, round: u32) -> f32 {
        if round < self.playing {
            return 1.0 - (1.0 - LAST_PACE) * round as f32 / self.playing as f32;
        }
        LAST_PACE * ((self.rounds() - round) as f32 - 0.5) / (self.rounds() - self.playing) as f32
    }

    /// Tells whether the round reports its progress, and measures ProbCut's errors again.
    pub fn is_milestone(&self, round: u32) -> bool {
        (round + 1).is_multiple_of((self.playing / 10).max(5))
    }
}
