//! Stable discs and parity.

use super::Bitboard;
use crate::board::kernel::{Board, lines_through, squares_of};
use core::ops::{BitAnd, BitOr, Shl, Shr};

const FILE_A: u64 = Bitboard::FILES[0].bits();
const FILE_H: u64 = Bitboard::FILES[7].bits();
const ROW_1: u64 = Bitboard::ROWS[0].bits();

/// Parity: returns the quadrants with an odd number of empty squares. The side that moves there
/// tends to get the quadrant's last move.
#[cfg(feature = "engine")]
#[inline(always)]
pub(crate) fn odd_quadrants(empty: u64) -> u64 {
    const FIRST_QUADRANT: u64 = 0x0f0f_0f0f;
    // Fold each quadrant into its first square, then spread that over the quadrant again.
    let rows = empty ^ (empty >> 8);
    let rows = rows ^ (rows >> 16);
    let pairs = rows ^ (rows >> 1);
    ((pairs ^ (pairs >> 2)) & 0x0000_0011_0000_0011) * FIRST_QUADRANT
}

/// Returns the diagonals, `step` bits apart, that have an empty square.
#[inline(always)]
fn open_diagonals(empty: u64, step: u32, ahead: u64) -> u64 {
    let mut open = empty;
    let mut ahead = ahead;
    let mut step = step;
    for _ in 0..3 {
        open |= (open << step) & ahead | ((open & ahead) >> step);
        ahead &= ahead << step;
        step *= 2;
    }
    open
}

/// By direction, the squares that can't be flipped along it: the line is full, or ends there.
///
/// `STRIDE` is the number of bits from one row to the next.
#[derive(Clone, Copy)]
pub(crate) struct SafeLines<Word, const STRIDE: u32>([Word; 4]);

impl SafeLines<u64, 8> {
    /// The board has sides of `N`, up to 8.
    #[inline(always)]
    pub(crate) fn of<const N: usize>(board: Board) -> Self {
        let last = N.min(8) - 1;
        let side_files = FILE_A | (FILE_A << last);
        let end_rows = ROW_1 | (ROW_1 << (8 * last));
        let filled = !(board.empty() & squares_of(N));
        let rows = filled & (filled >> 4);
        let rows = rows & (rows >> 2);
        let files = filled & filled.rotate_left(32);
        let files = files & files.rotate_left(16);
        let border = side_files | end_rows;
        Self([
            ((rows & (rows >> 1) & FILE_A) * 0xff) | side_files,
            (files & files.rotate_left(8)) | end_rows,
            !open_diagonals(!filled, 9, !FILE_A) | border,
            !open_diagonals(!filled, 7, !FILE_H) | border,
        ])
    }
}

impl SafeLines<u128, 10> {
    /// The board is 10×10. This is quick where few squares are empty.
    #[inline(always)]
    pub(crate) fn of_wide(empty: u128) -> Self {
        const ROW: u128 = (1 << 10) - 1;
        const FILE: u128 = ((1 << 100) - 1) / ROW;
        let (side_files, end_rows) = (FILE | (FILE << 9), ROW | (ROW << 90));
        let border = side_files | end_rows;
        let [rows, files, falling, rising] = lines_through(empty);
        Self([!rows | side_files, !files | end_rows, !falling | border, !rising | border])
    }
}

impl<Word, const STRIDE: u32> SafeLines<Word, STRIDE>
where
    Word: Copy + Eq + BitAnd<Output = Word> + BitOr<Output = Word>,
    Word: Shl<u32, Output = Word> + Shr<u32, Output = Word>,
{
    /// Returns some of one side's `discs` that can never be flipped: in each direction, they are on
    /// a safe line or next to another such disc.
    #[inline(always)]
    pub(crate) fn stable(self, discs: Word) -> Word {
        let [rows, files, falling, rising] = self.0;
        let mut stable = discs & rows & files & falling & rising;
        loop {
            // A shift that wraps lands on the border, which is safe in that direction anyway.
            let beside = |step: u32| (stable << step) | (stable >> step);
            let more = discs
                & (rows | beside(1))
                & (files | beside(STRIDE))
                & (falling | beside(STRIDE + 1))
                & (rising | beside(STRIDE - 1));
            if more == stable {
                return stable;
            }
            stable = more;
        }
    }
}
