//! `[Name "value"]`.

use crate::records::Field;
use crate::records::input::scan::{prefix, skip_chars, text_of};

/// The tags that are fields of a record.
pub(super) const FIELDS: [(&str, Field); 5] = [
    ("Event", Field::Event),
    ("Date", Field::Date),
    ("Black", Field::Black),
    ("White", Field::White),
    ("Result", Field::Result),
];

pub(super) struct Tag<'a> {
    pub(super) name: &'a [u8],
    escaped_value: &'a [u8],
    pub(super) len: usize,
}

pub(super) fn is_name_byte(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || b"_-+#=:".contains(byte)
}

/// Returns the index in [`FIELDS`] of the tag called `name`.
pub(super) fn field_index(name: &[u8]) -> Option<usize> {
    FIELDS.iter().position(|(field, _)| name.eq_ignore_ascii_case(field.as_bytes()))
}

/// Tells whether a tag makes its game something other than standard Othello.
pub(super) fn changes_the_game(name: &[u8], value: &str) -> bool {
    let is_standard = || value.is_empty() || value.eq_ignore_ascii_case("xot");
    name.eq_ignore_ascii_case(b"FEN") || name.eq_ignore_ascii_case(b"Variant") && !is_standard()
}

fn skip_blanks(text: &[u8]) -> &[u8] {
    skip_chars(text, |c| matches!(c, ' ' | '\t' | '\u{a0}'))
}

/// Returns the name, and the text after the opening quote.
fn opening(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let rest = skip_blanks(text.strip_prefix(b"[")?);
    let name = prefix(rest, is_name_byte);
    let value = skip_blanks(&rest[name.len()..]).strip_prefix(b"\"")?;
    (!name.is_empty()).then_some((name, value))
}

pub(crate) fn starts(text: &[u8]) -> bool {
    opening(text).is_some()
}

/// Tells whether `line` ends as a tag does, which shows one whose start is mistyped.
pub(crate) fn ends(line: &[u8]) -> bool {
    line.trim_ascii_end().ends_with(b"\"]")
}

impl<'a> Tag<'a> {
    /// A quote ends the value only before `]`, since many programs escape nothing.
    pub(super) fn parse(text: &'a [u8]) -> Option<Self> {
        let (name, value) = opening(text)?;
        let mut at = 0;
        loop {
            match &value[at..] {
                [] | [b'\n', ..] => return None,
                [b'\\', b'"' | b'\\', ..] => at += 2,
                [b'"', rest @ ..] if skip_blanks(rest).starts_with(b"]") => {
                    let len = text.len() - skip_blanks(rest).len() + 1;
                    return Some(Self { name, escaped_value: &value[..at], len });
                }
                _ => at += 1,
            }
        }
    }

    pub(super) fn value(&self) -> String {
        let escaped = text_of(self.escaped_value);
        if !escaped.contains('\\') {
            return escaped.into();
        }
        let mut chars = escaped.chars().peekable();
        std::iter::from_fn(|| {
            let c = chars.next()?;
            chars.next_if(|next| c == '\\' && matches!(next, '"' | '\\')).or(Some(c))
        })
        .collect()
    }
}
