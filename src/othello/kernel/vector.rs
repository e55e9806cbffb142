//! The operations on 64-bit lanes that the kernels are written in.

use core::ops::{Add, BitAnd, BitOr, BitXor, Shl, Shr, Sub};

/// A register of 64-bit lanes. The operators work lane by lane: `+` and `-` wrap, and a shift by
/// 64 or more gives 0.
///
/// A value proves that the processor can work on it, since only a token makes the first one.
pub(crate) trait Vector:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Shl<Output = Self>
    + Shr<Output = Self>
{
    /// Returns another vector, with `value` in every lane.
    fn splat(self, value: u64) -> Self;

    /// Returns `self & !other`.
    fn without(self, other: Self) -> Self;

    /// Clears the lanes in which `test` is 0.
    fn unless_zero(self, test: Self) -> Self;
}

/// Returns the squares just past each run of `runs` that starts beside a disc of `mover`, looking
/// `step` bits up and down.
///
/// A run is at most six long: two single steps, then two double ones over pairs of discs.
///
/// ```text
/// board     X O O O O O . .
/// 1 step    . 1 . . . . . .
/// 2 steps   . 1 1 . . . . .
/// doubles   . 1 1 1 1 1 . .
/// result    . . 1 1 1 1 1 .   the caller keeps the empty ones
/// ```
#[inline(always)]
pub(super) fn past_runs<V: Vector>(mover: V, runs: V, step: V) -> V {
    let double = step + step;
    let pairs_up = runs & (runs << step);
    let pairs_down = pairs_up >> step;
    let (mut up, mut down) = (runs & (mover << step), runs & (mover >> step));
    (up, down) = (up | runs & (up << step), down | runs & (down >> step));
    (up, down) = (up | pairs_up & (up << double), down | pairs_down & (down >> double));
    (up, down) = (up | pairs_up & (up << double), down | pairs_down & (down >> double));
    (up << step) | (down >> step)
}

/// Returns the flips along a ray that leads toward the high bits.
///
/// The nearest square that isn't the opponent's is the lowest such bit, which negation picks out.
/// If it is the mover's, subtracting 1 from it sets all that lies before it.
///
/// ```text
/// board     * O O X O . X .   * is the new disc
/// ends      . . . 1 . 1 1 1
/// closing   . . . 1 . . . .
/// flips     . 1 1 . . . . .
/// ```
#[inline(always)]
pub(super) fn flips_up<V: Vector>(mover: V, opponent: V, ray: V) -> V {
    let ends = ray.without(opponent);
    let closing = ends & (ray.splat(0) - ends) & mover;
    ((closing - ray.splat(1)) & ray).unless_zero(closing)
}
