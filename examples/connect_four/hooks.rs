//! What alpha-beta is told about Connect Four.

use super::rules::{COLUMNS, Column, ConnectFour, ROWS, STEPS, STRIDE};
use flipside::search::Hooks;

const BOTTOM_ROW: u64 = ((1 << (STRIDE * COLUMNS)) - 1) / ((1 << STRIDE) - 1);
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

/// Counts each side's threats, and its discs in the middle, where most lines cross.
pub fn evaluate(game: &ConnectFour) -> i32 {
    let worth = |discs: u64| {
        let in_column = |column| count(discs & cells_of(Column(column)));
        4 * count(threats(discs, game.filled())) + 2 * in_column(3) + in_column(2) + in_column(4)
    };
    let [mover, opponent] = game.sides();
    worth(mover) - worth(opponent)
}

pub struct Tactics;

impl Hooks<ConnectFour> for Tactics {
    fn evaluate(&mut self, game: &ConnectFour) -> i32 {
        evaluate(game)
    }

    /// Wins, then blocks, then moves that threaten most, from the middle out. Last come those that
    /// let the other side win on top.
    fn priority(&mut self, game: &ConnectFour, column: Column) -> Option<i32> {
        let ([mover, opponent], filled) = (game.sides(), game.filled());
        let (cell, dangers) = (landings(game) & cells_of(column), threats(opponent, filled));
        Some(match cell {
            _ if cell & threats(mover, filled) != 0 => 2000,
            _ if cell & dangers != 0 => 1000,
            _ if (cell << 1) & dangers != 0 => -1000,
            _ => {
                4 * (count(threats(mover | cell, filled | cell)) - count(threats(mover, filled)))
                    - column.0.abs_diff(COLUMNS / 2) as i32
            }
        })
    }

    /// A win at once, or else a move that threatens one.
    fn noisy_moves(&mut self, game: &ConnectFour, moves: &mut Vec<Column>) {
        let ([mover, _], filled, open) = (game.sides(), game.filled(), landings(game));
        let wins = open & threats(mover, filled);
        let is_noisy = |&column: &Column| {
            let cell = open & cells_of(column);
            if wins != 0 {
                cell & wins != 0
            } else {
                cell != 0 && threats(mover | cell, filled | cell) & (open | (cell << 1)) != 0
            }
        };
        moves.extend((0..COLUMNS).map(Column).filter(is_noisy));
    }

    fn is_threatened(&mut self, game: &ConnectFour) -> bool {
        landings(game) & threats(game.sides()[1], game.filled()) != 0
    }

    /// The filled cells plus the mover's: no two positions have the same sum.
    fn key(&mut self, game: &ConnectFour) -> Option<u64> {
        Some(game.filled() + game.sides()[0])
    }
}
