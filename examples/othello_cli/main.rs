//! Othello in a terminal, for two people or against the computer.

#[path = "../common"]
mod common {
    pub mod console;
    pub mod exit;
    pub mod front;
    pub mod game_file;
    pub mod input;
    pub mod interrupt;
    pub mod levels;
    pub mod name_lists;
    pub mod names;
    pub mod new_file;
    pub mod new_games;
    pub mod openings;
    pub mod progress;
    pub mod prompt;
    pub mod review;
    pub mod seconds;
}
mod drawing;
mod free_pass;
mod front;
mod rules;
mod saving;
mod standard;
mod start;
mod variants;

use anyhow::{Context, bail};
use clap::{
    Parser,
    builder::{PossibleValuesParser, TypedValueParser},
};
use common::console::{Computer, Console, PATIENCE, Seat};
use common::{
    exit, game_file::Decoding, interrupt::Interrupt, levels::TOP_LEVEL, new_file, seconds,
};
use flipside::{History, Othello, othello::Move, records::Record};
use free_pass::FreePass;
use front::OthelloFront;
use rules::Rules;
use saving::{Loaded, Saver};
use standard::Standard;
use start::{Opening, Pick};
use std::{path::PathBuf, process::ExitCode, time::Duration};

const DEFAULT_LEVEL: u8 = 5;

/// Plays Othello. Black moves first.
///
/// A move is `d3`, or `x y` counted from 1. The commands are undo, redo, goto N, hint, scores, go,
/// analyze, save FILE, help and quit.
#[derive(Parser)]
#[command(name = "othello_cli", max_term_width = 80)]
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
    /// The side of the board
    #[arg(long, value_name = "N", default_value = "8")]
    #[arg(value_parser = PossibleValuesParser::new(["4", "6", "8", "10"]).try_map(|size| size.parse::<u8>()))]
    size: u8,
    /// Play anti-Othello, in which the fewest discs win
    #[arg(long)]
    anti: bool,
    /// House rule: either side may pass at will, and two passes running end the game
    #[arg(long)]
    free_pass: bool,
    /// Start from this position, in quotes: X, O or - for each square, a space, and X or O to move
    #[arg(long, allow_hyphen_values = true)]
    position: Option<String>,
    /// Start after these moves, such as f5d6c3
    #[arg(long, value_name = "TRANSCRIPT", allow_hyphen_values = true)]
    moves: Option<String>,
    /// Start after eight random moves that favour neither side
    #[arg(long, ignore_case = true, conflicts_with_all = ["position", "moves", "load"])]
    opening: Option<Opening>,
    /// Start from a game in a WTHOR, GGF, PGN, transcript or OBF file, or - for standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["position", "moves"])]
    load: Option<PathBuf>,
    /// Which game of that file: a number from 1, or random [default: 1]
    #[arg(long, value_name = "N", requires = "load")]
    game: Option<Pick>,
    #[command(flatten)]
    decoding: Decoding,
    /// Write the game to this .ggf, .pgn, .wtb or .txt file when it ends or is stopped
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Let saving overwrite a file
    #[arg(long)]
    force: bool,
}

impl Options {
    fn saver(&self, loaded: Option<Loaded>, dealt: Vec<Move>) -> Saver {
        let name = |seat| match (seat, self.time) {
            (Seat::Human, _) => "Human".to_owned(),
            (Seat::Computer, Some(time)) => format!("flipside {}s", time.as_secs_f64()),
            (Seat::Computer, None) => format!("flipside level {}", self.computer.level()),
        };
        Saver::new(loaded, dealt, [self.black, self.white].map(name), self.force)
    }
}

fn play_standard<G: Standard>(options: &Options) -> anyhow::Result<ExitCode> {
    let loaded = options.load.as_deref().map(|path| start::load(path, options)).transpose()?;
    let record = loaded.as_ref().map(|loaded| &loaded.record);
    let history = start::standard::<G>(options, record)?;
    let dealt = match options.opening {
        Some(Opening::Random) => history.moves(),
        None => &history.moves()[..record.map_or(0, Record::dealt_plies)],
    };
    let saver = options.saver(loaded, dealt.to_vec());
    play(history, saver, options)
}

fn play_variant<const N: usize>(options: &Options) -> anyhow::Result<ExitCode> {
    let flags = [
        ("--load", options.load.is_some()),
        ("--save", options.save.is_some()),
        ("--opening", options.opening.is_some()),
    ];
    if let Some((flag, _)) = flags.into_iter().find(|&(_, is_given)| is_given) {
        bail!("{flag} needs the standard game: {}", variants::NOT_STANDARD);
    }
    if options.free_pass {
        bail!("--free-pass needs the standard game: the house rule is for 8×8 and the most discs");
    }
    play(start::variant::<N>(options)?, options.saver(None, Vec::new()), options)
}

fn play<G: Rules>(
    history: History<G>,
    saver: Saver,
    options: &Options,
) -> anyhow::Result<ExitCode> {
    if let Some(path) = &options.save {
        saver.check(&history, path).context("--save")?;
    }

    let interrupt = Interrupt::watch(PATIENCE, new_file::abandon_all)?;
    let is_over = history.current().is_over();
    let mut console = Console::new(
        OthelloFront::new(saver, options.time, interrupt.clone()),
        history,
        [options.black, options.white],
        &options.computer,
        interrupt,
    );
    console.reviewing = options.load.is_some() && is_over;
    let played = console.run();
    // Even if the output has gone, the game is worth keeping.
    if let Some(path) = &options.save {
        let game = console.whole_game();
        exit::warn(console.front.saver.save(&game, path, false).context("not saved")?);
    }
    Ok(played?)
}

fn main() -> ExitCode {
    let options = Options::parse();
    exit::code(match options.size {
        4 => play_variant::<4>(&options),
        6 => play_variant::<6>(&options),
        10 => play_variant::<10>(&options),
        _ if options.anti => play_variant::<8>(&options),
        _ if options.free_pass => play_standard::<FreePass>(&options),
        _ => play_standard::<Othello>(&options),
    })
}
