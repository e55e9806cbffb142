use super::comment::{self, End};
use super::tag::{self, FIELDS, Tag};
use super::{FINAL_PASS, fen, leading_result, starts_the_moves};
use crate::board::text::notation::{Token, move_number_len};
use crate::board::{AnyMove, Rules};
use crate::records::formats::{detect::format_of_line, ggf};
use crate::records::input::scan::{Fault, Found, NeedsMore, Window, first_line, foreign_byte};
use crate::records::input::scan::{leading_move, prefix, quote, skip_separators, text_of};
use crate::records::{Field, Format, MAX_VARIATION_DEPTH, ReadErrorKind, RecordedResult};
use crate::records::{heading::Heading, replay::Replay, variations::Variations};
use crate::{Game, Reversi, Variant};
use std::collections::HashSet;

pub(crate) fn next(window: Window<'_>) -> Result<Found, NeedsMore> {
    let line = window.line()?;
    if !tag::starts(line) && !starts_the_moves(line) {
        match format_of_line(line, window.before_first_game, window.rules) {
            Some(Format::Pgn) => {}
            Some(format) => return Ok(Found::OtherFormat(format)),
            None if window.before_first_game => return Ok(Found::Filler(line.len())),
            None => {}
        }
    }
    let (text, open_line) = window.bytes.split_at(window.whole_lines().len());
    let mut parser = Parser {
        text,
        open_line,
        is_last: window.is_last,
        rules: window.rules,
        at: 0,
        part: Part::Tags,
        fields_seen: [false; FIELDS.len()],
        heading: Heading::default(),
        replay: Replay::from_the_start(window.rules),
        variations: Variations::default(),
        fault: None,
        names: Default::default(),
        has_final_pass: false,
        numbers_are_bare: None,
        filler: None,
    };
    parser.read_game()?;
    if parser.has_final_pass && parser.replay.game().must_pass() {
        parser.replay.play(parser.at, Token { text: b"--", mv: Some(AnyMove::Pass) }, None);
    }
    let Parser { at, heading, replay, variations, fault, filler, .. } = parser;
    let parsed = fault.map_or_else(|| replay.finish(heading), Err);
    Ok(Found::game(at, filler, parsed.map(|parsed| variations.add_to(parsed))))
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Part {
    Tags,
    Moves,
    AfterResult,
    /// A blank line has followed the result, so any fault is the next game's.
    Closed,
}

struct Parser<'a> {
    text: &'a [u8],
    /// What has arrived of the line after `text`.
    open_line: &'a [u8],
    is_last: bool,
    rules: Rules,
    at: usize,
    part: Part,
    fields_seen: [bool; FIELDS.len()],
    heading: Heading,
    replay: Replay,
    variations: Variations,
    /// The first fault. Parsing goes on after it, to find where the game ends.
    fault: Option<Fault>,
    /// The names of the tags up to an offset, gathered only if more tags follow a blank line.
    names: (HashSet<Vec<u8>>, usize),
    has_final_pass: bool,
    /// Whether the move numbers have no `.`. A number in the other style is the rest of a mistyped
    /// square.
    numbers_are_bare: Option<bool>,
    /// Where the first line that was skipped starts.
    filler: Option<usize>,
}

/// Returns the names of the tags that `text` starts with, up to a blank line, and what is left.
fn block_of_tags(mut text: &[u8]) -> (Vec<Vec<u8>>, &[u8]) {
    let mut names = Vec::new();
    while let Some(tag) = Tag::parse(text) {
        names.push(tag.name.to_ascii_lowercase());
        let after = &text[tag.len..];
        let next = skip_separators(&text[tag.len..]);
        text = next;
        if after[..after.len() - next.len()].iter().filter(|&&c| c == b'\n').count() > 1 {
            break;
        }
    }
    (names, text)
}

