//! The name lists that go with WTHOR files.

use anyhow::Context;
use flipside::Variant;
use flipside::records::{Format, ReadError, Reader, WthorNames};
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

/// The names under which each list is looked for, in either case. The first is the one written.
pub const PLAYERS: [&str; 2] = ["WTHOR.JOU", "WTH.JOU"];
pub const TOURNAMENTS: [&str; 2] = ["WTHOR.TRN", "WTH.TRN"];

/// Where the names of WTHOR games come from.
#[derive(Default, clap::Args)]
pub struct NameFiles {
    /// The players of WTHOR games [default: WTHOR.JOU or WTH.JOU beside the file]
    #[arg(long, global = true, value_name = "FILE.jou")]
    players: Option<PathBuf>,
    /// The tournaments of WTHOR games [default: WTHOR.TRN or WTH.TRN beside the file]
    #[arg(long, global = true, value_name = "FILE.trn")]
    tournaments: Option<PathBuf>,
}

impl NameFiles {
    /// Gives the games of the file at `path` their names, if they are WTHOR's.
    pub fn give_to<R: Read, G: Variant>(
        &self,
        reader: Reader<R, G>,
        path: &Path,
    ) -> anyhow::Result<Reader<R, G>> {
        Ok(if reader.format() == Format::Wthor {
            reader.with_names(self.load(path)?)
        } else {
            reader
        })
    }

    pub fn load(&self, games: &Path) -> anyhow::Result<WthorNames> {
        let with_players = read_list(
            WthorNames::new(),
            &self.players,
            beside(games, PLAYERS),
            WthorNames::with_players,
        )?;
        read_list(
            with_players,
            &self.tournaments,
            beside(games, TOURNAMENTS),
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
    let read = File::open(path)
        .with_context(|| format!("can't open {}", path.display()))
        .and_then(|file| add(names.clone(), file).with_context(|| path.display().to_string()));
    read.or_else(|error| match given {
        Some(_) => Err(error),
        None => {
            super::exit::warn(format_args!("going on without names: {error:#}"));
            Ok(names)
        }
    })
}

/// Returns the files in the folder of `path`.
pub fn neighbours(path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(super::new_file::folder_of(path))
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
}

pub fn beside(path: &Path, names: [&str; 2]) -> Option<PathBuf> {
    names.iter().find_map(|name| {
        neighbours(path)
            .find(|found| found.file_name().is_some_and(|found| found.eq_ignore_ascii_case(name)))
    })
}
