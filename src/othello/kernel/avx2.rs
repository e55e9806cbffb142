//! AVX2: one board with a direction in each of four lanes.

use super::{
    Board, Isa, Position,
    avx512::Avx512,
    board::INNER_FILES,
    choice::x86_token,
    rays::{RAYS, SQUARE_BITS, STEPS},
    vector::{Vector, flips_up, lane_operators, past_runs},
};
use crate::othello::Square;
use core::arch::{asm, x86_64::*};

x86_token!(Avx2: "avx2", "bmi1", "bmi2", "lzcnt", "popcnt");

/// Four 64-bit lanes.
#[derive(Clone, Copy)]
pub(crate) struct Quad(__m256i);

lane_operators! { Quad:
    BitAnd bitand _mm256_and_si256,
    BitOr bitor _mm256_or_si256,
    BitXor bitxor _mm256_xor_si256,
    Add add _mm256_add_epi64,
    Sub sub _mm256_sub_epi64,
    Shl shl _mm256_sllv_epi64,
    Shr shr _mm256_srlv_epi64,
}

impl Vector for Quad {
    #[inline(always)]
    fn splat(self, value: u64) -> Self {
        // SAFETY: a `Quad` exists, so the processor has AVX2.
        Self(unsafe { _mm256_set1_epi64x(value as i64) })
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        // SAFETY: a `Quad` exists, so the processor has AVX2.
        Self(unsafe { _mm256_andnot_si256(other.0, self.0) })
    }

    #[inline(always)]
    fn unless_zero(self, test: Self) -> Self {
        // SAFETY: a `Quad` exists, so the processor has AVX2.
        self.without(Self(unsafe { _mm256_cmpeq_epi64(test.0, _mm256_setzero_si256()) }))
    }
}

/// Assembly, because the compiler would pick `vpermq`, which takes twice as long on Zen.
#[inline]
#[target_feature(enable = "avx2")]
fn swap_halves(lanes: __m256i) -> __m256i {
    let swapped;
    // SAFETY: this function has AVX2, and the instruction touches two registers.
    unsafe {
        asm!("vperm2i128 {0}, {1}, {1}, 1", lateout(ymm_reg) swapped, in(ymm_reg) lanes, options(pure, nomem, nostack, preserves_flags));
    }
    swapped
}

/// Hides where a vector came from. Otherwise the compiler negates a word before it is broadcast,
/// with a 16-byte load that straddles two recent stores, and perft takes twice as long.
#[inline]
#[target_feature(enable = "avx2")]
fn opaque(mut lanes: __m256i) -> __m256i {
    // SAFETY: there is no instruction.
    unsafe {
        asm!("/* {0} */", inout(ymm_reg) lanes, options(pure, nomem, nostack, preserves_flags))
    };
    lanes
}

impl Quad {
    /// Returns the union of the lanes.
    #[inline(always)]
    pub(super) fn union(self) -> u64 {
        // SAFETY: a `Quad` exists, so the processor has AVX2.
        unsafe {
            let high = _mm256_extracti128_si256::<1>(self.0);
            let half = _mm_or_si128(_mm256_castsi256_si128(self.0), high);
            _mm_cvtsi128_si64(_mm_or_si128(half, _mm_unpackhi_epi64(half, half))) as u64
        }
    }

    /// Returns the union of the lanes, in every lane.
    #[inline(always)]
    fn spread_union(self) -> Self {
        // SAFETY: a `Quad` exists, so the processor has AVX2.
        unsafe {
            let pairs = self | Self(_mm256_shuffle_epi32::<0b01_00_11_10>(self.0));
            pairs | Self(swap_halves(pairs.0))
        }
    }

    #[inline(always)]
    fn first(self) -> u64 {
        // SAFETY: a `Quad` exists, so the processor has AVX2.
        unsafe { _mm_cvtsi128_si64(_mm256_castsi256_si128(self.0)) as u64 }
    }

    #[inline(always)]
    pub(super) fn leading_zeros(self, _proof: Avx512) -> Self {
        // SAFETY: the token proves AVX-512 CD and VL.
        Self(unsafe { _mm256_lzcnt_epi64(self.0) })
    }

