//! The entries of the transposition tables.

use super::confidence::Confidence;
use super::null_window::Found;
use super::transposition_table::{ENTRY_BITS, Entry};
use crate::othello::Square;

const SQUARE_BITS: u32 = 7;

/// Packs and unpacks bit fields, from the low end of a word.
struct Fields {
    bits: u32,
    used: u32,
}

impl Fields {
    #[inline(always)]
    fn of(bits: u32) -> Self {
        Self { bits, used: 0 }
    }

    #[inline(always)]
    fn put(self, value: u32, width: u32) -> Self {
        debug_assert!(value >> width == 0 && self.used + width <= ENTRY_BITS);
        Self { bits: self.bits | (value << self.used), used: self.used + width }
    }

    #[inline(always)]
    fn take(&mut self, width: u32) -> u32 {
        self.used += width;
        (self.bits >> (self.used - width)) & ((1 << width) - 1)
    }

    #[inline(always)]
    fn put_square(self, square: Option<Square>) -> Self {
        self.put(square.map_or(64, |square| square as u32), SQUARE_BITS)
    }

    #[inline(always)]
    fn take_square(&mut self) -> Option<Square> {
        Square::from_index(self.take(SQUARE_BITS) as usize)
    }
}

/// What a search to the end of the game has shown, in discs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Bounds {
    pub(super) lower: i32,
    pub(super) upper: i32,
    /// The move that last gave a lower bound.
    pub(super) best: Option<Square>,
    pub(super) confidence: Confidence,
}

impl Bounds {
    pub(super) const UNKNOWN: Self =
        Self { lower: -64, upper: 64, best: None, confidence: Confidence::PROOF };

    /// Returns a bound that settles whether the score is above `alpha`.
    #[inline(always)]
    pub(super) fn cutoff(self, alpha: i32) -> Option<i32> {
        if self.lower > alpha {
            Some(self.lower)
        } else {
            (self.upper <= alpha).then_some(self.upper)
        }
    }

    /// Adds the result of a null-window search at `alpha`.
    #[inline(always)]
    pub(super) fn with(self, (score, best): Found, alpha: i32) -> Self {
        if score > alpha {
            Self { lower: score, upper: self.upper.max(score), best, ..self }
        } else {
            Self { upper: score, lower: self.lower.min(score), ..self }
        }
    }

    /// Returns what a search at `confidence` may use. From an entry of lower confidence, that is
    /// only its move.
    #[inline(always)]
    pub(super) fn at(self, confidence: Confidence) -> Self {
        if self.confidence >= confidence { self } else { Self { best: self.best, ..Self::UNKNOWN } }
    }
}

impl Entry for Bounds {
    #[inline(always)]
    fn pack(self) -> u32 {
        Fields::of(0)
            .put((self.lower + 64) as u32, 8)
            .put((self.upper + 64) as u32, 8)
            .put_square(self.best)
            .put(self.confidence.0.into(), 3)
            .bits
    }

    #[inline(always)]
    fn unpack(bits: u32) -> Self {
        let mut fields = Fields::of(bits);
        Self {
            lower: fields.take(8) as i32 - 64,
            upper: fields.take(8) as i32 - 64,
            best: fields.take_square(),
            confidence: Confidence(fields.take(3) as u8),
        }
    }

    #[inline(always)]
    fn worth(self, empties: u32) -> u32 {
        empties
    }
}

/// What a search to a fixed depth has shown, in the evaluation's units.
#[derive(Clone, Copy, Debug)]
pub(super) struct Estimate {
    pub(super) score: i32,
    pub(super) is_lower_bound: bool,
    pub(super) is_upper_bound: bool,
    pub(super) is_selective: bool,
    pub(super) depth: u32,
    pub(super) best: Option<Square>,
}

impl Entry for Estimate {
    #[inline(always)]
    fn pack(self) -> u32 {
        Fields::of(0)
            .put((self.score + 1024) as u32, 11)
            .put(self.is_lower_bound.into(), 1)
            .put(self.is_upper_bound.into(), 1)
            .put(self.is_selective.into(), 1)
            .put(self.depth, 7)
            .put_square(self.best)
            .bits
    }

    #[inline(always)]
    fn unpack(bits: u32) -> Self {
        let mut fields = Fields::of(bits);
        Self {
            score: fields.take(11) as i32 - 1024,
            is_lower_bound: fields.take(1) == 1,
            is_upper_bound: fields.take(1) == 1,
            is_selective: fields.take(1) == 1,
            depth: fields.take(7),
            best: fields.take_square(),
        }
    }

    #[inline(always)]
    fn worth(self, _empties: u32) -> u32 {
        self.depth
    }
}
