//! Kalah with six pits and four seeds: a narrow game with extra turns.

use flipside::{Bits, Game, IllegalMove, Outcome, Player};
use std::cmp::Ordering;

const PITS: usize = 6;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Kalah {
    /// Each side's pits, and then its store.
    seeds: [[u8; PITS + 1]; 2],
    turn: Player,
}

impl Default for Kalah {
    fn default() -> Self {
        Self { seeds: [[4, 4, 4, 4, 4, 4, 0]; 2], turn: Player::One }
    }
}

impl Kalah {
    fn has_ended(&self) -> bool {
        self.seeds.iter().any(|side| side[..PITS] == [0; PITS])
    }

    pub fn evaluate(&self) -> i32 {
        let store = |side: Player| i32::from(self.seeds[side.index()][PITS]);
        store(self.turn) - store(self.turn.opponent())
    }
}

impl Game for Kalah {
    type Move = u8;
    type Moves = Bits;
    type Error = IllegalMove;

    fn turn(&self) -> Player {
        self.turn
    }

    fn legal_moves(&self) -> Bits {
        let own = &self.seeds[self.turn.index()];
        let filled: u64 = (0..PITS).map(|pit| u64::from(own[pit] > 0) << pit).sum();
        Bits::from(if self.has_ended() { 0 } else { filled })
    }

    fn apply(&mut self, pit: u8) -> Result<(), IllegalMove> {
        let own = self.turn.index();
        let mut at = usize::from(pit);
        if at >= PITS || self.seeds[own][at] == 0 || self.has_ended() {
            return Err(IllegalMove);
        }
        for _ in 0..std::mem::take(&mut self.seeds[own][at]) {
            at = (at + 1) % (2 * PITS + 1);
            self.seeds[own ^ (at / (PITS + 1))][at % (PITS + 1)] += 1;
        }
        if at < PITS && self.seeds[own][at] == 1 && self.seeds[1 - own][PITS - 1 - at] > 0 {
            self.seeds[own][at] = 0;
            self.seeds[own][PITS] += 1 + std::mem::take(&mut self.seeds[1 - own][PITS - 1 - at]);
        }
        if at != PITS {
            self.turn = self.turn.opponent();
        }
        Ok(())
    }

    fn outcome(&self) -> Option<Outcome> {
        let total = |side: usize| self.seeds[side].iter().sum::<u8>();
        self.has_ended().then(|| match total(0).cmp(&total(1)) {
            Ordering::Greater => Outcome::Win(Player::One),
            Ordering::Less => Outcome::Win(Player::Two),
            Ordering::Equal => Outcome::Draw,
        })
    }
}
