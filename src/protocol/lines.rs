//! Commands, a line at a time and in bounded memory.

use crate::game::text::Excerpt;
use std::io::{self, BufRead, Read};

const MAX_LINE_BYTES: usize = 64 << 10;
pub(super) const TOO_LONG: &str = "the line is longer than 64 KiB";

pub(super) struct Line {
    /// The line without its end. If it is too long, only its start.
    pub(super) text: String,
    pub(super) is_too_long: bool,
}

pub(super) fn read(input: &mut impl BufRead) -> io::Result<Option<Line>> {
    let mut bytes = Vec::new();
    if input.take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    let is_too_long = bytes.len() > MAX_LINE_BYTES && !bytes.ends_with(b"\n");
    if is_too_long {
        input.skip_until(b'\n')?;
    }
    let text = String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim().to_owned();
    Ok(Some(Line { text, is_too_long }))
}

/// Splits off the first word.
pub(super) fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace)
        .map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

/// Returns the start of another program's text, fit for a message.
pub(super) fn quoted(text: &str) -> String {
    format!("`{}`", Excerpt::new(text))
}
