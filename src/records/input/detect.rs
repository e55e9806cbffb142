//! Tells a file's format from its content.

use super::decode::decode_field;
use super::scan::{NeedsMore, Window, first_line, is_comment, quote, skip_separators};
use crate::records::formats::transcripts::label::{Likeness, likeness, opens_a_game};
use crate::records::formats::{ggf, obf, pgn};
use crate::records::{Format, MAX_RECORD_BYTES, ReadError, ReadErrorKind};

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
pub(in crate::records) fn format_of_line(line: &[u8]) -> Option<Format> {
    let line = skip_separators(line);
    match line {
        _ if is_comment(line) => ggf::read::names_its_game(line).then_some(Format::Ggf),
        _ if pgn::tag::starts(line) => Some(Format::Pgn),
        _ if obf::starts(line) => Some(Format::Obf),
        _ if !opens_a_game(line) && ggf::read::game_start(line, line.len()).is_some() => {
            Some(Format::Ggf)
        }
        _ => (likeness(&decode_field(line)) == Likeness::Game).then_some(Format::Transcripts),
    }
}

/// Tells whether `text`, which was decoded from 16-bit units, is really 8-bit text with a game in it.
pub(in crate::records) fn hides_narrow_game(text: &[u8]) -> bool {
    let has_game = |bytes_of: fn(u16) -> [u8; 2]| {
        let narrow: Vec<_> = decode_field(text).encode_utf16().flat_map(bytes_of).collect();
        // One character of wide text can look like a square, but has a zero beside it.
        let long = narrow.split(|byte| b"\n\r\0".contains(byte)).filter(|line| line.len() >= 4);
        let whole = narrow.split(|&byte| byte == b'\n').filter(|line| !line.contains(&0));
        long.chain(whole).any(|line| line.is_ascii() && format_of_line(line).is_some())
    };
    !text.is_ascii() && (has_game(u16::to_le_bytes) || has_game(u16::to_be_bytes))
}

fn is_json(text: &[u8]) -> bool {
    let mut marks = text.iter().filter(|byte| !byte.is_ascii_whitespace());
    matches!(
        [marks.next(), marks.next()],
        [Some(b'{' | b'['), Some(b'"')] | [Some(b'['), Some(b'{')]
    )
}

/// Goes by the first line that can only be a game.
pub(in crate::records) fn text_format(
    window: Window<'_>,
) -> Result<Result<Format, ReadError>, NeedsMore> {
    // A line may never end: GGF needs no line ends, and an oversized game is the reader's to refuse.
    let must_decide = window.is_last || window.bytes.len() > MAX_RECORD_BYTES;
    let text = skip_separators(window.bytes);
    let refuse = |name| Ok(Err(ReadError::new(ReadErrorKind::UnsupportedFormat(name))));
    if is_json(text) {
        return refuse("JSON");
    }
    let (mut rest, mut fallback) = (text, text.is_empty().then_some(Format::Transcripts));
    while !rest.is_empty() {
        let line = first_line(rest);
        if line.len() == rest.len() && !must_decide {
            return Err(NeedsMore);
        }
        // One stray control byte can get into any text.
        let is_binary = line.iter().filter(|byte| matches!(byte, 0..=6)).count() > 1;
        match (format_of_line(line), ggf::read::game_start(rest, line.len())) {
            (Some(Format::Ggf), Some(start))
                if ggf::read::is_sgf(Window { bytes: &rest[start..], ..window })? =>
            {
                return refuse("SGF");
            }
            (Some(format), _) => return Ok(Ok(format)),
            (None, _) if is_binary => {
                return Ok(
                    fallback.ok_or_else(|| ReadError::unknown_format("binary data".to_owned()))
                );
            }
            (None, _) if !is_comment(line) && likeness(&decode_field(line)) > Likeness::Title => {
                fallback = Some(Format::Transcripts)
            }
            (None, _) => {}
        }
        rest = skip_separators(&rest[line.len()..]);
    }
    let unknown =
        || ReadError::unknown_format(format!("text that starts `{}`", quote(first_line(text))));
    must_decide.then(|| fallback.ok_or_else(unknown)).ok_or(NeedsMore)
}
