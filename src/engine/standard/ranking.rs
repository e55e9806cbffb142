use crate::othello::Square;

/// Changes no index of a `Ranking`, but spares the bounds check.
const INDEX_MASK: usize = 63;

/// Placements, to be taken in order of their cost.
#[derive(Clone)]
pub(super) struct Ranking {
    /// The cost, above six bits for the square.
    keys: [i32; 64],
    len: usize,
}

impl Ranking {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self { keys: [0; 64], len: 0 }
    }

    #[inline(always)]
    pub(super) fn add(&mut self, square: Square, cost: i32) {
        self.keys[self.len & INDEX_MASK] = (cost << 6) | square as i32;
        self.len += 1;
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// One pass of a selection sort: the first move usually settles the matter.
    #[inline(always)]
    pub(super) fn take_best(&mut self) -> Option<Square> {
        self.len = self.len.checked_sub(1)?;
        let mut best = self.keys[self.len & INDEX_MASK];
        for index in 0..self.len & INDEX_MASK {
            let key = self.keys[index];
            (best, self.keys[index]) = (best.min(key), best.max(key));
        }
        Some(Square::from_low_bits(best as u32))
    }
}
