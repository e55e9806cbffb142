use crate::othello::Square;

/// Never changes a valid index, but lets the compiler drop the bounds check.
const INDEX_MASK: usize = 63;

/// Placements, to be taken in order of their cost.
#[derive(Clone)]
pub(super) struct MovePicker {
    /// Each key is the cost, shifted above six bits that hold the square.
    keys: [i32; 64],
    len: usize,
}

impl MovePicker {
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

    /// One pass of a selection sort, since the first move usually gives a cutoff.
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
