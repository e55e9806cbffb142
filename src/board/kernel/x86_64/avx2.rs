//! AVX2: one board with a direction in each of four lanes.

use super::{macros::x86_token, quad::Quad, wide_quad::WideQuad};
use crate::board::kernel::vector::{Vector, past_runs};
use crate::board::kernel::{
    Backend, Board, Isa, LaneIsa, Position, Square, Token, board::INNER_FILES, rays::RAYS,
    scalar::Scalar, wide,
};
use core::arch::asm;

/// The steps in bit number toward the high bits: east, south, south-east and south-west.
const STEPS: [u64; 4] = [1, 8, 9, 7];
/// Where a run in each of those directions can lie without wrapping round the edge.
const RUN_SQUARES: [u64; 4] = [INNER_FILES, u64::MAX, INNER_FILES, INNER_FILES];

/// A vector can be filled from memory faster than from a shifted register.
static SQUARE_BITS: [u64; 64] = {
    let mut table = [0; 64];
    let mut square = 0;
    while square < 64 {
        table[square] = 1 << square;
        square += 1;
    }
    table
};

x86_token!(Avx2(Scalar): "avx2", "bmi1", "bmi2", "lzcnt", "popcnt");

impl Avx2 {
    #[inline(always)]
    pub(super) fn quad(self, lanes: [u64; 4]) -> Quad {
        Quad::new(self, &lanes)
    }

    /// Returns the mover's discs and the opponent's, each in every lane.
    #[inline(always)]
    pub(super) fn sides(self, board: Board) -> (Quad, Quad) {
        (self.quad([board.mover; 4]).opaque(), self.quad([board.opponent; 4]).opaque())
    }

    #[inline(always)]
    fn reach(self, mover: Quad, opponent: Quad) -> u64 {
        let runs = opponent & self.quad(RUN_SQUARES);
        past_runs(mover, runs, self.quad(STEPS), Quad::opaque).without(mover | opponent).union()
    }

    /// `fill_down` sets the bits of a ray from its highest one down, and may set any off the ray.
    #[inline(always)]
    pub(super) fn flips_by_direction(
        self,
        board: Board,
        square: Square,
        fill_down: impl FnOnce(Quad) -> Quad,
    ) -> Quad {
        let (mover, opponent) = self.sides(board);
        let rays = &RAYS[square.index()];
        let up = self.quad(rays.up);
        let down = self.quad(rays.down);

        // The nearest end is the highest bit. So it is the mover's if, as a number, the mover's
        // ends exceed the empty ones.
        let ends = down.without(opponent);
        let closed = (down & (down & mover).exceeds(ends.without(mover))).opaque();
        // Toward the high bits: the method of `Lanes::flips_up`, with a shorter dependency chain.
        let borrowed = up.without(opponent) - up.splat(1);
        let flips_up =
            (borrowed & (up & opponent).opaque()).unless_zero((up & mover).without(borrowed));
        flips_up.opaque() | closed.without(fill_down(ends))
    }

    /// A `fill_down` made of shifts.
    #[inline(always)]
    fn smear_down(self, mut behind: Quad) -> Quad {
        let step = self.quad(STEPS);
        behind = behind | (behind >> step);
        behind = behind | (behind >> (step + step));
        behind | (behind >> (step << 2))
    }

    #[inline(always)]
    fn smeared_flips(self, board: Board, square: Square) -> Quad {
        self.flips_by_direction(
            board,
            square,
            #[inline(always)]
            |ends| self.smear_down(ends),
        )
    }

