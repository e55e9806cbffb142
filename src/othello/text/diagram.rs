//! The board, drawn in plain text.

use crate::{Othello, Player, othello::Square};
use core::fmt;

impl Othello {
    /// Draws the board on nine lines, with no line end after the last: `B` and `W` for discs, `*`
    /// for the legal squares and `.` for the other empty ones.
    ///
    /// ```
    /// # use flipside::Othello;
    /// let diagram = Othello::new().diagram().to_string();
    /// assert_eq!(diagram.lines().next(), Some("  a b c d e f g h"));
    /// assert_eq!(diagram.lines().nth(4), Some("4 . . * W B . . ."));
    /// ```
    #[must_use]
    pub fn diagram(&self) -> impl fmt::Display + use<> {
        let game = *self;
        let square = move |x: usize, y: usize| {
            let square = Square::ALL[x + 8 * y];
            (game.disc_at(square), game.legal_squares().contains(square))
        };
        Diagram { size: 8, square }
    }
}

pub(crate) struct Diagram<F> {
    pub(crate) size: usize,
    /// By column and row: the disc there, and whether one may be placed.
    pub(crate) square: F,
}

impl<F: Fn(usize, usize) -> (Option<Player>, bool)> fmt::Display for Diagram<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let margin = 1 + self.size / 10;
        write!(f, "{:margin$}", "")?;
        ('a'..).take(self.size).try_for_each(|column| write!(f, " {column}"))?;
        for y in 0..self.size {
            write!(f, "\n{:margin$}", y + 1)?;
            for x in 0..self.size {
                f.write_str(match (self.square)(x, y) {
                    (Some(Player::BLACK), _) => " B",
                    (Some(Player::WHITE), _) => " W",
                    (None, true) => " *",
                    (None, false) => " .",
                })?;
            }
        }
        Ok(())
    }
}
