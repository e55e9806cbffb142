//! The layout of `weights.bin` and of any other file of weights, and the look-up of an evaluation
//! in it.
//!
//! | Bytes | Hold |
//! |---|---|
//! | [`MARGIN`] | the errors of shallow searches, for ProbCut |
//! | [`STAGE_LEN`] for each stage | a signed weight for each content of each shape, then, in steps of two, for each count of moves, replies and empty squares |
//! | [`MARGIN`] | padding |

use super::patterns::{Features, SHAPE_STARTS, SHAPES};
use crate::board::kernel::{Isa, Position};

/// The units of a weight, and of a search's score, in one disc.
pub(in crate::engine) const DISC: i32 = 10;
/// How many stages of the game have their own weights.
pub(in crate::engine) const STAGES: usize = 13;

/// Larger counts of moves are too rare to learn, so they share this count's weight.
const MOST_MOVES: u32 = 20;
const MOVES: usize = SHAPE_STARTS[SHAPES.len()];
const REPLIES: usize = MOVES + MOST_MOVES as usize + 1;
const EMPTIES: usize = REPLIES + MOST_MOVES as usize + 1;
/// The unit of the mobility weights. In single units, their values wouldn't fit a byte.
const COUNT_STEP: i32 = 2;
/// How many weights a stage has.
pub(in crate::engine) const STAGE_LEN: usize = EMPTIES + 65;
/// With this much on either side of a stage, any `i16` offset from a shape's centre is within the
/// file, so a look-up needs no bounds check.
pub(in crate::engine) const MARGIN: usize = 4096;
/// The size of the file.
pub(in crate::engine) const FILE_LEN: usize = 2 * MARGIN + STAGES * STAGE_LEN;

/// Returns the stage of a board with so many empty squares.
#[inline(always)]
pub(in crate::engine) const fn stage_of(empties: u32) -> usize {
    let stage = empties.saturating_sub(7) as usize / 4;
    if stage < STAGES { stage } else { STAGES - 1 }
}

/// Returns the index in a stage of the weight for so many empty squares.
#[inline(always)]
pub(in crate::engine) const fn empties_index(empties: usize) -> usize {
    EMPTIES + empties
}

/// The two predictions of a deep search's score, in the order in which ProbCut makes them.
#[derive(Clone, Copy, Debug)]
pub(in crate::engine) enum Predictor {
    /// The evaluation.
    Static,
    /// A shallower search.
    Shallow,
}

/// Returns the offset in the file of the usual error in predicting a search to `depth`, or to the
/// end.
#[inline(always)]
pub(in crate::engine) fn error_offset(
    predictor: Predictor,
    empties: u32,
    depth: Option<u32>,
) -> usize {
    const ROW: usize = 65;
    let case = match depth {
        Some(depth) => (1 + stage_of(empties)) * ROW + (depth as usize).min(ROW - 1),
        None => empties as usize,
    };
    2 * case + predictor as usize
}

/// Returns how many units one step of the byte at `index` in a stage is worth.
pub(in crate::engine) const fn step_at(index: usize) -> i32 {
    if index < MOVES { 1 } else { COUNT_STEP }
}

/// Returns the indices in a stage of the weights for the counts of moves, replies and empty
/// squares.
#[inline(always)]
pub(super) fn count_indices(position: Position, replies: u64) -> [usize; 3] {
    [
        MOVES + position.legal.count_ones().min(MOST_MOVES) as usize,
        REPLIES + replies.count_ones().min(MOST_MOVES) as usize,
        empties_index(position.board.empty().count_ones() as usize),
    ]
}

#[derive(Clone, Copy)]
pub(in crate::engine) struct Lookup<'a>(pub(super) &'a [u8; FILE_LEN]);

impl Lookup<'_> {
    /// Guesses the mover's final margin, or gives it if the game is over.
    #[inline(always)]
    pub(in crate::engine) fn estimate(
        self,
        isa: impl Isa,
        position: Position,
        features: &Features,
    ) -> i32 {
        let board = position.board;
        match (position.legal, isa.legal(board.passed())) {
            (0, 0) => DISC * board.final_margin(),
            (0, legal) => -self.sum_after_pass(Position { board: board.passed(), legal }, features),
            (_, replies) => self.sum(position, replies, features),
        }
    }

    #[cold]
    fn sum_after_pass(self, passed: Position, features: &Features) -> i32 {
        self.sum(passed, 0, &features.passed())
    }

    #[inline(always)]
    fn sum(self, position: Position, replies: u64, features: &Features) -> i32 {
        const MOST: i32 = 64 * DISC - 1;
        let stage = stage_of(position.board.empty().count_ones());
        let window = &self.0[stage * STAGE_LEN..][..STAGE_LEN + 2 * MARGIN];
        let [moves, replies, empties] = count_indices(position, replies);
        let weight = |index: usize| i32::from(window[index] as i8);
        let mut sum = COUNT_STEP
            * (weight(MARGIN + moves) + weight(MARGIN + replies) + weight(MARGIN + empties));
        features.for_each_index(
            MARGIN,
            #[inline(always)]
            |index| sum += weight(index),
        );
        sum.clamp(-MOST, MOST)
    }

    /// Returns the root-mean-square error of a prediction. See [`error_offset`].
    #[inline(always)]
    pub(in crate::engine) fn error(
        self,
        predictor: Predictor,
        empties: u32,
        depth: Option<u32>,
    ) -> i32 {
        self.0[error_offset(predictor, empties, depth)].into()
    }
}
