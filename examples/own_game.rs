//! A game of your own: four methods, a check of its rules, and a computer that plays it.
//!
//!     cargo run --example own_game

use flipside::search::{Limits, Mcts};
use flipside::{Game, IllegalMove, Outcome, Player, conformance::Checker};
use std::{error::Error, ops::RangeInclusive};

/// Each side takes one to three stones in turn. Whoever takes the last one wins.
#[derive(Clone, Debug, PartialEq)]
struct Nim {
    stones: u8,
    turn: Player,
}

impl Game for Nim {
    type Move = u8;
    type Moves = RangeInclusive<u8>;
    type Error = IllegalMove;

    fn turn(&self) -> Player {
        self.turn
    }

    fn legal_moves(&self) -> Self::Moves {
        1..=self.stones.min(3)
    }

    fn apply(&mut self, take: u8) -> Result<(), Self::Error> {
        if !self.is_legal(take) {
            return Err(IllegalMove);
        }
        self.stones -= take;
        self.turn = self.turn.opponent();
        Ok(())
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.stones == 0).then_some(Outcome::Win(self.turn.opponent()))
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut game = Nim { stones: 10, turn: Player::One };

    // The checker plays random games, and tries these illegal moves too.
    Checker::new(1).check_with_moves(&game, [0, 4])?;

    // Monte Carlo search needs nothing but the rules.
    let mut computer = Mcts::new(1);
    let limits = Limits::new().with_playouts(10_000);
    while let Some(take) = computer.search(&game, &limits).best_move() {
        println!("Player {} takes {take} of {}.", game.turn, game.stones);
        game.apply(take)?;
    }
    println!("Player {} took the last stone, and wins.", game.turn.opponent());
    Ok(())
}
