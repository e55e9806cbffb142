//! From one format to another.

use crate::common::game_file::{self, Assumptions, Games};
use crate::common::new_games::{NewGames, games};
use crate::common::{
    exit,
    exit::warn,
    interrupt::{Check, Interrupt},
    names::NameFiles,
    new_file,
};
use anyhow::{Context, ensure};
use flipside::AnyBoard;
use flipside::records::{Format, ReadErrorKind, Record, WriteError, WthorNames};
use indicatif::ProgressBar;
use std::io::{self, Read, Write};
use std::time::Duration;
use std::{fmt::Display, path::Path, process::ExitCode};

pub struct Job<'a> {
    pub path: &'a Path,
    pub out: &'a Path,
    pub force: bool,
    pub names: &'a NameFiles,
    pub assumed: &'a Assumptions,
    pub bar: &'a ProgressBar,
}

/// What couldn't be read.
#[derive(Default)]
pub struct LeftOut {
    games: u64,
    /// The file is damaged from some point on, so there is no telling how many games that held.
    the_rest: bool,
    /// Titles, comment lines or a footer, which are no failure.
    has_other_text: bool,
}

impl LeftOut {
    fn is_nothing(&self) -> bool {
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
    pub fn leave_out(&self, game: impl Display) {
        self.bar.suspend(|| warn(format_args!("{}: left out {game}", self.path.display())));
        exit::fail();
    }

    /// Gives `take` each good game with its number, and names the others.
    pub fn for_each_game(
        &self,
        mut reader: Games<impl Read>,
        interrupt: &Interrupt,
        mut take: impl FnMut(u64, Record<AnyBoard>) -> anyhow::Result<()>,
    ) -> anyhow::Result<LeftOut> {
        let path = self.path.display();
        let out = self.out.display();
        let mut left_out = LeftOut::default();
        for (number, item) in (1_u64..).zip(&mut reader) {
            interrupt.check()?;
            match item {
                Ok(record) => take(number, record)?,
                Err(error) if matches!(error.kind(), ReadErrorKind::Io(_)) => {
                    return Err(error).with_context(|| format!("{out} was not written: {path}"));
                }
                Err(error) => {
                    let is_the_rest = error.game_number().is_none()
                        || matches!(error.kind(), ReadErrorKind::CutOff);
                    left_out.games += u64::from(!is_the_rest);
                    left_out.the_rest |= is_the_rest;
                    self.leave_out(game_file::explained(error));
                }
            }
        }
        if let Some((place, start)) = reader.footer() {
            let skipped =
                format!("{path}, {place}: skipped the text after the last game, from `{start}`");
            self.bar.suspend(|| warn(skipped));
        }
        left_out.has_other_text = reader.has_skipped_text();
        // Ctrl-C also ends whatever feeds a pipe, which looks like the end of the input.
        interrupt.check().map(|()| left_out)
    }

    /// A game that can't be read, or whose board the new format doesn't have, is named and left out,
    /// and the exit code is then 1. Any other game that the format can't hold stops everything.
    pub fn run(&self, reader: Games<impl Read>) -> anyhow::Result<ExitCode> {
        let out = self.out.display();
        let interrupt = Interrupt::watch(Duration::from_secs(2), new_file::abandon_all)?;
        let lists_beside = if reader.format() == Format::Wthor { self.path } else { self.out };
        let given = match Format::from_path(self.out) {
            Some(Format::Wthor) => self.names.load(lists_beside)?,
            _ => WthorNames::new(),
        };
        let mut writer = NewGames::create(self.out, self.force, given)?;
        let mut written = 0;
        let mut of_other_boards = 0;
        let mut left_out = self.for_each_game(reader, &interrupt, |number, record| {
            match writer.write(&record) {
                Ok(()) => written += 1,
                Err(error) if matches!(error.downcast_ref(), Some(WriteError::LosesRules(..))) => {
                    self.leave_out(format_args!("game {number}: {error}"));
                    of_other_boards += 1;
                }
                Err(error) => {
                    return Err(error.context(format!("{out} was not written: game {number}")));
                }
            }
            Ok(())
        })?;
        left_out.games += of_other_boards;
        ensure!(
            written > 0 || left_out.is_nothing(),
            "{out} was not written: every game was left out"
        );
        if !left_out.is_nothing() {
            game_file::refuse_lossy_overwrite(self.path, self.assumed, self.out, written)
                .with_context(|| {
                    format!("{out} was not written, since it would lose {}", left_out.describe())
                })?;
        } else if left_out.has_other_text {
            game_file::refuse_lossy_overwrite(self.path, self.assumed, self.out, written)?;
        }
        let losses = writer.commit()?;

        self.bar.finish_and_clear();
        losses.lines(true).for_each(warn);
        let shortfall = if left_out.is_nothing() {
            String::new()
        } else {
            format!("; left out {}", left_out.describe())
        };
        writeln!(io::stdout(), "Wrote {} to {out}{shortfall}.", games(written))?;
        Ok(ExitCode::SUCCESS)
    }
}
