//! What a record says of single moves.

use crate::Note;
use std::{ops::Range, time::Duration};

/// Reads `evaluation/time`, either of which may be missing. NBoard may write `-1,70`.
fn of_numbers(text: &str) -> Option<Note> {
    let text = text.replace(',', ".");
    let (discs, time) = text.split_once('/').unwrap_or((&text, ""));
    let note = Note::new().with_numbers(discs.trim().parse().ok(), duration(time.trim()));
    let has = |text: &str| !text.trim().is_empty();
    (has(discs) == note.evaluation().is_some() && has(time) == note.time().is_some())
        .then_some(note)
}

/// Returns the evaluation and the seconds as text, each empty if there is none.
pub(super) fn numbers(note: &Note) -> [String; 2] {
    let seconds = |time: Duration| {
        let text = format!("{}.{:09}", time.as_secs(), time.subsec_nanos());
        text.trim_end_matches('0').trim_end_matches('.').to_owned()
    };
    [note.evaluation().map(|discs| discs.to_string()), note.time().map(seconds)]
        .map(Option::unwrap_or_default)
}

/// Reads `12.5`, `1:05` or `0:01:05.5`.
pub(crate) fn duration(text: &str) -> Option<Duration> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    let seconds = whole.split(':').try_fold(0_u64, |sum, part| {
        sum.checked_mul(60)?.checked_add(if part.is_empty() { 0 } else { part.parse().ok()? })
    })?;
    let nanos = format!("{fraction:0<9.9}").parse().ok()?;
    text.contains(|c: char| c.is_ascii_digit()).then(|| Duration::new(seconds, nanos))
}

#[derive(Clone, Debug)]
struct Part {
    ply: usize,
    /// If not, it is `evaluation/time`.
    is_comment: bool,
    text: Range<usize>,
}

/// A record's notes, kept as their text: most readers of a file never look at them, and parsing
/// them takes as long as the rest of the game.
#[derive(Clone, Debug, Default)]
pub(super) struct Notes {
    text: Vec<u8>,
    /// In the order of their plies.
    parts: Vec<Part>,
}

impl Notes {
    #[inline]
    fn add(&mut self, ply: usize, is_comment: bool, text: &[u8]) {
        if self.parts.is_empty() {
            self.parts.reserve(64);
            self.text.reserve(1024);
        }
        let part = Part { ply, is_comment, text: self.text.len()..self.text.len() + text.len() };
        self.text.extend_from_slice(text);
        match self.parts.last() {
            Some(last) if last.ply > ply => {
                self.parts.insert(self.parts.partition_point(|part| part.ply <= ply), part)
            }
            _ => self.parts.push(part),
        }
    }

    pub(super) fn add_comment(&mut self, ply: usize, comment: &str) {
        if !comment.trim().is_empty() {
            self.add(ply, true, comment.trim().as_bytes());
        }
    }

    /// `numbers` is GGF's `evaluation/time`, either of which may be missing.
    #[inline]
    pub(super) fn add_numbers(&mut self, ply: usize, numbers: &[u8]) {
        if numbers.iter().any(u8::is_ascii_digit) {
            self.add(ply, false, numbers);
        }
    }

    pub(super) fn set(&mut self, ply: usize, note: &Note) {
        self.parts.retain(|part| part.ply != ply);
        self.add_note(ply, note);
    }

    /// Removes the notes from `ply` on.
    pub(super) fn truncate(&mut self, ply: usize) {
        self.parts.truncate(self.parts.partition_point(|part| part.ply < ply));
    }

    pub(super) fn add_note(&mut self, ply: usize, note: &Note) {
        self.add_numbers(ply, numbers(note).join("/").as_bytes());
        self.add_comment(ply, note.comment().unwrap_or_default());
    }

    /// Numbers that can't be read are kept in the comment.
    pub(super) fn get(&self, ply: usize) -> Option<Note> {
        let mut note = Note::new();
        let mut comments = Vec::new();
        let from = self.parts.partition_point(|part| part.ply < ply);
        for part in self.parts[from..].iter().take_while(|part| part.ply == ply) {
            let text = str::from_utf8(&self.text[part.text.clone()]).unwrap_or_default();
            match of_numbers(text).filter(|_| !part.is_comment) {
                Some(numbers) => note = note.with_numbers(numbers.evaluation(), numbers.time()),
                None => comments.push(text),
            }
        }
        Some(note.with_comment(&comments.join(" "))).filter(|note| !note.is_empty())
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (usize, Note)> {
        self.parts
            .chunk_by(|a, b| a.ply == b.ply)
            .filter_map(|parts| Some((parts[0].ply, self.get(parts[0].ply)?)))
    }
}

impl PartialEq for Notes {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Eq for Notes {}
