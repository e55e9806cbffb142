//! One game: its first line, and the lines that continue it.

use super::line::{Line, LineKind};
use super::run::{Run, Style, plays};
use super::token::{Kind, moves_of, opens_a_game};
use crate::board::{AnyMove, Rules, text::error::TranscriptErrorKind::SecondGame};
use crate::records::formats::{LABEL, REMARK};
use crate::records::input::scan::{Fault, NeedsMore, Window, quote};
use crate::records::{heading::Heading, parsed::Parsed, replay::Replay};
use crate::{AnyBoard, Game, Player};
use std::ops::Range;

pub(crate) struct Draft {
    pub(crate) replay: Replay,
    pub(crate) heading: Heading,
    pub(crate) scores: Vec<(AnyMove, i32)>,
    /// What is wrong, if it is not a move.
    pub(crate) fault: Option<Fault>,
    /// The offset after its last line.
    pub(crate) end: usize,
    /// Where the lines of its moves start, after the first.
    pub(super) later_lines: Vec<usize>,
    style: Style,
    /// Its first move is in brackets, so those are only punctuation.
    is_bracketed: bool,
    /// Once the game has gone on to a second line: whether there were blank lines between.
    is_spaced_out: Option<bool>,
    remark: String,
}

/// A way to read the lines so far: where the game stands, and how it is numbered.
type Reading = (AnyBoard, Style);

/// Returns the reading after a whole line, if it is legal.
fn after(line: &Line<'_>, (mut game, style): Reading) -> Option<Reading> {
    let Run { tokens, style, typo, .. } = line.continuation(style)?;
    (typo.is_none() && line.moves(tokens).all(|mv| plays(&mut game, mv))).then_some((game, style))
}

/// Returns the reading after a line that starts a game, if it is legal.
fn as_a_start(line: &Line<'_>) -> Option<Reading> {
    after(line, (AnyBoard::new(line.rules), Style::default()))
}

/// Counts the lines below `top` that continue the game legally, and tells whether any of them is
/// not a game by itself.
fn reach(
    window: Window<'_>,
    top: &Line<'_>,
    mut reading: Reading,
) -> Result<(usize, bool), NeedsMore> {
    let mut count = 0;
    let mut has_a_part = false;
    let mut end = top.at.end;
    while let Some(line) = Line::below(window, end)?
        && let Some(next) = after(&line, reading).filter(|_| !reading.0.is_over())
    {
        has_a_part |= as_a_start(&line).is_none();
        (count, reading, end) = (count + 1, next, line.at.end);
    }
    Ok((count, has_a_part))
}

impl Draft {
    #[inline]
    pub(super) fn new(rules: Rules, end: usize) -> Self {
        Self {
            replay: Replay::from_the_start(rules),
            heading: Heading::default(),
            scores: Vec::new(),
            fault: None,
            end,
            later_lines: Vec::new(),
            style: Style::default(),
            is_bracketed: false,
            is_spaced_out: None,
            remark: String::new(),
        }
    }

    pub(crate) fn tag(&mut self, name: &'static str, value: &str) {
        self.heading.tags.extend((!value.is_empty()).then(|| (name.into(), value.to_owned())));
    }

    /// Plays the moves that start the tokens `within`, in the game's first line.
    pub(crate) fn begin(&mut self, line: &Line<'_>, within: Range<usize>) {
        let run = line.run(within, self.style);
        let board =
            line.tokens[..run.tokens.start].iter().position(|token| token.kind == Kind::Board);
        self.tag(
            LABEL,
            line.label(board.unwrap_or(run.tokens.start - usize::from(run.number.is_some()))),
        );
        self.play(line, &run);
    }

    /// Plays a table's cell, whose header says what the rest of the line is.
    pub(super) fn play_cell(&mut self, line: &Line<'_>, cell: Range<usize>) {
        let run = line.run(cell.clone(), self.style);
        self.play(line, &run);
        let rest = line.end_before(run.tokens.end)..line.end_before(cell.end);
        self.remark = line.original(rest).trim().to_owned();
    }

    /// Moves in brackets may be a variation or part of the game, so neither is guessed.
    fn check_brackets(&mut self, line: &Line<'_>, run: &Run) {
        let Some(index) = line.bracketed(run.tokens.clone()).next() else { return };
        self.is_bracketed |= self.replay.is_untouched() && index == run.tokens.start;
        if !self.is_bracketed && !self.replay.has_failed() {
            let cause = format!(
                "`{}` is in brackets: take those away if it was played, or make them braces if it wasn't",
                quote(line.word(index).as_bytes())
            );
            self.fault.get_or_insert(Fault::malformed(line.at.start, cause));
        }
    }

    fn play(&mut self, line: &Line<'_>, run: &Run) {
        self.check_brackets(line, run);
        let Self { replay, heading, .. } = self;
        // A remark that more moves follow is about its own move.
        if let Some(ply) = replay.last_ply().filter(|_| !self.style.awaits_move) {
            heading.notes.add_comment(ply, &self.remark);
        }
        // Logistello's form, `+d3-c3`. In any other, a dash only separates.
        let signs = [('+', Player::BLACK), ('-', Player::WHITE)];
        let side =
            |index| signs.iter().find(|sign| line.gap(index).ends_with(sign.0)).map(|sign| sign.1);
        let is_signed =
            matches!(line.gap(run.tokens.start).as_bytes(), b"+" | b"-" | [.., b' ', b'+']);
        for index in run.tokens.clone().chain(run.typo) {
            let at = &line.tokens[index].at;
            let mut side = is_signed.then(|| side(index)).flatten();
            match (line.tokens[index].kind, replay.last_ply()) {
                (Kind::Comment, Some(ply)) => {
                    heading.notes.add_comment(ply, line.original(at.start + 1..at.end - 1))
                }
                (Kind::Moves | Kind::Broken, _) => moves_of(line.word(index), line.rules)
                    .for_each(|mv| replay.play(line.at.start, mv, side.take())),
                _ => {}
            }
        }
        let second_game = || Some((line.second_game(run)?, Some(SecondGame)));
        if let Some((index, kind)) = run.typo.map(|typo| (typo, None)).or_else(second_game) {
            replay.refuse(line.at.start, line.word(index), kind);
        }
        (self.remark, self.style, self.end) = (line.remark(run).to_owned(), run.style, line.at.end);
    }

