//! What alpha-beta is told about Connect Four.

use super::rules::{COLUMNS, Column, ConnectFour, ROWS, STEPS, STRIDE};
use flipside::{Game, search::Hooks};

const BOTTOM_ROW: u64 = ((1 << (STRIDE * COLUMNS)) - 1) / ((1 << STRIDE) - 1);
const ODD_ROWS: u64 = BOTTOM_ROW * 0b01_0101;
const BOARD: u64 = BOTTOM_ROW * ((1 << ROWS) - 1);

fn cells_of(Column(column): Column) -> u64 {
    ((1 << ROWS) - 1) << (STRIDE * column)
}

fn count(cells: u64) -> i32 {
    cells.count_ones() as i32
}

/// Returns the empty cells that would give `discs` four in a row.
fn threats(discs: u64, filled: u64) -> u64 {
    let along = |step: usize| {
        let (before, after) =
            ((discs << step) & (discs << (2 * step)), (discs >> step) & (discs >> (2 * step)));
        (before & ((discs << (3 * step)) | (discs >> step)))
            | (after & ((discs >> (3 * step)) | (discs << step)))
    };
    STEPS.into_iter().fold(0, |cells, step| cells | along(step)) & BOARD & !filled
}

/// Returns the cell that a disc would land on in each column.
fn landings(game: &ConnectFour) -> u64 {
    (game.filled() + BOTTOM_ROW) & BOARD
}

/// Tells whether no one move can stop `threats`: two are on `open` cells, or one lies on another.
fn is_trap(threats: u64, open: u64) -> bool {
    let urgent = threats & open;
    urgent & urgent.wrapping_sub(1) != 0 || (urgent << 1) & threats != 0
}

/// Counts `discs` once for each line of four through them that `others` haven't blocked.
fn prospects(discs: u64, others: u64) -> i32 {
    let along = |step: usize| {
        let starts = (0..4).fold(BOARD, |starts, nth| starts & ((BOARD & !others) >> (nth * step)));
        (0..4).map(|nth| count(starts & (discs >> (nth * step)))).sum::<i32>()
    };
    STEPS.into_iter().map(along).sum()
}

/// The side to move's come first.
fn threats_of_both(game: &ConnectFour) -> [u64; 2] {
    game.sides().map(|discs| threats(discs, game.filled()))
}

/// Weighs each side's open lines and threats.
///
/// As the board fills, the first player gets the odd rows and the second the even ones, so a threat
/// on a side's own rows counts for more.
fn worth(game: &ConnectFour, threats: [u64; 2]) -> i32 {
    let own_rows = ODD_ROWS << game.turn().index();
    let of_side = |side: usize, rows: u64| {
        let prospects = prospects(game.sides()[side], game.sides()[1 - side]);
        prospects + 6 * count(threats[side]) + 14 * count(threats[side] & rows)
    };
    of_side(0, own_rows) - of_side(1, !own_rows)
}

/// The search asks several things of one position in a row, so this keeps the last one's threats.
#[derive(Default)]
pub struct Tactics {
    sides: [u64; 2],
    threats: [u64; 2],
}

impl Tactics {
    fn threats(&mut self, game: &ConnectFour) -> [u64; 2] {
        if self.sides != game.sides() {
            *self = Self { sides: game.sides(), threats: threats_of_both(game) };
        }
        self.threats
    }
}

impl Hooks<ConnectFour> for Tactics {
    fn evaluate(&mut self, game: &ConnectFour) -> i32 {
        worth(game, self.threats(game))
    }

    /// Wins, then blocks, then moves that make a threat, from the middle out. Last come those that
    /// let the other side win on top.
    fn priority(&mut self, game: &ConnectFour, column: Column) -> Option<i32> {
        let ([wins, dangers], cell) = (self.threats(game), landings(game) & cells_of(column));
        let central = -(column.0.abs_diff(COLUMNS / 2) as i32);
        Some(match cell {
            _ if cell & wins != 0 => 2000,
            _ if cell & dangers != 0 => 1000,
            _ if (cell << 1) & dangers != 0 => -1000,
            _ if threats(self.sides[0] | cell, game.filled()) & !wins != 0 => central + 8,
            _ => central,
        })
    }

    /// A win at once, or else a move that sets a trap. A single threat is left out: playing those
    /// out uses them up for nothing.
    fn noisy_moves(&mut self, game: &ConnectFour, moves: &mut Vec<Column>) {
        let ([wins, dangers], filled, open) = (self.threats(game), game.filled(), landings(game));
        if open & wins != 0 {
            return moves.push(Column((open & wins).trailing_zeros() as usize / STRIDE));
        }
        let safe = if open & dangers != 0 { open & dangers } else { open } & !(dangers >> 1);
        moves.extend((0..COLUMNS).map(Column).filter(|&column| {
            let cell = safe & cells_of(column);
            cell != 0 && is_trap(threats(self.sides[0] | cell, filled | cell), open | (cell << 1))
        }));
    }

    fn is_threatened(&mut self, game: &ConnectFour) -> bool {
        let ([wins, dangers], open) = (self.threats(game), landings(game));
        open & wins == 0 && is_trap(dangers, open)
    }

    /// Late moves that make no threat get a shorter look. Two plies, so that it ends on the same side.
    fn reduction(&mut self, game: &ConnectFour, column: Column, depth: u32, tried: usize) -> u32 {
        if depth >= 3 && tried >= 3 && self.priority(game, column) <= Some(0) { 2 } else { 0 }
    }

    /// The filled cells plus the mover's: no two positions have the same sum.
    fn key(&mut self, game: &ConnectFour) -> Option<u64> {
        Some(game.filled() + game.sides()[0])
    }
}
