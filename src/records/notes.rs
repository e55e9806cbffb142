//! What a record says of single moves.

use super::input::scan::text_of;
use std::{ops::Range, time::Duration};

/// A move's comment, evaluation and time.
///
/// ```
/// use flipside::records::Reader;
///
/// let record = Reader::new("(;GM[Othello]B[F5/-1.5/2.25];)".as_bytes())?.next().unwrap()?;
/// let note = record.note(0).unwrap();
/// assert_eq!((note.evaluation(), note.time().map(|time| time.as_millis())), (Some(-1.5), Some(2250)));
/// # Ok::<(), flipside::records::ReadError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Note {
    comment: String,
    evaluation: Option<f64>,
    time: Option<Duration>,
}

/// An evaluation is never a NaN.
impl Eq for Note {}

impl Note {
    /// Returns a note that says nothing.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the comment, without the spaces around it. An empty one removes it.
    #[must_use]
    pub fn with_comment(self, comment: &str) -> Self {
        Self { comment: comment.trim().to_owned(), ..self }
    }

    /// Sets the evaluation, in discs for the side that makes the move. One that isn't finite removes it.
    #[must_use]
    pub fn with_evaluation(self, discs: f64) -> Self {
        Self { evaluation: discs.is_finite().then_some(discs), ..self }
    }

    /// Sets how long the move took.
    #[must_use]
    pub fn with_time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Returns the comment.
    #[must_use]
    pub fn comment(&self) -> Option<&str> {
        Some(self.comment.as_str()).filter(|comment| !comment.is_empty())
    }

    /// Returns the evaluation, in discs for the side that makes the move.
    #[must_use]
    pub fn evaluation(&self) -> Option<f64> {
        self.evaluation
    }

    /// Returns how long the move took.
    #[must_use]
    pub fn time(&self) -> Option<Duration> {
        self.time
    }

    /// Reads `evaluation/time`, either of which may be missing. NBoard may write `-1,70`.
    fn of_numbers(text: &str) -> Option<Self> {
        let text = text.replace(',', ".");
        let (discs, time) = text.split_once('/').unwrap_or((&text, ""));
        let evaluation = discs.trim().parse().ok().filter(|discs: &f64| discs.is_finite());
        let note = Self { comment: String::new(), evaluation, time: duration(time.trim()) };
        let has = |text: &str| !text.trim().is_empty();
        (has(discs) == evaluation.is_some() && has(time) == note.time.is_some()).then_some(note)
    }

    /// Returns the evaluation and the seconds as text, each empty if there is none.
    pub(super) fn numbers(&self) -> [String; 2] {
        let seconds = |time: Duration| {
            let text = format!("{}.{:09}", time.as_secs(), time.subsec_nanos());
            text.trim_end_matches('0').trim_end_matches('.').to_owned()
        };
        [self.evaluation.map(|discs| discs.to_string()), self.time.map(seconds)]
            .map(Option::unwrap_or_default)
    }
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
    pub(super) fn is_empty(&self) -> bool {
        self.parts.is_empty()
    }

    #[inline]
    fn add(&mut self, ply: usize, is_comment: bool, text: &[u8]) {
        if self.parts.is_empty() {
            self.parts.reserve(64);
            self.text.reserve(1024);
        }
        let part = Part { ply, is_comment, text: self.text.len()..self.text.len() + text.len() };
        self.text.extend_from_slice(text);
        let later = self.parts.iter().rev().take_while(|part| part.ply > ply).count();
        self.parts.insert(self.parts.len() - later, part);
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
        self.add_numbers(ply, note.numbers().join("/").as_bytes());
        self.add_comment(ply, &note.comment);
    }

    /// Numbers that can't be read are kept in the comment.
    pub(super) fn get(&self, ply: usize) -> Option<Note> {
        let (mut note, mut comments) = (Note::new(), Vec::new());
        let from = self.parts.partition_point(|part| part.ply < ply);
        for part in self.parts[from..].iter().take_while(|part| part.ply == ply) {
            let text = text_of(&self.text[part.text.clone()]);
            match Note::of_numbers(text).filter(|_| !part.is_comment) {
                Some(numbers) => {
                    note.evaluation = numbers.evaluation.or(note.evaluation);
                    note.time = numbers.time.or(note.time);
                }
                None => comments.push(text),
            }
        }
        Some(note.with_comment(&comments.join(" "))).filter(|note| *note != Note::new())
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
