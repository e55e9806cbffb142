//! Breakthrough on 8×8: a race of pawns, with some thirty moves a turn and sudden ends.

use flipside::{Bits, Game, IllegalMove, Outcome, Player};

const FILE_A: u64 = 0x0101_0101_0101_0101;

/// The board is turned over after each move, so that the mover always heads for the high bits.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Breakthrough {
    mover: u64,
    opponent: u64,
    turn: Player,
}

impl Default for Breakthrough {
    fn default() -> Self {
        Self { mover: 0xffff, opponent: 0xffff << 48, turn: Player::One }
    }
}

impl Breakthrough {
    /// Returns the squares that a pawn can reach by a step of 7, 8 and 9 bits.
    fn targets(&self) -> [u64; 3] {
        let pawns = if self.opponent & 0xff == 0 { self.mover } else { 0 };
        let [left, ahead, right] = [(pawns & !FILE_A) << 7, pawns << 8, (pawns << 9) & !FILE_A];
        [left, ahead & !self.opponent, right].map(|squares| squares & !self.mover)
    }

    pub fn evaluate(&self) -> i32 {
        self.mover.count_ones() as i32 - self.opponent.count_ones() as i32
    }
}

/// A move is its square, plus 64 for a step ahead or 128 for one to the right.
impl Game for Breakthrough {
    type Move = u8;
    type Moves = Bits<u8, 3>;
    type Error = IllegalMove;

    fn turn(&self) -> Player {
        self.turn
    }

    fn legal_moves(&self) -> Self::Moves {
        Bits::from(self.targets())
    }

    fn apply(&mut self, mv: u8) -> Result<(), IllegalMove> {
        let (way, to) = (usize::from(mv / 64), 1 << (mv % 64));
        self.targets().get(way).filter(|&squares| squares & to != 0).ok_or(IllegalMove)?;
        let moved = self.mover ^ to ^ (to >> (7 + way));
        (self.mover, self.opponent) = ((self.opponent & !to).swap_bytes(), moved.swap_bytes());
        self.turn = self.turn.opponent();
        Ok(())
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.targets() == [0; 3]).then_some(Outcome::Win(self.turn.opponent()))
    }
}
