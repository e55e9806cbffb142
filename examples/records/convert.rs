//! From one format to another.

use crate::common::{exit::warn, interrupt::Interrupt, new_file::NewFile};
use crate::common::{format, game_file::NameFiles};
use anyhow::{Context, ensure};
use flipside::records::{Field, Format, Loss, ReadErrorKind, Reader, Record, Writer};
use indicatif::ProgressBar;
use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, BufWriter, Read, Write};
use std::{path::Path, process::ExitCode};

/// Tags past this many kinds are counted together, so that memory stays flat.
const MOST_KINDS: usize = 64;

pub struct Job<'a> {
    pub path: &'a Path,
    pub out: &'a Path,
    pub force: bool,
    pub names: &'a NameFiles,
    pub bar: &'a ProgressBar,
}

/// In how many games each thing was lost.
#[derive(Default)]
struct Summary {
    games_by_loss: BTreeMap<Loss, u64>,
    other_tags: u64,
}

impl Summary {
    fn add(&mut self, losses: Vec<Loss>) {
        for loss in BTreeSet::from_iter(losses) {
            let has_room =
                self.games_by_loss.len() < MOST_KINDS || !matches!(loss.field(), Field::Tag(_));
            if has_room || self.games_by_loss.contains_key(&loss) {
                *self.games_by_loss.entry(loss).or_default() += 1;
            } else {
                self.other_tags += 1;
            }
        }
    }

    fn report(&self) {
        for (loss, &count) in &self.games_by_loss {
            warn(format_args!("{loss} in {}", games(count)));
        }
        if self.other_tags > 0 {
            warn(format_args!("left out or changed {} other tags", self.other_tags));
        }
    }
}

pub fn games(count: u64) -> String {
    format!("{count} game{}", if count == 1 { "" } else { "s" })
}

impl Job<'_> {
    /// Gives `take` each good game with its number, names the others, and counts those.
    pub fn for_each_game(
        &self,
        reader: Reader<impl Read>,
        interrupt: &Interrupt,
        mut take: impl FnMut(u64, Record) -> anyhow::Result<()>,
    ) -> anyhow::Result<u64> {
        let (path, out, mut faults) = (self.path.display(), self.out.display(), 0);
        for (number, item) in (1_u64..).zip(reader) {
            interrupt.check()?;
            match item {
                Ok(record) => take(number, record)?,
                Err(error) if matches!(error.kind(), ReadErrorKind::Io(_)) => {
                    return Err(error).with_context(|| format!("{out} was not written: {path}"));
                }
                Err(error) => {
                    self.bar.suspend(|| warn(format_args!("{path}: left out {error}")));
                    faults += 1;
                }
            }
        }
        // Ctrl-C also ends whatever feeds a pipe, which looks like the end of the input.
        interrupt.check().map(|()| faults)
    }

    /// A game that can't be read is named and left out, and the exit code is then 1. A game that
    /// the new format can't hold stops everything.
    pub fn run(&self, reader: Reader<impl Read>) -> anyhow::Result<ExitCode> {
        let out = self.out.display();
        let (format, interrupt) = (format::of_path(self.out)?, Interrupt::watch()?);
        let output = NewFile::create(self.out, self.force)?;
        let mut writer = Writer::seekable(BufWriter::new(output.file()), format)?;
        if format == Format::Wthor {
            // The numbers must mean to the new file's lists what they meant to the old one's.
            let lists_beside = if reader.format() == Format::Wthor { self.path } else { self.out };
            writer = writer.with_names(self.names.load(lists_beside)?);
        }

        let (mut summary, mut written) = (Summary::default(), 0);
        let left_out = self.for_each_game(reader, &interrupt, |number, record| {
            summary.add(
                writer
                    .write(&record)
                    .with_context(|| format!("{out} was not written: game {number}"))?,
            );
            written += 1;
            Ok(())
        })?;
        ensure!(written > 0 || left_out == 0, "{out} was not written: no game could be read");
        writer.finish().map(drop).with_context(|| format!("{out} was not written"))?;
        output.commit()?;

        self.bar.finish_and_clear();
        summary.report();
        let shortfall =
            if left_out > 0 { format!("; left out {}", games(left_out)) } else { String::new() };
        writeln!(io::stdout(), "Wrote {} to {out}{shortfall}.", games(written))?;
        Ok(if left_out > 0 { ExitCode::FAILURE } else { ExitCode::SUCCESS })
    }
}
