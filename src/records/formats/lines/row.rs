//! One line of a drawn position.

use crate::board::Rules;
use crate::records::formats::marks::{is_mark, side_of};

pub(crate) struct Row<'a> {
    /// From 1, if the row is numbered.
    pub(super) number: Option<u32>,
    pub(super) marks: Vec<char>,
    pub(super) beside: &'a str,
}

fn skip_grid(text: &str) -> &str {
    text.trim_start_matches(|c: char| c.is_whitespace() || c == '|')
}

impl<'a> Row<'a> {
    pub(crate) fn of(line: &'a str, rules: Rules) -> Option<Self> {
        let line = skip_grid(line);
        let size = rules.size();
        let (digits, beside) = line.split_at(line.bytes().take_while(u8::is_ascii_digit).count());
        let number = digits.parse().ok().filter(|&number| (1..=size as u32).contains(&number));
        let mut marks = Vec::new();
        let mut beside = if number.is_some() { beside } else { line };
        while marks.len() < size {
            let mut chars = skip_grid(beside).chars();
            marks.push(chars.next().filter(|&c| is_mark(c))?);
            beside = chars.as_str();
        }
        // One more mark means that this is not a row, unless that mark starts a word like `Black`.
        let mut next = beside.strip_prefix([' ', '|']).unwrap_or(beside).chars();
        let is_a_letter = |c: char| c.is_alphabetic() && !is_mark(c);
        let goes_on = next.next().is_some_and(is_mark) && !next.next().is_some_and(is_a_letter);
        (!goes_on).then_some(Self { number, marks, beside })
    }

    /// Tells whether the row is more than a line of dashes, dots or stars.
    pub(crate) fn is_mixed(&self) -> bool {
        self.marks.iter().any(|&mark| side_of(mark) != side_of(self.marks[0]))
    }
}

/// Tells whether `line` is the letters of the files, or a line of the grid.
pub(crate) fn is_frame(line: &str, rules: Rules) -> bool {
    let letters = line.chars().filter(|&c| !c.is_whitespace() && c != '|').take(rules.size());
    letters.map(|c| c.to_ascii_lowercase()).eq(('a'..).take(rules.size()))
        || line.contains('+') && line.chars().all(|c| "+-= ".contains(c))
}
