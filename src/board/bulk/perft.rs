//! Perft with a board in each lane: breadth-first, through small buffers that stay in cache.
//!
//! At each ply, positions wait in a group with others that have as many moves. When a group fills,
//! its lanes play all their moves in step, so none is idle. The children join the next ply's groups.

use super::InLane;
use crate::board::kernel::{
    Board, Boards, Isa, LaneIsa, Lanes, MAX_WIDTH, Parents, Vector, dispatch,
};

const GROUP_SIZE: usize = 4 * MAX_WIDTH;
/// A position with more moves than this joins several groups, with some of them each time.
const MAX_MOVES: usize = 19;
/// How many plies are searched in groups. With the leaves, they hold all but a thousandth of a
/// tree.
const PLIES: usize = 3;

pub(crate) fn perft<const N: usize>(game: &impl InLane<N>, depth: u32) -> u64 {
    if depth as usize <= PLIES {
        return crate::perft(game, depth);
    }
    dispatch!(game.kernel(), |isa| perft_in_lanes(isa, game, depth - PLIES as u32 - 1))
}

#[inline(never)]
fn perft_in_lanes<const N: usize>(isa: impl LaneIsa, game: &impl InLane<N>, above: u32) -> u64 {
    let mut plies = [Ply::<N>::EMPTY; PLIES];
    let mut total = descend(isa, &mut plies, game, above);
    for ply in 0..PLIES {
        total += (0..=MAX_MOVES).map(|moves| sweep(isa, &mut plies[ply..], moves)).sum::<u64>();
    }
    total
}

/// Walks the top of the tree one board at a time.
fn descend<const N: usize>(
    isa: impl LaneIsa,
    plies: &mut [Ply<N>],
    game: &impl InLane<N>,
    depth: u32,
) -> u64 {
    match depth {
        _ if game.is_over() => 0,
        0 => join(isa, plies, game.position().board, game.position().legal),
        _ => (game.legal_moves().flat_map(|mv| game.after(mv)))
            .map(|child| descend(isa, plies, &child, depth - 1))
            .sum(),
    }
}

/// Positions with the squares to try in each.
#[repr(align(64))]
struct Positions<const CAPACITY: usize> {
    mover: [u64; CAPACITY],
    opponent: [u64; CAPACITY],
    squares: [u64; CAPACITY],
    len: usize,
}

impl<const CAPACITY: usize> Positions<CAPACITY> {
    const EMPTY: Self = Self { mover: [0; _], opponent: [0; _], squares: [0; _], len: 0 };

    #[inline(always)]
    fn set(&mut self, at: usize, board: Board, squares: u64) {
        (self.mover[at], self.opponent[at], self.squares[at]) =
            (board.mover, board.opponent, squares);
    }

    #[inline(always)]
    fn boards<I: LaneIsa>(&self, isa: I, at: usize) -> Boards<I::Lanes> {
        Boards { mover: isa.load(&self.mover[at..]), opponent: isa.load(&self.opponent[at..]) }
    }

    /// Returns where each register's worth starts.
    #[inline(always)]
    fn registers<I: LaneIsa>(&self, _isa: I) -> impl Iterator<Item = usize> + use<I, CAPACITY> {
        let width = I::Lanes::WIDTH;
        (0..self.len.div_ceil(width).min(CAPACITY / width)).map(move |index| index * width)
    }
}

/// One ply of a board with sides of `N`.
struct Ply<const N: usize> {
    /// Indexed by the number of legal placements. The first group is for positions that must pass.
    groups: [Positions<GROUP_SIZE>; MAX_MOVES + 1],
    /// Those of the group that is being swept.
    children: Positions<{ GROUP_SIZE * MAX_MOVES }>,
}

impl<const N: usize> Ply<N> {
    const EMPTY: Self = Self { groups: [Positions::EMPTY; _], children: Positions::EMPTY };

