//! Writing the game to a file.

use crate::common::new_file::NewFile;
use crate::common::{format, game_file::NameFiles};
use crate::rules::Rules;
use anyhow::{Context, anyhow};
use flipside::records::{Format, Record, Writer};
use flipside::{Game, History, Player, othello::Move};
use std::io::Cursor;
use std::path::{Path, PathBuf};

pub struct Saver {
    /// The game that was loaded, whose names and tags are kept.
    loaded: Option<Record>,
    force: bool,
    written: Vec<PathBuf>,
}

impl Saver {
    pub fn new(loaded: Option<Record>, force: bool) -> Self {
        Self { loaded, force, written: Vec::new() }
    }

    pub fn has_written(&self, path: &Path) -> bool {
        self.written.iter().any(|written| written == path)
    }

    /// Fails now, rather than after the game, if `path` won't be able to take it.
    pub fn check<G: Rules>(&self, history: &History<G>, path: &Path) -> anyhow::Result<()> {
        let mut sample = History::new(*history.start().board());
        while let Some(mv) =
            sample.current().legal_moves().next().filter(|_| sample.moves().len() < 2)
        {
            sample.apply(mv)?;
        }
        let mut writer = Writer::seekable(Cursor::new(Vec::new()), format::of_path(path)?)?;
        writer.write(&Record::new(sample))?;
        NewFile::create(path, self.force).map(drop)
    }

    /// Returns a line that says what was saved, and what the format couldn't hold.
    pub fn save<G: Rules>(
        &mut self,
        history: &History<G>,
        path: &Path,
        force: bool,
    ) -> anyhow::Result<String> {
        let (record, format) = (self.record(history)?, format::of_path(path)?);
        let output = NewFile::create(path, force || self.force)?;
        let mut writer = Writer::seekable(output.file(), format)?;
        if format == Format::Wthor {
            writer = writer.with_names(NameFiles::default().load(path)?);
        }
        let losses = writer.write(&record).with_context(|| path.display().to_string())?;
        writer.finish()?;
        output.commit()?;
        self.written.push(path.to_owned());
        let notes: String = losses.iter().map(|loss| format!("; {loss}")).collect();
        Ok(format!("Saved {}{notes}.", path.display()))
    }

    fn record<G: Rules>(&self, history: &History<G>) -> anyhow::Result<Record> {
        let mut official = History::new(*history.start().board());
        for &mv in history.moves() {
            official.apply(mv).map_err(|_| {
                anyhow!(
                    "no format allows a pass at will; the transcript is {}",
                    history.transcript()
                )
            })?;
        }
        let end = *official.current();
        let mut record = Record::new(official);
        if let Some(loaded) = &self.loaded {
            // The console plays a final forced pass by itself, which doesn't make it another game.
            if matches!(record.moves().strip_prefix(loaded.moves()), Some([] | [Move::Pass])) {
                return Ok(loaded.clone());
            }
            record = record
                .with_event(loaded.event().unwrap_or(""))
                .with_date(loaded.date().unwrap_or(""));
            for side in [Player::BLACK, Player::WHITE] {
                record = record.with_player(side, loaded.player(side).unwrap_or(""));
            }
            record =
                loaded.tags().fold(record, |record, (name, value)| record.with_tag(name, value));
        }
        Ok(if end.is_over() { record.with_result(end.official_score()) } else { record })
    }
}
