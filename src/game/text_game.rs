use super::text::{Excerpt, printable};
use super::{History, Notation, Outcome, Player};

/// A game in progress that takes and gives only text, so that games of different kinds fit in one
/// collection. A [`History`] of any game with a [`Notation`] is one.
///
/// ```
/// use flipside::{History, Othello, TextGame, TicTacToe};
///
/// fn new_game(kind: &str) -> Box<dyn TextGame + Send> {
///     match kind {
///         "othello" => Box::new(History::new(Othello::new())),
///         _ => Box::new(History::new(TicTacToe::new())),
///     }
/// }
///
/// let mut game = new_game("othello");
/// game.play("f5")?;
/// let mut later = new_game("othello");
/// later.restore(&game.save())?;
/// assert_eq!(later.legal_moves(), ["f4", "d6", "f6"]);
/// # Ok::<(), flipside::TextGameError>(())
/// ```
pub trait TextGame {
    /// Returns the side to move.
    fn turn(&self) -> Player;

    /// Returns how the game ended, or `None` while it goes on.
    fn outcome(&self) -> Option<Outcome>;

    /// Writes the current position, on one line.
    fn position(&self) -> String;

    /// Writes the legal moves.
    fn legal_moves(&self) -> Vec<String>;

    /// Plays a move.
    ///
    /// # Errors
    ///
    /// Refuses text that is no legal move, and leaves the game as it was.
    fn play(&mut self, mv: &str) -> Result<(), TextGameError>;

    /// Takes back the last move, and tells whether there was one.
    fn take_back(&mut self) -> bool;

    /// Writes the game so far: a line for its first position, one for each move, and one like
    /// `(moves: 12)`, which shows that none is missing. It doesn't say which kind of game this is.
    fn save(&self) -> String;

    /// Replaces this game with one of the same kind that was [saved](Self::save).
    ///
    /// # Errors
    ///
    /// Refuses text that is damaged or cut off, and leaves the game as it was.
    fn restore(&mut self, saved: &str) -> Result<(), TextGameError>;
}

/// Why a [`TextGame`] refused some text. The message is safe to print.
///
/// ```
/// # use flipside::{History, Othello, TextGame};
/// let refusal = History::new(Othello::new()).play("d4").unwrap_err();
/// assert_eq!(refusal.to_string(), "can't play `d4`: the square is occupied");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TextGameError {
    /// The text names no move. This holds the message.
    #[error("{0}")]
    NotAMove(String),
    /// The move is not legal now. This holds the message.
    #[error("{0}")]
    Illegal(String),
    /// A saved game is damaged.
    #[error("line {line}: {cause}")]
    Damaged {
        /// Where, from 1.
        line: usize,
        /// What is wrong there.
        cause: String,
    },
}

fn last_line(moves: usize) -> String {
    format!("(moves: {moves})")
}

impl<G: Notation> TextGame for History<G> {
    fn turn(&self) -> Player {
        self.current().turn()
    }

    fn outcome(&self) -> Option<Outcome> {
        self.current().outcome()
    }

    fn position(&self) -> String {
        self.current().position_text().to_string()
    }

    fn legal_moves(&self) -> Vec<String> {
        let game = self.current();
        game.legal_moves().map(|mv| game.move_text(mv).to_string()).collect()
    }

    fn play(&mut self, text: &str) -> Result<(), TextGameError> {
        let text = text.trim();
        let refusal =
            |cause: String| format!("can't play `{}`: {}", Excerpt::new(text), printable(&cause));
        let mv = self.current().parse_move(text);
        let mv = mv.map_err(|cause| TextGameError::NotAMove(refusal(cause.to_string())))?;
        self.apply(mv).map_err(|cause| TextGameError::Illegal(refusal(cause.to_string())))
    }

    fn take_back(&mut self) -> bool {
        self.undo().is_some()
    }

    fn save(&self) -> String {
        let plies = self.positions().iter().zip(self.moves());
        let moves: String = plies.map(|(game, &mv)| format!("{}\n", game.move_text(mv))).collect();
        format!("{}\n{moves}{}\n", self.start().position_text(), last_line(self.moves().len()))
    }

    fn restore(&mut self, saved: &str) -> Result<(), TextGameError> {
        let damaged = |line, cause| TextGameError::Damaged { line, cause };
        let lines = (1..).zip(saved.trim_start_matches('\u{feff}').lines().map(str::trim));
        let lines = Vec::from_iter(lines.filter(|(_, text)| !text.is_empty()));
        let [(first, start), moves @ .., (last, count)] = &lines[..] else {
            return Err(damaged(1, "a saved game has at least two lines".to_owned()));
        };
        let start = G::parse_position(start);
        let mut game =
            Self::new(start.map_err(|cause| damaged(*first, printable(&cause.to_string())))?);
        let expected = last_line(moves.len());
        if *count != expected {
            return Err(damaged(
                *last,
                format!("the last line should be `{expected}`, so the game is not whole"),
            ));
        }
        for (line, mv) in moves {
            game.play(mv).map_err(|cause| damaged(*line, cause.to_string()))?;
        }
        *self = game;
        Ok(())
    }
}
