use super::Cell;
use crate::game::{notation::notation_by_display, text::PositionText};
use crate::{Game, ParseError, Player, TicTacToe};
use core::{fmt, str::FromStr};

const POSITION: PositionText = PositionText { squares: 9, x: Player::CROSS };

notation_by_display!([] TicTacToe);

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.index().fmt(f)
    }
}

impl FromStr for Cell {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        match text.trim().as_bytes() {
            [digit] => Self::from_index(digit.wrapping_sub(b'0').into()),
            _ => None,
        }
        .ok_or_else(|| ParseError::unexpected(text, "a cell (0 to 8)"))
    }
}

impl fmt::Display for TicTacToe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        POSITION.write(f, Cell::ALL.into_iter().map(|cell| self.mark_at(cell)), self.turn())
    }
}

impl fmt::Debug for TicTacToe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "TicTacToe({self})")
    }
}

impl FromStr for TicTacToe {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (bits, turn) = POSITION.parse(text)?;
        let marks = Cell::ALL.map(|cell| {
            let holds = |player: &Player| (bits[player.index()] >> cell.index()) & 1 == 1;
            [Player::One, Player::Two].into_iter().find(holds)
        });
        Self::from_marks(marks, turn).map_err(|cause| ParseError::unreachable(cause.reason()))
    }
}

impl TicTacToe {
    /// Draws the board on five lines, with no line end after the last.
    ///
    /// ```
    /// # use flipside::TicTacToe;
    /// let game: TicTacToe = "-O--X---- O".parse()?;
    /// assert_eq!(
    ///     game.diagram().to_string(),
    ///     "+-------+\n| _ O _ |\n| _ X _ |\n| _ _ _ |\n+-------+"
    /// );
    /// # Ok::<(), flipside::ParseError>(())
    /// ```
    #[must_use]
    pub fn diagram(&self) -> impl fmt::Display + use<> {
        Diagram(*self)
    }
}

struct Diagram(TicTacToe);

impl fmt::Display for Diagram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const EDGE: &str = "+-------+";
        writeln!(f, "{EDGE}")?;
        for row in Cell::ALL.chunks(3) {
            f.write_str("|")?;
            for &cell in row {
                write!(f, " {}", self.0.mark_at(cell).map_or('_', |side| POSITION.letter(side)))?;
            }
            f.write_str(" |\n")?;
        }
        f.write_str(EDGE)
    }
}
