//! Gives each token of a line its role: the label, the moves with their numbers and comments, and
//! the remark. A near miss beside the moves has no role, so it is a typo.

use super::line::Line;
use super::token::Kind::{Board, Broken, Comment, Moves, NearMiss, Number, Word};
use super::token::{GUARD, moves_of};
use crate::board::AnyMove;
use crate::board::text::{notation::skip_separators, replay::play_written};
use crate::{AnyBoard, Game, records::input::scan::has};
use std::ops::Range;

/// A label or a remark may mention an opening. This many legal moves, as in XOT, are a game.
const WHOLE_GAME: usize = 8;

/// How the moves so far are numbered. A number that doesn't follow from that may be the rest of a
/// mistyped square.
#[derive(Clone, Copy, Default)]
pub(super) struct Style {
    /// The last number, and whether it was bare.
    pub(super) number: Option<(u32, bool)>,
    /// The squares since that number.
    pub(super) squares: usize,
    /// The last number is that of a move on the next line.
    pub(super) awaits_move: bool,
    names_sides: bool,
}

impl Style {
    fn is_followed_by(self, (number, is_bare): (u32, bool)) -> bool {
        let (last, was_bare) = self.number.unwrap_or_default();
        let step = number.checked_sub(last);
        if is_bare { was_bare && step == Some(1) } else { matches!(step, Some(0..=2)) }
    }
}

/// The moves of one line.
pub(super) struct Run {
    /// The number before the first move.
    pub(super) number: Option<u32>,
    /// From the first move to the last.
    pub(super) tokens: Range<usize>,
    pub(super) style: Style,
    pub(super) typo: Option<usize>,
    is_in_a_cell: bool,
}

/// Plays a written move, and tells whether it was legal.
pub(super) fn plays(game: &mut AnyBoard, mv: Option<AnyMove>) -> bool {
    mv == Some(AnyMove::Pass) && game.is_over()
        || play_written(game, mv, None, AnyBoard::apply).is_ok()
}

impl<'a> Line<'a> {
    /// Finds the run of moves at the start of the tokens `within`. `style` is the numbering of the
    /// lines above.
    pub(super) fn run(&self, within: Range<usize>, mut style: Style) -> Run {
        let Range { start: first, end: limit } = within;
        let is_close = self.gap(first).chars().all(|c| c.is_whitespace() || ".):".contains(c));
        let number = first.checked_sub(1).filter(|_| is_close).and_then(|at| self.number(at));
        let number = number.filter(|&number| first == 1 || number == (1, false));
        if number.is_some() {
            style = Style { number, squares: 0, ..style };
        }
        style.names_sides |= first > 0 && self.is_side(first - 1);
        let mut end = first;
        let mut next = first;
        let mut ahead = Style { awaits_move: false, ..style };
        while next < limit {
            match (self.tokens[next].kind, self.number(next)) {
                (Moves, _) => {
                    ahead.squares += self.squares(next);
                    (end, style) = (next + 1, ahead);
                }
                (_, Some(number)) if ahead.is_followed_by(number) => {
                    (ahead.number, ahead.squares) = (Some(number), 0)
                }
                (kind, _) if kind == Comment || style.names_sides && self.is_side(next) => {}
                _ => break,
            }
            next += 1;
        }
        let ends_in_a_number = self.kind(next).is_none() && self.gap(next).trim_end() == ".";
        if ends_in_a_number && ahead.squares == 0 && style.number.is_some() {
            style = Style { awaits_move: true, ..ahead };
        }
        // A number that doesn't follow is a value or a result, unless moves come after it.
        let is_a_value = |&index: &usize| matches!(self.tokens[index].kind, Number | Comment);
        let word = (next..limit)
            .find(|index| !is_a_value(index))
            .filter(|&word| self.is_typo(word, limit));
        // After moves that are run together, one more is a mention, as in `f5d6 +2 c3`.
        let mentions = usize::from(
            self.squares(first) > 1 && end == first + 1 && !self.word(first).contains(' '),
        );
        let goes_on = |word: usize| {
            let moves = self.moves(word + usize::from(self.kind(word) != Some(Moves))..limit);
            let mut squares = moves.filter(|&mv| mv != Some(AnyMove::Pass));
            self.kind(word) == Some(Broken) || squares.nth(mentions).is_some()
        };
        let is_typo = end == first || word.is_some_and(|word| word == next || goes_on(word));
        // A table's cell may hold nothing but a comment.
        let typo = is_typo.then_some(if next < limit { next } else { first });
        Run {
            number: number.map(|number| number.0),
            tokens: first..end,
            style,
            typo,
            is_in_a_cell: limit < self.tokens.len(),
        }
    }

