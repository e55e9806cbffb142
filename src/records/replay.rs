//! Plays a record's moves by the rules that all the formats share.

use super::{ReadError, Record, record::Heading, scan::Fault};
use crate::othello::{Move, TranscriptError, TranscriptErrorKind, notation::Token};
use crate::{Game, History, Othello, Player};

/// Room for nearly any game with its passes.
const USUAL_PLIES: usize = 68;

pub(super) struct Replay {
    history: History<Othello>,
    written: usize,
    /// The first move that failed, and its offset. Later ones are ignored.
    failure: Option<(usize, TranscriptError)>,
}

impl Replay {
    pub(super) fn new(start: Othello) -> Self {
        Self { history: History::with_capacity(start, USUAL_PLIES), written: 0, failure: None }
    }

    pub(super) fn is_untouched(&self) -> bool {
        self.written == 0
    }

    /// Plays the move written at `offset`. `side` is its colour, where the format gives one.
    #[inline]
    pub(super) fn play(&mut self, offset: usize, token: Token<'_>, side: Option<Player>) {
        self.written += 1;
        if self.failure.is_none()
            && let Err(kind) = self.try_play(token.mv, side)
        {
            self.failure = Some((offset, TranscriptError::new(self.written, token.text, kind)));
        }
    }

    #[inline]
    fn try_play(
        &mut self,
        mv: Option<Move>,
        side: Option<Player>,
    ) -> Result<(), TranscriptErrorKind> {
        let mv = mv.ok_or(TranscriptErrorKind::NotAMove)?;
        let game = self.history.current();
        match mv {
            // Some programs save a pass after the end.
            Move::Pass if game.is_over() => return Ok(()),
            Move::Place(_) if game.is_legal(Move::Pass) => {
                self.history.apply(Move::Pass).map_err(TranscriptErrorKind::Illegal)?;
            }
            _ => {}
        }
        let game = self.history.current();
        if side.is_some_and(|side| side != game.turn()) && !game.is_over() {
            return Err(TranscriptErrorKind::WrongColour);
        }
        self.history.apply(mv).map_err(TranscriptErrorKind::Illegal)
    }

    pub(super) fn finish(self, heading: Heading) -> Result<Record, Fault> {
        let record = Record::with_heading(self.history, heading);
        match self.failure {
            None => Ok(record),
            Some((offset, cause)) => {
                Err(Fault { offset, error: ReadError::illegal(cause, record) })
            }
        }
    }
}