impl<'a> Parser<'a> {
    /// Leaves `at` where the next game starts.
    fn read_game(&mut self) -> Result<(), NeedsMore> {
        loop {
            if self.part == Part::Moves && self.variations.depth() == 0 {
                self.read_plain_moves();
            }
            let rest = skip_separators(&self.text[self.at..]);
            let gap = &self.text[self.at..self.text.len() - rest.len()];
            self.at += gap.len();
            if rest.is_empty() {
                let tag_follows =
                    self.part != Part::Tags && skip_separators(self.open_line).starts_with(b"[");
                if !self.is_last && !tag_follows {
                    return Err(NeedsMore);
                }
                break;
            }
            let Some(len) = self.read_item(rest, gap)? else { break };
            self.at += len;
        }
        if let Some(offset) = self.variations.unclosed() {
            self.unfinished(offset, self.at, "a variation has no closing `)`".to_owned());
        }
        if self.stops_short_of_its_result() {
            self.fail(Fault::new(self.at, ReadErrorKind::CutOff));
        }
        Ok(())
    }

    /// Tells whether the input ends within a line, before the result that the game's tags promise.
    fn stops_short_of_its_result(&self) -> bool {
        self.is_last
            && self.at == self.text.len()
            && !self.text.ends_with(b"\n")
            && self.part < Part::AfterResult
            && self.heading.result.is_some()
            && !self.replay.has_failed()
            && !self.replay.game().is_over()
    }

    /// The fast path: reads the plain squares and move numbers that come next, which are nearly all
    /// of a file.
    fn read_plain_moves(&mut self) {
        let has_dots = self.numbers_are_bare == Some(false);
        loop {
            self.at += match self.text[self.at..] {
                [b' ' | b'\n', b'a'..=b'j' | b'A'..=b'J', b'1'..=b'9', b' ' | b'\n', ..] => {
                    let text = &self.text[self.at + 1..][..2];
                    self.replay.play(
                        self.at + 1,
                        Token { text, mv: AnyMove::from_ascii(text) },
                        None,
                    );
                    3
                }
                [b' ' | b'\n', b'2'..=b'9', b'.', b' ', ..] if has_dots => 3,
                [b' ' | b'\n', b'1'..=b'9', b'0'..=b'9', b'.', b' ', ..] if has_dots => 4,
                _ => return,
            };
        }
    }

    fn fail(&mut self, fault: Fault) {
        self.fault.get_or_insert(fault);
    }

    /// Reports something that runs from `offset` to `end` and isn't whole.
    fn unfinished(&mut self, offset: usize, end: usize, cause: String) {
        self.fail(match self.is_last && end == self.text.len() {
            true => Fault::new(offset, ReadErrorKind::CutOff),
            false => Fault::malformed(offset, cause),
        });
    }

    /// Returns the item's length, or `None` if the next game starts here.
    #[inline]
    fn read_item(&mut self, rest: &'a [u8], gap: &[u8]) -> Result<Option<usize>, NeedsMore> {
        let line_ends = || gap.iter().filter(|&&c| c == b'\n').count();
        let line = || first_line(rest);
        if self.part == Part::AfterResult && line_ends() > 1 {
            self.part = Part::Closed;
        }
        if self.part == Part::Closed {
            return self.read_below_the_game(rest);
        }
        let in_tags = self.part == Part::Tags;
        let has_ended = self.part == Part::AfterResult;
        let starts_ggf = || rest.starts_with(b"(;") && ggf::item::game_start(line(), 2).is_some();
        Ok(Some(match rest[0] {
            b'[' if in_tags && line_ends() > 1 && self.starts_another_heading(rest)? => {
                return Ok(None);
            }
            b'[' if in_tags => return Ok(self.read_tag(rest)),
            b'[' if line_ends() > 0 || tag::starts(rest) => return Ok(None),
            b'(' if self.at > 0 && (has_ended || line_ends() > 0) && starts_ggf() => {
                return Ok(None);
            }
            _ if has_ended && line_ends() > 0 && self.starts_another_file(line()) => {
                return Ok(None);
            }
            b'{' => self.read_comment(rest)?,
            b';' => self.keep_comment(&line()[1..]) + 1,
            b'%' if line_ends() > 0 => self.skip(line()),
            b'$' => self.note(1 + prefix(&rest[1..], u8::is_ascii_digit).len()),
            b'!' | b'?' => self.note(1),
            b'.' | 0x1a => 1,
            b'(' => self.open_variation(),
            _ if self.variations.depth() > 0 => self.read_variation(rest),
            _ if has_ended && starts_the_moves(rest) => return Ok(None),
            // Games without tags may have no results between them either.
            b'1' if self.replay.plies() > 1 && line_ends() > 0 && starts_the_moves(rest) => {
                return Ok(None);
            }
            _ if in_tags && tag::ends(line()) && !starts_the_moves(rest) => {
                return Ok(self.read_tag(rest));
            }
            _ => self.read_main_line(rest),
        }))
    }

