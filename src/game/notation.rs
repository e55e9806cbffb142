use crate::Game;
use core::fmt::Display;

/// A game's moves and positions as text. What is written must read back as it was.
///
/// A move is written and read in the position before it, so its text may depend on that, as
/// chess's `Nf3` does.
///
/// ```
/// use flipside::{Game, Notation, TicTacToe};
///
/// fn spell_moves<G: Notation>(position: &str) -> Result<Vec<String>, G::TextError> {
///     let game = G::parse_position(position)?;
///     Ok(game.legal_moves().map(|mv| game.move_text(mv).to_string()).collect())
/// }
///
/// assert_eq!(spell_moves::<TicTacToe>("OXOXOX--- O")?, ["6", "7", "8"]);
/// # Ok::<(), flipside::ParseError>(())
/// ```
pub trait Notation: Game {
    /// Why a text can't be read. A `String` will do.
    type TextError: Display;

    /// Whether upper and lower case mean different moves, as in chess's `Bxc4` and `bxc4`. The
    /// default is `false`, and the console then accepts either case.
    const CASE_MATTERS: bool = false;

    /// Writes a move of this position, on one line.
    fn move_text(&self, mv: Self::Move) -> impl Display;

    /// Reads a move of this position. It needn't be legal: [`Game::apply`] says why it isn't.
    ///
    /// # Errors
    ///
    /// Refuses text that names no move.
    fn parse_move(&self, text: &str) -> Result<Self::Move, Self::TextError>;

    /// Writes the position, with its side to move, on one line.
    fn position_text(&self) -> impl Display;

    /// Reads a position.
    ///
    /// # Errors
    ///
    /// Refuses text that is not a position.
    fn parse_position(text: &str) -> Result<Self, Self::TextError>;
}

/// Implements [`Notation`] for a game whose moves and positions are `Display` and `FromStr`.
macro_rules! notation_by_display {
    ([$($generics:tt)*] $game:ty) => {
        impl<$($generics)*> $crate::Notation for $game {
            type TextError = $crate::ParseError;

            fn move_text(&self, mv: Self::Move) -> impl core::fmt::Display {
                mv
            }

            fn parse_move(&self, text: &str) -> Result<Self::Move, Self::TextError> {
                text.parse()
            }

            fn position_text(&self) -> impl core::fmt::Display {
                self
            }

            fn parse_position(text: &str) -> Result<Self, Self::TextError> {
                text.parse()
            }
        }
    };
}

pub(crate) use notation_by_display;
