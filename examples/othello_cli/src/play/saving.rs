//! Writing the game to a file.

use super::recording::{Record, Recording};
use super::{Options, computer::Strength, start::Origin, table::Table};
use crate::common::new_games::{self, NewGames};
use crate::common::{exit, game_file, new_file::is_same_file};
use anyhow::Context;
use flipside::console::{Seat, Session};
use flipside::records::{Writer, WthorNames};
use flipside::{AnyBoard, Game, History};
use std::path::{Path, PathBuf};
use std::{cell::Cell, io, rc::Rc};

/// Returns the path with a leading `~` as the home folder. No shell has seen what is typed here.
pub fn expand_home(path: &str) -> PathBuf {
    let in_home = Path::new(path).strip_prefix("~").ok().zip(std::env::home_dir());
    in_home.map_or_else(|| path.into(), |(rest, home)| home.join(rest))
}

pub struct Saver {
    pub origin: Origin,
    pub options: Rc<Options>,
    pub strength: Rc<Cell<Strength>>,
    /// The files that `save` has written, and whether with the current game.
    written: Vec<(PathBuf, bool)>,
    /// For `--save`: the games before the current one.
    earlier: Vec<Record>,
}

impl Saver {
    pub fn new(origin: Origin, options: Rc<Options>, strength: Rc<Cell<Strength>>) -> Self {
        Self { origin, options, strength, written: Vec::new(), earlier: Vec::new() }
    }

    /// Fails now, rather than after the game, if the file of `--save` won't be able to take it.
    pub fn check(&self, start: AnyBoard) -> anyhow::Result<()> {
        let Some(path) = &self.options.save else { return Ok(()) };
        let mut sample = History::new(start);
        while let Some(mv) =
            sample.current().legal_moves().next().filter(|_| sample.moves().len() < 2)
        {
            sample.apply(mv)?;
        }
        let trial = || {
            Writer::seekable(io::empty(), new_games::format_of(path)?)?
                .write(&Record::from_history(sample))?;
            self.create(path, self.has_written(path).is_some()).map(drop)
        };
        trial().context("--save")
    }

    /// Turns to another game, and keeps the one in `session` for `--save`.
    pub fn restart(
        &mut self,
        session: &Session<Table>,
        origin: Origin,
        start: AnyBoard,
    ) -> anyhow::Result<()> {
        let left = self
            .options
            .save
            .as_deref()
            .filter(|_| self.has_begun(session))
            .map(|path| self.records(session, path));
        let before = std::mem::replace(&mut self.origin, origin);
        self.check(start).inspect_err(|_| self.origin = before)?;
        match left.transpose() {
            Ok(records) => self.earlier.extend(records.into_iter().flatten()),
            Err(cause) => exit::warn(format_args!("The last game can't be saved: {cause:#}")),
        }
        self.written.iter_mut().for_each(|(_, is_current)| *is_current = false);
        Ok(())
    }

    /// Tells whether there is more to the game than a board to start on.
    fn has_begun(&self, session: &Session<Table>) -> bool {
        self.origin.loaded.is_some()
            || session.tree().root().children().len() > 0
            || !session.resignations().is_empty()
    }

    /// Tells whether this run wrote `path` with the current game or an earlier one, if it has at all.
    fn has_written(&self, path: &Path) -> Option<bool> {
        self.written
            .iter()
            .rfind(|(written, _)| is_same_file(written, path))
            .map(|&(_, is_current)| is_current)
    }

    fn create(&self, path: &Path, force: bool) -> anyhow::Result<NewGames> {
        if let Some((input, assumed)) =
            self.origin.loaded.as_ref().and_then(|loaded| loaded.shared_file.as_ref())
        {
            game_file::refuse_lossy_overwrite(input, assumed, path, 1)?;
        }
        NewGames::create(path, force || self.options.force, WthorNames::new())
    }

    fn records(&self, session: &Session<Table>, path: &Path) -> anyhow::Result<Vec<Record>> {
        let players = session.seats().map(|seat| match seat {
            Seat::Human => "Human".to_owned(),
            Seat::Computer => format!("flipside {}", self.strength.get()),
        });
        let format = new_games::format_of(path)?;
        Recording { origin: &self.origin, players, format }.records(session)
    }

    /// Returns a line that says what was saved, and what the format couldn't hold.
    fn write(&self, games: &[Record], path: &Path, force: bool) -> anyhow::Result<String> {
        let mut output = self.create(path, force)?;
        let format = new_games::format_of(path)?;
        games
            .iter()
            .try_for_each(|game| output.write(game))
            .with_context(|| path.display().to_string())?;
        let losses = output.commit()?;
        let parts = (games.len() > 1).then(|| match self.earlier.is_empty() {
            true => format!(
                "{format} has no variations, so each of the {} lines is a game",
                games.len()
            ),
            false => format!("it has {} games", games.len()),
        });
        let notes: String =
            parts.into_iter().chain(losses.lines(false)).map(|note| format!("; {note}")).collect();
        Ok(format!("Saved {}{notes}.", path.display()))
    }

    /// Writes the current game, which may replace what was saved of it before.
    pub fn save(
        &mut self,
        session: &Session<Table>,
        path: &Path,
        force: bool,
    ) -> anyhow::Result<String> {
        let said = self.write(
            &self.records(session, path)?,
            path,
            force || self.has_written(path) == Some(true),
        )?;
        self.written.push((path.to_owned(), true));
        Ok(said)
    }

    /// Writes every game to the file of `--save`, if there is one.
    pub fn finish(&self, session: &Session<Table>) -> anyhow::Result<()> {
        let Some(path) = &self.options.save else { return Ok(()) };
        let is_wanted = self.earlier.is_empty() || self.has_begun(session);
        let last = if is_wanted { self.records(session, path) } else { Ok(Vec::new()) };
        let games = [&self.earlier[..], last.as_deref().unwrap_or_default()].concat();
        if !games.is_empty() {
            exit::warn(self.write(&games, path, self.has_written(path).is_some())?);
        }
        last.map(drop)
    }
}
