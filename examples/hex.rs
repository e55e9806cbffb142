//! Hex on 11×11, against the computer. X joins the top to the bottom, and O joins the sides.
//!
//!     cargo run --release --example hex

use flipside::{Bits, Game, Grid, IllegalMove, MoveText, Outcome, Player, console::Console};
use std::{fmt::Display, io};

const BOARD: Grid = Grid::new(11, 11);
const ALL: u128 = (1 << 121) - 1;
const TOP: u128 = (1 << 11) - 1;
const LEFT: u128 = ALL / TOP;
pub(crate) const EDGES: [[u128; 2]; 2] = [[TOP, TOP << 110], [LEFT, LEFT << 10]];

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Hex {
    pub(crate) stones: [u128; 2],
    winner: Option<Player>,
}

/// Returns `cells` with their six neighbours each.
pub(crate) fn grown(cells: u128) -> u128 {
    let (west, east) = ((cells & !LEFT) >> 1, (cells << 1) & !LEFT & ALL);
    (cells | west | east | ((cells | west) << 11) | ((cells | east) >> 11)) & ALL
}

impl Game for Hex {
    type Move = u8;
    type Moves = Bits;
    type Error = IllegalMove;

    fn turn(&self) -> Player {
        [Player::One, Player::Two][(self.stones[0] | self.stones[1]).count_ones() as usize % 2]
    }

    fn legal_moves(&self) -> Bits {
        Bits::from(if self.is_over() { 0 } else { ALL & !(self.stones[0] | self.stones[1]) })
    }

    fn apply(&mut self, cell: u8) -> Result<(), IllegalMove> {
        if cell > 120 || self.is_over() || ((self.stones[0] | self.stones[1]) >> cell) & 1 == 1 {
            return Err(IllegalMove);
        }
        let side = self.turn();
        self.stones[side.index()] |= 1 << cell;
        let (mut before, mut chain) = (0, 1 << cell);
        while chain != before {
            (before, chain) = (chain, grown(chain) & self.stones[side.index()]);
        }
        self.winner = EDGES[side.index()].iter().all(|edge| chain & edge != 0).then_some(side);
        Ok(())
    }

    fn outcome(&self) -> Option<Outcome> {
        self.winner.map(Outcome::Win)
    }
}

impl MoveText for Hex {
    fn write_move(&self, cell: u8) -> impl Display {
        BOARD.name(cell)
    }

    fn read_move(&self, text: &str) -> Result<u8, impl Display> {
        BOARD.parse(text)
    }
}

fn draw(game: &Hex) -> String {
    let mut text = "   a b c d e f g h i j k".to_owned();
    for row in 0..11 {
        text += &format!("\n{:>1$}", row + 1, row + 3);
        for cell in 11 * row..11 * (row + 1) {
            let owner = game.stones.iter().position(|stones| (stones >> cell) & 1 == 1);
            text += owner.map_or(" .", |side| [" X", " O"][side]);
        }
    }
    text
}

fn main() -> io::Result<()> {
    println!("X joins the top to the bottom, and O joins the left to the right.");
    let mut console = Console::new(Hex::default(), draw).with_sides(["X", "O"]);
    console = console.with_computer(Player::Two);
    console.run(io::stdin().lock(), io::stdout())
}
