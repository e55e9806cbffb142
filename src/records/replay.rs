//! Plays a record's moves by the rules that all the formats share.

use super::{ReadError, Record, input::scan::Fault, record::Heading};
use crate::othello::text::{notation::Token, replay::play_written};
use crate::othello::{Move, TranscriptError, TranscriptErrorKind};
use crate::{Game, History, Othello, Player};

/// Room for nearly any game with its passes.
const USUAL_PLIES: usize = 68;

pub(crate) struct Replay {
    /// Kept apart from `earlier`, so that no move waits for a copy of the one before.
    game: Othello,
    earlier: Vec<Othello>,
    moves: Vec<Move>,
    written: usize,
    /// The first move that failed, and its offset. Later ones are ignored.
    failure: Option<(usize, TranscriptError)>,
}

impl Default for Replay {
    fn default() -> Self {
        Self::new(Othello::new())
    }
}

impl Replay {
    pub(super) fn new(game: Othello) -> Self {
        let (earlier, moves) = (Vec::with_capacity(USUAL_PLIES), Vec::with_capacity(USUAL_PLIES));
        Self { game, earlier, moves, written: 0, failure: None }
    }

    pub(super) fn is_untouched(&self) -> bool {
        self.written == 0
    }

    pub(super) fn has_failed(&self) -> bool {
        self.failure.is_some()
    }

    pub(super) fn game(&self) -> &Othello {
        &self.game
    }

    /// Returns the index of the last move, unless one has failed.
    pub(super) fn last_ply(&self) -> Option<usize> {
        self.moves.len().checked_sub(1).filter(|_| !self.has_failed())
    }

    /// Takes the text at `offset` as a move that fails, unless one has failed already.
    pub(super) fn refuse(&mut self, offset: usize, text: &str, kind: TranscriptErrorKind) {
        self.written += 1;
        self.failure
            .get_or_insert((offset, TranscriptError::new(self.written, text.as_bytes(), kind)));
    }

    /// Plays the move written at `offset`. `side` is its colour, where the format gives one.
    #[inline(always)]
    pub(super) fn play(&mut self, offset: usize, token: Token<'_>, side: Option<Player>) {
        self.written += 1;
        // Some programs save a pass after the end.
        if self.has_failed() || token.mv == Some(Move::Pass) && self.game.is_over() {
            return;
        }
        let played = play_written(
            &mut self.game,
            token.mv,
            side,
            #[inline(always)]
            |game, mv| {
                self.earlier.push(*game);
                game.apply(mv).inspect_err(|_| _ = self.earlier.pop())?;
                self.moves.push(mv);
                Ok(())
            },
        );
        if let Err(kind) = played {
            self.failure = Some((offset, TranscriptError::new(self.written, token.text, kind)));
        }
    }

    pub(super) fn finish(mut self, heading: Heading) -> Result<Record, Fault> {
        self.earlier.push(self.game);
        let record = Record::with_heading(History::from_replay(self.earlier, self.moves), heading);
        let Some((offset, cause)) = self.failure else { return Ok(record) };
        Err(Fault { offset, error: ReadError::illegal(cause, record) })
    }
}
