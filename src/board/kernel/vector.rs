//! The operations on 64-bit lanes that the kernels are written in.

use core::ops::{Add, BitAnd, BitOr, BitXor, Shl, Shr, Sub};

/// A register of 64-bit lanes. The operators work lane by lane: `+` and `-` wrap, and a shift moves
/// every lane by the same count, which is below 64.
///
/// A value proves that the processor can work on it, since only a token makes the first one.
pub(crate) trait Vector:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// Returns another vector, with `value` in every lane.
    fn splat(self, value: u64) -> Self;

    /// Returns `self & !other`.
    fn without(self, other: Self) -> Self;

    /// Clears the lanes in which `test` is 0.
    fn unless_zero(self, test: Self) -> Self;
}

/// Implements operators for a wrapper of a register, from a function of the two operands for each.
///
/// The brackets hold the type's generic parameters.
macro_rules! operators {
    (one [$($generics:tt)*] $vector:ty, $operator:ident, $other:ty, $method:ident, $a:ident, $b:ident, $body:expr) => {
        impl<$($generics)*> core::ops::$operator<$other> for $vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $b: $other) -> Self {
                let $a = self.0;
                Self($body)
            }
        }
    };
    ($generics:tt $vector:ty: $($operator:ident<$other:ty> $method:ident |$a:ident, $b:ident| $body:expr),* $(,)?) => {
        $($crate::board::kernel::vector::operators!(one $generics $vector, $operator, $other, $method, $a, $b, $body);)*
    };
}
pub(super) use operators;

/// Returns the squares just past each run of `runs` that starts beside a disc of `mover`, looking
/// `step` bits up and down.
///
/// A run is at most six long: two single steps, then two double ones over pairs of discs.
///
/// ```text
/// board        X O O O O O . .
/// past 1       . . 1 . . . . .
/// past 1 or 2  . . 1 1 . . . .
/// past 1 to 4  . . 1 1 1 1 . .
/// past 1 to 6  . . 1 1 1 1 1 .   the caller keeps the empty ones
/// ```
///
/// `pin` returns its argument, but may act as an optimisation barrier. Without one, the compiler
/// merges shifts in a way that lengthens the dependency chain and loses the three-input
/// instructions.
#[inline(always)]
pub(super) fn past_runs<V, S>(mover: V, runs: V, step: S, pin: impl Fn(V) -> V) -> V
where
    V: Vector + Shl<S, Output = V> + Shr<S, Output = V>,
    S: Copy + Add<Output = S>,
{
    let double = step + step;
    let after_up = pin(runs << step);
    let after_down = pin(runs >> step);
    let pairs = runs & after_up;
    let pairs_up = pin(pairs << step);
    let pairs_down = pin(pairs >> double);
    let mut up = after_up & (mover << double);
    let mut down = after_down & (mover >> double);
    (up, down) = (up | (after_up & (up << step)), down | (after_down & (down >> step)));
    (up, down) = (up | (pairs_up & (up << double)), down | (pairs_down & (down >> double)));
    pin(up | (pairs_up & (up << double))) | pin(down | (pairs_down & (down >> double)))
}
