/// One of the nine cells, and so a move. Cells are numbered by rows: `x + 3 * y`.
///
/// As text, its number from `0` to `8`.
///
/// ```
/// # use flipside::tictactoe::Cell;
/// assert_eq!(Cell::from_coords(2, 1), Cell::from_index(5));
/// assert_eq!(Cell::from_index(9), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell(u8);

impl Cell {
    /// Every cell, in order.
    pub const ALL: [Self; 9] =
        [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7), Self(8)];

    /// Returns the cell with this number, or `None` above 8.
    #[inline]
    #[must_use]
    pub const fn from_index(index: usize) -> Option<Self> {
        if index < 9 { Some(Self(index as u8)) } else { None }
    }

    /// Returns the cell in column `x` and row `y`, counted from 0, or `None` off the board.
    #[inline]
    #[must_use]
    pub const fn from_coords(x: usize, y: usize) -> Option<Self> {
        if x < 3 && y < 3 { Self::from_index(x + 3 * y) } else { None }
    }

    /// Returns the cell's number, from 0 to 8.
    #[inline]
    #[must_use]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Returns the column, from 0 at the left.
    #[inline]
    #[must_use]
    pub const fn x(self) -> usize {
        self.index() % 3
    }

    /// Returns the row, from 0 at the top.
    #[inline]
    #[must_use]
    pub const fn y(self) -> usize {
        self.index() / 3
    }

    #[inline]
    pub(super) const fn bit(self) -> u32 {
        1 << self.0
    }

    /// `cells` holds at least one cell, and only cells.
    #[inline]
    pub(super) const fn lowest_of(cells: u32) -> Self {
        Self(cells.trailing_zeros() as u8)
    }
}
