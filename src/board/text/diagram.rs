//! The board, drawn in plain text.

use crate::{Player, board::Point};
use core::fmt;

pub(crate) struct Diagram<F> {
    pub(crate) size: usize,
    /// The disc on a square, and whether one may be placed.
    pub(crate) square: F,
}

impl<F: Fn(Point) -> (Option<Player>, bool)> fmt::Display for Diagram<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let margin = 1 + self.size / 10;
        write!(f, "{:margin$}", "")?;
        ('a'..).take(self.size).try_for_each(|column| write!(f, " {column}"))?;
        for y in 0..self.size {
            write!(f, "\n{:margin$}", y + 1)?;
            for x in 0..self.size {
                f.write_str(match (self.square)(Point::at(x, y)) {
                    (Some(Player::BLACK), _) => " B",
                    (Some(Player::WHITE), _) => " W",
                    (None, true) => " *",
                    (None, false) => " .",
                })?;
            }
        }
        Ok(())
    }
}