    /// [`LaneIsa::placements_on`] for four lanes.
    ///
    /// It finds once, in each direction, which of the opponent's runs end in a disc of the mover. A
    /// placement then flips each ray up to its first square that is in no such run.
    #[inline(always)]
    pub(super) fn four_placements_on(
        self,
        board: Board,
        fill_down: impl Fn(Quad) -> Quad,
    ) -> impl Fn(&mut u64) -> Quad {
        let (mover, opponent) = self.sides(board);
        let step = self.quad(STEPS);
        let runs = opponent & self.quad(RUN_SQUARES);
        let double = step + step;
        let (mut above, mut below) = (runs & (mover >> step), runs & (mover << step));
        (above, below) = (above | (runs & (above >> step)), below | (runs & (below << step)));
        let pairs_above = runs & (runs >> step);
        let pairs_below = runs & (runs << step);
        for _ in 0..2 {
            above = above | (pairs_above & (above >> double));
            below = below | (pairs_below & (below << double));
        }
        #[inline(always)]
        move |squares| {
            let mut gained = [step; 4];
            for by_direction in &mut gained {
                let square = Square::take_lowest(squares).index();
                let up = self.quad(RAYS[square].up);
                let down = self.quad(RAYS[square].down);
                *by_direction = ((up.without(above) - up.splat(1)) & (up & above))
                    | down.without(fill_down(down.without(below)))
                    | up.splat(SQUARE_BITS[square]);
            }
            Quad::unions(gained)
        }
    }

    /// Finishes [`Isa::play`] from the flips of each direction, without leaving the registers.
    #[inline(always)]
    pub(super) fn finish_play(self, board: Board, square: Square, flips: Quad) -> Position {
        let (some, rest) = flips.spread_halves();
        let (placer, other) = self.sides(board);
        let mover = other.without(some).without(rest);
        let opponent = ((placer | flips.splat(SQUARE_BITS[square.index()])).opaque() | some) | rest;
        let board = Board { mover: mover.first(), opponent: opponent.first() };
        Position { board, legal: self.reach(mover, opponent) }
    }
}

impl LaneIsa for Avx2 {
    const BACKEND: Backend = Backend::Avx2;
    type Lanes = Quad;

    #[inline(always)]
    fn one_board(self) -> impl Isa {
        self
    }

    #[inline(always)]
    fn load(self, values: &[u64]) -> Quad {
        Quad::new(self, values)
    }

    #[inline(always)]
    fn placements_on(self, board: Board) -> impl Fn(&mut u64) -> Quad {
        self.four_placements_on(
            board,
            #[inline(always)]
            move |ends| self.smear_down(ends),
        )
    }
}

impl Isa for Avx2 {
    calls!();

    #[cfg(feature = "engine")]
    #[inline(always)]
    fn shorts(self) -> impl crate::board::kernel::Shorts {
        super::shorts::avx2(self)
    }

    #[inline(always)]
    fn legal(self, board: Board) -> u64 {
        self.reach(self.quad([board.mover; 4]), self.quad([board.opponent; 4]))
    }

    #[inline(always)]
    fn flips(self, board: Board, square: Square) -> u64 {
        self.smeared_flips(board, square).union()
    }

    #[inline(always)]
    fn play(self, board: Board, square: Square) -> Position {
        self.finish_play(board, square, self.smeared_flips(board, square))
    }

    #[inline(always)]
    fn wide_reach(self, mover: u128, opponent: u128) -> u128 {
        let runs = WideQuad::new(self, [opponent; 4]) & WideQuad::new(self, wide::RUN_SQUARES);
        wide::past_runs(WideQuad::new(self, [mover; 4]), runs, self.quad(wide::STEPS)).union()
    }

    #[inline(always)]
    fn wide_flips(self, mover: u128, opponent: u128, square: u8) -> u128 {
        let runs = WideQuad::new(self, [opponent; 4]) & WideQuad::new(self, wide::RUN_SQUARES);
        let (mover, rays) = (WideQuad::new(self, [mover; 4]), &wide::RAYS[usize::from(square)]);
        let up = WideQuad::load(self, &rays.up);
        let down = WideQuad::load(self, &rays.down);
        (mover.flips_up(runs, up) | mover.flips_down(runs, down, self.quad(wide::STEPS))).union()
    }

    /// This is assembly because an intrinsic can't be inlined into the user's own loop. It is not
    /// `pure`, so that it is never moved ahead of the check of the token.
    #[inline(always)]
    fn count_bits(self, bits: u64) -> u32 {
        let count: u64;
        // SAFETY: the token proves POPCNT. It touches one register and the flags.
        unsafe { asm!("popcnt {0}, {0}", inout(reg) bits => count, options(nomem, nostack)) };
        count as u32
    }
}
