//! A history as its start and its moves, replayed on the way in.

use super::{Game, History};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

#[derive(Serialize, Deserialize)]
#[serde(
    rename = "History",
    deny_unknown_fields,
    bound(deserialize = "G: Deserialize<'de>, Moves: Deserialize<'de> + Default")
)]
struct Stored<G, Moves> {
    start: G,
    moves: Moves,
    #[serde(default)]
    undone: Moves,
}

impl<G: Game<Move: Serialize> + Serialize> Serialize for History<G> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Stored { start: self.start(), moves: self.moves(), undone: self.undone_moves() }
            .serialize(serializer)
    }
}

impl<'de, G: Game<Move: Deserialize<'de>> + Deserialize<'de>> Deserialize<'de> for History<G> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored::<G, Vec<G::Move>> { start, moves, undone } = Stored::deserialize(deserializer)?;
        let mut history = Self::new(start);
        for (number, &mv) in (1_u64..).zip(moves.iter().chain(&undone)) {
            history
                .apply(mv)
                .map_err(|cause| Error::custom(format_args!("move {number} ({mv:?}): {cause}")))?;
        }
        history.go_to(moves.len()).map_err(Error::custom)?;
        Ok(history)
    }
}
