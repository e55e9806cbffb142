//! Adding to a folder's WTHOR name lists, which other programs may be adding to as well.

use super::names::{self, PLAYERS, TOURNAMENTS};
use super::new_file::{NewFile, is_same_file, lock_folder_of};
use anyhow::Context;
use flipside::records::{Format, Reader, Writer, WthorNames};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// The name lists beside a file of games. They are locked until this is dropped.
pub struct LockedLists {
    games: PathBuf,
    _lock: File,
}

/// Returns lists that have a blank entry for each number in the other WTHOR files beside `path`,
/// or `None` if those have no numbers.
fn blanks_for_neighbours(path: &Path) -> anyhow::Result<Option<WthorNames>> {
    let is_another = |other: &PathBuf| {
        Format::from_path(other) == Some(Format::Wthor) && !is_same_file(other, path)
    };
    let readers =
        names::neighbours(path).filter(is_another).flat_map(File::open).flat_map(Reader::new);
    let mut writer = Writer::seekable(io::empty(), Format::Wthor)?.with_new_names();
    let mut has_numbers = false;
    for game in readers.filter(|reader| reader.format() == Format::Wthor).flatten() {
        if let Some(record) = game.as_ref().map_or_else(|error| error.legal_part(), Some) {
            has_numbers |= record.tags().any(|(name, _)| name.starts_with("Wthor"));
            writer.write(record)?;
        }
    }
    Ok(writer.names().filter(|_| has_numbers).cloned())
}

impl LockedLists {
    /// Waits for any other program that has the lists.
    pub fn beside(games: &Path) -> anyhow::Result<Self> {
        // The lists are what is added to, and they may be links to another folder's.
        let players = names::beside(games, PLAYERS);
        let lock = lock_folder_of(&players.unwrap_or_else(|| games.with_file_name(PLAYERS[0])))?;
        Ok(Self { games: games.to_owned(), _lock: lock })
    }

    /// A list that isn't there starts as that of `given`, unless that could misname the players of
    /// another file.
    pub fn read(&self, given: &WthorNames) -> anyhow::Result<WthorNames> {
        let found = [PLAYERS, TOURNAMENTS].map(|list| names::beside(&self.games, list));
        let blanks = if found.contains(&None) { blanks_for_neighbours(&self.games)? } else { None };
        let mut lists = blanks.unwrap_or_else(|| given.clone());
        for (path, add) in
            found.iter().zip([WthorNames::with_players, WthorNames::with_tournaments])
        {
            if let Some(path) = path {
                let failed = || format!("can't add names to {}", path.display());
                lists = add(lists, File::open(path).with_context(failed)?).with_context(failed)?;
            }
        }
        Ok(lists)
    }

    /// `lists` are those that were read, with any names added.
    pub fn write(&self, lists: &WthorNames) -> anyhow::Result<()> {
        self.write_one(PLAYERS, |bytes| lists.write_players(bytes))?;
        self.write_one(TOURNAMENTS, |bytes| lists.write_tournaments(bytes))
    }

    fn write_one(
        &self,
        list: [&str; 2],
        write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>,
    ) -> anyhow::Result<()> {
        let path = names::beside(&self.games, list);
        let path = path.unwrap_or_else(|| self.games.with_file_name(list[0]));
        let mut bytes = Vec::new();
        write(&mut bytes)?;
        // A list only grows.
        if fs::metadata(&path).is_ok_and(|old| old.len() == bytes.len() as u64) {
            return Ok(());
        }
        let output = NewFile::create(&path, true)?;
        output
            .file()
            .write_all(&bytes)
            .with_context(|| format!("can't write {}", path.display()))?;
        output.commit()?;
        super::exit::warn(format_args!("the names are in {}", path.display()));
        Ok(())
    }
}
