use crate::board::{kernel::Square, sets::set_of_squares};

/// A set of squares. Bit `n` is the square with index `n`.
///
/// ```
/// # use flipside::othello::{Bitboard, Square};
/// let corners: Bitboard = [Square::A1, Square::H1, Square::A8, Square::H8].into_iter().collect();
/// assert_eq!(corners.bits(), 0x8100_0000_0000_0081);
/// assert_eq!((corners & Bitboard::from_bits(0xff)).len(), 2);
///
/// let touching: Vec<_> = Bitboard::from(Square::A1).neighbours().iter().collect();
/// assert_eq!(touching, [Square::B1, Square::A2, Square::B2]);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Bitboard(u64);

/// The squares of a [`Bitboard`], lowest index first.
///
/// ```
/// # use flipside::othello::{Bitboard, Square};
/// assert_eq!(Bitboard::CORNERS.iter().last(), Some(Square::H8));
/// ```
#[derive(Clone, Debug)]
pub struct Squares(Bitboard);

set_of_squares!([] Bitboard, Squares, Square, u64, 8, 8);
