//! The `simd128` register, as lanes of 16 bits.
#![allow(unsafe_code)]

use crate::board::kernel::shorts::{Registers, Shorts, short_register};
use core::arch::wasm32::*;

#[derive(Clone, Copy)]
struct Eight(v128);

#[inline(always)]
pub(crate) fn baseline_shorts() -> impl Shorts {
    Registers([Eight(i16x8_splat(0)); 4])
}

short_register! { Eight, 2 words:
    load |words| v128_load(words.as_ptr().cast()),
    shift_left |a, count| i16x8_shl(a, count),
    sum_products |a| {
        let halves = i32x4_add(a, i32x4_shuffle::<2, 3, 0, 1>(a, a));
        i32x4_extract_lane::<0>(halves).wrapping_add(i32x4_extract_lane::<1>(halves))
    },
    add |a, b| i16x8_add(a, b),
    sub |a, b| i16x8_sub(a, b),
    high_bytes |a| u16x8_shr(a, 8),
    saturating_add |a, b| i16x8_add_sat(a, b),
    clamp |a, least, most| i16x8_min(i16x8_max(a, least), most),
    mul_high |a, b| {
        let low = i32x4_extmul_low_i16x8(a, b);
        i16x8_shuffle::<1, 3, 5, 7, 9, 11, 13, 15>(low, i32x4_extmul_high_i16x8(a, b))
    },
    add_products |sums, a, b| i32x4_add(sums, i32x4_dot_i16x8(a, b)),
}
