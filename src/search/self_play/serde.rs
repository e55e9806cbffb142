//! Samples and replay buffers as structures, checked on the way in.

use super::sample::Choice;
use super::{ReplayBuffer, Sample};
use crate::{Game, game::random::Rng};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use std::collections::VecDeque;
use std::sync::Arc;

/// How far from 1 rounding may take the sum of a policy's shares.
const ROUNDING: f64 = 1e-3;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Sample", deny_unknown_fields)]
struct StoredSample<G, M, Choices> {
    position: G,
    played: M,
    policy: Choices,
    end: G,
}

impl<G: Game<Move: Serialize> + Serialize> Serialize for Sample<G> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { position, played, choices, end } = self;
        StoredSample { position, played, policy: choices, end }.serialize(serializer)
    }
}

impl<'de, G: Game<Move: Deserialize<'de>> + Deserialize<'de>> Deserialize<'de> for Sample<G> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredSample::<G, G::Move, Vec<Choice<_>>> { position, played, policy, end } =
            StoredSample::deserialize(deserializer)?;
        check(&position, played, &policy).map_err(Error::custom)?;
        Ok(Self { position, played, choices: policy, end: Arc::new(end) })
    }
}

fn check<G: Game>(position: &G, played: G::Move, policy: &[Choice<G::Move>]) -> Result<(), String> {
    if !position.is_legal(played) {
        return Err(format!("the move played, {played:?}, is not legal"));
    }
    for (nth, &Choice { mv, share, .. }) in policy.iter().enumerate() {
        let fault = match () {
            () if !position.is_legal(mv) => "is not legal",
            () if policy[..nth].iter().any(|earlier| earlier.mv == mv) => "is there twice",
            () if share.is_nan() || share < 0.0 => "has a share that is negative or not a number",
            () => continue,
        };
        return Err(format!("the policy's move {mv:?} {fault}"));
    }
    let total: f64 = policy.iter().map(|choice| f64::from(choice.share)).sum();
    if (total - 1.0).abs() > ROUNDING {
        return Err(format!("the policy's shares add up to {total}, and not to 1"));
    }
    Ok(())
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "ReplayBuffer", deny_unknown_fields)]
struct StoredBuffer<Samples> {
    capacity: u32,
    /// The generator's state, the high half first. JavaScript would round one number of 64 bits.
    random: [u32; 2],
    samples: Samples,
}

impl<G: Game<Move: Serialize> + Serialize> Serialize for ReplayBuffer<G> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let random = [(self.rng.0 >> 32) as u32, self.rng.0 as u32];
        StoredBuffer { capacity: self.capacity, random, samples: &self.samples }
            .serialize(serializer)
    }
}

impl<'de, G: Game<Move: Deserialize<'de>> + Deserialize<'de>> Deserialize<'de> for ReplayBuffer<G> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredBuffer::<VecDeque<_>> { capacity, random: [high, low], samples } =
            StoredBuffer::deserialize(deserializer)?;
        if samples.len() > capacity as usize {
            let count = samples.len();
            return Err(Error::custom(format_args!(
                "{count} samples don't fit a capacity of {capacity}"
            )));
        }
        let rng = Rng((u64::from(high) << 32) | u64::from(low));
        Ok(Self { samples, capacity, rng, turn: None })
    }
}
