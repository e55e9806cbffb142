//! AVX-512 that can count the bits of its lanes: Ice Lake, Zen 4 and later.

use super::{avx512::Avx512, macros::x86_token, octet::Octet};
use crate::board::kernel::{Backend, Board, Isa, LaneIsa, Token};

x86_token!(Avx512Popcnt(Avx512):
    "avx2", "bmi1", "bmi2", "lzcnt", "popcnt",
    "avx512f", "avx512vl", "avx512bw", "avx512cd", "avx512dq", "avx512vpopcntdq"
);

impl Avx512Popcnt {
    #[inline(always)]
    pub(super) fn narrow(self) -> super::Avx2 {
        self.0.narrow()
    }

    #[inline(always)]
    pub(crate) fn without_popcnt(self) -> Avx512 {
        self.0
    }
}

impl LaneIsa for Avx512Popcnt {
    const BACKEND: Backend = Backend::Avx512;
    type Lanes = Octet<true>;

    #[inline(always)]
    fn one_board(self) -> impl Isa {
        self.0
    }

    #[inline(always)]
    fn load(self, values: &[u64]) -> Octet<true> {
        Octet::new(self.0, values).with_popcnt(self)
    }

    #[inline(always)]
    fn placements_on(self, board: Board) -> impl Fn(&mut u64) -> Octet<true> {
        let take_placements = self.0.placements_on(board);
        #[inline(always)]
        move |squares| take_placements(squares).with_popcnt(self)
    }
}
