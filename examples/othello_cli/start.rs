//! Where a game starts.

use crate::common::{game_file, input::normalise, names::NameFiles, openings};
use crate::{Options, saving::Loaded, standard::Standard};
use anyhow::{Context, ensure};
use flipside::records::{ReadError, Reader, Record};
use flipside::{History, Othello, Reversi, reversi::Goal};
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
        match normalise(text).as_str() {
            "random" => Ok(Self::Random),
            number => {
                number.parse().map(Self::Number).map_err(|_| "not a number from 1, or random")
            }
        }
    }
}

/// Gives every game the same chance in one pass, and returns it with how many there are.
fn random_game(reader: Reader<impl Read>, seed: u64) -> Result<Option<(Record, u64)>, ReadError> {
    let (mut dice, mut picked) = (fastrand::Rng::with_seed(seed), None);
    for (count, game) in (1..).zip(reader) {
        let game = game?;
        picked =
            Some((picked.filter(|_| dice.u64(..count) > 0).map_or(game, |(kept, _)| kept), count));
    }
    Ok(picked)
}

pub fn load(path: &Path, options: &Options) -> anyhow::Result<Loaded> {
    let reader = game_file::reader(game_file::open(path)?, path, &options.decoding)?;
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
    Ok(Loaded { record, shared_file: has_others.then(|| (path.to_owned(), options.decoding)) })
}

/// Reads the one game in an argument, in any form that a file may have.
fn pasted(text: &str) -> anyhow::Result<Record> {
    let mut games = Reader::new(text.as_bytes())?.collect::<Result<Vec<_>, _>>()?;
    ensure!(games.len() <= 1, "this is {} games, and must be one", games.len());
    games.pop().context("this is empty")
}

fn replayed<G: Standard>(record: &Record) -> anyhow::Result<History<G>> {
    let mut history = History::new(G::from(*record.start()));
    record.moves().iter().try_for_each(|&mv| history.apply(mv))?;
    Ok(history)
}

pub fn standard<G: Standard>(
    options: &Options,
    loaded: Option<&Record>,
) -> anyhow::Result<History<G>> {
    let mut history = match (loaded, &options.position) {
        (Some(record), _) => replayed(record)?,
        (None, Some(position)) => replayed(&pasted(position).context("--position")?)?,
        (None, None) if options.opening.is_some() => {
            let opening = openings::balanced(options.computer.seed())
                .next()
                .context("there is no even opening")?;
            replayed(&Record::new(opening))?
        }
        (None, None) => History::new(G::from(Othello::new())),
    };
    let Some(moves) = &options.moves else { return Ok(history) };
    // Only a plain transcript can have the house rule's passes, so that is tried first.
    let Err(refusal) = history.apply_transcript(&normalise(moves)) else { return Ok(history) };
    let start = options.position.as_ref().map(|_| format!("{};", history.current().board()));
    let record = pasted(&(start.unwrap_or_default() + moves));
    match record.ok().filter(|record| !record.moves().is_empty()) {
        Some(record) if options.position.is_none() => replayed(&record),
        Some(record) => {
            Ok(record.moves().iter().try_for_each(|&mv| history.apply(mv)).map(|()| history)?)
        }
        None => Err(refusal).context("--moves"),
    }
}

pub fn variant<const N: usize>(options: &Options) -> anyhow::Result<History<Reversi<N>>> {
    let position = options.position.as_deref().map(|position| normalise(position).parse());
    let start: Reversi<N> = position.transpose().context("--position")?.unwrap_or_default();
    ensure!(
        options.anti || start.goal() == Goal::Most,
        "--position is one of anti-Othello: add --anti"
    );
    let mut history =
        History::new(if options.anti { start.with_goal(Goal::Fewest) } else { start });
    history
        .apply_transcript(&normalise(options.moves.as_deref().unwrap_or("")))
        .context("--moves")?;
    Ok(history)
}
