//! Vectors of 32 lanes of 16 bits, which the evaluation's network is written in.

/// The lanes in memory, four to a word, the first in the low bits.
pub(crate) type ShortWords = [u64; 8];

/// A register of signed 16-bit lanes. A value proves that the processor can work on it.
///
/// In a plain word, the operations marked *loose* carry into the next lane. A chain of them is still
/// exact if its true results are from 0 to 65,535, since the carries then cancel.
pub(crate) trait ShortRegister: Copy {
    /// How many 64-bit words it holds.
    const WORDS: usize;

    /// Returns another register, with the start of `words`.
    fn load(self, words: &[u64]) -> Self;
    /// Loose.
    fn add(self, other: Self) -> Self;
    /// Loose.
    fn sub(self, other: Self) -> Self;
    /// Loose.
    fn shift_left(self, count: u32) -> Self;
    fn high_bytes(self) -> Self;
    fn saturating_add(self, other: Self) -> Self;
    fn clamp(self, least: Self, most: Self) -> Self;
    /// Returns the high halves of the products.
    fn mul_high(self, other: Self) -> Self;
    /// Adds the products of `first` and `second` to `self`, whose lanes here have 32 bits and wrap.
    fn add_products(self, first: Self, second: Self) -> Self;
    /// Adds up its lanes of 32 bits, and wraps.
    fn sum_products(self) -> i32;

    /// Moves the lanes of some registers up by eight, and the last eight to the start.
    #[inline(always)]
    fn rotate<const N: usize>(registers: [Self; N]) -> [Self; N] {
        let mut rotated = registers;
        for index in 0..N {
            rotated[(index + 2 / Self::WORDS) % N] = registers[index];
        }
        rotated
    }
}

/// 32 lanes, in `N` registers. Each method does what the register's does.
#[derive(Clone, Copy)]
pub(crate) struct Registers<R, const N: usize>(pub(super) [R; N]);

/// Any back end's [`Registers`].
pub(crate) trait Shorts: Copy {
    fn load(self, words: &ShortWords) -> Self;
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn shift_left(self, count: u32) -> Self;
    fn high_bytes(self) -> Self;
    fn saturating_add(self, other: Self) -> Self;
    fn clamp(self, least: Self, most: Self) -> Self;
    fn mul_high(self, other: Self) -> Self;
    fn add_products(self, first: Self, second: Self) -> Self;
    fn sum_products(self) -> i32;
    fn rotate(self) -> Self;

    #[inline(always)]
    fn splat(self, lane: i16) -> Self {
        self.load(&[u64::from(lane as u16) * 0x0001_0001_0001_0001; 8])
    }
}

macro_rules! by_register {
    ($($method:ident($($other:ident),*);)*) => {$(
        #[inline(always)]
        fn $method(mut self, $($other: Self),*) -> Self {
            for index in 0..N {
                self.0[index] = self.0[index].$method($($other.0[index]),*);
            }
            self
        }
    )*};
}

impl<R: ShortRegister, const N: usize> Shorts for Registers<R, N> {
    by_register! {
        add(other);
        sub(other);
        high_bytes();
        saturating_add(other);
        clamp(least, most);
        mul_high(other);
        add_products(first, second);
    }

    #[inline(always)]
    fn load(mut self, words: &ShortWords) -> Self {
        const { assert!(N * R::WORDS == 8) };
        for index in 0..N {
            self.0[index] = self.0[index].load(&words[index * R::WORDS..]);
        }
        self
    }

    #[inline(always)]
    fn shift_left(mut self, count: u32) -> Self {
        for index in 0..N {
            self.0[index] = self.0[index].shift_left(count);
        }
        self
    }

    #[inline(always)]
    fn sum_products(self) -> i32 {
        let mut sum = 0_i32;
        for index in 0..N {
            sum = sum.wrapping_add(self.0[index].sum_products());
        }
        sum
    }

    #[inline(always)]
    fn rotate(self) -> Self {
        Self(R::rotate(self.0))
    }
}

/// Implements [`ShortRegister`] for a wrapper of a register, from an expression on bare registers
/// for each method.
#[allow(unused_macros, reason = "not every architecture has vectors")]
macro_rules! short_register {
    ($register:ident, $words:literal words:
        load |$slice:ident| $load:expr,
        shift_left |$shifted:ident, $count:ident| $shift:expr,
        sum_products |$summed:ident| $sum:expr,
        $($method:ident |$first:ident $(, $other:ident)*| $body:expr,)*
        $(; rotate |$registers:ident| $rotate:expr)?
    ) => {
        #[allow(unused_unsafe, reason = "some architectures' intrinsics are safe")]
        impl $crate::board::kernel::shorts::ShortRegister for $register {
            const WORDS: usize = $words;

            #[inline(always)]
            fn load(self, words: &[u64]) -> Self {
                let $slice = &words[..$words];
                // SAFETY: the register exists, so the processor has its instructions, and the slice
                // is as long as the register.
                Self(unsafe { $load })
            }

            #[inline(always)]
            fn shift_left(self, $count: u32) -> Self {
                let $shifted = self.0;
                // SAFETY: the register exists, so the processor has its instructions.
                Self(unsafe { $shift })
            }

            #[inline(always)]
            fn sum_products(self) -> i32 {
                let $summed = self.0;
                // SAFETY: the register exists, so the processor has its instructions.
                unsafe { $sum }
            }

            $(
                #[inline(always)]
                fn $method(self, $($other: Self),*) -> Self {
                    let $first = self.0;
                    $(let $other = $other.0;)*
                    // SAFETY: the register exists, so the processor has its instructions.
                    Self(unsafe { $body })
                }
            )*

            $(
                #[inline(always)]
                fn rotate<const N: usize>(registers: [Self; N]) -> [Self; N] {
                    let mut rotated = registers;
                    for index in 0..N {
                        let $registers = [registers[(index + N - 1) % N].0, registers[index].0];
                        // SAFETY: the register exists, so the processor has its instructions.
                        rotated[index] = Self(unsafe { $rotate });
                    }
                    rotated
                }
            )?
        }
    };
}
#[allow(unused_imports, reason = "not every architecture has vectors")]
pub(super) use short_register;
