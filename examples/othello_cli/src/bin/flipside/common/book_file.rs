//! A book that a program adds to.

use super::new_file::{NewFile, lock_folder_of};
use anyhow::Context;
use flipside::othello::{Book, Study};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub struct BookFile {
    path: PathBuf,
    /// A book whose positions the caller is known to have.
    known: Option<Book>,
}

fn read_if_there(path: &Path) -> anyhow::Result<Option<Book>> {
    match super::book::read(path) {
        Err(error)
            if error
                .downcast_ref()
                .is_some_and(|error: &io::Error| error.kind() == io::ErrorKind::NotFound) =>
        {
            Ok(None)
        }
        book => book.map(Some),
    }
}

impl BookFile {
    /// Fails now, rather than after the work, if `path` holds something else or can't be written.
    pub fn open(path: &Path) -> anyhow::Result<(Self, Option<Book>)> {
        let known = read_if_there(path)?;
        NewFile::create(path, true)?;
        Ok((Self { path: path.to_owned(), known: known.clone() }, known))
    }

    /// Returns what it wrote: `book`, merged by `study` with whatever another program has added.
    pub fn save(&mut self, book: &Book, study: &Study) -> anyhow::Result<Book> {
        let _lock = lock_folder_of(&self.path)?;
        let mut whole = book.clone();
        let path = self.path.display();
        if let Some(theirs) =
            read_if_there(&self.path)?.filter(|found| Some(found) != self.known.as_ref())
        {
            anyhow::ensure!(
                whole.merge(&theirs, study).is_continue(),
                "{path} was changed by another program, and merging those changes was interrupted"
            );
        }
        let file = NewFile::create(&self.path, true)?;
        file.file().write_all(&whole.to_bytes()).with_context(|| format!("can't write {path}"))?;
        file.commit()?;
        self.known = Some(book.clone());
        Ok(whole)
    }
}
