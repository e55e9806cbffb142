use crate::ParseError;
use core::{fmt, str::FromStr};

/// A column and a row, on a board of any size or off it.
///
/// As text, `d3` or `j10`; either case is read.
///
/// ```
/// # use flipside::{board::Point, othello::Square};
/// assert_eq!("j10".parse().ok(), Point::new(9, 9));
/// assert_eq!(Point::from(Square::D3).to_string(), "d3");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Point(
    /// The row in the high byte, and the column in the low. As one number, it stays in a register
    /// when a parser returns it.
    u16,
);

impl Point {
    /// Returns the point in column `x` and row `y`, counted from 0, or `None` past `z99`.
    #[inline]
    #[must_use]
    pub const fn new(x: usize, y: usize) -> Option<Self> {
        if x < 26 && y < 99 { Some(Self::at(x, y)) } else { None }
    }

    /// Returns the column, from 0 for `a`.
    #[inline]
    #[must_use]
    pub const fn x(self) -> usize {
        self.0 as usize % 256
    }

    /// Returns the row, from 0 for `1`.
    #[inline]
    #[must_use]
    pub const fn y(self) -> usize {
        self.0 as usize / 256
    }

    /// Both are on some board.
    #[inline]
    pub(crate) const fn at(x: usize, y: usize) -> Self {
        Self((x + 256 * y) as u16)
    }

    #[inline(always)]
    pub(crate) fn from_ascii(text: &[u8]) -> Option<Self> {
        let (column, row) = match *text {
            [column, ones @ b'1'..=b'9'] => (column, ones - b'0'),
            [column, tens @ b'1'..=b'9', ones @ b'0'..=b'9'] => {
                (column, 10 * (tens - b'0') + (ones - b'0'))
            }
            _ => return None,
        };
        Self::new(column.to_ascii_lowercase().wrapping_sub(b'a').into(), usize::from(row) - 1)
    }

    /// Yields its name, in lower case.
    #[inline]
    pub(crate) fn letters(self) -> impl Iterator<Item = u8> {
        let row = self.y() as u8 + 1;
        let tens = (row >= 10).then_some(b'0' + row / 10);
        [b'a' + self.x() as u8].into_iter().chain(tens).chain([b'0' + row % 10])
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = [0; 3];
        let len = text.iter_mut().zip(self.letters()).map(|(slot, letter)| *slot = letter).count();
        f.pad(str::from_utf8(&text[..len]).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Point {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::from_ascii(text.trim().as_bytes())
            .ok_or_else(|| ParseError::unexpected(text, "a square, such as b1"))
    }
}
