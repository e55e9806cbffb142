//! One game: its line, the lines that go on with it, and the fields below it.

use super::label::{self, Labelled, Likeness, opens_a_game};
use super::run::{Numbering, Run};
use super::{EMPTY_GAME, half_width, remark};
use crate::othello::Move;
use crate::othello::text::notation::{Token, skip_separators};
use crate::othello::text::replay::play_written;
use crate::records::formats::{REMARK, obf};
use crate::records::input::decode::decode_field;
use crate::records::input::scan::{Fault, Found, NeedsMore, Window};
use crate::records::{ReadErrorKind, RecordedResult, record::Heading, replay::Replay};
use crate::{Game, Othello};

/// The tag for the text before the moves.
const LABEL: &str = "Label";
const LONGEST_FIELD_NAME: usize = 40;

pub(in crate::records) struct Transcript {
    replay: Replay,
    pub(in crate::records) heading: Heading,
    numbering: Numbering,
    /// The last line ended with the number of a move that is still to come.
    awaits_move: bool,
    /// Once the game has gone on to a second line: whether there were blank lines between.
    is_spaced_out: Option<bool>,
    remark: Option<(usize, String)>,
}

/// Returns the part of `line` that `part` is of its half-width form.
fn original<'a>(line: &'a str, text: &str, part: std::ops::Range<usize>) -> &'a str {
    let offset = |at: usize| match line.len() == text.len() {
        true => at,
        false => {
            line.char_indices().nth(text[..at].chars().count()).map_or(line.len(), |(at, _)| at)
        }
    };
    &line[offset(part.start)..offset(part.end)]
}

impl Transcript {
    pub(in crate::records) fn new(start: Othello) -> Self {
        Self {
            replay: Replay::new(start),
            heading: Heading::default(),
            numbering: Numbering::default(),
            awaits_move: false,
            is_spaced_out: None,
            remark: None,
        }
    }

    /// Plays the moves of a line, from `first_move` in `text`, which is its half-width form.
    fn play_line(&mut self, offset: usize, line: &str, text: &str, first_move: usize) {
        let Labelled { label, mut run, .. } = label::split(text, first_move, self.numbering);
        if !label.is_empty() && self.replay.is_untouched() {
            self.heading.tags.push((LABEL.into(), original(line, text, label).to_owned()));
        }
        // A remark that more moves follow is about its own move.
        if let Some((ply, remark)) = self.remark.take().filter(|_| !self.awaits_move) {
            self.heading.notes.add_comment(ply, &remark);
        }
        for written in &mut run {
            if let (false, Some(ply)) = (written.comment.is_empty(), self.replay.last_ply()) {
                self.heading.notes.add_comment(ply, written.comment);
            }
            self.replay.play(offset, written.token, written.side);
        }
        self.numbering = run.numbering;
        self.awaits_move = run.obstacle.is_empty()
            && run
                .rest
                .trim_end()
                .strip_suffix('.')
                .is_some_and(|rest| rest.ends_with(|c: char| c.is_ascii_digit()));
        self.numbering.last =
            self.numbering.last.map(|last| last.saturating_add(self.awaits_move.into()));
        if run.rest.is_empty() {
            return;
        }
        if let Some(typo) = remark::typo(&run) {
            return self.replay.play(offset, Token { text: typo.as_bytes(), mv: None }, None);
        }
        let remark = remark::read(original(line, text, text.len() - run.rest.len()..text.len()));
        self.remark =
            (!remark.is_empty()).then(|| (self.replay.last_ply().unwrap_or(0), remark.to_owned()));
    }

    /// Plays `moves`, which follow a position.
    pub(in crate::records) fn play(&mut self, offset: usize, moves: &str) {
        self.play_line(offset, moves, &half_width(moves), 0);
    }

    fn goes_on_in(&self, line: Labelled<'_>, after_blank: bool) -> bool {
        let Labelled { has_number, run, .. } = line;
        let number = run.numbering.last.filter(|_| has_number);
        let mut moves = run.clone().map(|written| written.token.mv);
        let Some(first) = moves.next() else { return false };
        let mut game = *self.replay.game();
        let mut is_legal = |mv| {
            mv == Some(Move::Pass) && game.is_over()
                || play_written(&mut game, mv, None, Othello::apply).is_ok()
        };
        let (fits_here, opens) =
            (is_legal(first), first.is_some_and(|mv| Othello::new().is_legal(mv)));
        if number == Some(1) && self.replay.last_ply() != Some(0) || opens && !fits_here {
            return false;
        }
        if !opens && fits_here || self.awaits_move {
            return true;
        }
        match number.zip(self.numbering.last) {
            // In a numbered list of games, a number stands before more than two moves.
            Some((number, last)) => {
                number.checked_sub(last).is_some_and(|step| step <= 1)
                    && self.may_be_at(number)
                    && moves_under_one_number(run) <= 2
            }
            None => {
                self.is_spaced_out.is_some_and(|is_spaced_out| is_spaced_out || !after_blank)
                    && fits_here
                    && moves.all(is_legal)
            }
        }
    }

