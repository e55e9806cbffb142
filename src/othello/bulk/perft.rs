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

    /// Appends the `kept` lanes. It overwrites a whole register's worth of entries.
    #[inline(always)]
    fn push<L: Lanes>(&mut self, Boards { mover, opponent }: Boards<L>, untried: L, kept: u32) {
        let boards = Boards { mover: mover.packed(kept), opponent: opponent.packed(kept) };
        self.write(self.len, boards, untried.packed(kept));
        self.len += kept.count_ones() as usize;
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
        // One move of each position. Its third column holds the square that is played.
        let mut scratch = Self::new();
        while self.len > 0 {
            let len = self.len;
            assert!(len <= CAPACITY);
            // The lanes past the end get an empty board, which is a finished game.
            for column in [&mut self.mover, &mut self.opponent, &mut self.untried] {
                column[len..len + I::Lanes::WIDTH].fill(0);
            }
            // In three short loops, consecutive registers overlap as they can't in one long one.
            let registers =
                || (0..len.div_ceil(I::Lanes::WIDTH)).map(|index| index * I::Lanes::WIDTH);
            self.len = 0;
            for at in registers() {
                let (boards, untried) = self.read(isa, at);
                let rest = untried & (untried - untried.splat(1));
                self.push(boards, rest, I::Lanes::ALL ^ rest.zero_lanes());
                scratch.write(at, boards, untried.lowest_index());
            }
            for at in registers() {
                let (boards, squares) = scratch.read(isa, at);
                scratch.write(
                    at,
                    isa.step(
                        #[inline(always)]
                        || boards.played(squares),
                    ),
                    squares,
                );
            }
            for at in registers() {
                let (children, _) = scratch.read(isa, at);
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
                    next.push(children, legal, unfinished);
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
