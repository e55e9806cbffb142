//! Weights of either kind, as a search reads them.

use super::network::{Features, Quantised};
use super::prediction::{ERRORS_LEN, Predictor, error_offset};
use super::{tables, units::DISC};
use crate::board::kernel::{Isa, Position, Shorts, baseline_shorts};

#[derive(Clone, Copy)]
pub(super) enum Model<'a> {
    Network(Quantised<'a>),
    /// The whole file.
    Tables(&'a [u8]),
}

#[derive(Clone, Copy)]
pub(in crate::engine) struct Lookup<'a> {
    pub(super) model: Model<'a>,
    pub(super) errors: &'a [u8; ERRORS_LEN],
}

impl Lookup<'_> {
    /// Guesses the mover's final margin, or gives it if the game is over.
    #[inline(always)]
    pub(in crate::engine) fn estimate(
        &self,
        isa: impl Isa,
        position: Position,
        features: &Features,
    ) -> i32 {
        let board = position.board;
        match (position.legal, isa.legal(board.passed())) {
            (0, 0) => DISC * board.final_margin(),
            (0, legal) => -self.after_pass(Position { board: board.passed(), legal }, features),
            (_, replies) => self.before_placement(isa.shorts(), position, replies, features),
        }
    }

    #[cold]
    #[inline(never)]
    fn after_pass(&self, passed: Position, features: &Features) -> i32 {
        self.before_placement(baseline_shorts(), passed, 0, &features.passed())
    }

    #[inline(always)]
    fn before_placement(
        &self,
        zero: impl Shorts,
        position: Position,
        replies: u64,
        features: &Features,
    ) -> i32 {
        const MOST: i32 = 64 * DISC - 1;
        let estimate = match self.model {
            Model::Network(network) => network.estimate(zero, position, replies, features),
            Model::Tables(file) => tables::estimate(file, position, replies),
        };
        estimate.clamp(-MOST, MOST)
    }

    /// Returns the root-mean-square error of a prediction. See [`error_offset`].
    #[inline(always)]
    pub(in crate::engine) fn error(
        &self,
        predictor: Predictor,
        empties: u32,
        depth: Option<u32>,
    ) -> i32 {
        self.errors[error_offset(predictor, empties, depth)].into()
    }
}
