use flipside::{Game, Outcome, Player};

/// One heap. Take 1 to 3; taking exactly 2 moves again; taking the last wins.
#[derive(Clone, Debug)]
pub struct Nim {
    pub heap: u8,
    pub turn: Player,
}

impl Game for Nim {
    type Move = u8;
    type Moves = std::ops::RangeInclusive<u8>;
    type Error = std::fmt::Error;

    fn turn(&self) -> Player {
        self.turn
    }

    fn legal_moves(&self) -> Self::Moves {
        1..=self.heap.min(3)
    }

    fn apply(&mut self, take: u8) -> Result<(), Self::Error> {
        if !self.is_legal(take) {
            return Err(std::fmt::Error);
        }
        self.heap -= take;
        if take != 2 && self.heap > 0 {
            self.turn = self.turn.opponent();
        }
        Ok(())
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.heap == 0).then_some(Outcome::Win(self.turn))
    }
}
