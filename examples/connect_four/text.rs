//! Connect Four as text.

use super::rules::{COLUMNS, Column, ConnectFour, ROWS, STRIDE};
use flipside::Notation;
use std::fmt::Display;

const LETTERS: [char; 2] = ['R', 'Y'];

fn letter(game: &ConnectFour, column: usize, row: usize) -> Option<char> {
    game.owner(Column(column), row).map(|side| LETTERS[side.index()])
}

/// Draws the rack, with the columns' numbers below it.
pub fn rack(game: &ConnectFour) -> String {
    let mut text = String::new();
    for row in (0..ROWS).rev() {
        text.extend(
            (0..COLUMNS).flat_map(|column| [' ', letter(game, column, row).unwrap_or('.')]),
        );
        text.push('\n');
    }
    (1..=COLUMNS).fold(text, |text, column| format!("{text} {column}"))
}

/// A move is a column from 1. A position is each column's discs from the bottom: `//Y/RR///`.
impl Notation for ConnectFour {
    type TextError = &'static str;

    fn move_text(&self, Column(column): Column) -> impl Display {
        column + 1
    }

    fn parse_move(&self, text: &str) -> Result<Column, &'static str> {
        let number = text.parse().ok().filter(|number| (1..=COLUMNS).contains(number));
        number.map(|number: usize| Column(number - 1)).ok_or("the columns are 1 to 7")
    }

    fn position_text(&self) -> impl Display {
        let stack = |column| (0..ROWS).map_while(|row| letter(self, column, row)).collect();
        (0..COLUMNS).map(stack).collect::<Vec<String>>().join("/")
    }

    fn parse_position(text: &str) -> Result<Self, &'static str> {
        let (stacks, mut discs) = (text.split('/'), [0_u64; 2]);
        if stacks.clone().count() != COLUMNS || stacks.clone().any(|stack| stack.len() > ROWS) {
            return Err("a position is seven columns of at most six discs, split by /");
        }
        for (column, stack) in stacks.enumerate() {
            for (row, found) in stack.chars().enumerate() {
                let side =
                    LETTERS.iter().position(|&letter| letter == found).ok_or("a disc is R or Y")?;
                discs[side] |= 1 << (STRIDE * column + row);
            }
        }
        match discs[0].count_ones().checked_sub(discs[1].count_ones()) {
            Some(0 | 1) => Ok(Self::with_discs(discs)),
            _ => Err("Red must have as many discs as Yellow, or one more"),
        }
    }
}
