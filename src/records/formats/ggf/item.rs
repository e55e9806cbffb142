//! The pieces of a game in GGF, and how to tell one from other text.

use crate::records::input::scan::{
    NeedsMore, Window, escaped_len, find_pair, has, is_comment, prefix, skip_separators,
};

#[derive(Clone, Copy)]
pub(super) struct Property<'a> {
    pub(super) offset: usize,
    pub(super) name: &'a [u8],
    pub(super) value: &'a [u8],
}

/// What comes at an offset within a game.
pub(super) enum Item<'a> {
    /// A property, and the offset after it.
    Property(Property<'a>, usize),
    /// `;)`, and the offset after it.
    End(usize),
    /// The next game starts here, though this one hasn't ended.
    NextGame(usize),
    Stray(usize),
    EndOfWindow,
}

#[inline(always)]
pub(super) fn item(text: &[u8], from: usize) -> Item<'_> {
    // Most of a file is moves, written without spaces.
    if let [b'B' | b'W', b'[', rest @ ..] = &text[from..]
        && let Some(end) = next_bracket(rest).filter(|&end| rest[end] == b']')
    {
        let property = Property { offset: from, name: &text[from..=from], value: &rest[..end] };
        return Item::Property(property, from + end + 3);
    }
    any_item(text, from)
}

#[inline(always)]
fn next_bracket(text: &[u8]) -> Option<usize> {
    text.iter().position(|c| matches!(c, b'[' | b']'))
}

fn any_item(text: &[u8], from: usize) -> Item<'_> {
    let rest = skip_separators(&text[from..]);
    let offset = text.len() - rest.len();
    let name = prefix(rest, u8::is_ascii_alphanumeric);
    match (name, rest[name.len()..].trim_ascii_start()) {
        ([_, ..], [b'[', rest @ ..]) => {
            let start = text.len() - rest.len();
            let mut end = 0;
            loop {
                let Some(bracket) = next_bracket(&rest[end..]) else {
                    return Item::EndOfWindow;
                };
                end += bracket;
                match rest[..=end] {
                    [.., b']'] => break,
                    // A game that was cut inside a value must not swallow the next.
                    [.., b'(', b';', b'A'..=b'z', b'A'..=b'z', _] => {
                        return Item::NextGame(start + end - 4);
                    }
                    _ => end += 1,
                }
            }
            Item::Property(Property { offset, name, value: &rest[..end] }, start + end + 1)
        }
        (_, next @ [b'(', b';', ..]) => Item::NextGame(text.len() - next.len()),
        ([], [b';', after @ ..]) => match after.trim_ascii_start() {
            [b')', after @ ..] => Item::End(text.len() - after.len()),
            [] => Item::EndOfWindow,
            _ => Item::Stray(offset),
        },
        (_, [] | [b'(']) => Item::EndOfWindow,
        _ => Item::Stray(offset),
    }
}

/// Returns where a game starts within the first `within` bytes of `text`.
pub(crate) fn game_start(text: &[u8], within: usize) -> Option<usize> {
    let start = find_pair(&text[..within], b"(;")?;
    (!matches!(item(text, start + 2), Item::Stray(_))).then_some(start)
}

/// Tells whether `line` has a game, even in a comment, or what is left of one with a typo.
pub(crate) fn has_a_game(line: &[u8]) -> bool {
    let spells = |part: &[u8]| line.windows(3).any(|found| found.eq_ignore_ascii_case(part));
    let is_a_move = |part: &[u8]| matches!(part, [b'B' | b'W', b'[', _, b'1'..=b'9', b']' | b'/']);
    let is_like_one = || line.windows(5).any(is_a_move) || game_start(line, line.len()).is_some();
    has(line, |c| c == b'[' || c == b'(')
        && (spells(b"GM[") || spells(b"];)") || !is_comment(line) && is_like_one())
}

/// Tells whether the window starts with a game in SGF. That starts like GGF, but numbers its game and
/// puts `;` before each move.
pub(crate) fn is_sgf(window: Window<'_>) -> Result<bool, NeedsMore> {
    let Some(rest) = window.bytes.strip_prefix(b"(").map(skip_separators) else { return Ok(false) };
    let mut at = window.bytes.len() - rest.len() + 1;
    let may_wait = !window.is_last && window.bytes.len() < 4096;
    match rest {
        [b';', ..] => {}
        [] if may_wait => return Err(NeedsMore),
        _ => return Ok(false),
    }
    loop {
        match item(window.bytes, at) {
            Item::Property(Property { name: b"GM" | b"FF", value: [b'0'..=b'9', ..], .. }, _) => {
                return Ok(true);
            }
            Item::Property(Property { name: b"SZ" | b"AB" | b"AW", .. }, _) => return Ok(true),
            Item::Property(Property { name: b"GM" | b"BO" | b"TY", .. }, _) => return Ok(false),
            // In SGF, `\]` doesn't end a value.
            Item::Property(Property { value: value @ [.., b'\\'], .. }, next) => {
                let start = next - 1 - value.len();
                match escaped_len(&window.bytes[start..]) {
                    Some(len) => at = start + len + 1,
                    None if may_wait => return Err(NeedsMore),
                    None => at = next,
                }
            }
            Item::Property(_, next) => at = next,
            Item::Stray(offset) => return Ok(window.bytes[offset] == b';'),
            Item::EndOfWindow if may_wait => return Err(NeedsMore),
            _ => return Ok(false),
        }
    }
}
