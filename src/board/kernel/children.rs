//! All the children of a position at once.
//!
//! One move is one chain of dependent instructions, but sibling moves are independent. So this
//! takes three passes: it finds the children's discs, then their legal squares, a register of
//! children at a time, and only then calls the caller's closure. In a single loop, the chain would
//! be too long for the processor to overlap its iterations.

use super::{Board, Boards, Isa, Kernel, LaneIsa, Lanes, Position, Square, Vector, dispatch};
use core::ops::ControlFlow;

/// Room for the children of most positions. Larger arrays take longer to zero than they save.
const GROUP: usize = 16;

impl Kernel {
    /// Calls `visit` with each placement, the position after it and its number of legal moves. The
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

/// A second group of children is a recursive call and not a loop, because a loop's constants would
/// be spilled to the stack around every visit.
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
            let board = parent.board;
            let mut unplayed = squares;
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
