//! Reviews as structures, checked on the way in.

use super::analysis::Analysis;
use super::discs::{Discs, HUNDREDTHS};
use super::judgement::{Mark, MoveAnalysis, ValuedLine};
use crate::{Game, Player, search::Withdrawal};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

/// A number of discs, such as -1.25.
impl Serialize for Discs {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_f64().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Discs {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let discs = f64::deserialize(deserializer)?;
        let hundredths = (discs * f64::from(HUNDREDTHS)).round();
        (f64::from(hundredths as i32) == hundredths)
            .then_some(Self::from_hundredths(hundredths as i32))
            .ok_or_else(|| Error::custom(format_args!("{discs} is no number of discs")))
    }
}

/// The loss and the mark follow from the other fields. They are stored so that readers needn't
/// compute them.
#[derive(Serialize, Deserialize)]
#[serde(rename = "MoveAnalysis", deny_unknown_fields)]
struct StoredMove<M> {
    ply: usize,
    side: Player,
    played: M,
    value: Discs,
    best_line: Vec<M>,
    best_value: Discs,
    is_exact: bool,
    loss: Discs,
    mark: Option<Mark>,
}

impl<G: Game<Move: Serialize>> Serialize for MoveAnalysis<G> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let stored = StoredMove {
            ply: self.ply(),
            side: self.side(),
            played: self.played(),
            value: self.value(),
            best_line: self.best_line().to_vec(),
            best_value: self.best_value(),
            is_exact: self.is_exact(),
            loss: self.loss(),
            mark: self.mark(),
        };
        stored.serialize(serializer)
    }
}

impl<'de, G: Game<Move: Deserialize<'de>>> Deserialize<'de> for MoveAnalysis<G> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredMove { ply, side, played, value, best_line, best_value, is_exact, loss, .. } =
            StoredMove::deserialize(deserializer)?;
        if best_line.is_empty() || best_value < value || loss != best_value - value {
            let cause = "needs a best line, worth the move's value and its loss together";
            return Err(Error::custom(format_args!("the move at ply {ply} {cause}")));
        }
        let best = ValuedLine { line: best_line, value: best_value, is_exact };
        Ok(Self { ply, side, played, value, best })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Analysis", deny_unknown_fields)]
struct Stored<Moves> {
    moves: Moves,
    withdrawal: Option<Withdrawal>,
}

impl<G: Game<Move: Serialize>> Serialize for Analysis<G> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Stored { moves: &self.moves, withdrawal: self.withdrawal.clone() }.serialize(serializer)
    }
}

impl<'de, G: Game<Move: Deserialize<'de>>> Deserialize<'de> for Analysis<G> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored::<Vec<MoveAnalysis<G>>> { moves, withdrawal } =
            Stored::deserialize(deserializer)?;
        match moves.windows(2).find(|two| two[0].ply.checked_add(1) != Some(two[1].ply)) {
            Some(two) => Err(Error::custom(format_args!("ply {} is out of order", two[1].ply))),
            None => Ok(Self { moves, withdrawal }),
        }
    }
}
