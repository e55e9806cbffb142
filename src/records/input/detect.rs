//! Tells a file's format from its content.

use super::scan::{NeedsMore, Window, first_line, is_comment, skip_separators};
use crate::records::formats::{
    ggf, obf, pgn,
    transcripts::{self, Likeness},
};
use crate::records::{Format, MAX_RECORD_BYTES, ReadErrorKind};

/// Names the kind of compressed file that starts with `head`.
pub(in crate::records) fn compression(head: &[u8]) -> Option<&'static str> {
    Some(match head {
        [0x1f, 0x8b, ..] => "a compressed file (gzip)",
        [0x1f, 0x9d, ..] => "a compressed file (.Z)",
        [b'P', b'K', 3 | 5 | 7, 4 | 6 | 8, ..] => "a compressed file (zip)",
        [b'B', b'Z', b'h', b'1'..=b'9', ..] => "a compressed file (bzip2)",
        [0xfd, b'7', b'z', b'X', b'Z', ..] => "a compressed file (xz)",
        [0x28, 0xb5, 0x2f, 0xfd, ..] => "a compressed file (zstd)",
        [b'7', b'z', 0xbc, 0xaf, ..] => "a compressed file (7z)",
        [b'R', b'a', b'r', b'!', 0x1a, ..] => "a compressed file (rar)",
        [0x04, 0x22, 0x4d, 0x18, ..] => "a compressed file (lz4)",
        _ => return None,
    })
}

/// Returns the format of a line that can only be a game, or the start of one.
fn format_of_line(line: &[u8]) -> Option<Format> {
    match line {
        _ if pgn::tag::starts(line) => Some(Format::Pgn),
        _ if obf::looks_like_a_position(line) => Some(Format::Obf),
        _ => (transcripts::likeness(line) == Likeness::Game).then_some(Format::Transcripts),
    }
}

/// Goes by the first line that can only be a game.
pub(in crate::records) fn text_format(
    window: Window<'_>,
) -> Result<Result<Format, ReadErrorKind>, NeedsMore> {
    // A line may never end: GGF needs no line ends, and an oversized game is the reader's to refuse.
    let must_decide = window.is_last || window.bytes.len() > MAX_RECORD_BYTES;
    let mut rest = skip_separators(window.bytes);
    let mut fallback = rest.is_empty().then_some(Format::Transcripts);
    while !rest.is_empty() {
        let line = first_line(rest);
        if line.len() == rest.len() && !must_decide {
            return Err(NeedsMore);
        }
        let format = format_of_line(line);
        if transcripts::likeness(line) == Likeness::GameOrTitle {
            fallback = Some(Format::Transcripts);
        } else if format.is_none()
            && !is_comment(line)
            && let Some(start) = ggf::read::game_start(rest, line.len())
        {
            return match ggf::read::is_sgf(Window { bytes: &rest[start..], ..window })? {
                true => Ok(Err(ReadErrorKind::UnsupportedFormat("SGF"))),
                false => Ok(Ok(Format::Ggf)),
            };
        }
        // One stray control byte can get into any text.
        let is_binary = || line.iter().filter(|byte| matches!(byte, 0..=6)).count() > 1;
        if format.is_some() || is_binary() {
            return Ok(format.or(fallback).ok_or(ReadErrorKind::UnknownFormat));
        }
        rest = skip_separators(&rest[line.len()..]);
    }
    must_decide.then(|| fallback.ok_or(ReadErrorKind::UnknownFormat)).ok_or(NeedsMore)
}
