//! Plays a record's moves by the rules that all the formats share.

use super::{ReadError, Record, heading::Heading, input::scan::Fault, parsed::Parsed};
use crate::board::text::error::{TranscriptError, TranscriptErrorKind};
use crate::board::text::{notation::Token, replay::play_written};
use crate::board::{AnyMove, Rules};
use crate::{AnyBoard, History, Othello, Player, Variant};

/// Room for nearly any standard game with its passes.
const USUAL_PLIES: usize = 68;

struct Line<G: Variant> {
    /// Kept apart from `earlier`, so that no move waits for a copy of the one before.
    game: G,
    earlier: Vec<G>,
    moves: Vec<G::Move>,
}

impl<G: Variant> Line<G> {
    fn new(game: G) -> Self {
        let earlier = Vec::with_capacity(USUAL_PLIES);
        let moves = Vec::with_capacity(USUAL_PLIES);
        Self { game, earlier, moves }
    }

    #[inline(always)]
    fn play(
        &mut self,
        mv: Option<AnyMove>,
        side: Option<Player>,
    ) -> Result<(), TranscriptErrorKind> {
        // Some programs save a pass after the end.
        if mv == Some(AnyMove::Pass) && self.game.is_over() {
            return Ok(());
        }
        play_written(
            &mut self.game,
            mv,
            side,
            #[inline(always)]
            |game, mv| {
                self.earlier.push(*game);
                game.apply(mv).inspect_err(|_| _ = self.earlier.pop())?;
                self.moves.push(mv);
                Ok(())
            },
        )
    }

    fn after(&self, plies: usize) -> G {
        *self.earlier.get(plies).unwrap_or(&self.game)
    }

    #[inline]
    fn finish(mut self, heading: Heading) -> Record<G> {
        self.earlier.push(self.game);
        Record::with_heading(History::from_replay(self.earlier, self.moves), heading)
    }
}

enum AnyLine {
    Standard(Line<Othello>),
    Other(Line<AnyBoard>),
}

pub(crate) struct Replay {
    line: AnyLine,
    written: usize,
    /// The first move that failed, and its offset. Later ones are ignored.
    failure: Option<(usize, TranscriptError)>,
}

impl Replay {
    #[inline(always)]
    pub(super) fn new(start: AnyBoard) -> Self {
        let line = match start {
            AnyBoard::Standard(game) => AnyLine::Standard(Line::new(game)),
            other => AnyLine::Other(Line::new(other)),
        };
        Self { line, written: 0, failure: None }
    }

    #[inline(always)]
    pub(super) fn from_the_start(rules: Rules) -> Self {
        Self::new(AnyBoard::new(rules))
    }

    pub(super) fn is_untouched(&self) -> bool {
        self.written == 0
    }

    pub(super) fn has_failed(&self) -> bool {
        self.failure.is_some()
    }

    #[inline(always)]
    pub(super) fn game(&self) -> AnyBoard {
        self.after(usize::MAX)
    }

    /// Returns the position after so many plies, or after all.
    #[inline(always)]
    pub(super) fn after(&self, plies: usize) -> AnyBoard {
        match &self.line {
            AnyLine::Standard(line) => line.after(plies).into(),
            AnyLine::Other(line) => line.after(plies),
        }
    }

    #[inline]
    pub(super) fn plies(&self) -> usize {
        match &self.line {
            AnyLine::Standard(line) => line.moves.len(),
            AnyLine::Other(line) => line.moves.len(),
        }
    }

    /// Returns the index of the last move, unless one has failed.
    #[inline]
    pub(super) fn last_ply(&self) -> Option<usize> {
        self.plies().checked_sub(1).filter(|_| !self.has_failed())
    }

    /// Takes the text at `offset` as a move that fails, unless one has failed already. Without a
    /// `kind`, it is no move at all.
    pub(super) fn refuse(&mut self, offset: usize, text: &str, kind: Option<TranscriptErrorKind>) {
        self.written += 1;
        let kind = kind.unwrap_or(TranscriptErrorKind::no_move(Some(self.game().rules().size())));
        self.failure
            .get_or_insert((offset, TranscriptError::new(self.written, text.as_bytes(), kind)));
    }

    /// Plays the move written at `offset`. `side` is its colour, where the format gives one.
    #[inline(always)]
    pub(super) fn play(&mut self, offset: usize, token: Token<'_>, side: Option<Player>) {
        self.written += 1;
        let played = match &mut self.line {
            _ if self.failure.is_some() => return,
            AnyLine::Standard(line) => line.play(token.mv, side),
            AnyLine::Other(line) => play_elsewhere(line, token.mv, side),
        };
        if let Err(kind) = played {
            self.failure = Some((offset, TranscriptError::new(self.written, token.text, kind)));
        }
    }

    #[inline(always)]
    pub(super) fn finish(self, heading: Heading) -> Result<Parsed, Fault> {
        let record = match self.line {
            AnyLine::Standard(line) => Parsed::Standard(line.finish(heading)),
            AnyLine::Other(line) => Parsed::Other(line.finish(heading)),
        };
        let Some((offset, cause)) = self.failure else { return Ok(record) };
        Err(Fault { offset, error: ReadError::illegal(cause, record) })
    }
}

/// Out of line, which keeps the standard game's loops small.
#[inline(never)]
fn play_elsewhere(
    line: &mut Line<AnyBoard>,
    mv: Option<AnyMove>,
    side: Option<Player>,
) -> Result<(), TranscriptErrorKind> {
    match mv {
        Some(_) => line.play(mv, side),
        None => Err(TranscriptErrorKind::no_move(Some(line.game.rules().size()))),
    }
}
