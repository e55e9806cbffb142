//! Whole games as a run of moves.

use super::error::{TranscriptError, TranscriptErrorKind};
use super::notation::{Tokens, move_number_len, skip_separators};
use super::replay::play_written;
use crate::Game;
use crate::board::{BoardMove, moves::MoveError};

/// Plays `text` on `game`, and tells `played` of each move, the unwritten passes included.
pub(crate) fn play<G: Game<Move: BoardMove, Error = MoveError>>(
    mut game: G,
    text: &str,
    mut played: impl FnMut(G::Move),
) -> Result<G, TranscriptError> {
    let mut tokens = Tokens { rest: text, has_row_10: G::Move::SIZE.is_none_or(|size| size >= 10) };
    let mut number = 1;
    for token in &mut tokens {
        play_written(&mut game, token.mv, None, |game, mv| game.apply(mv).map(|()| played(mv)))
            .map_err(|kind| TranscriptError::new(number, token.text, kind))?;
        number += 1;
    }
    let rest = skip_separators(&tokens.rest[move_number_len(tokens.rest.as_bytes())..]);
    let no_move = TranscriptErrorKind::no_move(G::Move::SIZE);
    match rest.split(|c: char| c.is_ascii_whitespace() || c == ',').next() {
        None | Some("") => Ok(game),
        Some(word) => Err(TranscriptError::new(number, word.as_bytes(), no_move)),
    }
}

/// Transcripts, for every Othello board and for house rules that share their moves.
#[cfg(feature = "std")]
impl<G: Game<Move: BoardMove, Error = MoveError>> crate::History<G> {
    /// Plays a transcript from the current position. It reads what
    /// [`Othello::from_transcript`](crate::Othello::from_transcript) does.
    ///
    /// # Errors
    ///
    /// Names the first move that can't be played, and then changes nothing.
    pub fn apply_transcript(&mut self, text: &str) -> Result<(), TranscriptError> {
        let mut moves = Vec::new();
        play(self.current().clone(), text, |mv| moves.push(mv))?;
        for mv in moves {
            let applied = self.apply(mv);
            debug_assert!(applied.is_ok(), "the game accepted {mv:?} a moment ago");
        }
        Ok(())
    }

    /// Returns the moves so far, run together in lower case.
    ///
    /// A forced pass that a placement follows is left out, as is the custom. Any other is `pa`.
    ///
    /// ```
    /// # use flipside::{History, Othello};
    /// let mut history = History::new(Othello::new());
    /// history.apply_transcript("1. F5 d6 2. C3")?;
    /// assert_eq!(history.transcript(), "f5d6c3");
    /// # Ok::<(), flipside::othello::TranscriptError>(())
    /// ```
    #[must_use]
    pub fn transcript(&self) -> String {
        let moves = self.moves();
        let mut text = String::with_capacity(2 * moves.len());
        for (ply, (&mv, before)) in moves.iter().zip(self.positions()).enumerate() {
            let is_followed = || moves.get(ply + 1).is_some_and(|&next| next != G::Move::PASS);
            match mv.point() {
                Some(point) => text.extend(point.letters().map(char::from)),
                None if is_followed() && super::replay::must_pass(before) => {}
                None => text.push_str("pa"),
            }
        }
        text
    }
}
