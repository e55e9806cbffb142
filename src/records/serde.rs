//! A record as its history and its fields, checked on the way in.
//!
//! A compact format, such as bincode's, has no field names, so it can't gain a field that an
//! earlier release didn't write. In such a format the variations are stored as the last tag.

use super::{Record, RecordedResult};
use crate::game::serde::StoredNote;
use crate::{Game, History, Note, Player, Variant, board::moves::same_move};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use std::{borrow::Cow, time::Duration};

type Text<'a> = Cow<'a, str>;
/// Each move that is off the main line, after the number of the move before it.
type Variations<M> = Vec<(usize, M)>;

const VARIATIONS_TAG: &str = "flipside:variations";

#[derive(Serialize, Deserialize)]
#[serde(rename = "Record", deny_unknown_fields)]
#[serde(bound(
    serialize = "G: Serialize, G::Move: Serialize, V: Serialize",
    deserialize = "G: Deserialize<'de>, G::Move: Deserialize<'de>, V: Deserialize<'de> + Default"
))]
struct Stored<'a, G: Game, V> {
    history: Cow<'a, History<G>>,
    black: Option<Text<'a>>,
    white: Option<Text<'a>>,
    event: Option<Text<'a>>,
    date: Option<Text<'a>>,
    result: Option<Text<'a>>,
    #[serde(default)]
    tags: Vec<(Text<'a>, Text<'a>)>,
    #[serde(default)]
    move_scores: Vec<(G::Move, i32)>,
    #[serde(default)]
    notes: Vec<NumberedNote>,
    #[serde(default)]
    had_more_notes: bool,
    #[serde(default)]
    variations: V,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Note", deny_unknown_fields)]
struct NumberedNote {
    /// The moves of the variations are counted on from those of the main line.
    ply: usize,
    comment: Option<String>,
    evaluation: Option<f64>,
    time: Option<Duration>,
}

impl<'a, G: Variant, V> Stored<'a, G, V> {
    fn of(record: &'a Record<G>, variations: V) -> Self {
        let numbered = |(ply, note): (usize, Note)| {
            let StoredNote { comment, evaluation, time } = note.into();
            NumberedNote { ply, comment, evaluation, time }
        };
        Self {
            history: Cow::Borrowed(record.history()),
            black: record.player(Player::BLACK).map(Cow::from),
            white: record.player(Player::WHITE).map(Cow::from),
            event: record.event().map(Cow::from),
            date: record.date().map(Cow::from),
            result: record.result().map(|result| result.as_str().into()),
            tags: record.tags().map(|(name, value)| (name.into(), value.into())).collect(),
            move_scores: record.move_scores().into(),
            notes: record.heading.notes.iter().map(numbered).collect(),
            had_more_notes: record.heading.had_signs,
            variations,
        }
    }

    fn into_record(self, variations: Variations<G::Move>) -> Result<Record<G>, String> {
        let mut record = Record::from_history(self.history.into_owned())
            .with_player(Player::BLACK, self.black.unwrap_or_default())
            .with_player(Player::WHITE, self.white.unwrap_or_default())
            .with_event(self.event.unwrap_or_default())
            .with_date(self.date.unwrap_or_default())
            .with_result(RecordedResult::new(&self.result.unwrap_or_default()));
        record.heading.had_signs = self.had_more_notes;
        self.tags.iter().for_each(|(name, value)| record.heading.add_tag(name.to_string(), value));

        let mut tree = crate::Tree::new(*record.start());
        let mut notes = Vec::new();
        notes.resize(record.moves().len() + variations.len(), Note::new());
        for NumberedNote { ply, comment, evaluation, time } in self.notes {
            let ply = crate::IndexError::check("ply", ply as i128, notes.len());
            notes[ply.map_err(|cause| cause.to_string())?] =
                StoredNote { comment, evaluation, time }.into();
        }
        for ((parent, mv), note) in
            record.moves().iter().copied().enumerate().chain(variations).zip(notes)
        {
            tree.add_step(parent, mv, note)
                .map_err(|cause| format!("the variation {mv}: {cause}"))?;
        }
        self.move_scores.iter().try_fold(record.with_tree(&tree), |record, &(mv, score)| {
            record
                .with_move_score(mv, score)
                .map_err(|cause| format!("the scored move {mv}: {cause}"))
        })
    }
}

impl<G: Variant<Move: Serialize> + Serialize> Serialize for Record<G> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let variations = self.heading.variations.iter();
        if serializer.is_human_readable() {
            let variations: Variations<G::Move> =
                variations.map(|&(at, mv)| (at, same_move(mv))).collect();
            return Stored::of(self, variations).serialize(serializer);
        }
        let mut stored = Stored::of(self, ());
        if self.has_variations() || stored.tags.last().is_some_and(|tag| tag.0 == VARIATIONS_TAG) {
            let text: String = variations.map(|(parent, mv)| format!("{parent}:{mv} ")).collect();
            stored.tags.push((VARIATIONS_TAG.into(), text.into()));
        }
        stored.serialize(serializer)
    }
}

impl<'de, G: Variant<Move: Deserialize<'de>> + Deserialize<'de>> Deserialize<'de> for Record<G> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            let mut stored = Stored::<G, Variations<G::Move>>::deserialize(deserializer)?;
            let variations = std::mem::take(&mut stored.variations);
            return stored.into_record(variations).map_err(Error::custom);
        }
        let mut stored = Stored::<G, ()>::deserialize(deserializer)?;
        let text = stored.tags.pop_if(|tag| tag.0 == VARIATIONS_TAG).unwrap_or_default().1;
        let steps = text.split_whitespace().map(|step| {
            let (parent, mv) = step.split_once(':')?;
            Some((parent.parse().ok()?, mv.parse().ok()?))
        });
        let variations = steps
            .collect::<Option<_>>()
            .ok_or_else(|| Error::custom("the variations are damaged"))?;
        stored.into_record(variations).map_err(Error::custom)
    }
}
