//! Where a game starts.

use crate::common::game_file::{self, Games};
use crate::common::names::NameFiles;
use crate::saving::{Loaded, Record};
use crate::{Options, table::Table};
use anyhow::{Context, ensure};
use flipside::othello::balanced_openings;
use flipside::{AnyBoard, Tree, board::Rules, console::Input, records::ReadError};
use std::{io::Read, num::NonZeroU64, path::Path, str::FromStr};

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Opening {
    Random,
}

/// Which game of a file.
#[derive(Clone, Copy)]
pub enum Pick {
    Number(NonZeroU64),
    Random,
}

impl FromStr for Pick {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match Input::new(text).text() {
            "random" => Ok(Self::Random),
            number => {
                number.parse().map(Self::Number).map_err(|_| "not a number from 1, or random")
            }
        }
    }
}

/// Gives every game the same chance in one pass, and returns it with how many there are.
fn random_game(reader: Games<impl Read>, seed: u64) -> Result<Option<(Record, u64)>, ReadError> {
    let (mut dice, mut picked) = (fastrand::Rng::with_seed(seed), None);
    for (count, game) in (1..).zip(reader) {
        let game = game?;
        picked =
            Some((picked.filter(|_| dice.u64(..count) > 0).map_or(game, |(kept, _)| kept), count));
    }
    Ok(picked)
}

pub fn load(path: &Path, options: &Options) -> anyhow::Result<Loaded> {
    let reader = game_file::reader(game_file::open(path)?, path, &options.assumed)?;
    let (mut reader, name) =
        (NameFiles::default().give_to(reader, path)?, || path.display().to_string());
    let (record, has_others) = match options.game.unwrap_or(Pick::Number(NonZeroU64::MIN)) {
        Pick::Number(number) => {
            let record = game_file::nth_game(&mut reader, path, number.get())?
                .map_err(game_file::explained)
                .with_context(name)?;
            (record, number.get() > 1 || reader.next().is_some())
        }
        Pick::Random => {
            let picked = random_game(reader, options.computer.seed())
                .map_err(game_file::explained)
                .with_context(name)?;
            picked
                .map(|(record, count)| (record, count > 1))
                .with_context(|| format!("{} has no games", name()))?
        }
    };
    Ok(Loaded { record, shared_file: has_others.then(|| (path.to_owned(), options.assumed)) })
}

/// Reads the one game in an argument, in any form that a file may have.
fn pasted(text: &str, rules: Rules) -> anyhow::Result<Record> {
    let mut games = Games::with_rules(text.as_bytes(), rules)?.collect::<Result<Vec<_>, _>>()?;
    ensure!(games.len() <= 1, "this is {} games, and must be one", games.len());
    games.pop().context("this is empty")
}

/// Returns the game that the flags ask for.
pub fn game(options: &Options, loaded: Option<&Record>) -> anyhow::Result<Tree<Table>> {
    let rules = options.assumed.board.rules();
    let at_the_table = |tree: Tree<AnyBoard>| {
        anyhow::Ok(tree.replayed(Table::new(*tree.root().position(), options.free_pass), |mv| mv)?)
    };
    let tree = at_the_table(match (loaded, &options.position) {
        (Some(record), _) => record.tree(),
        (None, Some(position)) => pasted(position, rules).context("--position")?.tree(),
        (None, None) if options.opening.is_some() => {
            let mut openings = balanced_openings(AnyBoard::new(rules), options.computer.seed());
            Tree::from(&openings.next().context("there is no even opening")?)
        }
        (None, None) => Tree::new(AnyBoard::new(rules)),
    })?;
    let (Some(moves), mut history) = (&options.moves, tree.main_line()) else { return Ok(tree) };
    // Only a plain transcript can have the house rule's passes, so that is tried first.
    let Err(refusal) = history.apply_transcript(Input::new(moves).text()) else {
        return Ok(Tree::from(&history));
    };
    let start = options.position.as_ref().map(|_| format!("{};", history.current().board));
    let record = pasted(&(start.unwrap_or_default() + moves), rules);
    match record.ok().filter(|record| !record.moves().is_empty()) {
        Some(record) if options.position.is_none() => at_the_table(record.tree()),
        Some(record) => {
            record.moves().iter().try_for_each(|&mv| history.apply(mv))?;
            Ok(Tree::from(&history))
        }
        None => Err(refusal).context("--moves"),
    }
}
