/// One of the eight ways to a neighbouring square, as the board is drawn: north is toward row 1,
/// and east toward the last file.
///
/// ```
/// # use flipside::othello::{Bitboard, Direction, Square};
/// assert_eq!(Bitboard::CORNERS.shifted(Direction::SouthEast), Square::B2.into());
/// ```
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
