//! AVX-512. One board fills only 256 bits, so it shares the AVX2 code, which here compiles to
//! three-input logic, and adds a leading-zero count for the flips.

use super::{avx2::Avx2, macros::x86_token, octet::Octet, quad::Quad};
use crate::board::kernel::{Backend, Board, Isa, LaneIsa, Position, Square, Token};

x86_token!(Avx512(Avx2):
    "avx2", "bmi1", "bmi2", "lzcnt", "popcnt",
    "avx512f", "avx512vl", "avx512bw", "avx512cd", "avx512dq"
);

impl Avx512 {
    #[inline(always)]
    pub(super) fn narrow(self) -> Avx2 {
        self.0
    }

    #[inline(always)]
    fn flips_by_direction(self, board: Board, square: Square) -> Quad {
        self.narrow().flips_by_direction(
            board,
            square,
            #[inline(always)]
            |ends| ends.filled_down(self),
        )
    }
}

impl LaneIsa for Avx512 {
    const BACKEND: Backend = Backend::Avx512;
    type Lanes = Octet<false>;

    #[inline(always)]
    fn one_board(self) -> impl Isa {
        self
    }

    /// Without VPOPCNTDQ this is a Skylake or a Cascade Lake, which lowers its clock for the
    /// 512-bit moves that the compiler puts in any long function, and gains little from the rest.
    #[inline(always)]
    fn for_search(self) -> impl LaneIsa {
        self.narrow()
    }

    #[inline(always)]
    fn load(self, values: &[u64]) -> Octet<false> {
        Octet::new(self, values)
    }

    #[inline(always)]
    fn placements_on(self, board: Board) -> impl Fn(&mut u64) -> Octet<false> {
        let take_four = self.narrow().four_placements_on(
            board,
            #[inline(always)]
            move |ends| ends.filled_down(self),
        );
        #[inline(always)]
        move |squares| {
            let low = take_four(squares);
            Octet::of_halves(self, low, if *squares == 0 { low } else { take_four(squares) })
        }
    }
}

impl Isa for Avx512 {
    calls!();

    #[cfg(feature = "engine")]
    #[inline(always)]
    fn shorts(self) -> impl crate::board::kernel::Shorts {
        super::shorts::avx512(self)
    }

    #[inline(always)]
    fn legal(self, board: Board) -> u64 {
        self.narrow().legal(board)
    }

    #[inline(always)]
    fn flips(self, board: Board, square: Square) -> u64 {
        self.flips_by_direction(board, square).union()
    }

    #[inline(always)]
    fn play(self, board: Board, square: Square) -> Position {
        self.narrow().finish_play(board, square, self.flips_by_direction(board, square))
    }

    #[inline(always)]
    fn wide_reach(self, mover: u128, opponent: u128) -> u128 {
        self.narrow().wide_reach(mover, opponent)
    }

    #[inline(always)]
    fn wide_flips(self, mover: u128, opponent: u128, square: u8) -> u128 {
        self.narrow().wide_flips(mover, opponent, square)
    }

    #[inline(always)]
    fn count_bits(self, bits: u64) -> u32 {
        self.narrow().count_bits(bits)
    }
}