    /// Sets the lanes in which `self` is the greater, as a signed number, and clears the rest.
    #[inline(always)]
    fn exceeds(self, other: Self) -> Self {
        // SAFETY: a `Quad` exists, so the processor has AVX2.
        Self(unsafe { _mm256_cmpgt_epi64(self.0, other.0) })
    }
}

impl Avx2 {
    /// AVX-512's list of features includes this one's.
    #[inline(always)]
    pub(super) fn implied_by(_proof: Avx512) -> Self {
        Self(())
    }

    #[inline(always)]
    pub(super) fn quad(self, lanes: [u64; 4]) -> Quad {
        // SAFETY: the token proves AVX2, and the array is the 32 bytes that are read.
        Quad(unsafe { _mm256_loadu_si256(lanes.as_ptr().cast()) })
    }

    /// Returns the mover's discs and the opponent's, each in every lane.
    #[inline(always)]
    pub(super) fn sides(self, board: Board) -> (Quad, Quad) {
        let (mover, opponent) = (self.quad([board.mover; 4]), self.quad([board.opponent; 4]));
        // SAFETY: the token proves AVX2.
        unsafe { (Quad(opaque(mover.0)), Quad(opaque(opponent.0))) }
    }

    #[inline(always)]
    fn reach(self, mover: Quad, opponent: Quad) -> u64 {
        let runs = opponent & self.quad([INNER_FILES, u64::MAX, INNER_FILES, INNER_FILES]);
        past_runs(mover, runs, self.quad(STEPS)).without(mover | opponent).union()
    }

    #[inline(always)]
    fn flips_by_direction(self, board: Board, square: Square) -> Quad {
        let (mover, opponent) = self.sides(board);
        let rays = &RAYS[square.index()];
        let (ray, step) = (self.quad(rays.down), self.quad(STEPS));

        // Toward the low bits, smear the squares that end the run over everything behind them.
        let ends = ray.without(opponent);
        let mut behind = ends | ends >> step;
        behind = behind | behind >> (step + step);
        behind = behind | behind >> (step << step.splat(2));
        // The nearest end is the highest, so it is the mover's if those outweigh the empty ones.
        let closed = (ray & mover).exceeds(ends.without(mover));
        (ray & closed).without(behind) | flips_up(mover, opponent, self.quad(rays.up))
    }

    /// Finishes [`Isa::play`] from the flips of each direction, without leaving the registers.
    #[inline(always)]
    pub(super) fn finish_play(self, board: Board, square: Square, flips: Quad) -> Position {
        let flips = flips.spread_union();
        let (placer, other) = self.sides(board);
        let mover = other ^ flips;
        let opponent = (placer | flips.splat(SQUARE_BITS[square.index()])) ^ flips;
        let board = Board { mover: mover.first(), opponent: opponent.first() };
        Position { board, legal: self.reach(mover, opponent) }
    }
}

impl Isa for Avx2 {
    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        self.enter(work)
    }

    #[inline(always)]
    fn legal(self, board: Board) -> u64 {
        self.reach(self.quad([board.mover; 4]), self.quad([board.opponent; 4]))
    }

    #[inline(always)]
    fn flips(self, board: Board, square: Square) -> u64 {
        self.flips_by_direction(board, square).union()
    }

    #[inline(always)]
    fn play(self, board: Board, square: Square) -> Position {
        self.finish_play(board, square, self.flips_by_direction(board, square))
    }

    // These two are assembly because an intrinsic can't be inlined into the user's own loop.
    // They are not `pure`, so that they are never moved ahead of the check of the token.

    #[inline(always)]
    fn count_bits(self, bits: u64) -> u32 {
        let count: u64;
        // SAFETY: the token proves POPCNT. It touches one register and the flags.
        unsafe { asm!("popcnt {0}, {0}", inout(reg) bits => count, options(nomem, nostack)) };
        count as u32
    }

    #[inline(always)]
    fn nth_bit(self, bits: u64, n: u32) -> u32 {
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
}
