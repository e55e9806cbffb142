//! All that knows about text encodings. The formats' syntax is ASCII, so their parsers work on
//! bytes, and come here for a field or a character.

use std::borrow::Cow;
use std::io::{self, BufRead, Read};

const CHUNK: usize = 64 << 10;

/// What the bytes of the input stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Encoding {
    Binary,
    /// UTF-8 or Latin-1. The syntax is ASCII, so each field can be decoded by itself.
    Narrow,
    /// UTF-16 or UTF-32, which becomes UTF-8.
    Wide {
        unit: usize,
        big_endian: bool,
    },
}

impl Encoding {
    /// Tells a text's encoding from its byte-order mark, or from the zeros in its ASCII.
    pub(super) fn of_text(head: &[u8]) -> Self {
        let wide = |unit, big_endian| Self::Wide { unit, big_endian };
        match head {
            [0xff, 0xfe, 0, 0, ..] => wide(4, false),
            [0, 0, 0xfe, 0xff, ..] => wide(4, true),
            [0xff, 0xfe, ..] | [1..=255, 0, 1..=255, 0, ..] => wide(2, false),
            [0xfe, 0xff, ..] | [0, 1..=255, 0, 1..=255, ..] => wide(2, true),
            _ => Self::Narrow,
        }
    }
}

/// Gives its input with wide encodings as UTF-8, and every line end as a line feed.
///
/// What `fill_buf` gives never ends within a character, unless the input does.
pub(super) struct Decoder<R> {
    pub(super) input: R,
    encoding: Encoding,
    /// Read, but not yet decoded.
    raw: Vec<u8>,
    chunk: Vec<u8>,
    decoded: Vec<u8>,
    given: usize,
    after_carriage_return: bool,
}

impl<R: Read> Decoder<R> {
    /// Starts with the input taken as binary.
    pub(super) fn new(input: R) -> Self {
        let (raw, chunk, decoded) = (Vec::new(), vec![0; CHUNK], Vec::new());
        Self {
            input,
            encoding: Encoding::Binary,
            raw,
            chunk,
            decoded,
            given: 0,
            after_carriage_return: false,
        }
    }

    /// Takes back `read`, which is all that it has given, and gives it again as text.
    pub(super) fn restart_as(&mut self, encoding: Encoding, read: Vec<u8>, has_ended: bool) {
        (self.encoding, self.raw) = (encoding, read);
        self.decode(has_ended);
    }

    pub(super) fn is_binary(&self) -> bool {
        self.encoding == Encoding::Binary
    }

    pub(super) fn is_wide(&self) -> bool {
        matches!(self.encoding, Encoding::Wide { .. })
    }

    pub(super) fn is_inside_a_character(&self) -> bool {
        !self.raw.is_empty()
    }

    /// Returns what has been decoded and not yet consumed.
    pub(super) fn buffer(&self) -> &[u8] {
        &self.decoded[self.given..]
    }

    fn decode(&mut self, has_ended: bool) {
        self.decoded.clear();
        self.given = 0;
        let used = match self.encoding {
            Encoding::Wide { unit, big_endian } => {
                narrow(&self.raw, unit, big_endian, &mut self.decoded)
            }
            encoding => {
                let waits = encoding == Encoding::Narrow && !has_ended;
                let whole = self.raw.len() - if waits { split_character_len(&self.raw) } else { 0 };
                self.decoded.extend_from_slice(&self.raw[..whole]);
                whole
            }
        };
        self.raw.drain(..used);
        if !self.is_binary() && (self.after_carriage_return || self.decoded.contains(&b'\r')) {
            self.decoded.retain_mut(|byte| {
                let follows = std::mem::replace(&mut self.after_carriage_return, *byte == b'\r');
                let is_kept = !(follows && *byte == b'\n');
                *byte = if *byte == b'\r' { b'\n' } else { *byte };
                is_kept
            });
        }
    }
}

impl<R: Read> BufRead for Decoder<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        let mut has_ended = false;
        while self.buffer().is_empty() && !has_ended {
            let count = self.input.read(&mut self.chunk)?;
            self.raw.extend_from_slice(&self.chunk[..count]);
            has_ended = count == 0;
            self.decode(has_ended);
        }
        Ok(self.buffer())
    }

    fn consume(&mut self, len: usize) {
        self.given += len;
    }
}

impl<R: Read> Read for Decoder<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let len = self.fill_buf()?.read(out)?;
        self.consume(len);
        Ok(len)
    }
}

/// Counts the last bytes, if they may be the start of a UTF-8 character.
fn split_character_len(bytes: &[u8]) -> usize {
    let is_split = |tail| str::from_utf8(tail).is_err_and(|error| error.error_len().is_none());
    (1..=bytes.len().min(3)).find(|len| is_split(&bytes[bytes.len() - len..])).unwrap_or(0)
}

/// Appends the whole characters of `wide` as UTF-8, and returns how many bytes they took.
fn narrow(wide: &[u8], unit: usize, big_endian: bool, out: &mut Vec<u8>) -> usize {
    let mut push = |c: Option<char>| {
        out.extend(c.unwrap_or(char::REPLACEMENT_CHARACTER).encode_utf8(&mut [0; 4]).bytes());
    };
    if unit == 4 {
        let code = if big_endian { u32::from_be_bytes } else { u32::from_le_bytes };
        wide.as_chunks().0.iter().for_each(|&bytes| push(char::from_u32(code(bytes))));
        return wide.len() / 4 * 4;
    }
    let code = if big_endian { u16::from_be_bytes } else { u16::from_le_bytes };
    let units = match wide.as_chunks().0 {
        [whole @ .., half] if (0xd800..0xdc00).contains(&code(*half)) => whole,
        whole => whole,
    };
    char::decode_utf16(units.iter().copied().map(code)).for_each(|c| push(c.ok()));
    2 * units.len()
}

/// Latin-1, the way Windows writes it.
fn latin(byte: u8) -> char {
    const WINDOWS_EXTRAS: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";
    let extra = byte.checked_sub(0x80).and_then(|index| WINDOWS_EXTRAS.chars().nth(index.into()));
    extra.unwrap_or(byte.into())
}

/// Reads a name, a tag or a line as UTF-8 if it is that, and otherwise as Latin-1.
pub(in crate::records) fn decode_field(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| bytes.iter().copied().map(latin).collect(), Cow::Borrowed)
}

/// Returns the character that `bytes` start with, read as a field is, and how many bytes it takes.
#[cold]
pub(super) fn first_char(bytes: &[u8]) -> Option<(char, usize)> {
    let first = *bytes.first()?;
    let valid = bytes[..bytes.len().min(4)].utf8_chunks().next()?.valid();
    Some(valid.chars().next().map_or_else(|| (latin(first), 1), |c| (c, c.len_utf8())))
}
