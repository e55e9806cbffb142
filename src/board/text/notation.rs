//! Splits written moves into tokens, for transcripts and for the record readers.

use crate::board::AnyMove;

/// A move as it was written.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Token<'a> {
    pub(crate) text: &'a [u8],
    /// `None` for a mistyped square, such as `c0`.
    pub(crate) mv: Option<AnyMove>,
}

/// Yields moves until the text ends or holds something else, and leaves that in `rest`.
#[derive(Clone, Debug)]
pub(crate) struct Tokens<'a> {
    pub(crate) rest: &'a str,
    pub(crate) has_row_10: bool,
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    #[inline]
    fn next(&mut self) -> Option<Token<'a>> {
        let mut text = self.rest;
        let token = leading_square(text.as_bytes(), self.has_row_10).or_else(|| {
            self.rest = skip_separators(self.rest);
            text = skip_separators(&self.rest[move_number_len(self.rest.as_bytes())..]);
            leading_move(text, self.has_row_10)
        })?;
        self.rest = &text[token.text.len()..];
        Some(token)
    }
}

/// Commas and white space, with the invisible kinds that pasted text brings along.
#[inline]
pub(crate) fn is_separator(c: char) -> bool {
    matches!(c, ' ' | ',' | '\t'..='\r' | '\u{a0}' | '\u{2000}'..='\u{200b}' | '\u{202f}' | '\u{3000}' | '\u{feff}')
}

#[inline]
pub(crate) fn skip_separators(text: &str) -> &str {
    text.trim_start_matches(is_separator)
}

#[inline]
fn count_digits(text: &[u8]) -> usize {
    text.iter().take_while(|byte| byte.is_ascii_digit()).count()
}

/// Returns the length of a leading `12.`, `12...` or `12)`, or 0.
#[inline]
pub(crate) fn move_number_len(text: &[u8]) -> usize {
    match text.split_at(count_digits(text)) {
        ([], _) => 0,
        (digits, [b')', ..]) => digits.len() + 1,
        (digits, rest @ [b'.', ..]) => {
            digits.len() + rest.iter().take_while(|&&c| c == b'.').count()
        }
        _ => 0,
    }
}

/// Returns the square, perhaps a mistyped one, that `text` starts with.
#[inline(always)]
pub(crate) fn leading_square(text: &[u8], has_row_10: bool) -> Option<Token<'_>> {
    let [letter, b'0'..=b'9', rest @ ..] = text else { return None };
    // `X0` and `X-1.25` are the values in opening books.
    if !letter.is_ascii_alphabetic() || letter.eq_ignore_ascii_case(&b'x') {
        return None;
    }
    // More digits make `a10`, unless they start a move number or a result.
    let digits = count_digits(rest);
    let belong_elsewhere = matches!(rest.get(digits), Some(b'.' | b'-'));
    // No move number starts with 0, so where there is a row 10 that digit is the square's.
    let own = usize::from(has_row_10 && text[1..].starts_with(b"10"));
    let text = &text[..2 + if belong_elsewhere { own } else { digits }];
    Some(Token { text, mv: AnyMove::from_ascii(text) })
}

fn pass_len(text: &str) -> Option<usize> {
    let is_pass =
        |len| text.as_bytes().get(..len).and_then(AnyMove::from_ascii) == Some(AnyMove::Pass);
    [4, 2].into_iter().find(|&len| is_pass(len))
}

/// Returns the move that `text` starts with.
#[inline]
pub(crate) fn leading_move(text: &str, has_row_10: bool) -> Option<Token<'_>> {
    leading_square(text.as_bytes(), has_row_10).or_else(|| {
        let (text, rest) = text.split_at(pass_len(text)?);
        // The `Pa` of `Parallel` is no pass.
        let stands_alone = !rest.starts_with(char::is_alphabetic)
            || leading_square(rest.as_bytes(), has_row_10).is_some()
            || pass_len(rest).is_some();
        stands_alone.then_some(Token { text: text.as_bytes(), mv: Some(AnyMove::Pass) })
    })
}
