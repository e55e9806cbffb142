//! Writing the game to a file.

use crate::common::new_file::{NewFile, is_same_file};
use crate::common::{
    names::NameFiles,
    new_games::{self, NewGames},
};
use crate::rules::Rules;
use anyhow::{Context, ensure};
use flipside::records::{Record, Writer};
use flipside::{Game, History, Player, othello::Move};
use std::io::Cursor;
use std::path::{Path, PathBuf};

/// Returns the path with a leading `~` as the home folder. No shell has seen what is typed here.
pub fn at_home(path: &str) -> PathBuf {
    let in_home = Path::new(path).strip_prefix("~").ok().zip(std::env::home_dir());
    in_home.map_or_else(|| path.into(), |(rest, home)| home.join(rest))
}

pub struct Loaded {
    pub record: Record,
    /// The file that it came from, if that holds other games too.
    pub shared_file: Option<PathBuf>,
}

pub struct Saver {
    /// The game that was loaded, whose names and tags are kept.
    loaded: Option<Loaded>,
    force: bool,
    written: Vec<PathBuf>,
}

impl Saver {
    pub fn new(loaded: Option<Loaded>, force: bool) -> Self {
        Self { loaded, force, written: Vec::new() }
    }

    pub fn has_written(&self, path: &Path) -> bool {
        self.written.iter().any(|written| written == path)
    }

    /// Fails now, rather than after the game, if `path` won't be able to take it.
    pub fn check<G: Rules>(&self, history: &History<G>, path: &Path) -> anyhow::Result<()> {
        let mut sample = G::standard(&History::new(history.start().clone()))?;
        while let Some(mv) =
            sample.current().legal_moves().next().filter(|_| sample.moves().len() < 2)
        {
            sample.apply(mv)?;
        }
        let mut writer = Writer::seekable(Cursor::new(Vec::new()), new_games::format_of(path)?)?;
        writer.write(&Record::new(sample))?;
        self.spare_other_games(path)?;
        NewFile::create(path, self.force).map(drop)
    }

    fn spare_other_games(&self, path: &Path) -> anyhow::Result<()> {
        let source = self.loaded.as_ref().and_then(|loaded| loaded.shared_file.as_deref());
        ensure!(
            !source.is_some_and(|source| is_same_file(source, path)),
            "{} holds other games, which would be lost; save to another file",
            path.display()
        );
        Ok(())
    }

    /// Returns a line that says what was saved, and what the format couldn't hold.
    pub fn save<G: Rules>(
        &mut self,
        history: &History<G>,
        path: &Path,
        force: bool,
    ) -> anyhow::Result<String> {
        let record = self.record(history)?;
        self.spare_other_games(path)?;
        let mut output =
            NewGames::create(path, force || self.force, || NameFiles::default().load(path))?;
        let losses = output.write(&record).with_context(|| path.display().to_string())?;
        output.commit()?;
        self.written.push(path.to_owned());
        let notes: String = losses.iter().map(|loss| format!("; {loss}")).collect();
        Ok(format!("Saved {}{notes}.", path.display()))
    }

    fn record<G: Rules>(&self, history: &History<G>) -> anyhow::Result<Record> {
        let official = G::standard(history)?;
        let end = *official.current();
        let mut record = Record::new(official);
        if let Some(Loaded { record: loaded, .. }) = &self.loaded {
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
            let shared =
                record.moves().iter().zip(loaded.moves()).take_while(|(a, b)| a == b).count();
            let mut notes = loaded.notes().take_while(|&(ply, _)| ply < shared);
            record = notes.try_fold(record, |record, (ply, note)| record.with_note(ply, &note))?;
        }
        Ok(if end.is_over() { record.with_result(end.official_score()) } else { record })
    }
}
