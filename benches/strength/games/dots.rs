//! Dots and Boxes with five boxes to a side: a wide game with extra turns, in which the order of the
//! moves is everything.

use flipside::{Bits, Game, IllegalMove, Outcome, Player};

const SIDE: usize = 5;
/// The lines across come first, by rows. Then come those that go down.
const ACROSS: usize = SIDE * (SIDE + 1);
const ALL: u64 = (1 << (2 * ACROSS)) - 1;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Dots {
    drawn: u64,
    boxes: [u8; 2],
    turn: Player,
}

impl Default for Dots {
    fn default() -> Self {
        Self { drawn: 0, boxes: [0; 2], turn: Player::One }
    }
}

impl Dots {
    fn count_boxes(&self) -> u8 {
        let is_closed = |nth: &usize| {
            let left = ACROSS + nth + nth / SIDE;
            let lines = (1 << nth) | (1 << (nth + SIDE)) | (3 << left);
            self.drawn & lines == lines
        };
        (0..SIDE * SIDE).filter(is_closed).count() as u8
    }

    pub fn evaluate(&self) -> i32 {
        let boxes = |side: Player| i32::from(self.boxes[side.index()]);
        boxes(self.turn) - boxes(self.turn.opponent())
    }
}

impl Game for Dots {
    type Move = u8;
    type Moves = Bits;
    type Error = IllegalMove;

    fn turn(&self) -> Player {
        self.turn
    }

    fn legal_moves(&self) -> Bits {
        Bits::from(ALL & !self.drawn)
    }

    fn apply(&mut self, line: u8) -> Result<(), IllegalMove> {
        self.drawn |= 1_u64
            .checked_shl(line.into())
            .filter(|bit| bit & ALL & !self.drawn != 0)
            .ok_or(IllegalMove)?;
        match self.count_boxes() - self.boxes[0] - self.boxes[1] {
            0 => self.turn = self.turn.opponent(),
            closed => self.boxes[self.turn.index()] += closed,
        }
        Ok(())
    }

    fn outcome(&self) -> Option<Outcome> {
        let winner = if self.boxes[0] > self.boxes[1] { Player::One } else { Player::Two };
        (self.drawn == ALL).then_some(Outcome::Win(winner))
    }
}