    /// Returns the token at which a game starts in this line, if one does.
    pub(super) fn first_move(&self) -> Option<usize> {
        let mut lone = None;
        let mut is_first = true;
        let all = self.tokens.len();
        for (index, token) in self.tokens.iter().enumerate() {
            if matches!(token.kind, Board | Broken) {
                return Some(index).filter(|_| token.kind == Broken);
            }
            if token.squares > 1 && lone != Some(0) {
                return Some(index);
            }
            if token.squares > 0 && !self.is_heading(index) {
                let run = self.run(index..all, Style::default());
                let opens = self.opens(index);
                let is_set_apart = is_first || self.gap(index) != " ";
                let squares: usize = run.tokens.map(|index| self.squares(index)).sum();
                let is_a_name =
                    squares == 1 && (index..all).any(|later| self.follows_a_name(later));
                if squares > 1 || run.typo.is_some() && (is_first || opens) && !is_a_name {
                    // `f5 as in c4c3` is a game with a remark, and `F5 first | f5d6` has a label.
                    let is_a_column = self.gap(index).contains(['|', ':', '=', '\t'])
                        || self.gap(index).contains("  ");
                    return Some(if lone == Some(0) && !is_a_column { 0 } else { index });
                }
                lone = lone.or((opens && is_set_apart).then_some(index));
            }
            is_first &= token.kind == Number;
        }
        let is_like_a_square = |&index: &usize| {
            self.squares(index) > 0
                || self.kind(index) == Some(NearMiss) && self.word(index).len() > 1
        };
        let has_words = || self.tokens.iter().any(|token| token.kind == Word);
        lone.or_else(|| (0..all).find(is_like_a_square).filter(|_| !has_words()))
    }

    /// Tells whether a game starts at a token, after words and a mark that sets it apart. The words may
    /// start with a square, as in `c6-Otter = f5d6c5f4e3c6`.
    pub(super) fn follows_a_name(&self, index: usize) -> bool {
        self.squares(index) > 1
            && self.opens(index)
            && self.gap(index).contains(['|', ':', '=', '\t'])
            && (0..index).any(|before| self.kind(before) == Some(Word) && !self.is_side(before))
    }

    /// Tells whether a token is a few moves in the middle of a phrase.
    pub(super) fn is_a_mention(&self, index: usize) -> bool {
        let follows_a_word =
            index > 0 && self.kind(index - 1) == Some(Word) && self.gap(index) == " ";
        follows_a_word && self.moves(index..self.tokens.len()).nth(WHOLE_GAME - 1).is_none()
    }

    /// Tells whether a square is a label, like `B2:` before a game that is run together.
    fn is_heading(&self, index: usize) -> bool {
        let next = (index + 1..).find(|&next| self.kind(next) != Some(Number)).unwrap_or(index);
        let is_set_apart = self.gap(next).contains(|c| c != ' ');
        self.squares(index) == 1 && self.squares(next) > 1 && self.opens(next) && is_set_apart
    }

    /// Finds the moves of a line that may continue a game. They can have a number or a side's name
    /// before them, but no other label.
    pub(super) fn continuation(&self, style: Style) -> Option<Run> {
        let all = self.tokens.len();
        let number = usize::from(self.kind(0) == Some(Number));
        let first = number + usize::from(self.is_side(number));
        let is_a_move = match self.kind(first)? {
            Number => self.squares(first + 1) == 1,
            NearMiss if self.kind(first + 1) == Some(Word) => false,
            _ => self.is_typo(first, all),
        };
        is_a_move.then(|| self.run(first..all, style))
    }

