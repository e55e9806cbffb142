//! The other kind of weights: plain tables, with a number for each content of each pattern. Users
//! have trained such files, so they are read, but nothing makes them.
//!
//! | Bytes | Hold |
//! |---|---|
//! | [`ERRORS_LEN`] | ProbCut's errors |
//! | [`STAGE_LEN`] for each stage | a signed weight for each content of each shape, then, in steps of two, for each count of moves, replies and empty squares |
//! | [`ERRORS_LEN`] | padding |

use super::error::WeightsError;
use super::patterns::{Patterns, Shape, content_count, images};
use super::prediction::{ERRORS_LEN, STAGES, stage_of};
use crate::Symmetry;
use crate::board::kernel::Position;
use crate::othello::Square::*;

const SHAPES: [Shape; 13] = [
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
static PATTERNS: Patterns<54> = Patterns::of(&SHAPES);

const MOST_MOVES: u32 = 20;
const MOVES: usize = content_count(&SHAPES);
const REPLIES: usize = MOVES + MOST_MOVES as usize + 1;
const EMPTIES: usize = REPLIES + MOST_MOVES as usize + 1;
const STAGE_LEN: usize = EMPTIES + 65;
/// Such a file has no header, and is known by this length.
pub(super) const FILE_LEN: usize = 2 * ERRORS_LEN + STAGES * STAGE_LEN;

fn stage(file: &[u8], stage: usize) -> &[u8] {
    &file[ERRORS_LEN + stage * STAGE_LEN..][..STAGE_LEN]
}

/// Looks for damage, which shows as mirror images that have different weights.
pub(super) fn check(file: &[u8]) -> Result<(), WeightsError> {
    for (index, shape) in SHAPES.into_iter().enumerate() {
        let start = content_count(&SHAPES[..index]);
        for images in Symmetry::ALL.into_iter().filter_map(|symmetry| images(shape, 3, symmetry)) {
            for number in 0..STAGES {
                let table = &stage(file, number)[start..];
                let differs = |&content: &usize| table[content] != table[images[content] as usize];
                if let Some(content) = (0..images.len()).find(differs) {
                    return Err(WeightsError::Damaged { stage: number, term: start + content });
                }
            }
        }
    }
    Ok(())
}

/// Returns the estimate, in tenths of a disc, of a position that has a legal placement.
#[cold]
#[inline(never)]
pub(super) fn estimate(file: &[u8], position: Position, replies: u64) -> i32 {
    let board = position.board;
    let empties = board.empty().count_ones();
    let weights = stage(file, stage_of(empties));
    let weight = |index: usize| i32::from(weights[index] as i8);
    let counts = [
        MOVES + position.legal.count_ones().min(MOST_MOVES) as usize,
        REPLIES + replies.count_ones().min(MOST_MOVES) as usize,
        EMPTIES + empties as usize,
    ];
    let contents = PATTERNS.contents(board.mover, board.opponent).0;
    let indices = (PATTERNS.centres.iter().zip(contents))
        .map(|(centre, content)| centre.wrapping_add_signed(content.into()));
    2 * counts.into_iter().map(weight).sum::<i32>() + indices.map(weight).sum::<i32>()
}
