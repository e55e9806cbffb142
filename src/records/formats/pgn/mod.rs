//! PGN: tag lines, then numbered moves.

pub(in crate::records) mod read;
pub(in crate::records) mod tag;
pub(in crate::records) mod write;

use crate::records::input::scan::skip_chars;

/// Returns the result that `text` starts with: `47-17`, `1-0`, `1/2-1/2` or `*`.
fn leading_result(text: &[u8]) -> Option<&[u8]> {
    if text.starts_with(b"*") {
        return Some(&text[..1]);
    }
    let points =
        |text: &[u8]| text.len() - skip_chars(text, |c| matches!(c, '0'..='9' | '/' | '½')).len();
    let black = points(text);
    let white = points(text[black..].strip_prefix(b"-")?);
    (black > 0 && white > 0).then(|| &text[..black + 1 + white])
}