    /// Plays every move of a group's positions, and leaves it empty.
    #[inline(always)]
    fn expand<I: LaneIsa>(&mut self, isa: I, moves: usize) {
        let group = &mut self.groups[moves];
        let children = &mut self.children;
        // The lanes past the end get an empty board, which is a finished game.
        for unused in group.len..group.len.next_multiple_of(I::Lanes::WIDTH) {
            group.set(unused, Board { mover: 0, opponent: 0 }, 0);
        }
        let mut len = 0;
        for at in group.registers(isa) {
            let parents = isa.step(
                #[inline(always)]
                || Parents::new(group.boards(isa, at)),
            );
            let mut untried = isa.load(&group.squares[at..]);
            for _ in 0..moves.max(1) {
                let Boards { mover, opponent } = isa.step(
                    #[inline(always)]
                    || parents.child(untried),
                );
                mover.store(&mut children.mover[len..]);
                opponent.store(&mut children.opponent[len..]);
                untried = untried & (untried - untried.splat(1));
                len += I::Lanes::WIDTH;
            }
        }
        (group.len, children.len) = (0, len);
    }

    #[inline(always)]
    fn count_grandchildren<I: LaneIsa>(&self, isa: I) -> u64 {
        let mut placements = isa.splat(0);
        let mut passes = 0;
        for at in self.children.registers(isa) {
            let children = self.children.boards(isa, at);
            let legal = isa.step(
                #[inline(always)]
                || children.legal::<N>(),
            );
            placements = placements + legal.count_ones();
            if legal.zero_lanes() != 0 {
                let replies = isa.step(
                    #[inline(always)]
                    || children.passed().legal::<N>(),
                );
                passes += (legal.zero_lanes() & !replies.zero_lanes()).count_ones();
            }
        }
        let mut by_lane = [0; MAX_WIDTH];
        placements.store(&mut by_lane);
        by_lane.iter().sum::<u64>() + u64::from(passes)
    }

    #[inline(always)]
    fn pass_children_on<I: LaneIsa>(&mut self, isa: I, deeper: &mut [Self]) -> u64 {
        let children = &mut self.children;
        for at in children.registers(isa) {
            let legal = isa.step(
                #[inline(always)]
                || children.boards(isa, at).legal::<N>(),
            );
            legal.store(&mut children.squares[at..]);
        }
        let mut total = 0;
        let len = children.len;
        let sides = children.mover[..len].iter().zip(&children.opponent);
        for ((&mover, &opponent), &squares) in sides.zip(&children.squares) {
            let board = Board { mover, opponent };
            if squares != 0 || isa.one_board().count_passes::<N>(board) != 0 {
                total += join(isa, deeper, board, squares);
            }
        }
        total
    }
}

/// Adds a position to the first of `plies`. Returns the leaves below any group that this filled.
#[inline(always)]
fn join<const N: usize>(
    isa: impl LaneIsa,
    plies: &mut [Ply<N>],
    board: Board,
    squares: u64,
) -> u64 {
    let moves = squares.count_ones() as usize;
    let Some(group) = plies[0].groups.get_mut(moves) else {
        return join_in_parts(isa, plies, board, squares);
    };
    let at = group.len % GROUP_SIZE;
    group.set(at, board, squares);
    group.len = at + 1;
    if group.len == GROUP_SIZE { sweep(isa, plies, moves) } else { 0 }
}

#[cold]
fn join_in_parts<const N: usize>(
    isa: impl LaneIsa,
    plies: &mut [Ply<N>],
    board: Board,
    squares: u64,
) -> u64 {
    let lowest = squares & squares.wrapping_neg();
    join(isa, plies, board, lowest) + join(isa, plies, board, squares ^ lowest)
}

/// Empties a group of the first of `plies`, and returns the leaves that were counted on the way.
fn sweep<const N: usize>(isa: impl LaneIsa, plies: &mut [Ply<N>], moves: usize) -> u64 {
    let [ply, deeper @ ..] = plies else { return 0 };
    isa.run(
        #[inline(always)]
        || {
            ply.expand(isa, moves);
            if deeper.is_empty() {
                ply.count_grandchildren(isa)
            } else {
                ply.pass_children_on(isa, deeper)
            }
        },
    )
}
