//! What alpha-beta is told about Connect Four.

use super::evaluation::{landings, threatening_cells, threats, worth};
use super::rules::{COLUMNS, Column, ConnectFour, STRIDE};
use flipside::search::Hooks;

/// Tells whether no one move can stop `threats`: two are on `open` cells, or one lies on another.
fn is_trap(threats: u64, open: u64) -> bool {
    let urgent = threats & open;
    urgent & urgent.wrapping_sub(1) != 0 || (urgent << 1) & threats != 0
}

/// The search asks several things of one position in a row, so this keeps what it found in the last.
#[derive(Default)]
pub struct Tactics {
    sides: [u64; 2],
    threats: [u64; 2],
    threatening_cells: Option<u64>,
}

impl Tactics {
    /// The side to move's come first.
    fn threats(&mut self, game: &ConnectFour) -> [u64; 2] {
        let sides = game.sides();
        if self.sides != sides {
            let threats = [threats(sides[0], game.filled()), threats(sides[1], game.filled())];
            *self = Self { sides, threats, threatening_cells: None };
        }
        self.threats
    }

    fn threatening_cells(&mut self, game: &ConnectFour) -> u64 {
        // Forgets the last position's, if this is another.
        self.threats(game);
        *self.threatening_cells.get_or_insert_with(|| threatening_cells(game))
    }
}

impl Hooks<ConnectFour> for Tactics {
    fn evaluate(&mut self, game: &ConnectFour) -> i32 {
        worth(game, self.threats(game))
    }

    /// Wins, then blocks, then moves that make a threat, from the middle out. Last come those that
    /// let the other side win on top.
    fn priority(&mut self, game: &ConnectFour, column: Column) -> Option<i32> {
        let [wins, dangers] = self.threats(game);
        let cell = landings(game) & column.cells();
        let central = -(column.0.abs_diff(COLUMNS / 2) as i32);
        Some(match cell {
            _ if cell & wins != 0 => 2000,
            _ if cell & dangers != 0 => 1000,
            _ if (cell << 1) & dangers != 0 => -1000,
            _ if cell & self.threatening_cells(game) != 0 => central + 8,
            _ => central,
        })
    }

    /// A win at once, or else a move that sets a trap. A single threat is left out: playing those
    /// out uses them up for nothing.
    fn noisy_moves(&mut self, game: &ConnectFour, moves: &mut Vec<Column>) {
        let [wins, dangers] = self.threats(game);
        let filled = game.filled();
        let open = landings(game);
        if open & wins != 0 {
            return moves.push(Column((open & wins).trailing_zeros() as usize / STRIDE));
        }
        let safe = if open & dangers != 0 { open & dangers } else { open } & !(dangers >> 1);
        let candidates = safe & (self.threatening_cells(game) | (wins >> 1));
        if candidates == 0 {
            return;
        }
        moves.extend((0..COLUMNS).map(Column).filter(|&column| {
            let cell = candidates & column.cells();
            cell != 0 && is_trap(threats(self.sides[0] | cell, filled | cell), open | (cell << 1))
        }));
    }

    fn is_threatened(&mut self, game: &ConnectFour) -> bool {
        let [wins, dangers] = self.threats(game);
        let open = landings(game);
        open & wins == 0 && is_trap(dangers, open)
    }

    /// Late moves that make no threat get a shorter look, by whole turns so that it ends on the same
    /// side.
    fn reduction(&mut self, game: &ConnectFour, column: Column, depth: u32, tried: usize) -> u32 {
        match (depth, tried) {
            _ if depth < 3 || self.priority(game, column) > Some(0) => 0,
            (7.., 3..) => 4,
            _ => 2,
        }
    }

    /// The filled cells plus the mover's: no two positions have the same sum.
    fn key(&mut self, game: &ConnectFour) -> Option<u64> {
        Some(game.filled() + game.sides()[0])
    }
}
