//! PGN: tag lines, then numbered moves.

pub(super) mod read;
pub(super) mod tag;
pub(super) mod write;

use super::scan::prefix;

/// Returns the result that `text` starts with: `47-17`, `1-0`, `1/2-1/2` or `*`.
fn leading_result(text: &[u8]) -> Option<&[u8]> {
    if text.starts_with(b"*") {
        return Some(&text[..1]);
    }
    // The last two are the bytes of `½`.
    let points = |text| prefix(text, |c| matches!(c, b'0'..=b'9' | b'/' | 0xc2 | 0xbd)).len();
    let black = points(text);
    let white = points(text[black..].strip_prefix(b"-")?);
    (black > 0 && white > 0).then(|| &text[..black + 1 + white])
}
