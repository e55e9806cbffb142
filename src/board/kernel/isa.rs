//! The traits of a back end, whose methods are called on its token.
//!
//! They turn into bare instructions only inside [`Token::run`]. Anywhere else they stay right, but
//! each intrinsic becomes a call.

use super::{Backend, Board, Lanes, Position, Square, squares_of};

/// Proof that the processor has an instruction set.
pub(crate) trait Token: Copy + Send + Sync {
    /// Runs `work` in a function compiled for this instruction set.
    ///
    /// Mark the closure, and everything hot that it calls, `#[inline(always)]`.
    fn run<R>(self, work: impl FnOnce() -> R) -> R;

    /// The same as [`run`](Self::run), but never inlined.
    #[inline(always)]
    fn run_apart<R>(self, work: impl FnOnce() -> R) -> R {
        #[inline(never)]
        fn apart<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        apart(work)
    }

    /// Runs a large step of a recursive function. It is inlined, except in a debug build:
    /// unoptimised, each inlined step takes tens of KiB, and the recursion would overflow the
    /// stack.
    #[cfg(feature = "engine")]
    #[inline(always)]
    fn step<R>(self, work: impl FnOnce() -> R) -> R {
        if cfg!(debug_assertions) { self.run(work) } else { work() }
    }
}

/// A back end, with a board in each lane of its widest register.
pub(crate) trait LaneIsa: Token {
    const BACKEND: Backend;
    type Lanes: Lanes;

    /// Returns the code for single moves.
    fn one_board(self) -> impl Isa;

    /// Returns the back end for a long search, in which little of the work is in lanes.
    #[inline(always)]
    fn for_search(self) -> impl LaneIsa {
        self
    }

    #[inline(always)]
    fn backend(self) -> Backend {
        Self::BACKEND
    }

    /// Fills the lanes from the start of `values`.
    fn load(self, values: &[u64]) -> Self::Lanes;

    /// Returns a function that takes the lowest of its legal squares for each lane, and gives the
    /// disc placed there with its flips. A lane that gets no square may hold anything.
    #[inline(always)]
    fn placements_on(self, board: Board) -> impl Fn(&mut u64) -> Self::Lanes {
        #[inline(always)]
        move |squares| {
            let mut gained = [0; super::MAX_WIDTH];
            for lane in &mut gained[..Self::Lanes::WIDTH] {
                let square = Square::take_lowest(squares);
                *lane = self.one_board().flips(board, square) | square.bit();
            }
            self.load(&gained)
        }
    }

    #[inline(always)]
    fn splat(self, value: u64) -> Self::Lanes {
        self.load(&[value; super::MAX_WIDTH])
    }
}

/// The rules on one board.
pub(crate) trait Isa: Token {
    // These three are one call each from outside `run`, with everything passed in registers.
    fn call_legal(self, board: Board) -> u64;
    fn call_flips(self, board: Board, square: Square) -> u64;
    fn call_advance(self, position: &mut Position, square: Square) -> u32;

    /// Returns the squares where the mover can place.
    fn legal(self, board: Board) -> u64;

    /// Returns the discs that the mover turns by placing on `square`, which is empty.
    fn flips(self, board: Board, square: Square) -> u64;

    /// Returns the position after the mover places on `square`.
    #[inline(always)]
    fn play(self, board: Board, square: Square) -> Position {
        let board = board.placed(square, self.flips(board, square));
        Position { board, legal: self.legal(board) }
    }

    /// Places on `square`, and returns the number of legal moves after it. A forced pass counts.
    #[inline(always)]
    fn advance(self, position: &mut Position, square: Square) -> u32 {
        *position = self.play(position.board, square);
        self.count_moves::<8>(position, u64::count_ones)
    }

    /// Counts the legal moves, using `count_bits` for the placements. A forced pass counts.
    #[inline(always)]
    fn count_moves<const N: usize>(
        self,
        position: &Position,
        count_bits: impl FnOnce(u64) -> u32,
    ) -> u32 {
        match position.legal {
            0 => self.count_passes::<N>(position.board),
            legal => count_bits(legal),
        }
    }

    /// Returns the replies to a pass, on a board with sides of `N`.
    #[inline(always)]
    fn legal_after_pass<const N: usize>(self, board: Board) -> u64 {
        let is_full = board.empty() & squares_of(N) == 0;
        if is_full { 0 } else { self.legal(board.passed()) & squares_of(N) }
    }

    /// Returns 1 if a mover with no placement must pass, and 0 if the game is over.
    #[cold]
    #[inline(never)]
    fn count_passes<const N: usize>(self, board: Board) -> u32 {
        self.run(
            #[inline(always)]
            || u32::from(self.legal_after_pass::<N>(board) != 0),
        )
    }

    /// Counts the flips of a disc on `square`, the last empty one, from its side's `discs` alone.
    #[inline(always)]
    fn count_last_flips(self, discs: u64, square: Square) -> u32 {
        super::scalar::count_last_flips(discs, square)
    }

    /// [`wide::reach`](super::wide::reach), which a back end may replace.
    #[inline(always)]
    fn wide_reach(self, mover: u128, opponent: u128) -> u128 {
        super::wide::reach(mover, opponent)
    }

    /// [`wide::flips`](super::wide::flips), which a back end may replace.
    #[inline(always)]
    fn wide_flips(self, mover: u128, opponent: u128, square: u8) -> u128 {
        super::wide::flips(mover, opponent, square)
    }

    /// Returns 32 lanes of 16 bits, all 0.
    #[cfg(feature = "engine")]
    #[inline(always)]
    fn shorts(self) -> impl super::Shorts {
        super::baseline_shorts()
    }

    /// Counts the set bits. Fast outside `run` too.
    fn count_bits(self, bits: u64) -> u32;
}
