//! All the children of a position at once.
//!
//! One move is one chain of dependent instructions, but siblings are independent. So this finds their
//! discs, then their legal squares, a register of children at a time, and only then shows them to
//! the caller. As one loop, the first two steps would be too long a chain for its turns to overlap.

use super::{Board, Boards, Isa, Kernel, LaneIsa, Lanes, Position, Square, Vector, dispatch};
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
        visit: impl FnMut(Square, Position, u32) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        dispatch!(self, |isa| {
            visit_squares::<N, _, _>(isa.for_search(), parent, parent.legal, visit)
        })
    }
}

/// A second group is a call and not a loop, whose constants would be spilled round every visit.
#[inline(always)]
fn visit_squares<const N: usize, I: LaneIsa, B>(
    isa: I,
    parent: &Position,
    mut squares: u64,
    mut visit: impl FnMut(Square, Position, u32) -> ControlFlow<B>,
) -> ControlFlow<B> {
    isa.run_apart(
        #[inline(always)]
        move || {
            let (board, mut unplayed) = (parent.board, squares);
            let count = (squares.count_ones() as usize).min(GROUP);
            let registers = (0..count.div_ceil(I::Lanes::WIDTH)).map(|nth| nth * I::Lanes::WIDTH);
            let [mut mover, mut opponent, mut legal] = [[0; GROUP]; 3];
            let take_placements = isa.placements_on(board);
            for at in registers.clone() {
                let gained = take_placements(&mut unplayed);
                isa.splat(board.opponent).without(gained).store(&mut mover[at..]);
                (isa.splat(board.mover) | gained).store(&mut opponent[at..]);
            }
            for at in registers {
                let boards =
                    Boards { mover: isa.load(&mover[at..]), opponent: isa.load(&opponent[at..]) };
                boards.legal::<N>().store(&mut legal[at..]);
            }
            for n in 0..count {
                let board = Board { mover: mover[n], opponent: opponent[n] };
                let child = Position { board, legal: legal[n] };
                let moves = isa.one_board().count_moves::<N>(&child, u64::count_ones);
                visit(Square::take_lowest(&mut squares), child, moves)?;
            }
            match squares {
                0 => ControlFlow::Continue(()),
                _ => visit_squares::<N, _, _>(isa, parent, squares, visit),
            }
        },
    )
}
