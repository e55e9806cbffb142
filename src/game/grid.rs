use super::ParseError;
use core::fmt::{self, Display, Write};

const LETTERS: usize = 26;

/// The names of the cells of a rectangular board: a column's letter, and a row's number from 1.
///
/// Cells are numbered by rows, with `a1` as 0. After `z`, the columns are `aa`, `ab` and so on.
///
/// ```
/// use flipside::Grid;
///
/// const BOARD: Grid = Grid::new(11, 11);
/// assert_eq!(BOARD.name(120_u8).to_string(), "k11");
/// assert_eq!(BOARD.parse("B2"), Ok(12_u8));
/// assert_eq!(BOARD.parse::<u8>("m1").unwrap_err().to_string(), "`m1` is off the board: use a1 to k11");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    columns: u8,
    rows: u8,
}

impl Grid {
    /// Returns a grid of this size. With no columns or no rows, it has no cells.
    #[must_use]
    pub const fn new(columns: u8, rows: u8) -> Self {
        Self { columns, rows }
    }

    /// Writes a cell's name. A number past the last cell gets a row past the last.
    #[must_use]
    pub fn name<Cell: Into<usize>>(self, cell: Cell) -> impl Display + use<Cell> {
        let (cell, columns) = (cell.into(), usize::from(self.columns.max(1)));
        Name { column: cell % columns, row: cell / columns }
    }

    /// Reads a cell's name, in either case, as its number.
    ///
    /// # Errors
    ///
    /// Refuses text that is not a name, a cell that is off the board, and one whose number doesn't fit
    /// `Cell`.
    pub fn parse<Cell: TryFrom<usize>>(self, text: &str) -> Result<Cell, ParseError> {
        let text = text.trim();
        let digits = text.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        let letters = &text[..text.len() - digits.len()];
        if letters.is_empty() || digits.is_empty() || !digits.bytes().all(|c| c.is_ascii_digit()) {
            return Err(ParseError::unexpected(text, "a column and a row, like a1"));
        }
        let column = letters.bytes().fold(0_usize, |column, letter| {
            let value = usize::from(letter.to_ascii_lowercase() - b'a') + 1;
            column.saturating_mul(LETTERS).saturating_add(value)
        });
        let row = digits.parse().unwrap_or(usize::MAX);
        let columns = usize::from(self.columns);
        if column > columns || !(1..=self.rows.into()).contains(&row) {
            return Err(ParseError::off_the_grid(text, self));
        }
        Cell::try_from((row - 1) * columns + column - 1)
            .map_err(|_| ParseError::unexpected(text, "a cell that this game's moves can hold"))
    }

    pub(crate) fn last_name(self) -> impl Display {
        self.name((usize::from(self.columns) * usize::from(self.rows)).saturating_sub(1))
    }
}

/// Both count from 0.
struct Name {
    column: usize,
    row: usize,
}

impl Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = |nth: usize| char::from(b'a' + nth as u8);
        if let Some(first) = (self.column / LETTERS).checked_sub(1) {
            f.write_char(letter(first))?;
        }
        write!(f, "{}{}", letter(self.column % LETTERS), self.row.saturating_add(1))
    }
}
