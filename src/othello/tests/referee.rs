//! Othello square by square, sharing no code with the kernels.

use crate::othello::{Move, MoveError, Square};
use crate::{Othello, Outcome, Player};

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Referee {
    grid: Vec<char>,
    turn: char,
}

impl Referee {
    pub(super) fn of(game: &Othello) -> Self {
        let text: Vec<char> = game.to_string().chars().collect();
        Self { grid: text[..64].to_vec(), turn: text[65] }
    }

    fn at(&self, x: i32, y: i32) -> Option<char> {
        ((0..8).contains(&x) && (0..8).contains(&y)).then(|| self.grid[(x + 8 * y) as usize])
    }

    fn other(&self) -> char {
        if self.turn == 'X' { 'O' } else { 'X' }
    }

    fn passed(&self) -> Self {
        Self { grid: self.grid.clone(), turn: self.other() }
    }

    pub(super) fn flips(&self, square: Square) -> Vec<Square> {
        let mut flips = Vec::new();
        if self.grid[square.index()] != '-' {
            return flips;
        }
        for (dx, dy) in [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)] {
            let (mut x, mut y) = (square.x() as i32 + dx, square.y() as i32 + dy);
            let before = flips.len();
            while self.at(x, y) == Some(self.other()) {
                flips.push(Square::ALL[(x + 8 * y) as usize]);
                (x, y) = (x + dx, y + dy);
            }
            if self.at(x, y) != Some(self.turn) {
                flips.truncate(before);
            }
        }
        flips.sort();
        flips
    }

    fn placements(&self) -> Vec<Move> {
        Square::ALL.into_iter().filter(|&at| !self.flips(at).is_empty()).map(Move::Place).collect()
    }

    pub(super) fn moves(&self) -> Vec<Move> {
        let placements = self.placements();
        if placements.is_empty() && !self.passed().placements().is_empty() {
            return vec![Move::Pass];
        }
        placements
    }

    /// `legal` is what [`moves`](Self::moves) gave.
    pub(super) fn after(&self, mv: Move, legal: &[Move]) -> Result<Self, MoveError> {
        let mut next = self.passed();
        match mv {
            _ if legal.is_empty() => return Err(MoveError::GameOver),
            Move::Pass if legal.contains(&mv) => {}
            Move::Pass => return Err(MoveError::PlacementExists),
            Move::Place(at) if self.grid[at.index()] != '-' => return Err(MoveError::Occupied),
            Move::Place(_) if !legal.contains(&mv) => return Err(MoveError::FlipsNothing),
            Move::Place(at) => {
                for square in self.flips(at).into_iter().chain([at]) {
                    next.grid[square.index()] = self.turn;
                }
            }
        }
        Ok(next)
    }

    pub(super) fn outcome(&self) -> Option<Outcome> {
        let count = |disc| self.grid.iter().filter(|&&found| found == disc).count();
        self.moves().is_empty().then(|| match (count('X'), count('O')) {
            (black, white) if black > white => Outcome::Win(Player::BLACK),
            (black, white) if black < white => Outcome::Win(Player::WHITE),
            _ => Outcome::Draw,
        })
    }
}
