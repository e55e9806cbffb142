//! The input and output of the formats' parsers. Each parser is a plain function of the bytes that
//! are buffered.

use crate::board::Rules;
use crate::board::text::notation::{self, Token, is_separator, leading_square};
use crate::game::text::Excerpt;
use crate::records::{Format, ReadError, ReadErrorKind, parsed::Parsed};

/// How far below a game its other lines are looked for.
pub(crate) const LOOKAHEAD: usize = 64 << 10;

/// The input from the start of a record, or of the text between records.
#[derive(Clone, Copy)]
pub(crate) struct Window<'a> {
    pub(crate) bytes: &'a [u8],
    /// How many bytes of the input so far come after its last line end.
    pub(crate) open_line: usize,
    /// No more input follows.
    pub(crate) is_last: bool,
    /// No game has been seen yet, so other text is a title.
    pub(crate) before_first_game: bool,
    /// The size and the goal, where the input doesn't say.
    pub(crate) rules: Rules,
}

/// The window ends too soon to tell. The parser is called again with a longer one.
pub(crate) struct NeedsMore;

/// What a window starts with, and its length.
pub(crate) enum Found {
    Filler(usize),
    /// A game in this other format: the file was joined from several.
    OtherFormat(Format),
    Game(usize, Result<Parsed, Fault>),
    /// A game whose length includes text that was skipped, such as a footer, from the second offset.
    GameWithFiller(usize, usize, Result<Parsed, Fault>),
}

impl Found {
    #[inline]
    pub(crate) fn game(len: usize, filler: Option<usize>, parsed: Result<Parsed, Fault>) -> Self {
        match filler {
            Some(offset) => Self::GameWithFiller(len, offset, parsed),
            None => Self::Game(len, parsed),
        }
    }
}

/// An error at an offset in the window.
pub(crate) struct Fault {
    pub(crate) offset: usize,
    pub(crate) error: ReadError,
}

impl Fault {
    pub(crate) fn new(offset: usize, kind: ReadErrorKind) -> Self {
        Self { offset, error: ReadError::new(kind) }
    }

    pub(crate) fn malformed(offset: usize, cause: impl Into<String>) -> Self {
        Self::new(offset, ReadErrorKind::Malformed(cause.into()))
    }

    /// Returns the fault of text that is in another encoding, or is binary.
    pub(crate) fn of_encoding(text: &[u8]) -> Option<Self> {
        foreign_byte(text).map(|offset| Self::new(offset, ReadErrorKind::NotUtf8(text[offset])))
    }

    pub(crate) fn variant(offset: usize, description: String) -> Self {
        Self::new(offset, ReadErrorKind::UnsupportedVariant(description))
    }
}

impl<'a> Window<'a> {
    /// Returns the first line without its end, if all of it is here.
    pub(crate) fn line(self) -> Result<&'a [u8], NeedsMore> {
        let line = first_line(self.bytes);
        (self.is_last || line.len() < self.bytes.len()).then_some(line).ok_or(NeedsMore)
    }

    /// Returns the next line after `offset` that is neither blank nor a comment, with its own
    /// offset. A line that is very far away or very long counts as none, so that no game waits for
    /// it.
    pub(crate) fn line_below(self, offset: usize) -> Result<Option<(usize, &'a [u8])>, NeedsMore> {
        let end = self.bytes.len().min(offset + LOOKAHEAD);
        let mut rest = &self.bytes[offset..end];
        loop {
            rest = skip_separators(rest);
            let line = first_line(rest);
            if line.len() == rest.len() && end == offset + LOOKAHEAD {
                return Ok(None);
            }
            if line.len() == rest.len() && !self.is_last {
                return Err(NeedsMore);
            }
            // Even a comment is looked at if it has brackets, which may be GGF's.
            if !is_comment(line) || line.contains(&b'[') {
                return Ok((!line.is_empty()).then_some((end - rest.len(), line)));
            }
            rest = &rest[line.len()..];
        }
    }

    /// Returns `found`, or else the end of the window if no more input follows.
    pub(crate) fn or_the_end(self, found: Option<usize>) -> Result<usize, NeedsMore> {
        found.or(self.is_last.then_some(self.bytes.len())).ok_or(NeedsMore)
    }

    /// Returns the lines that are here in full.
    pub(crate) fn whole_lines(self) -> &'a [u8] {
        let open_line = if self.is_last { 0 } else { self.open_line };
        &self.bytes[..self.bytes.len().saturating_sub(open_line)]
    }

    /// Tells whether the input stops, with no line end, at `offset`.
    pub(crate) fn stops_at(self, offset: usize) -> bool {
        self.is_last && offset == self.bytes.len()
    }
}

