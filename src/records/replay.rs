//! Plays a record's moves by the rules that all the formats share.

use super::{ReadError, Record, record::Heading, scan::Fault};
use crate::othello::{Move, TranscriptError, TranscriptErrorKind, notation::Token};
use crate::{Game, History, Othello, Player};

/// Room for nearly any game with its passes.
const USUAL_PLIES: usize = 68;

pub(super) struct Replay {
    /// Kept apart from `earlier`, so that no move waits for a copy of the one before.
    game: Othello,
    earlier: Vec<Othello>,
    moves: Vec<Move>,
    written: usize,
    /// The first move that failed, and its offset. Later ones are ignored.
    failure: Option<(usize, TranscriptError)>,
}

impl Replay {
    pub(super) fn new(start: Othello) -> Self {
        let (earlier, moves) = (Vec::with_capacity(USUAL_PLIES), Vec::with_capacity(USUAL_PLIES));
        Self { game: start, earlier, moves, written: 0, failure: None }
    }

    pub(super) fn is_untouched(&self) -> bool {
        self.written == 0
    }

    /// Plays the move written at `offset`. `side` is its colour, where the format gives one.
    #[inline(always)]
    pub(super) fn play(&mut self, offset: usize, token: Token<'_>, side: Option<Player>) {
        self.written += 1;
        if self.failure.is_none()
            && let Err(kind) = self.try_play(token.mv, side)
        {
            self.failure = Some((offset, TranscriptError::new(self.written, token.text, kind)));
        }
    }

    #[inline(always)]
    fn try_play(
        &mut self,
        mv: Option<Move>,
        side: Option<Player>,
    ) -> Result<(), TranscriptErrorKind> {
        let mv = mv.ok_or(TranscriptErrorKind::NotAMove)?;
        if self.game.legal_squares().is_empty() {
            match (mv, self.game.is_over()) {
                // Some programs save a pass after the end.
                (Move::Pass, true) => return Ok(()),
                (Move::Place(_), false) => self.apply(Move::Pass)?,
                _ => {}
            }
        }
        if side.is_some_and(|side| side != self.game.turn()) && !self.game.is_over() {
            return Err(TranscriptErrorKind::WrongColour);
        }
        self.apply(mv)
    }

    #[inline(always)]
    fn apply(&mut self, mv: Move) -> Result<(), TranscriptErrorKind> {
        self.earlier.push(self.game);
        if let Err(cause) = self.game.apply(mv) {
            self.earlier.pop();
            return Err(TranscriptErrorKind::Illegal(cause));
        }
        self.moves.push(mv);
        Ok(())
    }

    pub(super) fn finish(mut self, heading: Heading) -> Result<Record, Fault> {
        self.earlier.push(self.game);
        let record = Record::with_heading(History::from_replay(self.earlier, self.moves), heading);
        match self.failure {
            None => Ok(record),
            Some((offset, cause)) => {
                Err(Fault { offset, error: ReadError::illegal(cause, record) })
            }
        }
    }
}
