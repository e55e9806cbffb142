//! The patterns: the lines and blocks of squares that the evaluation looks up, and their contents
//! as indices.
//!
//! Each square is a digit in base three: 1 for the mover's disc, -1 for the opponent's and 0 for
//! none. So changing sides negates every number, and a flip adds a constant to each.

use crate::Symmetry;
use crate::othello::Square::{self, *};
use crate::{board::kernel::Board, othello::Bitboard};

/// Each shape is placed on the board in every rotation and reflection. The first and last have ten
/// squares, which [`Lookup`](super::Lookup) relies on.
pub(super) const SHAPES: [&[Square]; 13] = [
    &[A1, B1, C1, D1, E1, F1, G1, H1, B2, G2],
    &[A2, B2, C2, D2, E2, F2, G2, H2],
    &[A3, B3, C3, D3, E3, F3, G3, H3],
    &[A4, B4, C4, D4, E4, F4, G4, H4],
    &[A1, B2, C3, D4, E5, F6, G7, H8],
    &[B1, C2, D3, E4, F5, G6, H7],
    &[C1, D2, E3, F4, G5, H6],
    &[D1, E2, F3, G4, H5],
    &[E1, F2, G3, H4],
    &[C3, B3, C2, A3, C1, B2, A2, B1, A1],
    &[C2, D2, E2, F2, C1, D1, E1, F1, A1, H1],
    &[D1, A4, C2, B3, C1, A3, B2, B1, A2, A1],
    &[E2, D2, C2, E1, D1, C1, B2, A2, B1, A1],
];

/// How many placed shapes there are.
pub(super) const PATTERNS: usize = 54;
/// [`PATTERNS`], rounded up to whole vectors.
const LANES: usize = 64;

/// Where each shape's weights start within a stage, and where the last one's end.
pub(super) const SHAPE_STARTS: [usize; SHAPES.len() + 1] = {
    let mut starts = [0; SHAPES.len() + 1];
    let mut shape = 0;
    while shape < SHAPES.len() {
        starts[shape + 1] = starts[shape] + 3_usize.pow(SHAPES[shape].len() as u32);
        shape += 1;
    }
    starts
};

/// What each pattern's squares hold.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(in crate::engine) struct Features([i16; LANES]);

struct Layout {
    /// By square: what a mover's disc there adds to each pattern.
    digits: [Features; 64],
    /// By pattern: the index of its weight when all its squares are empty.
    centres: [usize; PATTERNS],
}

const fn squares_of(shape: &[Square], symmetry: Symmetry) -> u64 {
    let mut squares = 0;
    let mut digit = 0;
    while digit < shape.len() {
        squares |= 1 << symmetry.move_index(shape[digit].index(), 8);
        digit += 1;
    }
    squares
}

const LAYOUT: Layout = {
    let mut layout = Layout { digits: [Features([0; LANES]); 64], centres: [0; PATTERNS] };
    let mut pattern = 0;
    let mut case = 0;
    while case < 8 * SHAPES.len() {
        let shape = case / 8;
        let way = case % 8;
        let squares = SHAPES[shape];
        let symmetry = Symmetry::ALL[way];
        let mut first_way = 0;
        while squares_of(squares, Symmetry::ALL[first_way]) != squares_of(squares, symmetry) {
            first_way += 1;
        }
        if first_way == way {
            let mut digit = 0;
            while digit < squares.len() {
                layout.digits[symmetry.move_index(squares[digit].index(), 8)].0[pattern] =
                    3_i16.pow(digit as u32);
                digit += 1;
            }
            layout.centres[pattern] = (SHAPE_STARTS[shape] + SHAPE_STARTS[shape + 1]) / 2;
            pattern += 1;
        }
        case += 1;
    }
    assert!(pattern == PATTERNS);
    layout
};

static DIGITS: [Features; 64] = LAYOUT.digits;
const CENTRES: [usize; PATTERNS] = LAYOUT.centres;

impl Features {
    #[inline(always)]
    pub(in crate::engine) fn of(board: Board) -> Self {
        let mut features = Self([0; LANES]);
        features.add(board.mover, 1);
        features.add(board.opponent, -1);
        features
    }

    #[inline(always)]
    fn add(&mut self, squares: u64, times: i16) {
        for square in Bitboard::from_bits(squares) {
            for (lane, digit) in self.0.iter_mut().zip(&DIGITS[square.index()].0) {
                *lane = lane.wrapping_add(digit.wrapping_mul(times));
            }
        }
    }

    /// Updates the features incrementally for `child`, which a placement on `square` leads to from
    /// `board`.
    #[inline(always)]
    pub(in crate::engine) fn after(&self, board: Board, square: Square, child: Board) -> Self {
        let mut features = self.passed();
        features.add(square.bit(), -1);
        features.add(board.opponent ^ child.mover, -2);
        features
    }

    #[inline(always)]
    pub(in crate::engine) fn passed(&self) -> Self {
        let mut features = *self;
        for lane in 0..LANES {
            features.0[lane] = features.0[lane].wrapping_neg();
        }
        features
    }

    /// Calls `visit` with the index of each pattern's weight, counted from `start`.
    #[inline(always)]
    pub(super) fn for_each_index(&self, start: usize, mut visit: impl FnMut(usize)) {
        // Unrolled, each centre is a constant, which leaves nothing to load or check but the weight.
        macro_rules! visit_six_from {
            ($($first:literal)*) => {$(
                for pattern in $first..$first + 6 {
                    visit((start + CENTRES[pattern]).wrapping_add_signed(self.0[pattern].into()));
                }
            )*};
        }
        const { assert!(PATTERNS == 48 + 6) };
        visit_six_from!(0 6 12 18 24 30 36 42 48);
    }
}
