//! Finds the nth set bit with `pdep`, and detects the processors on which `pdep` is slow microcode.

use super::Avx2;
use core::arch::{asm, x86_64::__cpuid};

/// This is assembly for the reasons that `Avx2::count_bits` is.
#[inline(always)]
pub(super) fn nth_bit(_proof: Avx2, bits: u64, n: u32) -> u32 {
    let index: u64;
    // SAFETY: the token proves BMI1 and BMI2. They touch these registers and the flags.
    unsafe {
        asm!(
            "pdep {0}, {0}, {1}",
            "tzcnt {0}, {0}",
            inout(reg) 1_u64 << n => index,
            in(reg) bits,
            options(nomem, nostack),
        );
    }
    index as u32
}

/// Without `std` the answer can't be cached, and asking for each position would cost more than it
/// saves.
#[allow(unused_unsafe, reason = "`__cpuid` is unsafe in older versions of Rust")]
pub(super) fn is_slow() -> bool {
    if cfg!(any(not(feature = "std"), miri, target_env = "sgx")) {
        return false;
    }
    // SAFETY: outside an enclave, every x86-64 processor answers these two leaves.
    let (vendor, signature) = unsafe { (__cpuid(0).ebx, __cpuid(1).eax) };
    is_before_zen_3(vendor.to_le_bytes(), signature)
}

/// `vendor` is the start of `AuthenticAMD`, or of `HygonGenuine`, who make a Zen 1.
fn is_before_zen_3(vendor: [u8; 4], signature: u32) -> bool {
    const ZEN_3: u32 = 0x19;
    let family = ((signature >> 8) & 0xf) + ((signature >> 20) & 0xff);
    matches!(&vendor, b"Auth" | b"Hygo") && family < ZEN_3
}

#[cfg(test)]
mod tests {
    use super::super::{Avx2, Kernel, Scalar};
    use super::is_before_zen_3;

    #[test]
    fn only_amd_before_zen_3_goes_without_pdep() {
        let [zen_1, zen_2, zen_3, zen_5] = [0x0080_0f11, 0x0083_0f10, 0x00a0_0f11, 0x00b4_0f40];
        assert!(is_before_zen_3(*b"Auth", zen_1) && is_before_zen_3(*b"Auth", zen_2));
        assert!(is_before_zen_3(*b"Hygo", 0x0090_0f01));
        assert!(!is_before_zen_3(*b"Auth", zen_3) && !is_before_zen_3(*b"Auth", zen_5));
        assert!(!is_before_zen_3(*b"Genu", 0x0005_0654), "Skylake");
    }

    #[test]
    fn the_nth_bit_is_the_same_with_and_without_pdep() {
        let bits = 0x8142_0f00_00ff_2401_u64;
        let places = || (0..64).filter(move |place| (bits >> place) & 1 == 1);
        for kernel in
            Kernel::available().chain(Avx2::detect(Scalar).map(Kernel::Avx2WithoutDeposit))
        {
            assert!(
                (0..bits.count_ones()).map(|n| kernel.nth_bit(bits, n)).eq(places()),
                "{kernel:?}"
            );
        }
    }
}
