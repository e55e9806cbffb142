//! A record as its history and its fields, checked on the way in.

use super::{Note, Record, RecordedResult};
use crate::{History, Othello, Player, othello::Move};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use std::{borrow::Cow, time::Duration};

type Text<'a> = Cow<'a, str>;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Record", deny_unknown_fields)]
struct Stored<'a> {
    history: Cow<'a, History<Othello>>,
    black: Option<Text<'a>>,
    white: Option<Text<'a>>,
    event: Option<Text<'a>>,
    date: Option<Text<'a>>,
    result: Option<Text<'a>>,
    #[serde(default)]
    tags: Vec<(Text<'a>, Text<'a>)>,
    #[serde(default)]
    move_scores: Cow<'a, [(Move, i32)]>,
    #[serde(default)]
    notes: Vec<StoredNote>,
    #[serde(default)]
    had_more_notes: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Note", deny_unknown_fields)]
struct StoredNote {
    ply: usize,
    comment: Option<String>,
    evaluation: Option<f64>,
    time: Option<Duration>,
}

impl StoredNote {
    fn of((ply, note): (usize, Note)) -> Self {
        let comment = note.comment().map(str::to_owned);
        Self { ply, comment, evaluation: note.evaluation(), time: note.time() }
    }

    fn to_note(&self) -> Note {
        let note = Note::new().with_comment(self.comment.as_deref().unwrap_or_default());
        let note = self.evaluation.into_iter().fold(note, Note::with_evaluation);
        self.time.into_iter().fold(note, Note::with_time)
    }
}

impl Serialize for Record {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let stored = Stored {
            history: Cow::Borrowed(self.history()),
            black: self.player(Player::BLACK).map(Cow::from),
            white: self.player(Player::WHITE).map(Cow::from),
            event: self.event().map(Cow::from),
            date: self.date().map(Cow::from),
            result: self.result().map(|result| result.as_str().into()),
            tags: self.tags().map(|(name, value)| (name.into(), value.into())).collect(),
            move_scores: self.move_scores().into(),
            notes: self.notes().map(StoredNote::of).collect(),
            had_more_notes: self.heading.unkept.any(),
        };
        stored.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Record {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = Stored::deserialize(deserializer)?;
        let mut record = Self::new(stored.history.into_owned())
            .with_player(Player::BLACK, stored.black.unwrap_or_default())
            .with_player(Player::WHITE, stored.white.unwrap_or_default())
            .with_event(stored.event.unwrap_or_default())
            .with_date(stored.date.unwrap_or_default())
            .with_result(RecordedResult::new(&stored.result.unwrap_or_default()));
        record.heading.unkept.signs = stored.had_more_notes;
        stored
            .tags
            .iter()
            .for_each(|(name, value)| record.heading.add_tag(name.to_string(), value));
        for note in &stored.notes {
            record = record.with_note(note.ply, &note.to_note()).map_err(Error::custom)?;
        }
        stored.move_scores.iter().try_fold(record, |record, &(mv, score)| {
            (record.with_move_score(mv, score))
                .map_err(|cause| Error::custom(format_args!("the scored move {mv}: {cause}")))
        })
    }
}
