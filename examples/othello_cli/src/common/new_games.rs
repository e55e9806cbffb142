//! A new file of games, with the name lists that WTHOR needs beside it.

use super::name_lists::LockedLists;
use super::new_file::NewFile;
use anyhow::Context;
use flipside::Variant;
use flipside::records::{Field, Format, Loss, Reader, Record, Writer, WthorNames};
use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{BufWriter, Seek};
use std::path::{Path, PathBuf};

/// Tags past this many kinds are counted together, so that memory stays flat.
const MOST_KINDS: usize = 64;

pub fn format_of(path: &Path) -> anyhow::Result<Format> {
    Format::from_path(path).with_context(|| {
        format!(
            "{} must end in .ggf, .sgf, .pgn, .wtb, .txt or .obf, to name its format",
            path.display()
        )
    })
}

pub fn games(count: u64) -> String {
    format!("{count} game{}", if count == 1 { "" } else { "s" })
}

/// What the format couldn't hold, and in how many games.
#[derive(Default)]
pub struct Losses {
    games_by_loss: BTreeMap<Loss, u64>,
    other_tags: u64,
}

impl Losses {
    fn add(&mut self, losses: Vec<Loss>) {
        for loss in BTreeSet::from_iter(losses) {
            let is_tag = matches!(loss.field(), Field::Tag(_));
            if !is_tag
                || self.games_by_loss.len() < MOST_KINDS
                || self.games_by_loss.contains_key(&loss)
            {
                *self.games_by_loss.entry(loss).or_default() += 1;
            } else {
                self.other_tags += 1;
            }
        }
    }

    /// Says each loss. Its number of games is left out unless `with_counts`.
    pub fn lines(&self, with_counts: bool) -> impl Iterator<Item = String> {
        let line = move |(loss, &count): (&Loss, &u64)| match with_counts {
            true => format!("{loss} in {}", games(count)),
            false => loss.to_string(),
        };
        let others = format!("left out or changed {} other tags", self.other_tags);
        self.games_by_loss.iter().map(line).chain((self.other_tags > 0).then_some(others))
    }
}

pub struct NewGames {
    output: NewFile,
    writer: Writer<BufWriter<File>>,
    path: PathBuf,
    force: bool,
    given: WthorNames,
    losses: Losses,
}

impl NewGames {
    /// WTHOR's numbers go by the lists beside `path`, which only ever grow. Where there are none,
    /// new ones start as a copy of `given`.
    pub fn create(path: &Path, force: bool, given: WthorNames) -> anyhow::Result<Self> {
        let games = Self::numbered_by(given, path, force)?;
        if games.writer.names().is_some() {
            // A list that is damaged should fail now, and not after the work.
            LockedLists::beside(path)?.read(&games.given)?;
        }
        Ok(games)
    }

    fn numbered_by(given: WthorNames, path: &Path, force: bool) -> anyhow::Result<Self> {
        let format = format_of(path)?;
        let output = NewFile::create(path, force)?;
        let writer = Writer::seekable(BufWriter::new(output.file().try_clone()?), format)?;
        let writer = writer.with_names(given.clone()).with_new_names();
        Ok(Self { output, writer, path: path.to_owned(), force, given, losses: Losses::default() })
    }

    pub fn write(&mut self, record: &Record<impl Variant>) -> anyhow::Result<()> {
        Ok(self.writer.write(record).map(|losses| self.losses.add(losses))?)
    }

    /// The folder's lists may have grown since the start. So what was written as WTHOR is a draft,
    /// which is numbered again while they are locked.
    pub fn commit(self) -> anyhow::Result<Losses> {
        let Self { output, writer, path, force, given, losses } = self;
        let names = writer.names().cloned();
        let failed = || format!("can't write {}", path.display());
        writer.finish().with_context(failed)?;
        let Some(names) = names else { return output.commit().map(|()| losses) };

        let lists = LockedLists::beside(&path)?;
        let mut draft = output.file();
        let mut fair = Self { losses, ..Self::numbered_by(lists.read(&given)?, &path, force)? };
        draft.rewind()?;
        for record in Reader::with_format(draft, Format::Wthor)?.with_names(names) {
            fair.write(&record?).with_context(failed)?;
        }
        let names = fair.writer.names().cloned().unwrap_or_default();
        fair.writer.finish().with_context(failed)?;
        // The lists go first, so that no game ever refers to a name that isn't there.
        lists.write(&names)?;
        fair.output.commit().map(|()| fair.losses)
    }
}
