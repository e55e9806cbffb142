//! Cuts a game into its nodes and parentheses.

use crate::records::input::scan::{
    Fault, NeedsMore, Window, first_line, prefix, quote, skip_separators, text_of,
};
use crate::records::{MAX_VARIATION_DEPTH, ReadErrorKind};

pub(super) struct Property<'a> {
    pub(super) offset: usize,
    pub(super) name: String,
    /// With their escapes. There is at least one.
    pub(super) values: Vec<&'a [u8]>,
}

pub(super) enum Item<'a> {
    Open(usize),
    Close(usize),
    Node(Vec<Property<'a>>),
}

impl Property<'_> {
    /// Returns the first value, on one line.
    pub(super) fn line(&self) -> String {
        unescaped(self.values[0]).replace('\n', " ")
    }

    pub(super) fn quoted(&self) -> String {
        format!("{}[{}]", quote(self.name.as_bytes()), quote(self.values[0]))
    }
}

/// A `\` keeps the next character as it is, and takes a line end away.
pub(super) fn unescaped(value: &[u8]) -> String {
    let (mut chars, mut text) = (text_of(value).chars(), String::new());
    while let Some(c) = chars.next() {
        text.extend(if c == '\\' { chars.next().filter(|&next| next != '\n') } else { Some(c) });
    }
    text
}

/// Returns the length of a value, if its `]` is there.
fn value_len(text: &[u8]) -> Option<usize> {
    let mut is_escaped = false;
    text.iter().position(|&byte| {
        let is_the_end = byte == b']' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        is_the_end
    })
}

/// Tells whether a value ends in the start of a property that it has swallowed by losing its own `]`.
fn has_swallowed_a_move(value: &[u8]) -> bool {
    let last = &value[value.len().saturating_sub(7)..];
    !last.contains(&b']') && last.windows(3).any(|three| matches!(three, [b';', b'B' | b'W', b'[']))
}

/// Returns where the next game starts. A variation starts alike, but doesn't name its game or format.
pub(super) fn next_game(text: &[u8]) -> Option<usize> {
    text.windows(5).position(|start| matches!(start, b"(;GM[" | b"(;FF["))
}

/// Old files have names like `AddBlack`, of which only the capitals count.
fn name_of(letters: &[u8]) -> String {
    let capitals: String = text_of(letters).matches(char::is_uppercase).collect();
    if capitals.is_empty() { text_of(letters).to_ascii_uppercase() } else { capitals }
}

/// Returns the length of the game that the window starts with, and its items.
pub(super) fn cut(window: Window<'_>) -> Result<(usize, Result<Vec<Item<'_>>, Fault>), NeedsMore> {
    let (text, mut items, mut depth, mut at) = (window.bytes, Vec::new(), 0, 0);
    let fault = loop {
        let rest = skip_separators(&text[at..]);
        at = text.len() - rest.len();
        let name = prefix(rest, u8::is_ascii_alphabetic);
        match (rest, skip_separators(&rest[name.len()..]), items.last_mut()) {
            ([b'(', ..], ..) if depth > 0 && next_game(&rest[..rest.len().min(5)]).is_some() => {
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
                items.push(Item::Node(Vec::new()))
            }
            (_, [b'[', value @ ..], Some(Item::Node(node)))
                if !name.is_empty() || !node.is_empty() =>
            {
                let Some(len) = value_len(value) else { return cut_off(window, at) };
                if has_swallowed_a_move(&value[..len]) {
                    break Fault::malformed(at, "a value has no closing `]`");
                }
                match node.last_mut().filter(|_| name.is_empty()) {
                    Some(property) => property.values.push(&value[..len]),
                    None => node.push(Property {
                        offset: at,
                        name: name_of(name),
                        values: vec![&value[..len]],
                    }),
                }
                at = text.len() - value.len() + len;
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
    Ok((window.or_the_end(next_game(&text[at..]).map(|start| at + start))?, Err(fault)))
}

fn cut_off<T>(window: Window<'_>, at: usize) -> Result<(usize, Result<T, Fault>), NeedsMore> {
    Ok((window.or_the_end(None)?, Err(Fault::new(at, ReadErrorKind::CutOff))))
}
