use super::{
    leading_result,
    tag::{self, FIELDS, Tag},
};
use crate::Othello;
use crate::othello::text::notation::{Token, Tokens, move_number_len};
use crate::records::{
    Field, MAX_VARIATION_DEPTH, ReadErrorKind, RecordedResult,
    input::decode::decode_field,
    input::scan::{
        Fault, Found, NeedsMore, Window, first_line, first_word, leading_move, prefix, quote,
        skip_separators,
    },
    record::Heading,
    replay::Replay,
};

/// How far past a tag line a comment's `}` is looked for, before the tag is taken as the next game.
const COMMENT_LOOKAHEAD: usize = 4096;

pub(in crate::records) fn next(window: Window<'_>) -> Result<Found, NeedsMore> {
    if window.before_first_game {
        let line = window.line()?;
        if !tag::starts(line) && !starts_the_moves(line) {
            return Ok(Found::Filler(line.len()));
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
    };
    parser.read_game()?;
    let Parser { at, heading, replay, fault, .. } = parser;
    Ok(Found::Game(at, fault.map_or_else(|| replay.finish(heading), Err)))
}

fn starts_the_moves(text: &[u8]) -> bool {
    text.starts_with(b"1.")
        && leading_move(skip_separators(&text[move_number_len(text)..])).is_some()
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
            b'[' if self.part == Part::Tags => return Ok(self.read_tag(rest, line_ends() > 1)),
            b'[' if line_ends() > 0 || tag::starts(rest) => return Ok(Flow::Stop),
            b'{' => self.read_comment(rest)?,
            b';' => self.note(first_line(rest).len()),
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
        self.heading.annotated = true;
        len
    }

    fn open_variation(&mut self) -> usize {
        if self.open_variations.len() < MAX_VARIATION_DEPTH {
            self.open_variations.push(self.at);
        } else {
            self.fail(Fault::new(self.at, ReadErrorKind::TooDeep));
        }
        self.note(1)
    }

    /// Returns the length of the comment. One that is never closed ends at the next game's tags.
    fn read_comment(&mut self, rest: &[u8]) -> Result<usize, NeedsMore> {
        let is_tag_line = |at: usize| rest[at] == b'\n' && Tag::parse(&rest[at + 1..]).is_some();
        let stop = (0..rest.len()).find(|&at| rest[at] == b'}' || is_tag_line(at));
        let stop = stop.or(self.is_last.then_some(rest.len())).ok_or(NeedsMore)?;
        let ahead = &rest[stop..rest.len().min(stop + COMMENT_LOOKAHEAD)];
        let brace = ahead.iter().position(|c| matches!(c, b'{' | b'}'));
        match brace {
            Some(close) if ahead[close] == b'}' => return Ok(self.note(stop + close + 1)),
            None if ahead.len() < COMMENT_LOOKAHEAD && !self.is_last => return Err(NeedsMore),
            _ => {}
        }
        self.unfinished(self.at, self.at + stop, "a comment has no closing `}`".to_owned());
        self.part = Part::Moves;
        Ok(stop)
    }

    fn read_tag(&mut self, rest: &'a [u8], after_blank_line: bool) -> Flow {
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
        if is_repeat && (after_blank_line || field == Some(&Field::Event)) {
            // The game had tags and no moves.
            return Flow::Stop;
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
            if (Tokens { rest: &decode_field(line) }).take(2).count() < 2
                && move_number_len(line) == 0
            {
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
        if let Some(result) = leading_result(rest) {
            if self.heading.result.is_none() {
                self.heading.set_result(RecordedResult::new(&decode_field(result)));
            }
            self.part = Part::AfterResult;
            return result.len();
        }
        let number = match move_number_len(rest) {
            0 => prefix(rest, u8::is_ascii_digit).len(),
            len => len,
        };
        if number > 0 && number < rest.len() {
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