    /// Numbers count plies or pairs of them, with the passes or without.
    fn may_be_at(&self, number: u32) -> bool {
        let placements = self.replay.placements() as u32;
        let plies = self.replay.last_ply().map_or(0, |ply| ply as u32 + 1);
        (placements + 1..=plies + 2).contains(&number)
            || (placements / 2 + 1..=plies.div_ceil(2) + 1).contains(&number)
    }

    /// Takes a `Name: value` line, as Sensei writes them below a game.
    fn take_field(&mut self, line: &str) -> bool {
        let Some((name, value)) = line.split_once([':', '：']) else { return false };
        let (name, value, heading) = (name.trim(), value.trim(), &mut self.heading);
        if !name.starts_with(char::is_alphabetic)
            || name.len() > LONGEST_FIELD_NAME
            || label::likeness(line) > Likeness::Title
        {
            return false;
        }
        let field = match name.to_lowercase().as_str() {
            "black" => Some(&mut heading.players[0]),
            "white" => Some(&mut heading.players[1]),
            "event" | "tournament" => Some(&mut heading.event),
            "date" | "year" => Some(&mut heading.date),
            "result" if heading.result.is_none() => {
                heading.set_result(RecordedResult::new(value));
                return true;
            }
            _ => None,
        };
        match field.filter(|field| field.is_empty()) {
            Some(field) => value.clone_into(field),
            None if value.is_empty() => {}
            None => heading.tags.push((name.to_owned().into(), value.to_owned())),
        }
        true
    }

    /// Reads what belongs to the game after its first `len` bytes.
    pub(in crate::records) fn finish(
        mut self,
        window: Window<'_>,
        mut len: usize,
    ) -> Result<Found, NeedsMore> {
        let mut has_fields = false;
        while let Some((start, line)) = window.line_below(len)? {
            if opens_a_game(line) && self.is_spaced_out.is_none() && !self.awaits_move
                || obf::starts(line)
            {
                break;
            }
            let (decoded, after_blank) =
                (decode_field(line), window.bytes[len + 1..start].contains(&b'\n'));
            let text = half_width(&decoded);
            let first_move = label::next_move(&text).filter(|_| !has_fields);
            match first_move
                .filter(|&at| self.goes_on_in(label::split(&text, at, self.numbering), after_blank))
            {
                Some(at) => {
                    self.is_spaced_out.get_or_insert(after_blank);
                    self.play_line(start, &decoded, &text, at);
                }
                None if first_move.is_none() && self.take_field(&decoded) => has_fields = true,
                None => break,
            }
            len = start + line.len();
        }
        self.heading.tags.extend(self.remark.map(|(_, remark)| (REMARK.into(), remark)));
        let half_a_square = matches!(window.bytes, [.., b'1'..=b'8', b'a'..=b'h' | b'A'..=b'H'])
            && self.replay.has_failed();
        Ok(Found::Game(
            len,
            match window.stops_at(len) && half_a_square {
                true => Err(Fault::new(len, ReadErrorKind::CutOff)),
                false => self.replay.finish(self.heading),
            },
        ))
    }
}

fn moves_under_one_number(mut run: Run<'_>) -> usize {
    let number = run.numbering.last;
    std::iter::from_fn(|| run.next().filter(|_| run.numbering.last == number)).count()
}

/// Below a game, a square that starts a line is a move whatever follows it.
fn start_of_moves(text: &str, before_first_game: bool) -> Option<usize> {
    let is_move = |&at: &usize| {
        !before_first_game && text.as_bytes().get(at..at + 2).is_some_and(super::is_square)
    };
    label::first_move(text).or_else(|| label::next_move(text).filter(is_move))
}

/// Tells whether `line`, below a game, would start another.
pub(in crate::records) fn has_moves(line: &[u8]) -> bool {
    start_of_moves(&half_width(&decode_field(line)), false).is_some()
}

/// Reads the game that starts in `line`, the first of `window`, if one does.
pub(in crate::records) fn game(
    window: Window<'_>,
    line: &[u8],
) -> Option<Result<Found, NeedsMore>> {
    let decoded = decode_field(line);
    let (text, mut transcript) = (half_width(&decoded), Transcript::new(Othello::new()));
    if opens_a_game(line) {
        transcript.play_line(0, &decoded, &text, 0);
    } else if skip_separators(&text).trim_ascii() != EMPTY_GAME {
        transcript.play_line(0, &decoded, &text, start_of_moves(&text, window.before_first_game)?);
    }
    Some(transcript.finish(window, line.len()))
}
