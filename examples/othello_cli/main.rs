//! Othello in a terminal, for two people or against the computer.

#[path = "../common"]
mod common {
    pub mod console;
    pub mod exit;
    pub mod format;
    pub mod game_file;
    pub mod input;
    pub mod levels;
    pub mod new_file;
    pub mod seconds;
}
mod drawing;
mod free_pass;
mod front;
mod rules;
mod saving;

use anyhow::Context;
use clap::Parser;
use common::console::{Computer, Console, Seat};
use common::game_file::{self, NameFiles};
use common::{exit, input::normalise, levels::TOP_LEVEL, seconds};
use flipside::{History, Othello, records::Record};
use free_pass::FreePass;
use front::OthelloFront;
use rules::Rules;
use saving::Saver;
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
    /// Start from a game in a WTHOR, GGF, PGN, transcript or OBF file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["position", "moves"])]
    load: Option<PathBuf>,
    /// Which game of that file, from 1 [default: 1]
    #[arg(long, value_name = "N", requires = "load", value_parser = clap::value_parser!(u64).range(1..))]
    game: Option<u64>,
    /// Write the game to this .ggf, .pgn, .wtb or .txt file when it ends
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Let saving overwrite a file
    #[arg(long)]
    force: bool,
}

fn load(path: &Path, number: u64) -> anyhow::Result<Record> {
    let reader = game_file::reader(game_file::open(path)?, path, &NameFiles::default())?;
    game_file::nth_game(reader, path, number)?.with_context(|| path.display().to_string())
}

fn opening<G: Rules>(options: &Options, loaded: Option<&Record>) -> anyhow::Result<History<G>> {
    if let Some(record) = loaded {
        let mut history = History::new(G::from(*record.start()));
        record.moves().iter().try_for_each(|&mv| history.apply(mv))?;
        return Ok(history);
    }
    let start =
        options.position.as_deref().map(|text| normalise(text).parse::<Othello>()).transpose();
    let mut history = History::new(G::from(start.context("--position")?.unwrap_or_default()));
    history
        .apply_transcript(&normalise(options.moves.as_deref().unwrap_or("")))
        .context("--moves")?;
    Ok(history)
}

fn play<G: Rules>(options: &Options) -> anyhow::Result<ExitCode> {
    let loaded =
        options.load.as_deref().map(|path| load(path, options.game.unwrap_or(1))).transpose()?;
    let history = opening::<G>(options, loaded.as_ref())?;
    let saver = Saver::new(loaded, options.force);
    if let Some(path) = &options.save {
        saver.check(&history, path).context("--save")?;
    }

    let mut console = Console::new(
        OthelloFront::new(saver, options.time),
        history,
        [options.black, options.white],
        &options.computer,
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
    played?;
    Ok(ExitCode::SUCCESS)
}

fn main() -> ExitCode {
    let options = Options::parse();
    exit::code(if options.free_pass {
        play::<FreePass>(&options)
    } else {
        play::<Othello>(&options)
    })
}
