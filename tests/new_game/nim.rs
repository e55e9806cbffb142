//! Take one to three stones. Whoever takes the last wins.

use flipside::{Game, Notation, Outcome, Player, console::Console};
use std::{error::Error, fmt::Display, io, ops::RangeInclusive};

#[derive(Clone)]
struct Nim {
    stones: u8,
    turn: Player,
}

impl Game for Nim {
    type Move = u8;
    type Moves = RangeInclusive<u8>;
    type Error = io::Error;

    fn turn(&self) -> Player {
        self.turn
    }

    fn legal_moves(&self) -> Self::Moves {
        1..=self.stones.min(3)
    }

    fn apply(&mut self, take: u8) -> io::Result<()> {
        if !self.is_legal(take) {
            return Err(io::Error::other("take one to three of the stones"));
        }
        *self = Self { stones: self.stones - take, turn: self.turn.opponent() };
        Ok(())
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.stones == 0).then_some(Outcome::Win(self.turn.opponent()))
    }
}

impl Notation for Nim {
    type TextError = Box<dyn Error>;

    fn move_text(&self, take: u8) -> impl Display {
        take
    }

    fn parse_move(&self, text: &str) -> Result<u8, Self::TextError> {
        Ok(text.parse()?)
    }

    fn position_text(&self) -> impl Display {
        format!("{} {}", self.stones, self.turn)
    }

    fn parse_position(text: &str) -> Result<Self, Self::TextError> {
        let (stones, turn) = text.split_once(' ').ok_or("write it like `10 one`")?;
        Ok(Self { stones: stones.parse()?, turn: turn.parse()? })
    }
}

fn main() -> io::Result<()> {
    let draw = |game: &Nim| "o ".repeat(game.stones.into());
    Console::new(Nim { stones: 10, turn: Player::One }, draw)
        .with_computer(Player::Two)
        .run(io::stdin().lock(), io::stdout())
}