    /// Reads a last comment, or skips a footer. Anything else is the next game's.
    fn read_below_the_game(&mut self, rest: &[u8]) -> Result<Option<usize>, NeedsMore> {
        let line = first_line(rest);
        let has_moves = leading_move(line, self.rules).is_some() || move_number_len(line) > 0;
        Ok(match rest[0] {
            b'[' => None,
            _ if tag::ends(line) || foreign_byte(line).is_some() => None,
            b'{' => match comment::end(rest, self.is_last)? {
                End::Closed(close) => Some(self.keep_comment(&rest[1..close]) + 2),
                End::Open(_) => None,
            },
            _ if has_moves || format_of_line(line, false, self.rules).is_some() => None,
            b';' => Some(self.keep_comment(&line[1..]) + 1),
            0x1a => Some(1),
            _ => Some(self.skip(line)),
        })
    }

    fn skip(&mut self, line: &[u8]) -> usize {
        self.filler.get_or_insert(self.at);
        line.len()
    }

    fn note(&mut self, len: usize) -> usize {
        self.heading.had_signs = true;
        len
    }

    fn open_variation(&mut self) -> usize {
        if self.variations.depth() < MAX_VARIATION_DEPTH {
            self.variations.open_instead(self.at, self.replay.plies());
        } else {
            self.fail(Fault::new(self.at, ReadErrorKind::TooDeep));
        }
        1
    }

    /// Reads a move, a move number, a result or the end of a variation, and returns its length.
    fn read_variation(&mut self, rest: &[u8]) -> usize {
        if rest[0] == b')' {
            self.variations.close(&self.text[..=self.at], &self.replay, &mut self.heading);
            return 1;
        }
        if let Some(token) = leading_move(rest, self.rules) {
            self.variations.play(token, None, &self.replay);
            return token.text.len();
        }
        let number = move_number_len(rest).max(prefix(rest, u8::is_ascii_digit).len());
        let known = leading_result(rest).map_or(number, <[u8]>::len);
        if known > 0 {
            return known;
        }
        let word =
            prefix(&rest[1..], |byte| !byte.is_ascii_whitespace() && !b"(){;".contains(byte));
        self.variations.fail(format!("`{}` is not a move", quote(&rest[..=word.len()])));
        1 + word.len()
    }

    /// Returns the length of the comment.
    fn read_comment(&mut self, rest: &[u8]) -> Result<usize, NeedsMore> {
        match comment::end(rest, self.is_last)? {
            End::Closed(close) => Ok(self.keep_comment(&rest[1..close]) + 2),
            End::Open(len) => {
                self.unfinished(self.at, self.at + len, "a comment has no closing `}`".to_owned());
                self.part = Part::Moves;
                Ok(len)
            }
        }
    }

    /// A comment belongs to the move before it, or to the game if there is none. Returns its length.
    fn keep_comment(&mut self, bytes: &[u8]) -> usize {
        match (self.replay.last_ply(), text_of(bytes)) {
            (_, text) if self.variations.depth() > 0 => match self.variations.last_move() {
                Some(index) => comment::read(text, index, &mut self.variations.notes),
                None => self.variations.add_preface(&text.replace('\n', " ")),
            },
            (Some(ply), text) => comment::read(text, ply, &mut self.heading.notes),
            (None, text) => self.heading.add_tag("Comment", &text.trim().replace('\n', " ")),
        }
        bytes.len()
    }

    /// Tells whether `line`, below a result, is a game in another format. A move number is this game's.
    fn starts_another_file(&self, line: &[u8]) -> bool {
        let is_numbered = move_number_len(line) > 0 && line.trim_ascii() != b"1.";
        let is_another = |format| format != Format::Transcripts || !is_numbered;
        let is_foreign = foreign_byte(line).is_some()
            || format_of_line(line, false, self.rules).is_some_and(is_another);
        is_foreign && self.variations.depth() == 0 && !line.starts_with(b"{")
    }

