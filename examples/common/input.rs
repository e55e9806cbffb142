//! Lines and numbers as people type them.

use std::io::{self, BufRead};
use std::{iter::Peekable, ops::RangeInclusive};

const MAX_LINE_BYTES: usize = 4096;
pub const NOT_TEXT: &str = "That line is not valid UTF-8 text.";

/// Yields each line, or the reason why it can't be used. A line ends with LF, CRLF or CR.
pub struct Lines<R: BufRead> {
    bytes: Peekable<io::Bytes<R>>,
    after_carriage_return: bool,
}

impl<R: BufRead> Lines<R> {
    pub fn new(input: R) -> Self {
        Self { bytes: input.bytes().peekable(), after_carriage_return: false }
    }

    pub fn next(&mut self) -> io::Result<Option<Result<String, String>>> {
        if std::mem::take(&mut self.after_carriage_return) {
            self.bytes.next_if(|byte| matches!(byte, Ok(b'\n')));
        }
        if self.bytes.peek().is_none() {
            return Ok(None);
        }
        let mut line = Vec::new();
        while let Some(byte) = self.bytes.next().transpose()?.filter(|&byte| byte != b'\n') {
            if byte == b'\r' {
                self.after_carriage_return = true;
                break;
            }
            line.extend((line.len() <= MAX_LINE_BYTES).then_some(byte));
        }
        Ok(Some(checked(line)))
    }
}

/// Returns a line as text, or the reason why it can't be used.
pub fn checked(line: Vec<u8>) -> Result<String, String> {
    match line.len() > MAX_LINE_BYTES {
        true => Err(format!("That line is too long: the limit is {MAX_LINE_BYTES} bytes.")),
        false => String::from_utf8(line).map_err(|_| NOT_TEXT.to_owned()),
    }
}

/// Returns `text` trimmed and in lower case, with a Japanese keyboard's full-width forms as ASCII.
pub fn normalise(text: &str) -> String {
    let narrow = |c: char| match c {
        '！'..='～' => char::from((u32::from(c) - 0xfee0) as u8),
        '、' => ',',
        'ー' | '−' => '-',
        '\u{feff}' | '\u{200b}' => ' ',
        _ => c,
    };
    text.chars().map(narrow).collect::<String>().trim().to_lowercase()
}

/// Returns the start of `text`, safe to print on one line.
pub fn quote(text: &str) -> String {
    let start: String =
        text.chars().take(20).map(|c| if c.is_control() { '?' } else { c }).collect();
    format!("`{start}{}`", if text.chars().nth(20).is_some() { "…" } else { "" })
}

/// A whole number of any size, as it was typed.
#[derive(Clone, Copy)]
pub struct Number<'a>(&'a str);

impl Number<'_> {
    pub fn value(self) -> Option<usize> {
        self.0.parse().ok()
    }

    #[allow(dead_code, reason = "not every game's moves are numbers")]
    pub fn within(self, board: RangeInclusive<usize>) -> Result<usize, String> {
        self.value().filter(|value| board.contains(value)).ok_or_else(|| {
            format!("{} is off the board: use {} to {}.", quote(self.0), board.start(), board.end())
        })
    }
}

/// Splits a line into numbers at spaces and commas, or gives the first word that isn't one.
pub fn numbers(text: &str) -> Result<Vec<Number<'_>>, &str> {
    let words = text.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty());
    words
        .map(|word| {
            let digits = word.strip_prefix(['-', '+']).unwrap_or(word);
            let is_number = !digits.is_empty() && digits.bytes().all(|c| c.is_ascii_digit());
            is_number.then_some(Number(word)).ok_or(word)
        })
        .collect()
}

/// Reads exactly `N` numbers. `wanted` says what they are, as in "two numbers, x y".
pub fn exactly<'a, const N: usize>(text: &'a str, wanted: &str) -> Result<[Number<'a>; N], String> {
    let found =
        numbers(text).map_err(|word| format!("{} is not a number: type {wanted}.", quote(word)))?;
    let amount = if found.len() < N { "few" } else { "many" };
    found.try_into().map_err(|_| format!("Too {amount} numbers: type {wanted}."))
}
