//! A set of bits as an array of numbers.

/// Builds a table with, for each byte, `$set` or `$clear` for each of its bits from the lowest.
macro_rules! by_bit {
    ($set:expr, $clear:expr) => {{
        let mut table = [[$clear; 8]; 256];
        let mut entry = 0;
        while entry < 256 * 8 {
            if ((entry / 8) >> (entry % 8)) & 1 == 1 {
                table[entry / 8][entry % 8] = $set;
            }
            entry += 1;
        }
        table
    }};
}

static NARROW_BITS: [[bool; 8]; 256] = by_bit!(true, false);
static WIDE_BITS: [[u32; 8]; 256] = by_bit!(1, 0);

// The next two functions each have one path for narrow values and one for wide ones, since a loop
// is vectorised well only if it keeps to the values' own width.

/// Writes 1 or 0 for each bit of `bits`, from the lowest, until `out` is full.
#[inline(always)]
pub(crate) fn write_bits<T: From<u8>>(bits: u64, out: &mut [T]) {
    if size_of::<T>() < size_of::<u32>() {
        return write_from(&NARROW_BITS, bits, out, |bit| u8::from(bit).into());
    }
    write_from(&WIDE_BITS, bits, out, |bit| (bit as u8).into());
}

/// Writes true or false for each bit of `bits`, from the lowest, until `out` is full.
#[inline(always)]
pub(crate) fn write_flags<T: From<bool>>(bits: u64, out: &mut [T]) {
    if size_of::<T>() < size_of::<u32>() {
        return write_from(&NARROW_BITS, bits, out, T::from);
    }
    for (values, half) in out.chunks_mut(32).zip([bits as u32, (bits >> 32) as u32]) {
        for (index, slot) in values.iter_mut().enumerate() {
            *slot = if half & (1 << index) == 0 { false.into() } else { true.into() };
        }
    }
}

#[inline(always)]
fn write_from<B: Copy, T>(table: &[[B; 8]; 256], bits: u64, out: &mut [T], value: impl Fn(B) -> T) {
    for (row, byte) in out.chunks_mut(8).zip(bits.to_le_bytes()) {
        row.iter_mut().zip(table[usize::from(byte)]).for_each(|(slot, bit)| *slot = value(bit));
    }
}
