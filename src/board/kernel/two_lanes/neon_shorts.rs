//! The NEON register, as lanes of 16 bits.
#![allow(unsafe_code)]

use crate::board::kernel::shorts::{Registers, Shorts, short_register};
use core::arch::aarch64::*;

#[derive(Clone, Copy)]
struct Eight(int16x8_t);

#[inline(always)]
pub(crate) fn baseline_shorts() -> impl Shorts {
    // SAFETY: the build has NEON.
    Registers([Eight(unsafe { vdupq_n_s16(0) }); 4])
}

short_register! { Eight, 2 words:
    load |words| vld1q_s16(words.as_ptr().cast()),
    shift_left |a, count| vshlq_s16(a, vdupq_n_s16(count as i16)),
    sum_products |a| vaddvq_s32(vreinterpretq_s32_s16(a)),
    add |a, b| vaddq_s16(a, b),
    sub |a, b| vsubq_s16(a, b),
    high_bytes |a| vreinterpretq_s16_u16(vshrq_n_u16::<8>(vreinterpretq_u16_s16(a))),
    saturating_add |a, b| vqaddq_s16(a, b),
    clamp |a, least, most| vminq_s16(vmaxq_s16(a, least), most),
    mul_high |a, b| {
        let low = vreinterpretq_s16_s32(vmull_s16(vget_low_s16(a), vget_low_s16(b)));
        vuzp2q_s16(low, vreinterpretq_s16_s32(vmull_high_s16(a, b)))
    },
    add_products |sums, a, b| {
        let sums = vmlal_s16(vreinterpretq_s32_s16(sums), vget_low_s16(a), vget_low_s16(b));
        vreinterpretq_s16_s32(vmlal_high_s16(sums, a, b))
    },
}
