//! Writing the game to a file.

use crate::common::new_games::{self, NewGames};
use crate::common::{dealt, exit, game_file, new_file::is_same_file};
use crate::start::{Loaded, Origin};
use crate::{Options, computer::Strength, table::Table};
use anyhow::{Context, anyhow};
use flipside::console::{Seat, Session};
use flipside::records::{Format, RecordedResult, Writer, WthorNames};
use flipside::{AnyBoard, Game, History, Node, Player, Tree, Variant, board::AnyMove};
use std::path::{Path, PathBuf};
use std::{cell::Cell, io, rc::Rc, time::SystemTime};

pub type Record = flipside::records::Record<AnyBoard>;

/// Returns the game under the official rules, or says why it isn't one.
pub fn official(tree: &Tree<Table>) -> anyhow::Result<Tree<AnyBoard>> {
    tree.replayed(tree.root().position().board, |mv| mv).map_err(|_| {
        let lines: Vec<_> = tree.line_ends().map(|end| end.history().transcript()).collect();
        anyhow!("the official rules have no pass at will; the transcript is {}", lines.join(" or "))
    })
}

/// Returns the path with a leading `~` as the home folder. No shell has seen what is typed here.
pub fn at_home(path: &str) -> PathBuf {
    let in_home = Path::new(path).strip_prefix("~").ok().zip(std::env::home_dir());
    in_home.map_or_else(|| path.into(), |(rest, home)| home.join(rest))
}

fn today() -> String {
    humantime::format_rfc3339(SystemTime::now()).to_string()[.."2026-01-31".len()].to_owned()
}

pub struct Saver {
    origin: Origin,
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

    /// Counts the moves of `game` that nobody chose.
    pub fn dealt_plies(&self, game: &History<AnyBoard>) -> usize {
        self.origin
            .dealt
            .iter()
            .zip(game.moves())
            .take_while(|(dealt, played)| dealt == played)
            .count()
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
            .filter(|_| !session.game().moves().is_empty())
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
            game_file::spare(input, assumed, path, 1)?;
        }
        NewGames::create(path, force || self.options.force, WthorNames::new())
    }

    /// In a format that has no variations, each is a game of its own, after the main line.
    fn records(&self, session: &Session<Table>, path: &Path) -> anyhow::Result<Vec<Record>> {
        let (played, format) = (session.tree(), new_games::format_of(path)?);
        let resigned = session.resigned_at().and_then(|id| played.get(id)).map(Node::history);
        let games = match (official(&played)?, format.has_variations()) {
            (tree, true) => vec![tree],
            (tree, false) => tree.line_ends().map(line_alone).collect::<Result<_, _>>()?,
        };
        let record = |(number, game): (usize, &Tree<AnyBoard>)| {
            let record =
                self.record(game, self.origin.loaded.as_ref().filter(|_| number == 0), format)?;
            let is_resigned =
                resigned.as_ref().is_some_and(|resigned| resigned.moves() == record.moves());
            Ok(if is_resigned && format != Format::Transcripts {
                with_resignation(record)
            } else {
                record
            })
        };
        games.iter().enumerate().map(record).collect()
    }

    /// Returns a line that says what was saved, and what the format couldn't hold.
    fn write(&self, games: &[Record], path: &Path, force: bool) -> anyhow::Result<String> {
        let (mut output, format) = (self.create(path, force)?, new_games::format_of(path)?);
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
        let is_wanted = self.earlier.is_empty() || !session.game().moves().is_empty();
        let last = if is_wanted { self.records(session, path) } else { Ok(Vec::new()) };
        let games = [&self.earlier[..], last.as_deref().unwrap_or_default()].concat();
        if !games.is_empty() {
            exit::warn(self.write(&games, path, self.has_written(path).is_some())?);
        }
        last.map(drop)
    }

    /// A loaded game stays its players' if its main line is unchanged, or if it had no result and
    /// was only played on. Anything else is a new game.
    fn record(
        &self,
        game: &Tree<AnyBoard>,
        loaded: Option<&Loaded>,
        format: Format,
    ) -> anyhow::Result<Record> {
        let mut record = Record::from_tree(game);
        if let Some(Loaded { record: loaded, .. }) = loaded {
            match record.moves().strip_prefix(loaded.moves()) {
                Some([]) => return Ok(loaded.clone().with_tree(game)),
                // The console plays a final forced pass by itself.
                Some([AnyMove::Pass]) => {
                    let mut game = game.clone();
                    game.remove(game.root().line_end().id())?;
                    return Ok(loaded.clone().with_tree(&game));
                }
                Some(_) if loaded.result().is_none() => record = loaded.clone().with_tree(game),
                _ => {}
            }
        }
        let plies = self.dealt_plies(record.history());
        record = dealt::tagged(record, plies, Some(format));
        Ok(match format {
            Format::Transcripts | Format::Obf => record,
            Format::Wthor => self.with_own_fields(record, &today()[.."2026".len()]),
            Format::Sgf => self.with_own_fields(record, &today()),
            _ => self.with_own_fields(record, &today().replace('-', ".")),
        })
    }

    /// Fills in the players, the date and the result, where the record has none.
    fn with_own_fields(&self, mut record: Record, date: &str) -> Record {
        for (side, seat) in
            [(Player::BLACK, self.options.black), (Player::WHITE, self.options.white)]
        {
            if record.player(side).is_none() {
                let computer = || format!("flipside {}", self.strength.get());
                record = record.with_player(
                    side,
                    if seat == Seat::Human { "Human".to_owned() } else { computer() },
                );
            }
        }
        if record.date().is_none() {
            record = record.with_date(date);
        }
        let end = *record.history().current();
        if end.is_over() { record.with_result(RecordedResult::of_board(&end)) } else { record }
    }
}

/// The side to move has lost by every disc, as GGF counts it.
fn with_resignation(record: Record) -> Record {
    let end = record.history().current();
    let sign = if end.turn() == Player::BLACK { '-' } else { '+' };
    let result = RecordedResult::new(&format!("{sign}{}:r", end.rules().area()));
    record.with_result(result)
}

/// Returns the line that ends at `end`, with its notes.
fn line_alone(end: Node<'_, AnyBoard>) -> anyhow::Result<Tree<AnyBoard>> {
    let mut tree = Tree::from(&end.history());
    let ids: Vec<_> = tree.root().line_end().ancestors().map(Node::id).collect();
    for (id, node) in
        ids.into_iter().zip(end.ancestors()).filter(|(_, node)| !node.note().is_empty())
    {
        tree.set_note(id, node.note().clone())?;
    }
    Ok(tree)
}
