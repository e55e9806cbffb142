//! Plays a record's moves by the rules that all the formats share.

use super::{ReadError, Record, input::scan::Fault, record::Heading};
use crate::othello::{
    Move, TranscriptError, TranscriptErrorKind,
    text::{notation::Token, replay::play_written},
};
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

    pub(super) fn placements(&self) -> usize {
        self.moves.iter().filter(|&&mv| mv != Move::Pass).count()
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
        // Some programs save a pass after the end.
        if mv == Some(Move::Pass) && self.game.is_over() {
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
