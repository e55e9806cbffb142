//! Writing the game to a file.

use crate::common::game_file::{self, Assumptions};
use crate::common::new_file::is_same_file;
use crate::common::new_games::{self, NewGames};
use crate::{common::dealt, table::Table};
use anyhow::{Context, anyhow};
use flipside::records::{Format, RecordedResult, Writer, WthorNames};
use flipside::{AnyBoard, Game, History, Node, Player, Tree, board::AnyMove};
use std::path::{Path, PathBuf};
use std::{io, time::SystemTime};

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

pub struct Loaded {
    pub record: Record,
    /// The file that it came from, if that holds other games too.
    pub shared_file: Option<(PathBuf, Assumptions)>,
}

pub struct Saver {
    loaded: Option<Loaded>,
    /// The first moves, if they were drawn by lot.
    dealt: Vec<AnyMove>,
    /// Who plays each side here.
    players: [String; 2],
    force: bool,
    written: Vec<PathBuf>,
}

impl Saver {
    pub fn new(
        loaded: Option<Loaded>,
        dealt: Vec<AnyMove>,
        players: [String; 2],
        force: bool,
    ) -> Self {
        Self { loaded, dealt, players, force, written: Vec::new() }
    }

    /// Counts the moves of `game` that nobody chose.
    pub fn dealt_plies(&self, game: &History<AnyBoard>) -> usize {
        self.dealt.iter().zip(game.moves()).take_while(|(dealt, played)| dealt == played).count()
    }

    /// Fails now, rather than after the game, if `path` won't be able to take it.
    pub fn check(&self, start: AnyBoard, path: &Path) -> anyhow::Result<()> {
        let mut sample = History::new(start);
        while let Some(mv) =
            sample.current().legal_moves().next().filter(|_| sample.moves().len() < 2)
        {
            sample.apply(mv)?;
        }
        Writer::seekable(io::empty(), new_games::format_of(path)?)?
            .write(&Record::from_history(sample))?;
        self.create(path, false).map(drop)
    }

    /// A file that this run has written may be written again.
    fn create(&self, path: &Path, force: bool) -> anyhow::Result<NewGames> {
        let shared_file = self.loaded.as_ref().and_then(|loaded| loaded.shared_file.as_ref());
        if let Some((input, assumed)) = shared_file {
            game_file::spare(input, assumed, path, 1)?;
        }
        let is_ours = self.written.iter().any(|written| is_same_file(written, path));
        NewGames::create(path, force || self.force || is_ours, WthorNames::new())
    }

    /// Returns a line that says what was saved, and what the format couldn't hold.
    ///
    /// In a format that has no variations, each is a game of its own, after the main line.
    pub fn save(&mut self, tree: &Tree<Table>, path: &Path, force: bool) -> anyhow::Result<String> {
        let (tree, format) = (official(tree)?, new_games::format_of(path)?);
        let games = match format.has_variations() {
            true => vec![tree],
            false => tree.line_ends().map(line_alone).collect::<Result<_, _>>()?,
        };
        let mut output = self.create(path, force)?;
        for (number, game) in games.iter().enumerate() {
            let record = self.record(game, self.loaded.as_ref().filter(|_| number == 0), format)?;
            output.write(&record).with_context(|| path.display().to_string())?;
        }
        let losses = output.commit()?;
        self.written.push(path.to_owned());
        let parts = (games.len() > 1).then(|| {
            format!("{format} has no variations, so each of the {} lines is a game", games.len())
        });
        let notes: String =
            parts.into_iter().chain(losses.lines(false)).map(|note| format!("; {note}")).collect();
        Ok(format!("Saved {}{notes}.", path.display()))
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
        for side in [Player::BLACK, Player::WHITE] {
            if record.player(side).is_none() {
                record = record.with_player(side, &self.players[side.index()]);
            }
        }
        if record.date().is_none() {
            record = record.with_date(date);
        }
        let end = *record.history().current();
        if end.is_over() { record.with_result(RecordedResult::of_board(&end)) } else { record }
    }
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
