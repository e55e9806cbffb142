//! Tells a file's format from its content.

use super::ggf::item::{game_start, is_sgf};
use super::lines::{line::Line, line::LineKind, row::Row};
use super::pgn;
use crate::board::Rules;
use crate::records::input::scan::{
    Fault, NeedsMore, Window, first_line, is_comment, quote, skip_chars, skip_separators,
};
use crate::records::{Format, MAX_RECORD_BYTES, ReadError, ReadErrorKind};
use crate::{AnyBoard, Game};

/// Names the kind of compressed file that starts with `head`.
pub(crate) fn compression(head: &[u8]) -> Option<&'static str> {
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

/// Returns the format of a line that looks like a game, or the start of one. Above the first game,
/// a line that mentions one move is a title.
pub(crate) fn format_of_line(line: &[u8], before_first_game: bool, rules: Rules) -> Option<Format> {
    if skip_chars(line, |c| c == ' ' || c.is_ascii_digit()).starts_with(b"(;GM[") {
        return Some(Format::Ggf);
    }
    let line = skip_separators(line);
    if pgn::starts_the_moves(line) && pgn::has_a_variation(line) {
        return Some(Format::Pgn);
    }
    let line = Line::new(line, rules);
    match line.line_kind {
        LineKind::Game(_) if before_first_game && line.is_prose() => None,
        LineKind::Game(_) | LineKind::EmptyGame => Some(Format::Transcripts),
        LineKind::Position(_) => Some(Format::Obf),
        LineKind::Diagram => Row::of(&line.text, rules)?.is_mixed().then_some(Format::Obf),
        LineKind::Other(format) => Some(format),
        LineKind::Title => None,
    }
}

/// Tells whether a line's first move is illegal. Other text can have words that look like squares.
fn fails_at_once(line: &[u8], rules: Rules) -> bool {
    let line = Line::new(line, rules);
    matches!(line.line_kind, LineKind::Game(first) if !line.opens(first))
}

/// Goes by the first string and the marks around it, since a damaged tag of PGN may start with `["` too.
/// Returns `None` if the text ends too soon to tell.
fn is_json(text: &[u8]) -> Option<bool> {
    let mut marks = text.iter().filter(|byte| !byte.is_ascii_whitespace());
    let mut next = || marks.next().copied();
    let starts_a_string = match [next(), next()] {
        [Some(b'{' | b'['), Some(b'"')] => true,
        [Some(b'['), Some(b'{')] => match next()? {
            b'}' => return Some(true),
            third => third == b'"',
        },
        _ => false,
    };
    if !starts_a_string {
        return Some(false);
    }
    loop {
        match next()? {
            b'\\' => _ = next()?,
            b'"' => return Some(matches!(next()?, b':' | b',' | b']')),
            _ => {}
        }
    }
}

/// Goes by the first line that can only be a game.
pub(crate) fn text_format(window: Window<'_>) -> Result<Result<Format, Fault>, NeedsMore> {
    // A line may never end: GGF needs no line ends, and an oversized game is the reader's to refuse.
    let must_decide = window.is_last || window.bytes.len() > MAX_RECORD_BYTES;
    let text = skip_separators(window.bytes);
    let rules = window.rules;
    let refuse = |name| Ok(Err(Fault::new(0, ReadErrorKind::UnsupportedFormat(name))));
    let unknown = |found: String| Fault { offset: 0, error: ReadError::unknown_format(found) };
    match is_json(text) {
        None if !must_decide => return Err(NeedsMore),
        None | Some(true) => return refuse("JSON"),
        Some(false) => {}
    }
    if let [mark @ 0xff, 0xfe, ..] | [mark @ 0xfe, 0xff, ..] = text {
        return Ok(Err(Fault::new(0, ReadErrorKind::NotUtf8(*mark))));
    }
    let mut rest = text;
    let mut fallback = text.is_empty();
    let mut like_a_game = None;
    let above = |rest: &[u8]| Fault::of_encoding(&window.bytes[..window.bytes.len() - rest.len()]);
    while !rest.is_empty() {
        let line = first_line(rest);
        if line.len() == rest.len() && !must_decide {
            return Err(NeedsMore);
        }
        // One stray control byte can get into any text, and UTF-16 has single zeros.
        let controls = line.iter().filter(|byte| matches!(byte, 1..=6)).count();
        let is_binary = controls > 1 || line.windows(3).any(|three| three == [0; 3]);
        let format = format_of_line(line, true, rules);
        // The remark or the tag of another format may quote SGF.
        let even_as_prose = format.or_else(|| format_of_line(line, false, rules));
        let may_be_sgf = matches!(even_as_prose, None | Some(Format::Ggf));
        let game = game_start(rest, line.len()).filter(|_| may_be_sgf && !is_comment(line));
        if is_sgf(Window { bytes: &rest[game.unwrap_or(0)..], ..window })? {
            return Ok(above(rest).map_or(Ok(Format::Sgf), Err));
        }
        match format {
            Some(Format::Transcripts) if fails_at_once(line, rules) => {
                like_a_game = like_a_game.or(Some(line))
            }
            Some(format) => return Ok(above(rest).map_or(Ok(format), Err)),
            None if is_binary && !fallback => return Ok(Err(unknown("binary data".to_owned()))),
            None => fallback |= even_as_prose.is_some() && !fails_at_once(line, rules),
        }
        rest = skip_separators(&rest[line.len()..]);
    }
    let found = match like_a_game {
        Some(line) => {
            let moves: Vec<_> =
                AnyBoard::new(rules).legal_moves().map(|mv| mv.to_string()).collect();
            let line = quote(line);
            let first = moves[..3].join(", ");
            format!("text like `{line}`, whose first move is not {first} or {}", moves[3])
        }
        None => format!("text that starts `{}`", quote(first_line(text))),
    };
    let verdict = fallback
        .then_some(Format::Transcripts)
        .ok_or_else(|| above(rest).unwrap_or(unknown(found)));
    must_decide.then_some(verdict).ok_or(NeedsMore)
}
