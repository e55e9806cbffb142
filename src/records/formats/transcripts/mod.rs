//! Games as runs of moves, mostly one on each line.

pub(in crate::records) mod label;
pub(in crate::records) mod read;
mod remark;
mod run;
pub(in crate::records) mod write;

use std::borrow::Cow;

/// A blank line would be skipped, so a game with no moves is written as a move number alone.
const EMPTY_GAME: &str = "1.";

/// Returns `text` with full-width forms as ASCII, character for character.
pub(in crate::records) fn half_width(text: &str) -> Cow<'_, str> {
    let narrow = |c: char| match c {
        '！'..='～' => char::from((u32::from(c) - 0xfee0) as u8),
        'ー' | '−' => '-',
        _ => c,
    };
    if text.is_ascii() { text.into() } else { text.chars().map(narrow).collect() }
}

/// Returns the letters and digits that `text` starts with.
fn leading_word(text: &str) -> &str {
    &text[..text.find(|c: char| !c.is_alphanumeric()).unwrap_or(text.len())]
}

/// Returns each word of `text` with its offset.
pub(in crate::records) fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + text[end..].find(char::is_alphanumeric)?;
        end = start + leading_word(&text[start..]).len();
        Some((start, &text[start..end]))
    })
}

fn is_square(letters: &[u8]) -> bool {
    matches!(letters, [b'a'..=b'h' | b'A'..=b'H', b'1'..=b'8'])
}

/// Counts the squares that are spelled anywhere in `word`.
fn squares_in(word: &str) -> usize {
    word.as_bytes().windows(2).filter(|letters| is_square(letters)).count()
}
