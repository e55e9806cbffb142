//! Othello in a terminal, for two people or against the computer.

#[path = "../common"]
mod common {
    pub mod console;
    pub mod exit;
    pub mod game_file;
    pub mod input;
    pub mod interrupt;
    pub mod levels;
    pub mod names;
    pub mod new_file;
    pub mod new_games;
    pub mod seconds;
}
mod drawing;
mod free_pass;
mod front;
mod pasted;
mod rules;
mod saving;

use anyhow::Context;
use clap::Parser;
use common::console::{Computer, Console, PATIENCE, Seat};
use common::{exit, input::normalise, interrupt::Interrupt, levels::TOP_LEVEL, seconds};
use common::{
    game_file::{self, Decoding},
    names::NameFiles,
    new_file,
};
use flipside::{History, Othello, records::Record};
use free_pass::FreePass;
use front::OthelloFront;
use rules::Rules;
use saving::{Loaded, Saver};
use std::path::{Path, PathBuf};
use std::{process::ExitCode, time::Duration};

const DEFAULT_LEVEL: u8 = 5;

/// Plays Othello. Black moves first.
///
/// A move is `d3`, or `x y` from 1 to 8. The commands are undo, redo, hint, save FILE, help and quit.
#[derive(Parser)]
#[command(name = "othello_cli")]
struct Options {
    /// Who plays Black
    #[arg(long, value_name = "WHO", default_value = "human", ignore_case = true)]
    black: Seat,
    /// Who plays White
    #[arg(long, value_name = "WHO", default_value = "human", ignore_case = true)]
    white: Seat,
    #[command(flatten)]
    computer: Computer<TOP_LEVEL, DEFAULT_LEVEL>,
    /// Give the computer this long for each move, instead of a level
    #[arg(long, value_name = "SECONDS", value_parser = seconds::parse, conflicts_with = "level")]
    time: Option<Duration>,
    /// House rule: either side may pass at will, and two passes running end the game
    #[arg(long)]
    free_pass: bool,
    /// Start from this position, in quotes: 64 of X, O or -, a space, and X or O to move
    #[arg(long, allow_hyphen_values = true)]
    position: Option<String>,
    /// Start after these moves, such as f5d6c3
    #[arg(long, value_name = "TRANSCRIPT", allow_hyphen_values = true)]
    moves: Option<String>,
    /// Start from a game in a WTHOR, GGF, PGN, transcript or OBF file, or - for standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["position", "moves"])]
    load: Option<PathBuf>,
    /// Which game of that file, from 1 [default: 1]
    #[arg(long, value_name = "N", requires = "load", value_parser = clap::value_parser!(u64).range(1..))]
    game: Option<u64>,
    #[command(flatten)]
    decoding: Decoding,
    /// Write the game to this .ggf, .pgn, .wtb or .txt file when it ends or is stopped
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Let saving overwrite a file
    #[arg(long)]
    force: bool,
}

fn load(path: &Path, options: &Options) -> anyhow::Result<Loaded> {
    let reader = game_file::reader(game_file::open(path)?, path, &options.decoding)?;
    let (mut reader, number) =
        (NameFiles::default().give_to(reader, path)?, options.game.unwrap_or(1));
    let record = game_file::nth_game(&mut reader, path, number)?
        .with_context(|| path.display().to_string())?;
    Ok(Loaded {
        record,
        shared_file: (number > 1 || reader.next().is_some()).then(|| path.to_owned()),
    })
}

fn replayed<G: Rules>(record: &Record) -> anyhow::Result<History<G>> {
    let mut history = History::new(G::from(*record.start()));
    record.moves().iter().try_for_each(|&mv| history.apply(mv))?;
    Ok(history)
}

fn opening<G: Rules>(options: &Options, loaded: Option<&Record>) -> anyhow::Result<History<G>> {
    let mut history = match (loaded, &options.position) {
        (Some(record), _) => replayed(record)?,
        (None, Some(position)) => replayed(&pasted::game(position).context("--position")?)?,
        (None, None) => History::new(G::from(Othello::new())),
    };
    let Some(moves) = &options.moves else { return Ok(history) };
    // Only a plain transcript can have the house rule's passes, so that is tried first.
    let Err(refusal) = history.apply_transcript(&normalise(moves)) else { return Ok(history) };
    let start = options.position.as_ref().map(|_| format!("{};", history.current().board()));
    let record = pasted::game(&(start.unwrap_or_default() + moves));
    match record.ok().filter(|record| !record.moves().is_empty()) {
        Some(record) if options.position.is_none() => replayed(&record),
        Some(record) => {
            Ok(record.moves().iter().try_for_each(|&mv| history.apply(mv)).map(|()| history)?)
        }
        None => Err(refusal).context("--moves"),
    }
}

fn play<G: Rules>(options: &Options) -> anyhow::Result<ExitCode> {
    let loaded = options.load.as_deref().map(|path| load(path, options)).transpose()?;
    let history = opening::<G>(options, loaded.as_ref().map(|loaded| &loaded.record))?;
    let saver = Saver::new(loaded, options.force);
    if let Some(path) = &options.save {
        saver.check(&history, path).context("--save")?;
    }

    let mut console = Console::new(
        OthelloFront::new(saver, options.time),
        history,
        [options.black, options.white],
        &options.computer,
        Interrupt::watch(PATIENCE, new_file::abandon_all)?,
    );
    console.reviewing = options.load.is_some() && console.history.current().is_over();
    let played = console.run();
    // Even if the output has gone, the game is worth keeping.
    if let Some(path) = &options.save {
        let saver = &mut console.front.saver;
        exit::warn(
            saver.save(&console.history, path, saver.has_written(path)).context("not saved")?,
        );
    }
    Ok(played?)
}

fn main() -> ExitCode {
    let options = Options::parse();
    exit::code(if options.free_pass {
        play::<FreePass>(&options)
    } else {
        play::<Othello>(&options)
    })
}