    /// Tells whether a token is a move, or stands for a mistyped one, and so can't start a remark.
    fn is_typo(&self, index: usize, limit: usize) -> bool {
        let word = self.word(index);
        let gap = self.gap(index + 1);
        let next = self.kind(index + 1);
        let is_among_moves = |&at: &usize| matches!(self.tokens[at].kind, Moves | Number | Comment);
        let behind = (index + 1..limit).take_while(is_among_moves);
        let squares = || behind.clone().map(|later| self.squares(later)).sum::<usize>();
        match self.tokens[index].kind {
            NearMiss if word == "{" => (index..limit).any(|later| self.squares(later) > 0),
            // `A name`, `F.A.T.` and `B+4` are remarks.
            NearMiss if (word, gap) == ("B", "+") && next != Some(Moves) => false,
            NearMiss if word.len() == 1 && squares() == 0 => match next {
                Some(Number) if self.word(index + 1).len() == 1 => gap != "+",
                // A capital letter is not half of a square if the moves are in lower case.
                _ if word < "a" && index > 0 && self.word(index - 1) > "a" => false,
                Some(Word) => gap == " " && word > "a",
                _ => next != Some(NearMiss) || gap != ".",
            },
            Word if word.starts_with(char::is_alphanumeric) => {
                let letters = word.chars().count();
                let small = word.to_lowercase();
                let is_like_pass = small.matches(['p', 'a', 's']).count() > 2 && letters <= 5;
                let only_squares_follow = index + 1 + behind.clone().count() == limit;
                let touches = index > 0 && !self.gap(index).contains(char::is_whitespace);
                squares() > 0 && (letters <= 3 || is_like_pass) && only_squares_follow
                    || squares() > 2 && letters <= 2
                    || touches && next == Some(Moves)
                    || letters < 4
                        && (small + &self.word(index + 1).to_lowercase()).starts_with("pass")
            }
            kind => matches!(kind, Moves | NearMiss | Broken),
        }
    }

    /// Yields the moves among some tokens.
    pub(super) fn moves(&self, tokens: Range<usize>) -> impl Iterator<Item = Option<AnyMove>> {
        let tokens =
            tokens.take_while(|&at| matches!(self.tokens[at].kind, Moves | Number | Comment));
        let moves = tokens.filter(|&index| self.kind(index) == Some(Moves));
        moves.flat_map(|index| moves_of(self.word(index), self.rules)).map(|written| written.mv)
    }

    /// Returns a token outside `run` at which another game starts.
    pub(super) fn second_game(&self, run: &Run) -> Option<usize> {
        let is_a_game = |tokens: Range<usize>, moves: usize| {
            let mut game = AnyBoard::new(self.rules);
            let mut legal = self.moves(tokens.clone()).take_while(|&mv| plays(&mut game, mv));
            self.opens(tokens.start) && legal.nth(moves - 1).is_some()
        };
        let Range { start, end } = run.tokens.clone();
        let all = self.tokens.len();
        // If a line end was lost, the next game follows its own label, or touches a word.
        let is_joined = |index| match self.gap(index) {
            _ if self.kind(index) == Some(Broken) => self.word(index).len() > WHOLE_GAME,
            gap => start > 0 && gap != " " && !run.is_in_a_cell && is_a_game(index..all, 3),
        };
        let in_the_label = (0..start).find(|&index| is_a_game(index..start, WHOLE_GAME));
        in_the_label
            .or_else(|| (end..all).find(|&at| is_joined(at) || is_a_game(at..all, WHOLE_GAME)))
    }

    /// Yields the squares among `tokens` that are in brackets.
    pub(super) fn bracketed(&self, tokens: Range<usize>) -> impl Iterator<Item = usize> {
        let has_brackets = has(self.text.as_bytes(), |byte| byte == b'(' || byte == b'[');
        let mut is_open = false;
        (0..if has_brackets { tokens.end } else { 0 }).filter(move |index| {
            let last_bracket = self.gap(*index).rmatches(['(', '[', ')', ']']).next();
            is_open = last_bracket.map_or(is_open, |bracket| matches!(bracket, "(" | "["));
            is_open && tokens.contains(index) && self.squares(*index) > 0
        })
    }

    /// Returns the text after the moves.
    pub(super) fn remark(&self, run: &Run) -> &'a str {
        let rest = self.original(self.end_before(run.tokens.end)..self.text.len());
        // A closing quote or full stop belongs to the moves.
        let has_text = rest.contains(|c: char| c.is_alphanumeric() || c.is_whitespace());
        let remark = skip_separators(rest.strip_prefix('"').unwrap_or(rest)).trim_ascii();
        // `Remark:` is only written before text that looks like moves. Before plain words, it is
        // part of the remark.
        let is_guarded = |text: &&str| {
            let text = text.trim_start_matches(GUARD);
            let has_more = Line::new(text.as_bytes(), self.rules)
                .tokens
                .iter()
                .any(|token| token.kind != Word);
            has_more || !text.starts_with(char::is_alphabetic)
        };
        if has_text { remark.strip_prefix(GUARD).filter(is_guarded).unwrap_or(remark) } else { "" }
    }
}
