//! All the children of a 10×10 position at once, in the steps of [`children`](super::children).
//!
//! For their legal squares, each board is cut between its fifth row and its sixth. A half then fits
//! a lane, and a line crosses the cut once, so no other shift has to carry from one to the other.

use super::wide::{self, INNER};
use super::{Board, Isa, Kernel, LaneIsa, Lanes, Position, dispatch, scalar::Scalar};
use core::ops::ControlFlow;

const GROUP: usize = 16;
/// The number of squares in five rows.
const CUT: u32 = 50;
const FIVE_ROWS: u64 = (1 << CUT) - 1;

impl Kernel {
    /// Calls `visit` with each placement's bit number, the position after it and its number of
    /// legal moves.
    #[inline(always)]
    pub(crate) fn try_each_wide_child<B>(
        self,
        parent: &[Position; 2],
        mut visit: impl FnMut(u8, [Position; 2], u32) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let [_, _, squares] = wide::joined(parent);
        dispatch!(self, |isa| visit_squares(isa.for_search(), parent, squares, &mut visit))
    }
}

/// A set for each child: their low 64 bits, then their high ones.
type Sets = [[u64; GROUP]; 2];

#[inline(always)]
fn visit_squares<I: LaneIsa, B>(
    isa: I,
    parent: &[Position; 2],
    mut unplayed: u128,
    visit: &mut impl FnMut(u8, [Position; 2], u32) -> ControlFlow<B>,
) -> ControlFlow<B> {
    isa.run_apart(
        #[inline(always)]
        move || {
            let [placer, other, _] = wide::joined(parent);
            let count = (unplayed.count_ones() as usize).min(GROUP);
            let [mut mover, mut opponent, mut legal] = [Sets::default(); 3];
            let mut squares = [0; GROUP];
            for n in 0..count {
                let rest = unplayed & unplayed.wrapping_sub(1);
                squares[n] = unplayed.trailing_zeros() as u8;
                let flips = isa.one_board().wide_flips(placer, other, squares[n]);
                let kept = other ^ flips;
                let gained = placer | flips | (unplayed ^ rest);
                (mover[0][n], mover[1][n]) = (kept as u64, (kept >> 64) as u64);
                (opponent[0][n], opponent[1][n]) = (gained as u64, (gained >> 64) as u64);
                unplayed = rest;
            }
            for register in 0..count.div_ceil(I::Lanes::WIDTH) {
                let at = register * I::Lanes::WIDTH;
                let [top, bottom] = legal_squares(cut(isa, &mover, at), cut(isa, &opponent, at));
                (top | (bottom << CUT)).store(&mut legal[0][at..]);
                (bottom >> (64 - CUT)).store(&mut legal[1][at..]);
            }
            for n in 0..count {
                let half = |half: usize| Position {
                    board: Board { mover: mover[half][n], opponent: opponent[half][n] },
                    legal: legal[half][n],
                };
                let child = [half(0), half(1)];
                let moves = match child[0].legal.count_ones() + child[1].legal.count_ones() {
                    0 => count_passes(child),
                    placements => placements,
                };
                visit(squares[n], child, moves)?;
            }
            match unplayed {
                0 => ControlFlow::Continue(()),
                _ => visit_squares(isa, parent, unplayed, visit),
            }
        },
    )
}

/// Returns 1 if a mover with no placement must pass, and 0 if the game is over.
#[cold]
fn count_passes(halves: [Position; 2]) -> u32 {
    let [mover, opponent, _] = wide::joined(&halves);
    u32::from(wide::legal(Scalar, opponent, mover) != 0)
}

/// Loads a register's worth of sets as their top five rows and their bottom five.
#[inline(always)]
fn cut<I: LaneIsa>(isa: I, sets: &Sets, at: usize) -> [I::Lanes; 2] {
    let (low, high) = (isa.load(&sets[0][at..]), isa.load(&sets[1][at..]));
    [low & isa.splat(FIVE_ROWS), (low >> CUT) | (high << (64 - CUT))]
}

#[inline(always)]
fn legal_squares<L: Lanes>(mover: [L; 2], opponent: [L; 2]) -> [L; 2] {
    let columns = mover[0].splat(INNER as u64 & FIVE_ROWS);
    let inner = [opponent[0] & columns, opponent[1] & columns];
    let mut reach = [past_runs_in_rows(mover[0], inner[0]), past_runs_in_rows(mover[1], inner[1])];
    reach = add_past_runs(reach, mover, opponent, 10);
    reach = add_past_runs(reach, mover, inner, 9);
    reach = add_past_runs(reach, mover, inner, 11);
    let rows = columns.splat(FIVE_ROWS);
    [
        reach[0] & rows.without(mover[0] | opponent[0]),
        reach[1] & rows.without(mover[1] | opponent[1]),
    ]
}

/// Returns the squares just past each run that starts east or west of a disc of `mover`, and
/// perhaps some of `runs`.
#[inline(always)]
fn past_runs_in_rows<L: Lanes>(mover: L, runs: L) -> L {
    let pairs = runs & (runs >> 1);
    let mut west = runs & (mover >> 1);
    west = west | (runs & (west >> 1));
    for _ in 0..3 {
        west = west | (pairs & (west >> 2));
    }
    (west >> 1) | (runs + (runs & (mover + mover)))
}

/// Adds to `reach` the squares just past each run that starts `step` bits from a disc of `mover`.
#[inline(always)]
fn add_past_runs<L: Lanes>(reach: [L; 2], mover: [L; 2], runs: [L; 2], step: u32) -> [L; 2] {
    let first_up = past_run_up(mover[0] << step, runs[0], step);
    let crossing = (first_up | (mover[0] << step)) >> CUT;
    let second_up = past_run_up((mover[1] << step) | crossing, runs[1], step);

    let first_down = run_down(mover[1] >> step, runs[1], step);
    let crossing = (first_down | mover[1]) << (CUT - step);
    let second_down = run_down((mover[0] >> step) | crossing, runs[0], step);
    [
        reach[0] | first_up | (second_down >> step) | (first_down << (CUT - step)),
        reach[1] | second_up | (first_down >> step) | (first_up >> CUT),
    ]
}

/// Follows `runs` from `starts` toward the high bits, and one step on. A half holds at most four
/// squares of a run that crosses rows.
#[inline(always)]
fn past_run_up<L: Lanes>(starts: L, runs: L, step: u32) -> L {
    let mut run = runs & starts;
    run = run | (runs & (run << step));
    (run | (runs & (runs << step) & (run << (2 * step)))) << step
}

/// Follows `runs` from `starts` toward the low bits.
#[inline(always)]
fn run_down<L: Lanes>(starts: L, runs: L, step: u32) -> L {
    let mut run = runs & starts;
    run = run | (runs & (run >> step));
    run | (runs & (runs >> step) & (run >> (2 * step)))
}
