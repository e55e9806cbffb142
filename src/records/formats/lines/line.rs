//! A line of the window, with its tokens.

use super::row;
use super::token::{self, Kind, Token, moves_of, opens_a_game};
use crate::board::{AnyMove, Rules};
use crate::records::Format;
use crate::records::formats::{ggf, marks::side_named, pgn};
use crate::records::input::scan::{NeedsMore, Window, is_comment, text_of};
use std::{borrow::Cow, ops::Range};

/// A blank line would be skipped, so a game with no moves is written as a move number alone.
pub(super) const EMPTY_GAME: &str = "1.";

/// What kind of record a line starts, judging by that line alone.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum LineKind {
    /// Moves, from this token.
    Game(usize),
    EmptyGame,
    /// A position, whose squares are this token.
    Position(usize),
    Diagram,
    Other(Format),
    /// It has nothing like a move.
    Title,
}

impl LineKind {
    fn of(line: &Line<'_>) -> Self {
        let text = line.text.as_bytes();
        let is_bare = line.gap(0).is_empty();
        match (line.first_move(), line.tokens.iter().position(|token| token.kind == Kind::Board)) {
            // The remark of a game or a position may hold anything.
            (Some(0), _) if is_bare && line.opens(0) => Self::Game(0),
            (_, Some(0)) if is_bare => Self::Position(0),
            _ if pgn::tag::starts(text) => Self::Other(Format::Pgn),
            _ if ggf::item::has_a_game(text) => Self::Other(Format::Ggf),
            _ if is_comment(text) || row::is_frame(&line.text, line.rules) => Self::Title,
            // `Seen after f5 d6` is the name of a position.
            (Some(first), Some(board)) if line.is_a_mention(first) => Self::Position(board),
            (Some(first), _) => Self::Game(first),
            (_, Some(board)) => Self::Position(board),
            _ if pgn::tag::ends(text) => Self::Other(Format::Pgn),
            _ if row::Row::of(&line.text, line.rules).is_some() => Self::Diagram,
            _ if line.text.trim() == EMPTY_GAME => Self::EmptyGame,
            _ => Self::Title,
        }
    }
}

pub(crate) struct Line<'a> {
    original: &'a str,
    /// With full-width forms as ASCII, character for character.
    pub(crate) text: Cow<'a, str>,
    pub(super) tokens: Vec<Token>,
    pub(crate) line_kind: LineKind,
    /// Its place in the window.
    pub(crate) at: Range<usize>,
    pub(crate) is_after_blank: bool,
    pub(crate) rules: Rules,
}

impl<'a> Line<'a> {
    pub(crate) fn new(bytes: &'a [u8], rules: Rules) -> Self {
        Self::again(bytes, rules, None)
    }

    /// Reuses the tokens and the kind of the line that was `seen` before, if this is the same line.
    pub(super) fn again(
        bytes: &'a [u8],
        rules: Rules,
        seen: Option<(String, Vec<Token>, LineKind)>,
    ) -> Self {
        let narrow = |c: char| match c {
            '！'..='～' => char::from((u32::from(c) - 0xfee0) as u8),
            'ー' | '−' => '-',
            _ => c,
        };
        let original = text_of(bytes);
        let mut text = Cow::Borrowed(original);
        if !original.is_ascii() {
            text = original.chars().map(narrow).collect();
        }
        let seen = seen.filter(|seen| seen.0 == text).map(|seen| (seen.1, Some(seen.2)));
        let (tokens, line_kind) = seen.unwrap_or_else(|| (token::cut(&text, rules), None));
        let at = 0..bytes.len();
        let line = Self {
            original,
            text,
            tokens,
            line_kind: LineKind::Title,
            at,
            is_after_blank: false,
            rules,
        };
        Self { line_kind: line_kind.unwrap_or_else(|| LineKind::of(&line)), ..line }
    }

    /// Returns the next line after offset `end` that is neither blank nor a comment.
    pub(crate) fn below(window: Window<'a>, end: usize) -> Result<Option<Self>, NeedsMore> {
        let Some((start, bytes)) = window.line_below(end)? else { return Ok(None) };
        let is_after_blank = window.bytes[end + 1..start].contains(&b'\n');
        Ok(Some(Self {
            at: start..start + bytes.len(),
            is_after_blank,
            ..Self::new(bytes, window.rules)
        }))
    }

    pub(super) fn placed_like(self, other: &Line<'_>) -> Self {
        Self { at: other.at.clone(), is_after_blank: other.is_after_blank, ..self }
    }

    pub(super) fn kind(&self, index: usize) -> Option<Kind> {
        self.tokens.get(index).map(|token| token.kind)
    }

    pub(crate) fn word(&self, index: usize) -> &str {
        self.tokens.get(index).map_or("", |token| &self.text[token.at.clone()])
    }

    /// Returns the offset after the token before this one.
    pub(crate) fn end_before(&self, index: usize) -> usize {
        index.checked_sub(1).map_or(0, |before| self.tokens[before].at.end)
    }

    /// Returns the spaces and the punctuation before a token, or after the last.
    pub(crate) fn gap(&self, index: usize) -> &str {
        let end = self.tokens.get(index).map_or(self.text.len(), |token| token.at.start);
        &self.text[self.end_before(index.min(self.tokens.len()))..end]
    }

    /// Returns a part of `text` as it was written.
    pub(crate) fn original(&self, part: Range<usize>) -> &'a str {
        let offset = |at: usize| match self.text {
            Cow::Borrowed(_) => at,
            _ => {
                self.original.chars().zip(self.text[..at].chars()).map(|(c, _)| c.len_utf8()).sum()
            }
        };
        &self.original[offset(part.start)..offset(part.end)]
    }

    /// Returns the text before a token, without the punctuation around it.
    pub(crate) fn label(&self, index: usize) -> &'a str {
        let label = self.original(0..self.end_before(index) + self.gap(index).len());
        let is_outer =
            |c: char| c.is_ascii_punctuation() || c.is_whitespace() || "：、・•→–—".contains(c);
        label.trim_matches(|c: char| is_outer(c) && c != '(' && c != ')')
    }

    pub(super) fn squares(&self, index: usize) -> usize {
        self.tokens.get(index).map_or(0, |token| token.squares)
    }

    /// Returns the move that a token starts with.
    pub(crate) fn mv(&self, index: usize) -> Option<AnyMove> {
        moves_of(self.word(index), self.rules).next()?.mv
    }

    /// Tells whether a token starts with one of the four first moves.
    pub(crate) fn opens(&self, index: usize) -> bool {
        opens_a_game(self.word(index).as_bytes(), self.rules)
    }

    /// Returns the value of a move number, and whether it is bare: without `.`, `)` or `:`.
    pub(super) fn number(&self, index: usize) -> Option<(u32, bool)> {
        self.kind(index).filter(|&kind| kind == Kind::Number)?;
        let is_marked = self.gap(index + 1).trim_start().starts_with(['.', ')', ':']);
        Some((self.word(index).parse().ok()?, !is_marked))
    }

    /// Tells whether a token names the side that plays the next.
    pub(super) fn is_side(&self, index: usize) -> bool {
        self.kind(index + 1) == Some(Kind::Moves) && side_named(self.word(index)).is_some()
    }

    /// Tells whether the line is words with one square at most among them.
    pub(crate) fn is_prose(&self) -> bool {
        let has = |kind| self.tokens.iter().any(|token| token.kind == kind);
        let squares: usize = self.tokens.iter().map(|token| token.squares).sum();
        squares < 2 && has(Kind::Word) && !has(Kind::Broken)
    }
}
