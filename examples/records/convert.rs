//! From one format to another.

use crate::common::{exit::warn, interrupt::Interrupt, new_file};
use crate::common::{names::NameFiles, new_file::is_same_file, new_games::NewGames};
use anyhow::{Context, ensure};
use flipside::records::{Field, Format, Loss, ReadErrorKind, Reader, Record};
use indicatif::ProgressBar;
use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Read, Write};
use std::time::Duration;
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

/// What couldn't be read.
#[derive(Default)]
pub struct LeftOut {
    games: u64,
    /// The file is damaged from some point on, so there is no telling how many games that held.
    the_rest: bool,
}

impl LeftOut {
    pub fn is_nothing(&self) -> bool {
        self.games == 0 && !self.the_rest
    }

    fn describe(&self) -> String {
        let parts = [
            (self.games > 0).then(|| games(self.games)),
            self.the_rest.then(|| "the rest of the file".to_owned()),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" and ")
    }
}

impl Job<'_> {
    /// Gives `take` each good game with its number, and names the others.
    pub fn for_each_game(
        &self,
        reader: Reader<impl Read>,
        interrupt: &Interrupt,
        mut take: impl FnMut(u64, Record) -> anyhow::Result<()>,
    ) -> anyhow::Result<LeftOut> {
        let (path, out, mut left_out) =
            (self.path.display(), self.out.display(), LeftOut::default());
        for (number, item) in (1_u64..).zip(reader) {
            interrupt.check()?;
            match item {
                Ok(record) => take(number, record)?,
                Err(error) if matches!(error.kind(), ReadErrorKind::Io(_)) => {
                    return Err(error).with_context(|| format!("{out} was not written: {path}"));
                }
                Err(error) => {
                    self.bar.suspend(|| warn(format_args!("{path}: left out {error}")));
                    let is_the_rest = error.game_number().is_none()
                        || matches!(error.kind(), ReadErrorKind::CutOff);
                    left_out.games += u64::from(!is_the_rest);
                    left_out.the_rest |= is_the_rest;
                }
            }
        }
        // Ctrl-C also ends whatever feeds a pipe, which looks like the end of the input.
        interrupt.check().map(|()| left_out)
    }

    /// A game that can't be read is named and left out, and the exit code is then 1. A game that
    /// the new format can't hold stops everything.
    pub fn run(&self, reader: Reader<impl Read>) -> anyhow::Result<ExitCode> {
        let out = self.out.display();
        let interrupt = Interrupt::watch(Duration::from_secs(2), new_file::abandon_all)?;
        let lists_beside = if reader.format() == Format::Wthor { self.path } else { self.out };
        let mut writer = NewGames::create(self.out, self.force, || self.names.load(lists_beside))?;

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
        ensure!(
            written > 0 || left_out.is_nothing(),
            "{out} was not written: no game could be read"
        );
        ensure!(
            left_out.is_nothing() || !is_same_file(self.path, self.out),
            "{out} was not written: it is the input, and would lose {}",
            left_out.describe()
        );
        writer.commit()?;

        self.bar.finish_and_clear();
        summary.report();
        let shortfall = if left_out.is_nothing() {
            String::new()
        } else {
            format!("; left out {}", left_out.describe())
        };
        writeln!(io::stdout(), "Wrote {} to {out}{shortfall}.", games(written))?;
        Ok(if left_out.is_nothing() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}
