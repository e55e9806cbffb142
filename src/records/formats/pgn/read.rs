use super::{
    FINAL_PASS,
    comment::{self, End},
    fen, leading_result, starts_the_moves,
    tag::{self, FIELDS, Tag},
};
use crate::othello::text::notation::{Token, move_number_len};
use crate::records::formats::ggf;
use crate::records::input::detect::format_of_line;
use crate::records::{
    Field, Format, MAX_VARIATION_DEPTH, ReadErrorKind, RecordedResult,
    input::decode::decode_field,
    input::scan::{
        Fault, Found, NeedsMore, Window, first_line, first_word, leading_move, prefix, quote,
        skip_separators,
    },
    record::Heading,
    replay::Replay,
};
use crate::{Game, Othello, othello::Move};
use std::collections::HashSet;

pub(in crate::records) fn next(window: Window<'_>) -> Result<Found, NeedsMore> {
    let line = window.line()?;
    if !tag::starts(line) && !starts_the_moves(line) {
        match format_of_line(line) {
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
        at: 0,
        part: Part::Tags,
        fields_seen: [false; FIELDS.len()],
        open_variations: Vec::new(),
        heading: Heading::default(),
        replay: Replay::new(Othello::new()),
        fault: None,
        names: Names::default(),
        has_final_pass: false,
        numbers_are_bare: None,
    };
    parser.read_game()?;
    if parser.has_final_pass && parser.replay.game().is_legal(Move::Pass) {
        parser.replay.play(parser.at, Token { text: b"--", mv: Some(Move::Pass) }, None);
    }
    let Parser { at, heading, replay, fault, .. } = parser;
    Ok(Found::Game(at, fault.map_or_else(|| replay.finish(heading), Err)))
}

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Tags,
    Moves,
    AfterResult,
}

enum Flow {
    /// Go on after this many bytes.
    Skip(usize),
    /// The next game starts here.
    Stop,
}

struct Parser<'a> {
    text: &'a [u8],
    /// What has arrived of the line after `text`.
    open_line: &'a [u8],
    is_last: bool,
    at: usize,
    part: Part,
    fields_seen: [bool; FIELDS.len()],
    /// Where each began.
    open_variations: Vec<usize>,
    heading: Heading,
    replay: Replay,
    /// The first. Parsing goes on after it, to find where the game ends.
    fault: Option<Fault>,
    names: Names,
    has_final_pass: bool,
    /// Whether the move numbers have no `.`. One of the other kind is the rest of a mistyped square.
    numbers_are_bare: Option<bool>,
}

/// The names of a game's tags above a blank line, gathered only if more tags follow one.
#[derive(Default)]
struct Names {
    seen: HashSet<Vec<u8>>,
    /// The offset up to which they have been gathered.
    up_to: usize,
}

