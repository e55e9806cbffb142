//! A game or a position that is given as an argument.

use anyhow::{Context, ensure};
use flipside::records::{Reader, Record};

/// Reads the one game in `text`, in any form that a file may have.
pub fn game(text: &str) -> anyhow::Result<Record> {
    let mut games = Reader::new(text.as_bytes())?.collect::<Result<Vec<_>, _>>()?;
    ensure!(games.len() <= 1, "this is {} games, and must be one", games.len());
    games.pop().context("this is empty")
}
