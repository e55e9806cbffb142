//! A new file of games, with the name lists that WTHOR needs beside it.

use super::names::{self, PLAYERS, TOURNAMENTS};
use super::new_file::{NewFile, is_same_file};
use anyhow::{Context, bail};
use flipside::records::{Format, Loss, Reader, Record, WriteError, Writer, WthorNames};
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

pub fn format_of(path: &Path) -> anyhow::Result<Format> {
    Format::from_path(path).with_context(|| {
        format!("{} must end in .ggf, .pgn, .wtb, .txt or .obf, to name its format", path.display())
    })
}

pub struct NewGames {
    output: NewFile,
    writer: Writer<BufWriter<File>>,
    path: PathBuf,
    writes_lists: bool,
}

/// Returns the lists beside `path`, if there are any.
fn lists_beside(path: &Path) -> anyhow::Result<Option<WthorNames>> {
    let (jou, trn) = match [PLAYERS, TOURNAMENTS].map(|list| names::beside(path, list)) {
        [Some(jou), Some(trn)] => (jou, trn),
        [Some(only), None] | [None, Some(only)] => {
            bail!("{} is there without the other list", only.display())
        }
        [None, None] => {
            let is_another = |other: &PathBuf| {
                Format::from_path(other) == Some(Format::Wthor)
                    && !is_same_file(other, path)
                    && has_numbers(other)
            };
            return match names::neighbours(path).find(is_another) {
                Some(other) => bail!("new lists would misname the players in {}", other.display()),
                None => Ok(None),
            };
        }
    };
    let players = WthorNames::new()
        .with_players(File::open(&jou)?)
        .with_context(|| jou.display().to_string())?;
    Ok(Some(
        players.with_tournaments(File::open(&trn)?).with_context(|| trn.display().to_string())?,
    ))
}

/// Tells whether a WTHOR file refers to lists of names.
fn has_numbers(path: &Path) -> bool {
    let games = File::open(path).into_iter().flat_map(Reader::new).flatten().flatten();
    games.into_iter().any(|game| game.tags().any(|(name, _)| name.starts_with("Wthor")))
}

impl NewGames {
    /// WTHOR's numbers go by the lists beside `path`, which only ever grow. Where there are none,
    /// new ones start as a copy of `given`.
    pub fn create(
        path: &Path,
        force: bool,
        given: impl FnOnce() -> anyhow::Result<WthorNames>,
    ) -> anyhow::Result<Self> {
        let (format, output) = (format_of(path)?, NewFile::create(path, force)?);
        let mut writer = Writer::seekable(BufWriter::new(output.file().try_clone()?), format)?;
        let mut writes_lists = false;
        if format == Format::Wthor {
            let lists = lists_beside(path).inspect_err(|cause| {
                super::exit::warn(format_args!("no name lists are written: {cause:#}"))
            });
            writes_lists = lists.is_ok();
            writer = writer.with_names(lists.ok().flatten().map_or_else(given, Ok)?);
        }
        let writer = if writes_lists { writer.with_new_names() } else { writer };
        Ok(Self { output, writer, path: path.to_owned(), writes_lists })
    }

    pub fn write(&mut self, record: &Record) -> Result<Vec<Loss>, WriteError> {
        self.writer.write(record)
    }

    /// The lists go first, so that no game ever refers to a name that isn't there.
    pub fn commit(self) -> anyhow::Result<()> {
        let names =
            self.writer.names().filter(|names| self.writes_lists && !names.is_empty()).cloned();
        self.writer
            .finish()
            .map(drop)
            .with_context(|| format!("can't write {}", self.path.display()))?;
        if let Some(names) = names {
            write_list(&self.path, PLAYERS, |bytes| names.write_players(bytes))?;
            write_list(&self.path, TOURNAMENTS, |bytes| names.write_tournaments(bytes))?;
        }
        self.output.commit()
    }
}

fn write_list(
    games: &Path,
    list: [&str; 2],
    write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>,
) -> anyhow::Result<()> {
    let (path, mut bytes) =
        (names::beside(games, list).unwrap_or_else(|| games.with_file_name(list[0])), Vec::new());
    write(&mut bytes)?;
    if fs::metadata(&path).is_ok_and(|old| old.len() == bytes.len() as u64) {
        return Ok(());
    }
    let output = NewFile::create(&path, true)?;
    output.file().write_all(&bytes).with_context(|| format!("can't write {}", path.display()))?;
    output.commit()?;
    super::exit::warn(format_args!("the names are in {}", path.display()));
    Ok(())
}
