//! Opening game files by path.

use anyhow::{Context, anyhow};
use flipside::records::{Format, ReadError, Reader, Record, WthorNames};
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

/// Where the names of WTHOR games come from.
#[derive(Default, clap::Args)]
pub struct NameFiles {
    /// The players of WTHOR games [default: WTHOR.JOU beside the file]
    #[arg(long, global = true, value_name = "FILE.jou")]
    players: Option<PathBuf>,
    /// The tournaments of WTHOR games [default: WTHOR.TRN beside the file]
    #[arg(long, global = true, value_name = "FILE.trn")]
    tournaments: Option<PathBuf>,
}

impl NameFiles {
    pub fn load(&self, games: &Path) -> anyhow::Result<WthorNames> {
        let with_players = read_list(
            WthorNames::new(),
            &self.players,
            beside(games, "wthor.jou"),
            WthorNames::with_players,
        )?;
        read_list(
            with_players,
            &self.tournaments,
            beside(games, "wthor.trn"),
            WthorNames::with_tournaments,
        )
    }
}

/// A bad list is an error if it was asked for, and a warning if it was only found.
fn read_list(
    names: WthorNames,
    given: &Option<PathBuf>,
    found: Option<PathBuf>,
    add: fn(WthorNames, File) -> Result<WthorNames, ReadError>,
) -> anyhow::Result<WthorNames> {
    let Some(path) = given.as_ref().or(found.as_ref()) else { return Ok(names) };
    let read = open(path)
        .and_then(|file| add(names.clone(), file).with_context(|| path.display().to_string()));
    read.or_else(|error| match given {
        Some(_) => Err(error),
        None => {
            super::exit::warn(format_args!("going on without names: {error:#}"));
            Ok(names)
        }
    })
}

fn beside(path: &Path, name: &str) -> Option<PathBuf> {
    let entries = fs::read_dir(std::path::absolute(path).ok()?.parent()?).ok()?;
    entries
        .flatten()
        .find(|entry| entry.file_name().eq_ignore_ascii_case(name))
        .map(|entry| entry.path())
}

pub fn open(path: &Path) -> anyhow::Result<File> {
    File::open(path).with_context(|| format!("can't open {}", path.display()))
}

/// Starts reading `input`, which is the file at `path`.
pub fn reader<R: Read>(input: R, path: &Path, names: &NameFiles) -> anyhow::Result<Reader<R>> {
    let reader = Reader::new(input).with_context(|| path.display().to_string())?;
    Ok(if reader.format() == Format::Wthor { reader.with_names(names.load(path)?) } else { reader })
}

/// Returns game `number`, from 1, or the error that it gives.
pub fn nth_game(
    reader: Reader<impl Read>,
    path: &Path,
    number: u64,
) -> anyhow::Result<Result<Record, ReadError>> {
    let mut count = 0;
    for item in reader {
        count += 1;
        match item {
            Err(error) if error.game_number().is_none() => return Ok(Err(error)),
            _ if count == number => return Ok(item),
            _ => {}
        }
    }
    Err(anyhow!("{} has no game {number}: it has {count}", path.display()))
}
