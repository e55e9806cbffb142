//! Whole games as a run of moves.

use super::notation::{Tokens, move_number_len, skip_separators};
use super::replay::{WrittenMove, play_written};
use crate::othello::MoveError;
use crate::{
    Game, Othello,
    game::text::{Excerpt, LastSquare},
};

/// A transcript that can't be played: `move 2 (d4): the square is occupied`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {number} ({text}): {kind}")]
pub struct TranscriptError {
    number: usize,
    text: Excerpt,
    kind: TranscriptErrorKind,
}

/// What is wrong with a move in a transcript.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TranscriptErrorKind {
    /// The text is neither a square nor a pass.
    #[error("not a square from a1 to h8, or a pass")]
    NotAMove,
    /// The rules refuse the move.
    #[error(transparent)]
    Illegal(MoveError),
    /// The record gives the move to the side that is not to move.
    #[error("it is the other side's turn")]
    WrongColour,
    /// The text is neither a pass nor a square of a [`Reversi`](crate::Reversi) board with sides of
    /// this size.
    #[error("off the board, or not a move: use a1 to {}, or pass", LastSquare(*.0))]
    NotOnTheBoard(u8),
    /// A record's label or remark holds a game of its own.
    #[error("this is another game: give it a line of its own, or write `Remark:` before it")]
    SecondGame,
}

impl TranscriptError {
    #[cold]
    pub(crate) fn new(number: usize, text: &[u8], kind: TranscriptErrorKind) -> Self {
        let text = text.utf8_chunks().next().map_or("", |chunk| chunk.valid());
        Self { number, text: Excerpt::new(text), kind }
    }

    /// Returns the move's number among those written, from 1.
    #[must_use]
    pub fn move_number(&self) -> usize {
        self.number
    }

    /// Returns the move as it was written, shortened if it is long.
    #[must_use]
    pub fn text(&self) -> &str {
        self.text.as_str()
    }

    /// Returns the cause.
    #[must_use]
    pub fn kind(&self) -> TranscriptErrorKind {
        self.kind
    }
}

/// Plays `text` on `game`, and tells `played` of each move, the unwritten passes included.
fn play<G: Game<Move: WrittenMove, Error = MoveError>>(
    game: &mut G,
    text: &str,
    mut played: impl FnMut(G::Move),
) -> Result<(), TranscriptError> {
    let mut tokens = Tokens { rest: text };
    let mut number = 1;
    while let Some((written, mv)) = G::Move::read(&mut tokens) {
        play_written(game, mv, None, |game, mv| game.apply(mv).map(|()| played(mv)))
            .map_err(|kind| TranscriptError::new(number, written, kind))?;
        number += 1;
    }
    let rest = skip_separators(&tokens.rest[move_number_len(tokens.rest.as_bytes())..]);
    match rest.split(|c: char| c.is_ascii_whitespace() || c == ',').next() {
        None | Some("") => Ok(()),
        Some(word) => Err(TranscriptError::new(number, word.as_bytes(), G::Move::NOT_A_MOVE)),
    }
}

pub(crate) fn played<G: Game<Move: WrittenMove, Error = MoveError>>(
    mut game: G,
    text: &str,
) -> Result<G, TranscriptError> {
    play(&mut game, text, |_| {}).map(|()| game)
}

#[cfg(feature = "std")]
pub(crate) fn apply<G: Game<Move: WrittenMove, Error = MoveError>>(
    history: &mut crate::History<G>,
    text: &str,
) -> Result<(), TranscriptError> {
    let mut moves = Vec::new();
    play(&mut history.current().clone(), text, |mv| moves.push(mv))?;
    for mv in moves {
        let applied = history.apply(mv);
        debug_assert!(applied.is_ok(), "the game accepted {mv:?} a moment ago");
    }
    Ok(())
}

#[cfg(feature = "std")]
pub(crate) fn write<G: Game<Move: WrittenMove>>(history: &crate::History<G>) -> String {
    let (moves, pass) = (history.moves(), G::Move::PASS);
    let mut text = String::with_capacity(2 * moves.len());
    for (ply, (&mv, before)) in moves.iter().zip(history.positions()).enumerate() {
        if mv != pass {
            mv.push_to(&mut text);
        } else if moves.get(ply + 1).is_none_or(|&next| next == pass)
            || !super::replay::must_pass(before)
        {
            text.push_str("pa");
        }
    }
    text
}

impl Othello {
    /// Plays a transcript from the standard start.
    ///
    /// Moves may be in either case, run together or split by spaces, commas or line ends, and
    /// numbered. A pass may be written (`pass`, `PA`, `--`) or left out; one that is left out is
    /// filled in only when a placement follows it.
    ///
    /// # Errors
    ///
    /// Names the first move that is illegal, or the first text that is not a move.
    ///
    /// ```
    /// # use flipside::Othello;
    /// assert_eq!(Othello::from_transcript("1. F5 d6 2. C3"), Othello::from_transcript("f5d6c3"));
    /// let error = Othello::from_transcript("d3d4d5").unwrap_err();
    /// assert_eq!(error.to_string(), "move 2 (d4): the square is occupied");
    /// ```
    pub fn from_transcript(text: &str) -> Result<Self, TranscriptError> {
        played(Self::new(), text)
    }
}

/// Transcripts, for Othello and for variants that share its moves.
#[cfg(feature = "std")]
impl<G: Game<Move = crate::othello::Move, Error = MoveError>> crate::History<G> {
    /// Plays a transcript from the current position. It reads what [`Othello::from_transcript`] does.
    ///
    /// # Errors
    ///
    /// Names the first move that can't be played, and then changes nothing.
    pub fn apply_transcript(&mut self, text: &str) -> Result<(), TranscriptError> {
        apply(self, text)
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
        write(self)
    }
}
