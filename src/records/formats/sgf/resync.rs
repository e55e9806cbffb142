//! Finds the next game after a damaged one. A variation starts as a game does, so the properties of
//! its first node tell them apart.

use crate::records::input::scan::{NeedsMore, Window, escaped_len, prefix, skip_separators};

/// These stand only at the start of a game.
const ROOT_PROPERTIES: [&[u8]; 6] = [b"GM", b"FF", b"CA", b"AP", b"ST", b"SZ"];
/// These nearly always do.
const GAME_PROPERTIES: [&[u8]; 7] = [b"PB", b"PW", b"EV", b"DT", b"RE", b"GN", b"PC"];
/// How much of a first node is looked at.
const LOOKAHEAD: usize = 4096;

/// Tells whether the window, from `offset`, has `(;` and then a node with one of these properties.
fn starts_with_any(
    window: Window<'_>,
    offset: usize,
    is_wanted: impl Fn(&[u8]) -> bool,
) -> Result<bool, NeedsMore> {
    let text = &window.bytes[offset..window.bytes.len().min(offset + LOOKAHEAD)];
    let too_short =
        || if window.is_last || text.len() == LOOKAHEAD { Ok(false) } else { Err(NeedsMore) };
    let mut rest = match text.strip_prefix(b"(").map(skip_separators) {
        Some([b';', node @ ..]) => node,
        Some([]) => return too_short(),
        _ => return Ok(false),
    };
    loop {
        rest = skip_separators(rest);
        let name = prefix(rest, u8::is_ascii_alphabetic);
        match skip_separators(&rest[name.len()..]) {
            [b'[', ..] if is_wanted(name) => return Ok(true),
            // A variation starts with its move, and a game names itself before it has one.
            [b'[', ..] if matches!(name, b"B" | b"W") => return Ok(false),
            [b'[', value @ ..] => match escaped_len(value) {
                Some(len) => rest = &value[len + 1..],
                None => return too_short(),
            },
            [] => return too_short(),
            _ => return Ok(false),
        }
    }
}

/// Tells whether what starts at `offset` can only be a game.
pub(super) fn is_a_game(window: Window<'_>, offset: usize) -> Result<bool, NeedsMore> {
    starts_with_any(window, offset, |name| ROOT_PROPERTIES.contains(&name))
}

/// Returns the first offset in `within` at which a game is likely to start.
pub(super) fn next_game(
    window: Window<'_>,
    within: std::ops::Range<usize>,
) -> Result<Option<usize>, NeedsMore> {
    let is_wanted =
        |name: &[u8]| ROOT_PROPERTIES.contains(&name) || GAME_PROPERTIES.contains(&name);
    for offset in within.filter(|&offset| window.bytes[offset] == b'(') {
        if starts_with_any(window, offset, is_wanted)? {
            return Ok(Some(offset));
        }
    }
    Ok(None)
}

/// Returns the length of a damaged game, which goes on at least to `offset`.
pub(super) fn damaged_len(window: Window<'_>, offset: usize) -> Result<usize, NeedsMore> {
    window.or_the_end(next_game(window, offset..window.bytes.len())?)
}
