//! Splits written moves into tokens, for transcripts and for the record readers.

use super::Move;

/// A move as it was written.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Token<'a> {
    pub(crate) text: &'a [u8],
    /// `None` for a mistyped square, such as `c9`.
    pub(crate) mv: Option<Move>,
}

/// Yields moves until the text ends or holds something else, and leaves that in `rest`.
#[derive(Clone, Debug)]
pub(crate) struct Tokens<'a> {
    pub(crate) rest: &'a [u8],
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    #[inline]
    fn next(&mut self) -> Option<Token<'a>> {
        self.rest = skip_separators(self.rest);
        let text = after_move_number(self.rest).map_or(self.rest, skip_separators);
        let token = leading_move(text)?;
        self.rest = &text[token.text.len()..];
        Some(token)
    }
}

/// Skips commas and white space, with the invisible kinds that pasted text brings along.
#[inline]
pub(crate) fn skip_separators(mut text: &[u8]) -> &[u8] {
    loop {
        text = match text {
            [b' ' | b',' | b'\t'..=b'\r', rest @ ..]
            | [0xa0, rest @ ..] // no-break space in Latin-1
            | [0xc2, 0xa0, rest @ ..] // and in UTF-8
            | [0xe2, 0x80, 0x80..=0x8b | 0xaf, rest @ ..] // wide, narrow and zero-width spaces
            | [0xe3, 0x80, 0x80, rest @ ..] // ideographic space
            | [0xef, 0xbb, 0xbf, rest @ ..] => rest, // byte-order mark
            _ => return text,
        }
    }
}

#[inline]
fn count_digits(text: &[u8]) -> usize {
    text.iter().take_while(|byte| byte.is_ascii_digit()).count()
}

/// Returns what follows a leading `12.`, `12...` or `12)`.
#[inline]
pub(crate) fn after_move_number(text: &[u8]) -> Option<&[u8]> {
    match text.split_at(count_digits(text)) {
        ([], _) => None,
        (_, [b')', rest @ ..]) => Some(rest),
        (_, rest @ [b'.', ..]) => Some(&rest[rest.iter().take_while(|&&c| c == b'.').count()..]),
        _ => None,
    }
}

#[inline]
fn starts_like_a_square(text: &[u8]) -> bool {
    // `X0` and `X-1.25` are the values in opening books.
    matches!(text, [letter, b'0'..=b'9', ..]
        if letter.is_ascii_alphabetic() && !letter.eq_ignore_ascii_case(&b'x'))
}

fn pass_length(text: &[u8]) -> Option<usize> {
    [4, 2].into_iter().find(|&len| text.get(..len).and_then(Move::from_ascii) == Some(Move::Pass))
}

/// Returns the move that `text` starts with.
#[inline]
pub(crate) fn leading_move(text: &[u8]) -> Option<Token<'_>> {
    if starts_like_a_square(text) {
        // More digits make `a10`, unless they start a move number or a result.
        let digits = count_digits(&text[2..]);
        let belong_elsewhere = matches!(text.get(2 + digits), Some(b'.' | b'-'));
        let text = &text[..if belong_elsewhere { 2 } else { 2 + digits }];
        return Some(Token { text, mv: Move::from_ascii(text) });
    }
    let (text, rest) = text.split_at(pass_length(text)?);
    // The `Pa` of `Parallel` is no pass.
    let word_goes_on = rest.first().is_some_and(|&c| c.is_ascii_alphabetic() || c >= 0xc3);
    let stands_alone = !word_goes_on
        || starts_like_a_square(rest)
        || pass_length(rest).is_some()
        || skip_separators(rest).len() < rest.len();
    stands_alone.then_some(Token { text, mv: Some(Move::Pass) })
}
