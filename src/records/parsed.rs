//! A parser's result. The parsers are compiled once, so they don't know the caller's board type.

use super::record::Record;
use crate::board::{AnyMove, Rules, RulesError};
use crate::{AnyBoard, Variant};

/// Most games are standard, and those are replayed on the quickest type.
#[derive(Clone, Debug)]
pub(crate) enum Parsed {
    Standard(Record),
    Other(Record<AnyBoard>),
}

impl Parsed {
    #[inline]
    pub(super) fn into_record<G: Variant>(self) -> Result<Record<G>, RulesError> {
        match self {
            Self::Standard(record) => record.convert(),
            Self::Other(record) => record.convert(),
        }
    }

    pub(super) fn rules(&self) -> Rules {
        match self {
            Self::Standard(_) => Rules::STANDARD,
            Self::Other(record) => record.start().rules(),
        }
    }

    /// Each move is legal at the start.
    pub(super) fn set_scores(&mut self, scores: &[(AnyMove, i32)]) {
        match self {
            Self::Standard(record) => record.set_scores(scores),
            Self::Other(record) => record.set_scores(scores),
        }
    }
}
