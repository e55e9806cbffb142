//! All that a record has beside its main line.

use super::{notes::Notes, result::RecordedResult};
use crate::board::AnyMove;
use std::borrow::Cow;

/// An empty string stands for no value.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Heading {
    pub(super) players: [String; 2],
    pub(super) event: String,
    pub(super) date: String,
    pub(super) result: Option<RecordedResult>,
    pub(super) tags: Vec<(Cow<'static, str>, String)>,
    /// The tree's steps that come after those of the main line.
    pub(super) variations: Vec<(usize, AnyMove)>,
    /// By step, so those of the variations come last.
    pub(super) notes: Notes,
    /// The file had signs like `!`. A record doesn't keep those, so a writer reports them as lost.
    pub(super) had_signs: bool,
}

impl Heading {
    pub(super) fn add_tag(&mut self, name: impl Into<Cow<'static, str>>, value: &str) {
        self.tags.push((name.into(), value.to_owned()));
    }

    pub(super) fn set_result(&mut self, result: RecordedResult) {
        self.result = (!result.is_unknown()).then_some(result);
    }
}
