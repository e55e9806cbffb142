//! Moving a set of squares across the board.

use super::Bitboard;

/// One of the eight ways to a neighbouring square, as the board is drawn: north is toward row 1,
/// and east toward the h file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Direction {
    North,
    NorthEast,
    East,
    SouthEast,
    South,
    SouthWest,
    West,
    NorthWest,
}

impl Direction {
    /// All eight, clockwise from north.
    pub const ALL: [Self; 8] = [
        Self::North,
        Self::NorthEast,
        Self::East,
        Self::SouthEast,
        Self::South,
        Self::SouthWest,
        Self::West,
        Self::NorthWest,
    ];
}

impl Bitboard {
    /// Moves every square one step. Those that would leave the board are dropped.
    ///
    /// ```
    /// # use flipside::othello::{Bitboard, Direction, Square};
    /// assert_eq!(Bitboard::CORNERS.shifted(Direction::SouthEast), Square::B2.into());
    /// ```
    #[inline]
    #[must_use]
    pub const fn shifted(self, direction: Direction) -> Self {
        let (all, off_a, off_h) = (
            self.bits(),
            self.bits() & !Self::FILES[0].bits(),
            self.bits() & !Self::FILES[7].bits(),
        );
        Self::from_bits(match direction {
            Direction::North => all >> 8,
            Direction::NorthEast => off_h >> 7,
            Direction::East => off_h << 1,
            Direction::SouthEast => off_h << 9,
            Direction::South => all << 8,
            Direction::SouthWest => off_a << 7,
            Direction::West => off_a >> 1,
            Direction::NorthWest => off_a >> 9,
        })
    }

    /// Returns the squares that touch a square of the set, at a side or a corner. A square of the
    /// set is among them only if it touches another.
    ///
    /// ```
    /// # use flipside::othello::{Bitboard, Square};
    /// let touching: Vec<_> = Bitboard::from(Square::A1).neighbours().iter().collect();
    /// assert_eq!(touching, [Square::B1, Square::A2, Square::B2]);
    /// ```
    #[inline(always)]
    #[must_use]
    pub const fn neighbours(self) -> Self {
        let beside = self.shifted(Direction::East).bits() | self.shifted(Direction::West).bits();
        let row = beside | self.bits();
        Self::from_bits(beside | (row << 8) | (row >> 8))
    }
}