    /// After a blank line, a block of tags that repeats one from above is the next game's. So is any
    /// block after a damaged one.
    fn starts_another_heading(&mut self, rest: &[u8]) -> Result<bool, NeedsMore> {
        if self
            .fault
            .as_ref()
            .is_some_and(|fault| matches!(fault.error.kind(), ReadErrorKind::Malformed(_)))
        {
            return Ok(true);
        }
        let (block, after) = block_of_tags(rest);
        if after.is_empty() && !self.is_last {
            return Err(NeedsMore);
        }
        for line in self.text[self.names.1..self.at].split(|&byte| byte == b'\n') {
            self.names.0.extend(block_of_tags(skip_separators(line)).0);
        }
        self.names.1 = self.at;
        Ok(block.iter().any(|name| self.names.0.contains(name)))
    }

    fn read_tag(&mut self, rest: &'a [u8]) -> Option<usize> {
        let Some(tag) = Tag::parse(rest) else {
            let line = first_line(rest);
            let cause = format!("`{}` is not a tag like `[Name \"value\"]`", quote(line));
            self.unfinished(self.at, self.at + line.len(), cause);
            return Some(line.len());
        };
        let field = tag::field_index(tag.name);
        let is_repeat =
            field.is_some_and(|index| std::mem::replace(&mut self.fields_seen[index], true));
        let field = field.map(|index| &FIELDS[index].1);
        let value = tag.value();
        if is_repeat && field == Some(&Field::Event) {
            // The game had tags and no moves.
            return None;
        }
        if tag.name.eq_ignore_ascii_case(b"FEN")
            && let Some(start) = fen::position(&value)
        {
            self.replay =
                Replay::new(Reversi::<8>::from(start).with_goal(self.rules.goal()).into());
            return Some(tag.len);
        }
        if tag.name == FINAL_PASS.as_bytes() && value == "--" {
            self.has_final_pass = true;
            return Some(tag.len);
        }
        if tag::changes_the_game(tag.name, &value) {
            let description = format!("[{} \"{}\"]", quote(tag.name), quote(value.as_bytes()));
            self.fail(Fault::variant(self.at, description));
        }
        match field.filter(|_| !is_repeat) {
            Some(Field::Event) => self.heading.event = value,
            Some(Field::Date) => self.heading.date = value,
            Some(Field::Black) => self.heading.players[0] = value,
            Some(Field::White) => self.heading.players[1] = value,
            Some(_) => self.heading.set_result(RecordedResult::new(&value)),
            None => self.heading.tags.push((text_of(tag.name).to_owned().into(), value)),
        }
        Some(tag.len)
    }

    /// Reads a move, a move number or the result, and returns its length.
    #[inline]
    fn read_main_line(&mut self, rest: &'a [u8]) -> usize {
        if self.part == Part::AfterResult && self.text[..self.at].ends_with(b"\n") {
            // A footer, or the title of a file that was appended, unless it holds moves.
            let line = first_line(rest);
            if leading_move(line, self.rules).is_none() && move_number_len(line) == 0 {
                return self.skip(line);
            }
        }
        if self.part == Part::Tags {
            self.part = Part::Moves;
        }
        if let Some(token) = leading_move(rest, self.rules) {
            if self.part == Part::AfterResult {
                let cause = format!("`{}` comes after the result", quote(token.text));
                self.fail(Fault::malformed(self.at, cause));
            }
            self.replay.play(self.at, token, None);
            return token.text.len();
        }
        if let Some(result) = leading_result(rest) {
            if self.heading.result.is_none() {
                self.heading.set_result(RecordedResult::new(text_of(result)));
            }
            self.part = Part::AfterResult;
            return result.len();
        }
        let (number, is_bare) = match move_number_len(rest) {
            0 => (prefix(rest, u8::is_ascii_digit).len(), true),
            len => (len, false),
        };
        let is_number = (1..rest.len()).contains(&number);
        if is_number && *self.numbers_are_bare.get_or_insert(is_bare) == is_bare {
            return number;
        }
        let word = prefix(rest, |byte| !byte.is_ascii_whitespace());
        self.unfinished(self.at, self.at + word.len(), format!("`{}` is not a move", quote(word)));
        word.len()
    }
}
