//! What the network looks up for a position. Each input is an index into one long table, which has
//! the contents of the shapes, then of the corners' legal squares, and then the counts.
//!
//! Every shape is its own mirror image, so the four rotations place it in every way.

use crate::Symmetry;
use crate::board::kernel::{Board, Position};
use crate::engine::evaluation::patterns::{Contents, Patterns, Shape, content_count};
use crate::othello::Square::{self, *};

pub(super) const SHAPES: [Shape; 9] = [
    &[A1, B1, C1, D1, E1, F1, G1, H1],
    &[A2, B2, C2, D2, E2, F2, G2, H2],
    &[C1, D1, E1, F1, C2, D2, E2, F2],
    &[C2, D2, E2, F2, C3, D3, E3, F3],
    &[C4, D4, E4, F4, C5, D5, E5, F5],
    &[A1, B1, C1, A2, B2, C2, A3, B3, C3],
    &[B2, C2, D2, B3, C3, D3, B4, C4, D4],
    &[A1, B2, C3, D4, E5, F6, G7, H8],
    &[B1, C2, D3, E4, F5, G6, H7],
];
const PATTERN_COUNT: usize = 32;
static PATTERNS: Patterns<PATTERN_COUNT> = Patterns::of(&SHAPES);

/// Each side's legal squares are looked up for each corner, with a bit for each of these.
pub(super) const CORNER: Shape = &[A1, B1, C1, D1, A2, B2, C2, D2, A3, B3, A4, B4];
const CORNER_CONTENTS: usize = 1 << CORNER.len();

/// Larger counts are too rare to learn, so they are looked up as these.
const MOST_MOVES: u32 = 20;
pub(super) const MOST_EMPTIES: u32 = 60;

const MOVE_SQUARES: usize = content_count(&SHAPES);
const REPLY_SQUARES: usize = MOVE_SQUARES + CORNER_CONTENTS;
const MOVES: usize = REPLY_SQUARES + CORNER_CONTENTS;
const REPLIES: usize = MOVES + MOST_MOVES as usize + 1;
const EMPTIES: usize = REPLIES + MOST_MOVES as usize + 1;
/// The length of the table.
pub(super) const INPUTS: usize = EMPTIES + MOST_EMPTIES as usize + 1;
/// How many inputs a position has.
pub(super) const TERMS: usize = PATTERN_COUNT + 2 * 4 + 3;

/// By a row of the board and its byte of squares: their bits in the four corners, 16 bits for each.
static CORNER_BITS: [[u64; 256]; 8] = {
    let mut table = [[0; 256]; 8];
    let mut case = 0;
    while case < 4 * CORNER.len() {
        let (turns, bit) = (case % 4, case / 4);
        let square = Symmetry::ALL[turns].move_index(CORNER[bit].index(), 8);
        let mut byte = 0;
        while byte < 256 {
            table[square / 8][byte] |= ((byte as u64 >> (square % 8)) & 1) << (16 * turns + bit);
            byte += 1;
        }
        case += 1;
    }
    table
};

#[inline(always)]
fn corner_bits(squares: u64) -> u64 {
    let mut bits = 0;
    for (row, byte) in squares.to_le_bytes().into_iter().enumerate() {
        bits |= CORNER_BITS[row][usize::from(byte)];
    }
    bits
}

/// Returns the index of a board's head.
#[inline(always)]
pub(super) fn head_index(board: Board) -> usize {
    board.empty().count_ones().min(MOST_EMPTIES) as usize
}

/// What the network's patterns hold. A search updates them move by move.
#[derive(Clone, Copy)]
pub(in crate::engine) struct Features(Contents<PATTERN_COUNT>);

impl Features {
    #[inline(always)]
    pub(in crate::engine) fn of(board: Board) -> Self {
        Self(PATTERNS.contents(board.mover, board.opponent))
    }

    /// Returns the features of `child`, which a placement on `square` leads to from `board`.
    #[inline(always)]
    pub(in crate::engine) fn after(&self, board: Board, square: Square, child: Board) -> Self {
        let mut features = self.passed();
        PATTERNS.add(&mut features.0, square.bit(), -1);
        PATTERNS.add(&mut features.0, board.opponent ^ child.mover, -2);
        features
    }

    #[inline(always)]
    pub(in crate::engine) fn passed(&self) -> Self {
        let mut features = *self;
        for lane in &mut features.0.0 {
            *lane = lane.wrapping_neg();
        }
        features
    }
}

/// The inputs of a position that has a legal placement.
pub(super) struct Inputs<'a> {
    contents: &'a [i16; PATTERN_COUNT],
    move_corners: u64,
    reply_corners: u64,
    counts: [usize; 3],
}

impl<'a> Inputs<'a> {
    #[inline(always)]
    pub(super) fn new(position: Position, replies: u64, features: &'a Features) -> Self {
        Self {
            contents: &features.0.0,
            move_corners: corner_bits(position.legal),
            reply_corners: corner_bits(replies),
            counts: [
                MOVES + position.legal.count_ones().min(MOST_MOVES) as usize,
                REPLIES + replies.count_ones().min(MOST_MOVES) as usize,
                EMPTIES + head_index(position.board),
            ],
        }
    }

    /// Visits the inputs whose shapes are placed by this many quarter turns, with `offset` added.
    #[inline(always)]
    pub(super) fn for_each(&self, turns: usize, offset: usize, mut visit: impl FnMut(usize)) {
        for pattern in PATTERNS.starts[turns]..PATTERNS.starts[turns + 1] {
            let centre = offset + PATTERNS.centres[pattern];
            visit(centre.wrapping_add_signed(self.contents[pattern].into()));
        }
        let corner = |bits: u64| (bits >> (16 * turns)) as usize % CORNER_CONTENTS;
        visit(offset + MOVE_SQUARES + corner(self.move_corners));
        visit(offset + REPLY_SQUARES + corner(self.reply_corners));
        // A count is the same however the board is turned, so any turn will do for it.
        if let Some(count) = self.counts.get(turns) {
            visit(offset + count);
        }
    }
}
