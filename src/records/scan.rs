//! What the formats' parsers take and give. Each is a plain function of the input that is at hand.

use super::{ReadError, ReadErrorKind, Record, encoding::decode_field};
use crate::{othello::notation::skip_separators, text::Excerpt};

/// The input from the start of a record, or of the text between records.
#[derive(Clone, Copy)]
pub(super) struct Window<'a> {
    pub(super) bytes: &'a [u8],
    /// How many bytes of the input so far come after its last line end.
    pub(super) open_line: usize,
    /// No more input follows.
    pub(super) is_last: bool,
    /// No game has been seen yet, so other text is a title.
    pub(super) before_first_game: bool,
}

/// What a window starts with, and its length. A parser that needs more input gives `None`.
#[expect(clippy::large_enum_variant, reason = "it is taken apart at once")]
pub(super) enum Found {
    Filler(usize),
    Game(usize, Result<Record, Fault>),
}

/// An error at an offset in the window.
pub(super) struct Fault {
    pub(super) offset: usize,
    pub(super) error: ReadError,
}

impl Fault {
    pub(super) fn new(offset: usize, kind: ReadErrorKind) -> Self {
        Self { offset, error: ReadError::new(kind) }
    }

    pub(super) fn malformed(offset: usize, cause: impl Into<String>) -> Self {
        Self::new(offset, ReadErrorKind::Malformed(cause.into()))
    }

    pub(super) fn variant(offset: usize, description: String) -> Self {
        Self::new(offset, ReadErrorKind::UnsupportedVariant(description))
    }
}

impl<'a> Window<'a> {
    /// Returns the first line without its end, if all of it is here.
    pub(super) fn line(self) -> Option<&'a [u8]> {
        let line = first_line(self.bytes);
        (self.is_last || line.len() < self.bytes.len()).then_some(line)
    }

    /// Returns the lines that are here in full.
    pub(super) fn whole_lines(self) -> &'a [u8] {
        match self.is_last {
            true => self.bytes,
            false => &self.bytes[..self.bytes.len().saturating_sub(self.open_line)],
        }
    }

    /// Tells whether the input stops, with no line end, at `offset`.
    pub(super) fn stops_at(self, offset: usize) -> bool {
        self.is_last && offset == self.bytes.len()
    }
}

#[inline]
pub(super) fn find(text: &[u8], byte: u8) -> Option<usize> {
    text.iter().position(|&found| found == byte)
}

pub(super) fn find_pair(text: &[u8], pair: &[u8; 2]) -> Option<usize> {
    text.windows(2).position(|found| found == pair)
}

#[inline]
pub(super) fn first_line(text: &[u8]) -> &[u8] {
    &text[..find(text, b'\n').unwrap_or(text.len())]
}

#[inline]
pub(super) fn prefix(text: &[u8], belongs: impl Fn(&u8) -> bool) -> &[u8] {
    &text[..text.iter().take_while(|byte| belongs(byte)).count()]
}

pub(super) fn first_word(text: &[u8]) -> &[u8] {
    prefix(text, |byte| !byte.is_ascii_whitespace())
}

pub(super) fn is_comment(line: &[u8]) -> bool {
    matches!(skip_separators(line), [b'#' | b'%' | b';', ..] | [b'/', b'/', ..])
}

/// Returns the start of `text`, fit to quote in a message.
pub(super) fn quote(text: &[u8]) -> Excerpt {
    Excerpt::new(&decode_field(&text[..text.len().min(128)]))
}