    /// Plays the lines that continue the game. Returns the next line, unless it plainly starts
    /// another game.
    pub(super) fn play_on<'a>(
        &mut self,
        window: Window<'a>,
    ) -> Result<Option<Line<'a>>, NeedsMore> {
        while let Some((_, text)) = window.line_below(self.end)?
            && (self.is_spaced_out.is_some()
                || self.style.awaits_move
                || !self.only_opens(text, window.rules))
            && let Some(line) = Line::below(window, self.end)?
        {
            let may_go_on = matches!(line.line_kind, LineKind::Game(_) | LineKind::Title)
                && !self.replay.is_untouched()
                && !matches!(line.line_kind, LineKind::Game(first) if line.follows_a_name(first));
            let run = match may_go_on.then(|| line.continuation(self.style)) {
                None => return Ok(Some(line)),
                _ if self.is_garbled(&line) => line.run(0..0, self.style),
                Some(Some(run)) if self.goes_on(&line, &run, window)? => run,
                _ => return Ok(Some(line)),
            };
            self.is_spaced_out.get_or_insert(line.is_after_blank);
            self.later_lines.push(line.at.start);
            self.play(&line, &run);
        }
        Ok(None)
    }

    #[inline]
    pub(super) fn finish(mut self) -> Result<Parsed, Fault> {
        self.heading.tags.extend((!self.remark.is_empty()).then(|| (REMARK.into(), self.remark)));
        let mut record = self.fault.map_or_else(|| self.replay.finish(self.heading), Err)?;
        record.set_scores(&self.scores);
        Ok(record)
    }

    fn fits(&self, mv: Option<AnyMove>) -> bool {
        plays(&mut self.replay.game(), mv)
    }

    /// A quick test that rules out most lines: `text` starts with an opening move that is illegal
    /// now.
    fn only_opens(&self, text: &[u8], rules: Rules) -> bool {
        opens_a_game(text, rules) && !self.fits(AnyMove::from_ascii(&text[..2]))
    }

    fn is_wrapped_like(&self, line: &Line<'_>) -> bool {
        self.is_spaced_out.is_some_and(|is_spaced_out| is_spaced_out || !line.is_after_blank)
    }

    /// Tells whether a line is a garbled part of the game. In a game without move numbers, a line
    /// that starts with a digit has half a square. A line with only the letters and digits of
    /// moves, but no move, has had them shuffled.
    fn is_garbled(&self, line: &Line<'_>) -> bool {
        let is_a_move_next =
            line.tokens.len() == 1 || line.gap(1) == " " && matches!(line.squares(1), 1 | 2);
        let is_a_digit = matches!(line.number(0), Some((row @ 1.., true)) if row as usize <= line.rules.size().max(8))
            && self.style.number.is_none();
        let is_of_a_move = |c: char| matches!(c, 'a'..='j' | 'p' | 's' | '0'..='9' | ' ');
        let is_shuffled = line.line_kind == LineKind::Title
            && !line.is_after_blank
            && line.text.chars().all(is_of_a_move)
            && line
                .text
                .split(' ')
                .any(|word| word.contains(char::is_numeric) && word.contains(char::is_alphabetic));
        (is_a_digit && is_a_move_next || is_shuffled)
            && self.is_wrapped_like(line)
            && !self.replay.game().is_over()
    }

    /// A line continues the game if its move numbers say so, or if the lines are legal as one game
    /// and not as several.
    fn goes_on(&self, line: &Line<'_>, run: &Run, window: Window<'_>) -> Result<bool, NeedsMore> {
        let first = run.tokens.start;
        let plies = self.replay.last_ply().map_or(0, |ply| ply + 1);
        let is_wrapped = self.is_wrapped_like(line);
        let opens = line.opens(first);
        let is_a_title = line.is_prose() && !is_wrapped && plies > 2;
        // In a numbered list of games, a number stands before more than two moves.
        let step =
            run.number.zip(self.style.number).and_then(|(now, last)| now.checked_sub(last.0));
        let squares = self.style.squares.max(line.squares(first)).max(run.style.squares);
        let as_one = after(line, (self.replay.game(), self.style));
        Ok(match (as_one, as_a_start(line)) {
            _ if self.replay.has_failed() => is_wrapped && !opens,
            _ if is_a_title || run.number == Some(1) && plies != 1 => false,
            _ if self.style.awaits_move => true,
            (None, Some(_)) => false,
            _ if matches!(step, Some(0 | 1)) && squares <= 2 => true,
            (Some(_), None) => true,
            (Some(as_one), Some(as_another)) => {
                let (lines, has_a_part) = reach(window, line, as_one)?;
                let is_likelier = run.number.is_none() && (is_wrapped || has_a_part);
                is_likelier && lines >= reach(window, line, as_another)?.0
            }
            // The line is wrong either way, and the error goes to the likelier game.
            (None, None) if !line.is_after_blank && line.first_move().is_none() => {
                !self.replay.game().is_over()
            }
            (None, None) if is_wrapped => self.fits(line.mv(first)) || !opens,
            (None, None) => self.fits(line.mv(first)) && !opens,
        })
    }
}
