//! The `--book` and `--no-book` options.

use anyhow::Context;
use flipside::othello::Book;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct BookChoice {
    /// Use this opening book, and not the one that comes with flipside
    #[arg(long, value_name = "FILE")]
    pub book: Option<PathBuf>,
    /// Use no opening book
    #[arg(long, conflicts_with = "book")]
    no_book: bool,
}

pub fn read(path: &Path) -> anyhow::Result<Book> {
    let file = std::fs::read(path).with_context(|| format!("can't open {}", path.display()))?;
    Book::from_bytes(&file).with_context(|| path.display().to_string())
}

impl BookChoice {
    pub fn load(&self) -> anyhow::Result<Book> {
        match &self.book {
            Some(path) => read(path).context("--book"),
            None if self.no_book => Ok(Book::new()),
            None => Ok(Book::shipped()),
        }
    }
}
