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
        Diagram(*self)
    }
}

struct Diagram(Othello);

impl fmt::Display for Diagram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("  a b c d e f g h")?;
        for square in Square::ALL {
            if square.x() == 0 {
                write!(f, "\n{}", square.y() + 1)?;
            }
            f.write_str(match self.0.disc_at(square) {
                Some(Player::BLACK) => " B",
                Some(Player::WHITE) => " W",
                None if self.0.legal_squares().contains(square) => " *",
                None => " .",
            })?;
        }
        Ok(())
    }
}