/// Returns `bytes` as far as they are UTF-8. The reader reports a record that has more.
#[inline]
pub(crate) fn text_of(bytes: &[u8]) -> &str {
    let valid = |_| bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    str::from_utf8(bytes).unwrap_or_else(valid)
}

/// Returns the offset of the first byte that is not UTF-8 text. A single stray zero is allowed,
/// since one can get into any file.
pub(crate) fn foreign_byte(text: &[u8]) -> Option<usize> {
    if !has(text, |byte| byte == 0 || !byte.is_ascii()) {
        return None;
    }
    let has_zeros = text.iter().filter(|&&byte| byte == 0).count() > 1;
    let invalid = str::from_utf8(text).err().map(|error| error.valid_up_to());
    invalid.or_else(|| find(text, 0).filter(|_| has_zeros))
}

/// Unlike `any`, this doesn't stop early, which lets the compiler vectorise it.
#[inline]
pub(crate) fn has(text: &[u8], is_it: impl Fn(u8) -> bool) -> bool {
    text.iter().fold(false, |found, &byte| found | is_it(byte))
}

#[inline]
pub(crate) fn find(text: &[u8], byte: u8) -> Option<usize> {
    text.iter().position(|&found| found == byte)
}

pub(crate) fn find_pair(text: &[u8], pair: &[u8; 2]) -> Option<usize> {
    text.windows(2).position(|found| found == pair)
}

/// Returns the length of a value of SGF, if the `]` that ends it is there.
pub(crate) fn escaped_len(text: &[u8]) -> Option<usize> {
    let mut is_escaped = false;
    text.iter().position(|&byte| {
        let is_the_end = byte == b']' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        is_the_end
    })
}

#[inline]
pub(crate) fn first_line(text: &[u8]) -> &[u8] {
    let before =
        16 * text.as_chunks::<16>().0.iter().take_while(|part| !has(*part, |c| c == b'\n')).count();
    &text[..find(&text[before..], b'\n').map_or(text.len(), |at| before + at)]
}

#[inline]
pub(crate) fn prefix(text: &[u8], belongs: impl Fn(&u8) -> bool) -> &[u8] {
    &text[..text.iter().take_while(|byte| belongs(byte)).count()]
}

/// Returns `text` from its first character that doesn't belong.
#[inline(always)]
pub(crate) fn skip_chars(mut text: &[u8], belongs: impl Fn(char) -> bool) -> &[u8] {
    loop {
        text = match *text {
            [ascii @ 0..0x80, ref rest @ ..] if belongs(ascii.into()) => rest,
            [] | [0..0x80, ..] => return text,
            _ => match text_of(&text[..text.len().min(4)]).chars().next() {
                Some(c) if belongs(c) => &text[c.len_utf8()..],
                _ => return text,
            },
        }
    }
}

#[inline(always)]
pub(crate) fn skip_separators(text: &[u8]) -> &[u8] {
    skip_chars(text, is_separator)
}

/// Returns the move that `text` starts with.
#[inline(always)]
pub(crate) fn leading_move(text: &[u8], rules: Rules) -> Option<Token<'_>> {
    let has_row_10 = rules.size() >= 10;
    // Eight bytes hold a pass, and the characters that tell it from a word.
    let pass = || notation::leading_move(text_of(&text[..text.len().min(8)]), has_row_10);
    match leading_square(text, has_row_10) {
        None if matches!(text, [b'p' | b'P' | b'-', ..]) => pass(),
        square => square,
    }
}

pub(crate) fn is_comment(line: &[u8]) -> bool {
    matches!(skip_separators(line), [b'#' | b'%' | b';', ..] | [b'/', b'/', ..])
}

/// Returns the start of `text`, fit to quote in a message.
pub(crate) fn quote(text: &[u8]) -> Excerpt {
    Excerpt::new(&String::from_utf8_lossy(&text[..text.len().min(128)]))
}
