//! Perft with a board in each lane: breadth-first, through small buffers that stay in cache.
//!
//! Positions have different numbers of moves, so lanes can't each loop over their own. Instead a
//! sweep plays one move of every position, and packs those with moves left to the front:
//!
//! ```text
//! moves left   A:3 B:1 C:2 D:1  ->  A:2 C:1  ->  A:1
//! ```
//!
//! The children gather in the next ply's buffer, which is swept in turn whenever it fills.

use crate::othello::kernel::{Boards, LaneIsa, Lanes, MAX_WIDTH, Vector, dispatch};
use crate::{Game, Othello};

const CAPACITY: usize = 256;
/// Each ply of this has a [`Frontier`] on the stack. Above it, the walk is one board at a time.
const MAX_LANE_DEPTH: u32 = 12;

/// Counts what [`perft`](crate::perft) does, several times faster, with many boards in each register.
///
/// It uses no heap, and up to 160 KiB of stack in a release build.
///
/// ```
/// # use flipside::{Othello, othello};
/// assert_eq!(othello::perft(&Othello::new(), 8), 390_216);
/// ```
#[must_use]
pub fn perft(game: &Othello, depth: u32) -> u64 {
    match depth {
        _ if depth <= 2 || game.is_over() => crate::perft(game, depth),
        3..=MAX_LANE_DEPTH => perft_in_lanes(game, depth),
        _ => game
            .legal_moves()
            .flat_map(|mv| game.after(mv))
            .map(|child| perft(&child, depth - 1))
            .sum(),
    }
}

#[inline(never)]
fn perft_in_lanes(game: &Othello, depth: u32) -> u64 {
    let mut root = Frontier::new();
    root.mover[0] = game.board().mover;
    root.opponent[0] = game.board().opponent;
    root.untried[0] = game.legal_squares().bits();
    root.len = 1;
    dispatch!(game.kernel, |isa| count(isa, &mut root, depth))
}

/// Unfinished positions at one depth, with the moves that are still to be tried. None means a pass.
#[repr(align(64))]
struct Frontier {
    mover: [u64; CAPACITY + MAX_WIDTH],
    opponent: [u64; CAPACITY + MAX_WIDTH],
    untried: [u64; CAPACITY + MAX_WIDTH],
    len: usize,
}

impl Frontier {
    #[inline(always)]
    fn new() -> Self {
        let zeros = [0; CAPACITY + MAX_WIDTH];
        Self { mover: zeros, opponent: zeros, untried: zeros, len: 0 }
    }

    #[inline(always)]
    fn read<I: LaneIsa>(&self, isa: I, at: usize) -> (Boards<I::Lanes>, I::Lanes) {
        let (mover, opponent) = (isa.load(&self.mover[at..]), isa.load(&self.opponent[at..]));
        (Boards { mover, opponent }, isa.load(&self.untried[at..]))
    }

    #[inline(always)]
    fn write<L: Lanes>(&mut self, at: usize, boards: Boards<L>, untried: L) {
        assert!(at <= CAPACITY);
        boards.mover.store(&mut self.mover[at..]);
        boards.opponent.store(&mut self.opponent[at..]);
        untried.store(&mut self.untried[at..]);
    }

    /// Writes the `kept` lanes, and counts them. It overwrites a whole register's worth of entries.
    #[inline(always)]
    fn write_packed<L: Lanes>(
        &mut self,
        at: usize,
        Boards { mover, opponent }: Boards<L>,
        untried: L,
        kept: u32,
    ) -> usize {
        let boards = Boards { mover: mover.packed(kept), opponent: opponent.packed(kept) };
        self.write(at, boards, untried.packed(kept));
        kept.count_ones() as usize
    }

    /// Plays every move of every position, and leaves the frontier empty.
    ///
    /// `visit` gets the children, their legal squares, and the lanes in which they must pass.
    #[inline(always)]
    fn expand<I: LaneIsa>(
        &mut self,
        isa: I,
        mut visit: impl FnMut(Boards<I::Lanes>, I::Lanes, u32),
    ) {
        let mut scratch = Self::new();
        let width = I::Lanes::WIDTH;
        while self.len > 0 {
            let len = self.len;
            assert!(len <= CAPACITY);
            // The lanes past the end get an empty board, which is a finished game.
            self.write(len, Boards { mover: isa.splat(0), opponent: isa.splat(0) }, isa.splat(0));
            // In short loops, consecutive registers overlap as they can't in one long one.
            let registers =
                || (0..len.div_ceil(width).min(CAPACITY / width)).map(|index| index * width);
            for at in registers() {
                isa.load(&self.untried[at..]).lowest_index().store(&mut scratch.untried[at..]);
            }
            for at in registers() {
                let (boards, _) = self.read(isa, at);
                let squares = isa.load(&scratch.untried[at..]);
                let Boards { mover, opponent } = isa.step(
                    #[inline(always)]
                    || boards.played(squares),
                );
                mover.store(&mut scratch.mover[at..]);
                opponent.store(&mut scratch.opponent[at..]);
            }
            let mut kept = 0;
            for at in registers() {
                let (boards, untried) = self.read(isa, at);
                let rest = untried & (untried - untried.splat(1));
                kept += self.write_packed(kept, boards, rest, I::Lanes::ALL ^ rest.zero_lanes());
            }
            self.len = kept;
            for at in registers() {
                let children = Boards {
                    mover: isa.load(&scratch.mover[at..]),
                    opponent: isa.load(&scratch.opponent[at..]),
                };
                let legal = isa.step(
                    #[inline(always)]
                    || children.legal(),
                );
                let passing = match legal.zero_lanes() {
                    0 => 0,
                    stuck => {
                        stuck
                            & !isa
                                .step(
                                    #[inline(always)]
                                    || children.passed().legal(),
                                )
                                .zero_lanes()
                    }
                };
                visit(children, legal, passing);
            }
        }
    }
}

/// Counts the leaves `depth` plies below the frontier, and empties it. `depth` is at least 2.
fn count<I: LaneIsa>(isa: I, frontier: &mut Frontier, depth: u32) -> u64 {
    if depth == 2 {
        return isa.run(
            #[inline(always)]
            || count_last_two_plies(isa, frontier),
        );
    }
    isa.run(
        #[inline(always)]
        || {
            let (mut next, mut total) = (Frontier::new(), 0);
            frontier.expand(
                isa,
                #[inline(always)]
                |children, legal, passing| {
                    let unfinished = I::Lanes::ALL ^ legal.zero_lanes() ^ passing;
                    next.len += next.write_packed(next.len, children, legal, unfinished);
                    if next.len + I::Lanes::WIDTH > CAPACITY {
                        total += count(isa, &mut next, depth - 1);
                    }
                },
            );
            total + count(isa, &mut next, depth - 1)
        },
    )
}

#[inline(always)]
fn count_last_two_plies<I: LaneIsa>(isa: I, frontier: &mut Frontier) -> u64 {
    let (mut placements, mut passes) = (isa.splat(0), 0);
    frontier.expand(
        isa,
        #[inline(always)]
        |_, legal, passing| {
            placements = placements + legal.count_ones();
            passes += u64::from(passing.count_ones());
        },
    );
    let mut by_lane = [0; MAX_WIDTH];
    placements.store(&mut by_lane);
    by_lane.iter().sum::<u64>() + passes
}