/// Returns the names of the tags that `text` starts with, up to a blank line, and what is left.
fn block_of_tags(mut text: &[u8]) -> (Vec<Vec<u8>>, &[u8]) {
    let mut names = Vec::new();
    while let Some(tag) = Tag::parse(text) {
        names.push(tag.name.to_ascii_lowercase());
        let (after, next) = (&text[tag.len..], skip_separators(&text[tag.len..]));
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
            match self.read_item(rest, gap)? {
                Flow::Skip(len) => self.at += len,
                Flow::Stop => break,
            }
        }
        if let Some(&offset) = self.open_variations.first() {
            self.unfinished(offset, self.at, "a variation has no closing `)`".to_owned());
        }
        Ok(())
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

    #[inline]
    fn read_item(&mut self, rest: &'a [u8], gap: &[u8]) -> Result<Flow, NeedsMore> {
        let line_ends = || gap.iter().filter(|&&c| c == b'\n').count();
        let len = match rest[0] {
            b'[' if self.part == Part::Tags => {
                if line_ends() > 1 && self.starts_another_heading(rest)? {
                    return Ok(Flow::Stop);
                }
                return Ok(self.read_tag(rest));
            }
            b'(' if self.at > 0
                && rest.starts_with(b"(;")
                && (self.part == Part::AfterResult || line_ends() > 0)
                && ggf::read::game_start(first_line(rest), 2).is_some() =>
            {
                return Ok(Flow::Stop);
            }
            _ if self.part == Part::AfterResult
                && line_ends() > 0
                && self.starts_another_file(first_line(rest)) =>
            {
                return Ok(Flow::Stop);
            }
            b'[' if line_ends() > 0 || tag::starts(rest) => return Ok(Flow::Stop),
            b'{' => self.read_comment(rest)?,
            b';' => {
                let line = first_line(rest);
                self.keep_comment(&line[1..]);
                line.len()
            }
            b'%' if line_ends() > 0 => first_line(rest).len(),
            b'$' => self.note(1 + prefix(&rest[1..], u8::is_ascii_digit).len()),
            b'!' | b'?' => self.note(1),
            b'.' | 0x1a => 1,
            b'(' => self.open_variation(),
            b')' if self.open_variations.pop().is_some() => 1,
            _ if !self.open_variations.is_empty() => 1,
            _ if self.part == Part::AfterResult && starts_the_moves(rest) => {
                return Ok(Flow::Stop);
            }
            _ => self.read_main_line(rest),
        };
        Ok(Flow::Skip(len))
    }

    fn note(&mut self, len: usize) -> usize {
        self.heading.unkept.signs = true;
        len
    }

    fn open_variation(&mut self) -> usize {
        if self.open_variations.len() < MAX_VARIATION_DEPTH {
            self.open_variations.push(self.at);
        } else {
            self.fail(Fault::new(self.at, ReadErrorKind::TooDeep));
        }
        self.heading.unkept.variations = true;
        1
    }

    /// Returns the length of the comment.
    fn read_comment(&mut self, rest: &[u8]) -> Result<usize, NeedsMore> {
        match comment::end(rest, self.is_last)? {
            End::Closed(close) => {
                self.keep_comment(&rest[1..close]);
                Ok(close + 1)
            }
            End::Open(len) => {
                self.unfinished(self.at, self.at + len, "a comment has no closing `}`".to_owned());
                self.part = Part::Moves;
                Ok(len)
            }
        }
    }

    /// A comment belongs to the move before it, or to the game if there is none.
    fn keep_comment(&mut self, text: &[u8]) {
        match (self.replay.last_ply(), decode_field(text)) {
            _ if !self.open_variations.is_empty() => {}
            (Some(ply), text) => comment::read(&text, ply, &mut self.heading.notes),
            (None, text) => {
                self.heading.tags.push(("Comment".into(), text.trim().replace('\n', " ")))
            }
        }
    }

    /// Tells whether `line`, below a result, is a game in another format. A move number is this game's.
    fn starts_another_file(&self, line: &[u8]) -> bool {
        let is_another = |format| {
            format != Format::Transcripts
                || move_number_len(line) == 0
                || line.trim_ascii() == b"1."
        };
        self.open_variations.is_empty()
            && !line.starts_with(b"{")
            && (line.contains(&0) || format_of_line(line).is_some_and(is_another))
    }

    /// After a blank line, a block of tags that repeats one from above is the next game's.
    fn starts_another_heading(&mut self, rest: &[u8]) -> Result<bool, NeedsMore> {
        let (block, after) = block_of_tags(rest);
        if after.is_empty() && !self.is_last {
            return Err(NeedsMore);
        }
        for line in self.text[self.names.up_to..self.at].split(|&byte| byte == b'\n') {
            self.names.seen.extend(block_of_tags(skip_separators(line)).0);
        }
        self.names.up_to = self.at;
        Ok(block.iter().any(|name| self.names.seen.contains(name)))
    }

    fn read_tag(&mut self, rest: &'a [u8]) -> Flow {
        let Some(tag) = Tag::parse(rest) else {
            let line = first_line(rest);
            let cause = format!("`{}` is not a tag like `[Name \"value\"]`", quote(line));
            self.unfinished(self.at, self.at + line.len(), cause);
            return Flow::Skip(line.len());
        };
        let field = tag::field_index(tag.name);
        let is_repeat =
            field.is_some_and(|index| std::mem::replace(&mut self.fields_seen[index], true));
        let (field, value) = (field.map(|index| &FIELDS[index].1), tag.value());
        if is_repeat && field == Some(&Field::Event) {
            // The game had tags and no moves.
            return Flow::Stop;
        }
        if tag.name.eq_ignore_ascii_case(b"FEN")
            && let Some(start) = fen::position(&value)
        {
            self.replay = Replay::new(start);
            return Flow::Skip(tag.len);
        }
        if tag.name == FINAL_PASS.as_bytes() && value == "--" {
            self.has_final_pass = true;
            return Flow::Skip(tag.len);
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
            None => self.heading.tags.push((decode_field(tag.name).into_owned().into(), value)),
        }
        Flow::Skip(tag.len)
    }

    /// Reads a move, a move number or the result, and returns its length.
    #[inline]
    fn read_main_line(&mut self, rest: &'a [u8]) -> usize {
        if self.part == Part::AfterResult && self.text[..self.at].ends_with(b"\n") {
            // A footer, or the title of a file that was appended, unless it holds moves.
            let line = first_line(rest);
            if leading_move(line).is_none() && move_number_len(line) == 0 {
                return line.len();
            }
        }
        if self.part == Part::Tags {
            self.part = Part::Moves;
        }
        if let Some(token) = leading_move(rest) {
            self.read_move(token);
            return token.text.len();
        }
        // Nearly all the rest is move numbers.
        let digits = prefix(rest, u8::is_ascii_digit).len();
        if digits > 0 && rest[digits..].starts_with(b". ") && self.numbers_are_bare == Some(false) {
            return digits + 1;
        }
        if let Some(result) = leading_result(rest) {
            if self.heading.result.is_none() {
                self.heading.set_result(RecordedResult::new(&decode_field(result)));
            }
            self.part = Part::AfterResult;
            return result.len();
        }
        let (number, is_bare) = match move_number_len(rest) {
            0 => (digits, true),
            len => (len, false),
        };
        if number > 0
            && number < rest.len()
            && *self.numbers_are_bare.get_or_insert(is_bare) == is_bare
        {
            return number;
        }
        let word = first_word(rest);
        self.unfinished(self.at, self.at + word.len(), format!("`{}` is not a move", quote(word)));
        word.len()
    }

    #[inline]
    fn read_move(&mut self, token: Token<'_>) {
        if self.part == Part::AfterResult {
            self.fail(Fault::malformed(
                self.at,
                format!("`{}` comes after the result", quote(token.text)),
            ));
        }
        self.replay.play(self.at, token, None);
    }
}
