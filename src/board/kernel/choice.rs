//! Picks a back end, and sends single calls to it.

use super::{Board, Isa, Kernel, LaneIsa, Position, Square, Token, scalar::Scalar, wide};
use super::{dispatch, dispatch_slices};
use core::fmt;

/// An instruction set that the Othello kernels are written for.
///
/// ```
/// println!("running on {}", flipside::othello::backend()); // AVX2, for instance
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Backend {
    /// Plain 64-bit code, for any processor.
    Scalar,
    /// AVX2 with BMI1, BMI2, LZCNT and POPCNT: Haswell, Zen and later.
    Avx2,
    /// AVX-512 F, VL, BW, CD and DQ: Skylake servers, Zen 4 and later.
    Avx512,
    /// NEON, for many boards at once, on any 64-bit Arm processor.
    Neon,
    /// WebAssembly's `simd128`, for many boards at once, in a build with that target feature.
    Simd128,
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Scalar => "scalar",
            Self::Avx2 => "AVX2",
            Self::Avx512 => "AVX-512",
            Self::Neon => "NEON",
            Self::Simd128 => "simd128",
        })
    }
}

/// Returns the back end in use: the best that the processor has.
///
/// Without the `std` feature, it is the best that the build's target features promise. Building
/// with `--cfg flipside_backend="avx2"` or `"scalar"` caps the choice.
#[must_use]
pub fn backend() -> Backend {
    Kernel::detect().backend()
}

impl Backend {
    #[inline(always)]
    pub(super) fn is_allowed(self) -> bool {
        match self {
            Self::Scalar => true,
            Self::Avx512 if cfg!(flipside_backend = "avx2") => false,
            _ => !cfg!(flipside_backend = "scalar"),
        }
    }
}

/// Evaluates `$body` with `$isa` bound to the code for single moves. If the build's target features
/// promise the instructions, there is no dispatch at run time.
macro_rules! on_one_board {
    ($kernel:expr, |$isa:ident| $body:expr) => {
        dispatch!(Kernel::promised().unwrap_or($kernel), |lanes| {
            let $isa = lanes.one_board();
            $body
        })
    };
}

impl Kernel {
    fn choose() -> Self {
        Self::available()
            .filter(|kernel| kernel.backend().is_allowed())
            .last()
            .unwrap_or(Self::Scalar(Scalar))
    }

    #[inline]
    pub(crate) fn detect() -> Self {
        #[cfg(feature = "std")]
        {
            static CHOSEN: std::sync::OnceLock<Kernel> = std::sync::OnceLock::new();
            *CHOSEN.get_or_init(Self::choose)
        }
        #[cfg(not(feature = "std"))]
        Self::choose()
    }

    pub(crate) fn backend(self) -> Backend {
        dispatch_slices!(self, |isa| isa.backend())
    }

    #[inline(always)]
    pub(crate) fn legal(self, board: Board) -> u64 {
        on_one_board!(self, |isa| isa.call_legal(board))
    }

    #[inline(always)]
    pub(crate) fn flips(self, board: Board, square: Square) -> u64 {
        on_one_board!(self, |isa| isa.call_flips(board, square))
    }

    #[inline(always)]
    pub(crate) fn advance(self, position: &mut Position, square: Square) -> u32 {
        on_one_board!(self, |isa| match Self::promised() {
            Some(_) => isa.advance(position, square),
            None => isa.call_advance(position, square),
        })
    }

    #[inline(always)]
    pub(crate) fn count_moves(self, position: &Position) -> u32 {
        on_one_board!(self, |isa| isa.count_moves::<8>(position, |legal| isa.count_bits(legal)))
    }

    pub(crate) fn wide_legal(self, mover: u128, opponent: u128) -> u128 {
        on_one_board!(self, |isa| isa.run(
            #[inline(always)]
            move || wide::legal(isa, mover, opponent)
        ))
    }

    pub(crate) fn wide_advance(self, halves: &mut [Position; 2], square: u8) -> u32 {
        on_one_board!(self, |isa| isa.run(
            #[inline(always)]
            move || wide::advance(isa, halves, square)
        ))
    }
}
