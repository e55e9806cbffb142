//! Writing the game to a file.

use crate::common::game_file::{self, Decoding};
use crate::common::new_file::is_same_file;
use crate::common::new_games::{self, NewGames};
use crate::common::openings;
use crate::rules::Rules;
use anyhow::Context;
use flipside::records::{Format, Record, Writer, WthorNames};
use flipside::{Game, History, Othello, Player, othello::Move};
use std::path::{Path, PathBuf};
use std::{io, time::SystemTime};

/// Returns the path with a leading `~` as the home folder. No shell has seen what is typed here.
pub fn at_home(path: &str) -> PathBuf {
    let in_home = Path::new(path).strip_prefix("~").ok().zip(std::env::home_dir());
    in_home.map_or_else(|| path.into(), |(rest, home)| home.join(rest))
}

fn today() -> String {
    humantime::format_rfc3339(SystemTime::now()).to_string()[.."2026-01-31".len()].replace('-', ".")
}

pub struct Loaded {
    pub record: Record,
    /// The file that it came from, if that holds other games too.
    pub shared_file: Option<(PathBuf, Decoding)>,
}

pub struct Saver {
    loaded: Option<Loaded>,
    /// The first moves, if they were drawn by lot.
    dealt: Vec<Move>,
    /// Who plays each side here.
    players: [String; 2],
    force: bool,
    written: Vec<PathBuf>,
}

impl Saver {
    pub fn new(
        loaded: Option<Loaded>,
        dealt: Vec<Move>,
        players: [String; 2],
        force: bool,
    ) -> Self {
        Self { loaded, dealt, players, force, written: Vec::new() }
    }

    /// Counts the moves of `game` that nobody chose.
    pub fn dealt_plies(&self, game: &History<Othello>) -> usize {
        self.dealt.iter().zip(game.moves()).take_while(|(dealt, played)| dealt == played).count()
    }

    /// Fails now, rather than after the game, if `path` won't be able to take it.
    pub fn check<G: Rules>(&self, history: &History<G>, path: &Path) -> anyhow::Result<()> {
        let mut sample = G::standard(&History::new(history.start().clone()))?;
        while let Some(mv) =
            sample.current().legal_moves().next().filter(|_| sample.moves().len() < 2)
        {
            sample.apply(mv)?;
        }
        Writer::seekable(io::empty(), new_games::format_of(path)?)?.write(&Record::new(sample))?;
        self.create(path, false).map(drop)
    }

    /// A file that this run has written may be written again.
    fn create(&self, path: &Path, force: bool) -> anyhow::Result<NewGames> {
        let shared_file = self.loaded.as_ref().and_then(|loaded| loaded.shared_file.as_ref());
        if let Some((input, decoding)) = shared_file {
            game_file::spare(input, decoding, path, 1)?;
        }
        let is_ours = self.written.iter().any(|written| is_same_file(written, path));
        NewGames::create(path, force || self.force || is_ours, WthorNames::new())
    }

    /// Returns a line that says what was saved, and what the format couldn't hold.
    pub fn save<G: Rules>(
        &mut self,
        history: &History<G>,
        path: &Path,
        force: bool,
    ) -> anyhow::Result<String> {
        let record = self.record(G::standard(history)?, new_games::format_of(path)?)?;
        let mut output = self.create(path, force)?;
        output.write(&record).with_context(|| path.display().to_string())?;
        let losses = output.commit()?;
        self.written.push(path.to_owned());
        let notes: String = losses.lines(false).map(|loss| format!("; {loss}")).collect();
        Ok(format!("Saved {}{notes}.", path.display()))
    }

    /// A loaded game stays its players' if it is unchanged, or if it had no result and was only
    /// played on. Anything else is a new game, which keeps the notes on the moves that it shares.
    fn record(&self, game: History<Othello>, format: Format) -> anyhow::Result<Record> {
        let mut record = Record::new(game);
        if let Some(Loaded { record: loaded, .. }) = &self.loaded {
            match record.moves().strip_prefix(loaded.moves()) {
                // The console plays a final forced pass by itself.
                Some([] | [Move::Pass]) => return Ok(loaded.clone()),
                Some(_) if loaded.result().is_none() => record = with_fields_of(loaded, record),
                _ => {}
            }
            let shared =
                record.moves().iter().zip(loaded.moves()).take_while(|(a, b)| a == b).count();
            let mut notes = loaded.notes().take_while(|&(ply, _)| ply < shared);
            record = notes.try_fold(record, |record, (ply, note)| record.with_note(ply, &note))?;
        }
        if self.dealt_plies(record.history()) == openings::PLIES && record.dealt_plies() == 0 {
            record = openings::tagged_as_dealt(record, Some(format));
        }
        Ok(match format {
            Format::Transcripts | Format::Obf => record,
            Format::Wthor => self.with_own_fields(record, &today()[.."2026".len()]),
            _ => self.with_own_fields(record, &today()),
        })
    }

    /// Fills in the players, the date and the result, where the record has none.
    fn with_own_fields(&self, mut record: Record, date: &str) -> Record {
        for side in [Player::BLACK, Player::WHITE] {
            if record.player(side).is_none() {
                record = record.with_player(side, &self.players[side.index()]);
            }
        }
        if record.date().is_none() {
            record = record.with_date(date);
        }
        let end = *record.history().current();
        if end.is_over() { record.with_result(end.official_score()) } else { record }
    }
}

fn with_fields_of(source: &Record, record: Record) -> Record {
    let record = record
        .with_event(source.event().unwrap_or(""))
        .with_date(source.date().unwrap_or(""))
        .with_player(Player::BLACK, source.player(Player::BLACK).unwrap_or(""))
        .with_player(Player::WHITE, source.player(Player::WHITE).unwrap_or(""));
    source.tags().fold(record, |record, (name, value)| record.with_tag(name, value))
}
