//! One game: its first line, and the lines that go on with it.

use super::run::{Run, Style, plays};
use super::token::{Kind, moves_of, opens_a_game};
use super::{Sort, line::Line};
use crate::othello::Move;
use crate::othello::TranscriptErrorKind::{NotAMove, SecondGame};
use crate::records::formats::{LABEL, REMARK};
use crate::records::input::scan::{Fault, NeedsMore, Window};
use crate::records::{Record, record::Heading, replay::Replay};
use crate::{Game, Othello, Player};
use std::ops::Range;

#[derive(Default)]
pub(crate) struct Draft {
    pub(crate) replay: Replay,
    pub(crate) heading: Heading,
    pub(crate) scores: Vec<(Move, i32)>,
    /// What is wrong, if it is not a move.
    pub(crate) fault: Option<Fault>,
    /// The offset after its last line.
    pub(crate) end: usize,
    style: Style,
    /// Once the game has gone on to a second line: whether there were blank lines between.
    is_spaced_out: Option<bool>,
    remark: String,
}

/// A way to read the lines so far: where the game stands, and how it is numbered.
type Reading = (Othello, Style);

/// Returns the reading after a whole line, if it is legal.
fn after(line: &Line<'_>, (mut game, style): Reading) -> Option<Reading> {
    let Run { tokens, style, typo, .. } = line.continuation(style)?;
    (typo.is_none() && line.moves(tokens).all(|mv| plays(&mut game, mv))).then_some((game, style))
}

/// Counts the lines below `top` that go on legally, and tells whether any is no game by itself.
fn reach(
    window: Window<'_>,
    top: &Line<'_>,
    mut reading: Reading,
) -> Result<(usize, bool), NeedsMore> {
    let (mut count, mut has_a_part, mut end) = (0, false, top.at.end);
    while let Some(line) = Line::below(window, end)?
        && let Some(next) = after(&line, reading).filter(|_| !reading.0.is_over())
    {
        has_a_part |= after(&line, Reading::default()).is_none();
        (count, reading, end) = (count + 1, next, line.at.end);
    }
    Ok((count, has_a_part))
}

impl Draft {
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

    fn play(&mut self, line: &Line<'_>, run: &Run) {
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
            let (at, mut side) = (&line.tokens[index].at, is_signed.then(|| side(index)).flatten());
            match (line.tokens[index].kind, replay.last_ply()) {
                (Kind::Comment, Some(ply)) => {
                    heading.notes.add_comment(ply, line.original(at.start + 1..at.end - 1))
                }
                (Kind::Moves | Kind::Broken, _) => moves_of(line.word(index))
                    .for_each(|mv| replay.play(line.at.start, mv, side.take())),
                _ => {}
            }
        }
        let second_game = || Some((line.second_game(run)?, SecondGame));
        if let Some((index, kind)) = run.typo.map(|typo| (typo, NotAMove)).or_else(second_game) {
            replay.refuse(line.at.start, line.word(index), kind);
        }
        (self.remark, self.style, self.end) = (line.remark(run).to_owned(), run.style, line.at.end);
    }

    /// Plays the lines that go on with the game, and returns the next unless it plainly starts another.
    pub(super) fn play_on<'a>(
        &mut self,
        window: Window<'a>,
    ) -> Result<Option<Line<'a>>, NeedsMore> {
        while let Some((_, text)) = window.line_below(self.end)?
            && (self.is_spaced_out.is_some() || self.style.awaits_move || !self.only_opens(text))
            && let Some(line) = Line::below(window, self.end)?
        {
            let may_go_on =
                matches!(line.sort, Sort::Game(_) | Sort::Title) && !self.replay.is_untouched();
            let run = match may_go_on.then(|| line.continuation(self.style)) {
                None => return Ok(Some(line)),
                _ if self.has_lost_a_letter(&line) => line.run(0..0, self.style),
                Some(Some(run)) if self.goes_on(&line, &run, window)? => run,
                _ => return Ok(Some(line)),
            };
            self.is_spaced_out.get_or_insert(line.is_after_blank);
            self.play(&line, &run);
        }
        Ok(None)
    }

    pub(super) fn finish(mut self) -> Result<Record, Fault> {
        self.heading.tags.extend((!self.remark.is_empty()).then(|| (REMARK.into(), self.remark)));
        let record = self.fault.map_or_else(|| self.replay.finish(self.heading), Err)?;
        Ok(record.with_checked_scores(self.scores))
    }

    fn fits(&self, mv: Option<Move>) -> bool {
        plays(&mut self.replay.game().clone(), mv)
    }

    /// Rules out most lines of most files: `text` starts with a first move that can't be played now.
    fn only_opens(&self, text: &[u8]) -> bool {
        opens_a_game(text) && !self.fits(Move::from_ascii(&text[..2]))
    }

    fn is_wrapped_like(&self, line: &Line<'_>) -> bool {
        self.is_spaced_out.is_some_and(|is_spaced_out| is_spaced_out || !line.is_after_blank)
    }

    /// Within a game that has no numbers, a line that starts with a digit has half a square.
    fn has_lost_a_letter(&self, line: &Line<'_>) -> bool {
        let is_a_move_next =
            line.tokens.len() == 1 || line.gap(1) == " " && matches!(line.squares(1), 1 | 2);
        let is_a_digit =
            matches!(line.number(0), Some((1..=8, true))) && self.style.number.is_none();
        is_a_digit && is_a_move_next && self.is_wrapped_like(line) && !self.replay.game().is_over()
    }

    /// A line goes on with the game when its numbers say so, or when the lines are legal as one game
    /// and not as several.
    fn goes_on(&self, line: &Line<'_>, run: &Run, window: Window<'_>) -> Result<bool, NeedsMore> {
        let (first, plies) = (run.tokens.start, self.replay.last_ply().map_or(0, |ply| ply + 1));
        let (is_wrapped, opens) = (self.is_wrapped_like(line), line.opens(first));
        let is_a_title = line.is_prose() && !is_wrapped && plies > 2;
        // In a numbered list of games, a number stands before more than two moves.
        let step =
            run.number.zip(self.style.number).and_then(|(now, last)| now.checked_sub(last.0));
        let squares = self.style.squares.max(line.squares(first)).max(run.style.squares);
        let as_one = after(line, (*self.replay.game(), self.style));
        Ok(match (as_one, after(line, Reading::default())) {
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
            (None, None) if !line.is_after_blank && line.first_move().is_none() => true,
            (None, None) if is_wrapped => self.fits(line.mv(first)) || !opens,
            (None, None) => self.fits(line.mv(first)) && !opens,
        })
    }
}
