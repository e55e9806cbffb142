//! Lines and numbers as people type them.

use crate::game::text::Excerpt;
use std::ops::RangeInclusive;

/// A line that a person typed.
///
/// Its errors are sentences for that person, as a [`Front`](super::Front) returns them.
///
/// ```
/// # use flipside::console::Input;
/// assert_eq!(Input::new(" Ｆ５ ").text(), "f5");
/// let input = Input::new("3, 9");
/// let [x, y] = input.exactly("two numbers, x y")?;
/// assert_eq!(x.within(1..=8), Ok(3));
/// assert_eq!(y.within(1..=8).unwrap_err(), "`9` is off the board: use 1 to 8.");
/// # Ok::<(), String>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Input {
    typed: String,
    narrow: String,
    text: String,
}

/// Returns the start of `text`, safe to print on one line.
fn quote(text: &str) -> String {
    format!("`{}`", Excerpt::new(text))
}

impl Input {
    /// Takes a line without its end.
    #[must_use]
    pub fn new(line: &str) -> Self {
        let narrow = |c: char| match c {
            '！'..='～' => char::from((u32::from(c) - 0xfee0) as u8),
            '、' => ',',
            'ー' | '−' => '-',
            '\u{feff}' | '\u{200b}' => ' ',
            _ => c,
        };
        let narrow = line.chars().map(narrow).collect::<String>().trim().to_owned();
        Self { typed: line.trim().to_owned(), text: narrow.to_lowercase(), narrow }
    }

    /// Returns it trimmed and in lower case, with a Japanese keyboard's full-width forms as ASCII.
    #[must_use]
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Returns it trimmed but otherwise unchanged, for text such as a file's name.
    #[must_use]
    pub fn as_typed(&self) -> &str {
        &self.typed
    }

    /// Returns its start in backticks, with no control characters.
    #[must_use]
    pub fn quoted(&self) -> String {
        quote(&self.narrow)
    }

    /// Splits it into numbers at spaces and commas, or returns `None` if it has anything else.
    #[must_use]
    pub fn numbers(&self) -> Option<Vec<Number<'_>>> {
        numbers(&self.text).ok()
    }

    /// Reads exactly `N` numbers. `wanted` says what they are, as in "two numbers, x y".
    ///
    /// # Errors
    ///
    /// Names a word that is no number, or says that there are too few or too many.
    pub fn exactly<const N: usize>(&self, wanted: &str) -> Result<[Number<'_>; N], String> {
        exactly(&self.text, wanted)
    }

    /// Yields the ways to read the line, the most literal first, since in some games case tells
    /// moves apart.
    pub(super) fn readings(&self, case_matters: bool) -> Vec<String> {
        let other_cases =
            [self.text.clone(), self.narrow.to_uppercase()].into_iter().filter(|_| !case_matters);
        [self.typed.clone(), self.narrow.clone()].into_iter().chain(other_cases).collect()
    }
}

/// A whole number of any size, as it was typed.
///
/// ```
/// # use flipside::console::Input;
/// let input = Input::new("7 -1");
/// let values: Vec<_> = input.numbers().unwrap().iter().map(|number| number.value()).collect();
/// assert_eq!(values, [Some(7), None]);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Number<'a>(&'a str);

impl Number<'_> {
    /// Returns it, unless it is negative or huge.
    #[must_use]
    pub fn value(self) -> Option<usize> {
        self.0.parse().ok()
    }

    /// Returns it as a row or a column.
    ///
    /// # Errors
    ///
    /// Says that it is off the board.
    pub fn within(self, board: RangeInclusive<usize>) -> Result<usize, String> {
        self.value().filter(|value| board.contains(value)).ok_or_else(|| {
            format!("{} is off the board: use {} to {}.", quote(self.0), board.start(), board.end())
        })
    }
}

/// Splits a line into numbers at spaces and commas, or gives the first word that isn't one.
fn numbers(text: &str) -> Result<Vec<Number<'_>>, &str> {
    let words = text.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty());
    words
        .map(|word| {
            let digits = word.strip_prefix(['-', '+']).unwrap_or(word);
            let is_number = !digits.is_empty() && digits.bytes().all(|c| c.is_ascii_digit());
            is_number.then_some(Number(word)).ok_or(word)
        })
        .collect()
}

pub(super) fn exactly<'a, const N: usize>(
    text: &'a str,
    wanted: &str,
) -> Result<[Number<'a>; N], String> {
    let found =
        numbers(text).map_err(|word| format!("{} is not a number: type {wanted}.", quote(word)))?;
    let amount = if found.len() < N { "few" } else { "many" };
    found.try_into().map_err(|_| format!("Too {amount} numbers: type {wanted}."))
}
