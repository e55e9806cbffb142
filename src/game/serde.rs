//! Histories and trees as their start and their moves, replayed on the way in.

use super::{Game, History, Note, Tree};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use std::time::Duration;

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

#[derive(Serialize, Deserialize)]
#[serde(rename = "Note", deny_unknown_fields)]
pub(crate) struct StoredNote {
    pub(crate) comment: Option<String>,
    pub(crate) evaluation: Option<f64>,
    pub(crate) time: Option<Duration>,
}

impl From<Note> for StoredNote {
    fn from(note: Note) -> Self {
        let comment = note.comment().map(str::to_owned);
        Self { comment, evaluation: note.evaluation(), time: note.time() }
    }
}

impl From<StoredNote> for Note {
    fn from(stored: StoredNote) -> Self {
        let note = Self::new().with_comment(&stored.comment.unwrap_or_default());
        note.with_numbers(stored.evaluation, stored.time)
    }
}

/// A list, so that no depth of variations meets a format's limit on nesting.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Tree", deny_unknown_fields)]
struct StoredTree<G, M> {
    start: G,
    moves: Vec<Step<M>>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Step<M> {
    /// The number of the move before it in the list, from 1, or 0 at the start.
    after: usize,
    #[serde(rename = "move")]
    mv: M,
    note: Option<Note>,
}

impl<G: Game<Move: Serialize> + Serialize> Serialize for Tree<G> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let moves = self.steps().map(|(after, mv, note)| Step {
            after,
            mv,
            note: (!note.is_empty()).then(|| note.clone()),
        });
        StoredTree { start: self.root().position(), moves: moves.collect() }.serialize(serializer)
    }
}

impl<'de, G: Game<Move: Deserialize<'de>> + Deserialize<'de>> Deserialize<'de> for Tree<G> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredTree::<G, G::Move> { start, moves } = StoredTree::deserialize(deserializer)?;
        let mut tree = Self::new(start);
        for (number, Step { after, mv, note }) in (1_u64..).zip(moves) {
            tree.add_step(after, mv, note.unwrap_or_default())
                .map_err(|cause| Error::custom(format_args!("move {number} ({mv:?}): {cause}")))?;
        }
        Ok(tree)
    }
}
