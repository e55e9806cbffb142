//! All the children of a position at once.
//!
//! One move is one chain of dependent instructions, but siblings are independent. So this flips for
//! each move into arrays, finds the children's legal squares a register at a time, and only then
//! shows them to the caller. Flipping in lanes too is slower: most positions fill them badly.

use super::{Board, Boards, Isa, Kernel, LaneIsa, Lanes, Position, Square, dispatch};
use core::ops::ControlFlow;

/// Room for the children of most positions. Larger arrays take longer to zero than they save.
const GROUP: usize = 16;

impl Kernel {
    /// Shows `visit` each placement, with the position after it and its number of legal moves. The
    /// board has sides of `N`, up to 8.
    #[inline(always)]
    pub(crate) fn try_each_child<const N: usize, B>(
        self,
        parent: &Position,
        mut visit: impl FnMut(Square, Position, u32) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        dispatch!(self, |isa| {
            visit_squares::<N, _, _>(isa.for_search(), parent, parent.legal, &mut visit)
        })
    }
}

#[inline(always)]
fn take_lowest(squares: &mut u64) -> Square {
    let lowest = Square::from_low_bits(squares.trailing_zeros());
    *squares &= squares.wrapping_sub(1);
    lowest
}

/// A second group is a call and not a loop, whose constants would be spilled round every visit.
#[inline(always)]
fn visit_squares<const N: usize, I: LaneIsa, B>(
    isa: I,
    parent: &Position,
    mut squares: u64,
    visit: &mut impl FnMut(Square, Position, u32) -> ControlFlow<B>,
) -> ControlFlow<B> {
    isa.run_apart(
        #[inline(always)]
        move || {
            let (one_board, board, mut unplayed) = (isa.one_board(), parent.board, squares);
            let count = (squares.count_ones() as usize).min(GROUP);
            let [mut mover, mut opponent, mut legal] = [[0; GROUP]; 3];
            for n in 0..count {
                let square = take_lowest(&mut unplayed);
                let child = board.placed(square, one_board.flips(board, square));
                (mover[n], opponent[n]) = (child.mover, child.opponent);
            }
            for register in 0..count.div_ceil(I::Lanes::WIDTH) {
                let at = register * I::Lanes::WIDTH;
                let boards =
                    Boards { mover: isa.load(&mover[at..]), opponent: isa.load(&opponent[at..]) };
                boards.legal::<N>().store(&mut legal[at..]);
            }
            for n in 0..count {
                let board = Board { mover: mover[n], opponent: opponent[n] };
                let child = Position { board, legal: legal[n] };
                let moves = match child.legal {
                    0 => one_board.count_passes::<N>(board),
                    legal => legal.count_ones(),
                };
                visit(take_lowest(&mut squares), child, moves)?;
            }
            match squares {
                0 => ControlFlow::Continue(()),
                _ => visit_squares::<N, _, _>(isa, parent, squares, visit),
            }
        },
    )
}
