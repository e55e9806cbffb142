//! Cuts a game into its nodes and parentheses.

use super::resync::{damaged_len, is_a_game, next_game};
use crate::records::input::scan::{
    Fault, NeedsMore, Window, escaped_len, first_line, prefix, quote, skip_separators, text_of,
};
use crate::records::{MAX_VARIATION_DEPTH, ReadErrorKind};
use std::{borrow::Cow, ops::Range};

pub(super) struct Property<'a> {
    pub(super) offset: usize,
    pub(super) name: Cow<'a, str>,
    /// The first value, with its escapes. Few properties have more.
    pub(super) value: &'a [u8],
    pub(super) more_values: Vec<&'a [u8]>,
}

pub(super) enum Item<'a> {
    Open(usize),
    Close(usize),
    Node(Vec<Property<'a>>),
}

impl Property<'_> {
    pub(super) fn values(&self) -> impl Iterator<Item = &[u8]> {
        std::iter::once(self.value).chain(self.more_values.iter().copied())
    }

    /// Returns the first value, on one line.
    pub(super) fn line(&self) -> String {
        unescaped(self.value).replace('\n', " ")
    }

    pub(super) fn quoted(&self) -> String {
        format!("{}[{}]", quote(self.name.as_bytes()), quote(self.value))
    }
}

/// A `\` keeps the next character as it is, except that it removes a line end.
pub(super) fn unescaped(value: &[u8]) -> String {
    let mut chars = text_of(value).chars();
    let mut text = String::new();
    while let Some(c) = chars.next() {
        text.extend(if c == '\\' { chars.next().filter(|&next| next != '\n') } else { Some(c) });
    }
    text
}

/// Tells whether a value has lost its `]`, and so runs on into the next move's property.
fn has_swallowed_a_move(value: &[u8]) -> bool {
    let last = &value[value.len().saturating_sub(7)..];
    !last.contains(&b']') && last.windows(3).any(|three| matches!(three, [b';', b'B' | b'W', b'[']))
}

/// Returns where the next game starts inside a value that has lost its `]`. A value that only
/// quotes a game has an escaped `]` after that point, and a damaged one has none.
fn swallowed_game(window: Window<'_>, value: Range<usize>) -> Result<Option<usize>, NeedsMore> {
    let last_part = window.bytes[value.clone()].rsplit(|&byte| byte == b']').next();
    let found = last_part.filter(|part| part.contains(&b'[')).map(|part| value.end - part.len());
    let Some(from) = found else { return Ok(None) };
    let is_set_apart = |&start: &usize| {
        let before = &window.bytes[..start];
        before.ends_with(b"\n") || before.trim_ascii_end().ends_with(b")")
    };
    Ok(next_game(window, from..value.end)?.filter(is_set_apart))
}

/// Old files have names like `AddBlack`, of which only the capitals count.
fn name_of(letters: &[u8]) -> Cow<'_, str> {
    if letters.iter().all(u8::is_ascii_uppercase) {
        return text_of(letters).into();
    }
    let capitals: String = text_of(letters).matches(char::is_uppercase).collect();
    if capitals.is_empty() { text_of(letters).to_ascii_uppercase() } else { capitals }.into()
}

/// Returns the length of the game that the window starts with, and its items.
pub(super) fn cut(window: Window<'_>) -> Result<(usize, Result<Vec<Item<'_>>, Fault>), NeedsMore> {
    let text = window.bytes;
    let mut items = Vec::new();
    let mut depth = 0;
    let mut at = 0;
    let fault = loop {
        let rest = skip_separators(&text[at..]);
        at = text.len() - rest.len();
        let name = prefix(rest, u8::is_ascii_alphabetic);
        match (rest, skip_separators(&rest[name.len()..]), items.last_mut()) {
            ([b'(', ..], ..) if depth > 0 && is_a_game(window, at)? => {
                return Ok((at, Err(Fault::malformed(at, "the game has no closing `)`"))));
            }
            ([b'(', ..], ..) if depth > MAX_VARIATION_DEPTH => {
                break Fault::new(at, ReadErrorKind::TooDeep);
            }
            ([b'(', ..], ..) => {
                items.push(Item::Open(at));
                depth += 1;
            }
            ([b')', ..], ..) if depth == 1 => return Ok((at + 1, Ok(items))),
            ([b')', ..], ..) => {
                items.push(Item::Close(at));
                depth -= 1;
            }
            ([b';', ..], _, Some(Item::Open(_) | Item::Node(_))) => {
                items.push(Item::Node(Vec::with_capacity(1)))
            }
            (_, [b'[', value @ ..], Some(Item::Node(node)))
                if !name.is_empty() || !node.is_empty() =>
            {
                let Some(len) = escaped_len(value) else { return cut_off(window, at) };
                let start = text.len() - value.len();
                if let Some(game) = swallowed_game(window, start..start + len)? {
                    return Ok((game, Err(Fault::malformed(at, "a value has no closing `]`"))));
                }
                if has_swallowed_a_move(&value[..len]) {
                    break Fault::malformed(at, "a value has no closing `]`");
                }
                match node.last_mut().filter(|_| name.is_empty()) {
                    Some(property) => property.more_values.push(&value[..len]),
                    None => node.push(Property {
                        offset: at,
                        name: name_of(name),
                        value: &value[..len],
                        more_values: Vec::new(),
                    }),
                }
                at = start + len;
            }
            (_, [], _) => return cut_off(window, at),
            _ => {
                window.or_the_end(rest.iter().position(|&byte| byte == b'\n'))?;
                let found = quote(first_line(rest));
                break Fault::malformed(at, format!("`{found}` is not a node like `;B[f5]`"));
            }
        }
        at += 1;
    };
    // The fault may have come to light only in a later game, if this one was never closed.
    let len = damaged_len(window, 1)?;
    let unclosed = || Fault::malformed(len, "the game has no closing `)`");
    Ok((len, Err(if len < fault.offset { unclosed() } else { fault })))
}

fn cut_off<T>(window: Window<'_>, at: usize) -> Result<(usize, Result<T, Fault>), NeedsMore> {
    let end = window.or_the_end(None)?;
    let len = damaged_len(window, 1)?;
    let fault = if len < end {
        Fault::malformed(len, "the game has no closing `)`")
    } else {
        Fault::new(at, ReadErrorKind::CutOff)
    };
    Ok((len, Err(fault)))
}
