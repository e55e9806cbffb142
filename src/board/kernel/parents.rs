//! Boards in lanes, with what all their moves have in common computed once.
//!
//! Whether a run of the opponent's discs ends in a disc of the mover's doesn't depend on the move.
//! Once those closed runs are known, a move flips any that it touches, with no further test.

use super::{
    Boards, Lanes,
    lanes::{LATER_RAYS, runs_above, runs_below},
};

#[derive(Clone, Copy)]
pub(crate) struct Parents<L> {
    boards: Boards<L>,
    // The opponent's discs in closed runs, for each direction from a move.
    east: L,
    west: L,
    later_rows: [L; 3],
    /// These are upside down, so that their rays too lead toward the high bits.
    earlier_rows: [L; 3],
}

impl<L: Lanes> Parents<L> {
    #[inline(always)]
    pub(crate) fn new(boards: Boards<L>) -> Self {
        let inner = boards.inner_opponent();
        Self {
            boards,
            east: runs_below(boards.mover, inner, 1),
            west: runs_above(boards.mover, inner),
            later_rows: closed_in_later_rows(boards),
            earlier_rows: closed_in_later_rows(boards.mirrored()),
        }
    }

    /// Places on the lowest of each lane's `squares`, or passes if there is none.
    #[inline(always)]
    pub(crate) fn child(&self, squares: L) -> Boards<L> {
        let disc = squares.without(squares - squares.splat(1));
        let index = squares.lowest_index();
        let flips = self.east.without(self.east + disc + disc)
            | disc.run_west_of(self.west)
            | touched(self.later_rows, index)
            | touched(self.earlier_rows, index ^ index.splat(56)).swap_bytes();
        self.boards.placed(disc, flips)
    }
}

#[inline(always)]
fn closed_in_later_rows<L: Lanes>(boards: Boards<L>) -> [L; 3] {
    let Boards { mover, opponent } = boards;
    let inner = boards.inner_opponent();
    [runs_below(mover, opponent, 8), runs_below(mover, inner, 9), runs_below(mover, inner, 7)]
}

/// Returns the runs that start beside each lane's square.
#[inline(always)]
fn touched<L: Lanes>([down, right, left]: [L; 3], squares: L) -> L {
    along(down, LATER_RAYS[0], squares)
        | along(right, LATER_RAYS[1], squares)
        | along(left, LATER_RAYS[2], squares)
}

/// Subtracting 1 from the ray's other squares sets every bit before the nearest of them.
#[inline(always)]
fn along<L: Lanes>(runs: L, ray: u64, squares: L) -> L {
    let ray = squares.splat(ray).shifted_to(squares);
    ((ray.without(runs) - ray.splat(1)).pinned() & ray & runs).pinned()
}
