use super::{Game, Notation};
use std::fmt::Display;

/// A game's moves as text, which is all that a [console](crate::console) needs. Every game with a
/// [`Notation`] has this already.
///
/// ```
/// use flipside::{MoveText, Othello};
///
/// let game = Othello::new();
/// let mv = game.read_move("F5").map_err(|cause| cause.to_string())?;
/// assert_eq!(game.write_move(mv).to_string(), "f5");
/// # Ok::<(), String>(())
/// ```
pub trait MoveText: Game {
    /// The same as [`Notation::CASE_MATTERS`].
    const IS_CASE_SENSITIVE: bool = false;

    /// Writes a move of this position, on one line. No two legal moves may have the same text.
    fn write_move(&self, mv: Self::Move) -> impl Display;

    /// Reads a move of this position. By default it finds the legal move that is written so.
    ///
    /// # Errors
    ///
    /// Refuses text that names no move.
    fn read_move(&self, text: &str) -> Result<Self::Move, impl Display> {
        let find = |is_same: fn(&str, &str) -> bool| {
            self.legal_moves().find(|&mv| is_same(&self.write_move(mv).to_string(), text.trim()))
        };
        let in_either_case =
            || find(str::eq_ignore_ascii_case).filter(|_| !Self::IS_CASE_SENSITIVE);
        find(str::eq).or_else(in_either_case).ok_or("no legal move is written like that")
    }
}

impl<G: Notation> MoveText for G {
    const IS_CASE_SENSITIVE: bool = G::CASE_MATTERS;

    fn write_move(&self, mv: Self::Move) -> impl Display {
        self.move_text(mv)
    }

    fn read_move(&self, text: &str) -> Result<Self::Move, impl Display> {
        self.parse_move(text)
    }
}
