//! A game made from a seed, with transpositions, double moves, margins and, if asked for, cycles.

use flipside::{Game, Outcome, Player, search::Hooks};
use std::{collections::HashMap, ops::Range};

/// A token goes through doors from room to room. Each room says whose turn it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Maze {
    seed: u64,
    /// Rooms on each floor.
    width: u32,
    /// A door leads one floor down. Without floors, it leads anywhere.
    floor: Option<u32>,
    room: u32,
}

impl Maze {
    pub fn with_floors(seed: u64, width: u32, floors: u32) -> Self {
        Self { seed, width, floor: Some(floors), room: 0 }
    }

    pub fn with_cycles(seed: u64, width: u32) -> Self {
        Self { seed, width, floor: None, room: 0 }
    }

    fn rng(&self, question: u8, sides: u32) -> u32 {
        let mix = |bits: u64| (bits ^ (bits >> 29)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let place = (u64::from(self.room) << 32) | (u64::from(self.floor.unwrap_or(0)) << 8);
        (mix(mix(mix(self.seed + 1) ^ place) ^ u64::from(question)) >> 32) as u32 % sides
    }

    fn is_exit(&self) -> bool {
        self.floor == Some(0) || self.room > 0 && self.rng(100, self.floor.map_or(5, |_| 40)) == 0
    }

    /// At an exit, for the side to move.
    fn margin(&self) -> i32 {
        let lead = self.rng(101, 23) as i32 - 11;
        lead - lead.clamp(-2, 2)
    }

    /// Returns the margin for the side to move by plain negamax, where a game that isn't over in
    /// `plies` is a draw.
    pub fn negamax(&self, plies: u32, known: &mut HashMap<(Self, u32), i32>) -> i32 {
        if let Some(&margin) = known.get(&(*self, plies)) {
            return margin;
        }
        let margin = match (self.is_exit(), plies) {
            (true, _) => self.margin(),
            (false, 0) => 0,
            _ => self.legal_moves().map(|door| self.margin_of(door, plies, known)).max().unwrap(),
        };
        *known.entry((*self, plies)).or_insert(margin)
    }

    pub fn margin_of(&self, door: u8, plies: u32, known: &mut HashMap<(Self, u32), i32>) -> i32 {
        let child = self.after(door).unwrap();
        child.negamax(plies - 1, known) * if child.turn() == self.turn() { 1 } else { -1 }
    }

    /// Returns the margin for the side to move after `doors`, if they end the game.
    pub fn margin_after(&self, doors: &[u8]) -> Option<i32> {
        let end = doors.iter().fold(*self, |maze, &door| maze.after(door).unwrap());
        end.is_exit().then(|| end.margin() * if end.turn() == self.turn() { 1 } else { -1 })
    }
}

impl Game for Maze {
    type Move = u8;
    type Moves = Range<u8>;
    type Error = std::fmt::Error;

    /// By floors, but one time in eight the other side's.
    fn turn(&self) -> Player {
        let parity = self.floor.unwrap_or(self.room) + u32::from(self.rng(102, 8) == 0);
        [Player::One, Player::Two][parity as usize % 2]
    }

    fn legal_moves(&self) -> Range<u8> {
        0..if self.is_exit() { 0 } else { 1 + self.rng(103, 5) as u8 }
    }

    fn apply(&mut self, door: u8) -> Result<(), Self::Error> {
        if !self.legal_moves().contains(&door) {
            return Err(std::fmt::Error);
        }
        (self.room, self.floor) = (self.rng(door, self.width), self.floor.map(|floor| floor - 1));
        Ok(())
    }

    fn outcome(&self) -> Option<Outcome> {
        self.is_exit().then(|| match self.margin() {
            1.. => Outcome::Win(self.turn()),
            0 => Outcome::Draw,
            _ => Outcome::Win(self.turn().opponent()),
        })
    }
}

/// Its guesses are noise, which must cost only time.
#[derive(Clone, Copy, Debug)]
pub struct Guide {
    pub has_margins: bool,
    pub knows_the_floor: bool,
}

impl Hooks<Maze> for Guide {
    fn evaluate(&mut self, maze: &Maze) -> i32 {
        [i32::MIN, -7, 0, 300, i32::MAX][maze.rng(104, 5) as usize]
    }

    fn margin(&mut self, maze: &Maze) -> Option<i32> {
        self.has_margins.then(|| maze.margin())
    }

    fn plies_left(&mut self, maze: &Maze) -> Option<u32> {
        maze.floor.filter(|_| self.knows_the_floor)
    }
}
