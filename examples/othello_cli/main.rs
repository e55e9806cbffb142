//! Othello in a terminal, for two people or against the computer.

#[path = "../common"]
mod common {
    pub mod board;
    pub mod console;
    pub mod dealt;
    pub mod exit;
    pub mod game_file;
    pub mod interrupt;
    pub mod name_lists;
    pub mod names;
    pub mod new_file;
    pub mod new_games;
    pub mod progress;
    pub mod prompt;
    pub mod review;
    pub mod seconds;
}
mod computer;
mod drawing;
mod front;
mod saving;
mod start;
mod table;

use anyhow::Context;
use clap::Parser;
use common::console::{self, Computer, PATIENCE, Seat};
use common::{exit, game_file::Assumptions, interrupt::Interrupt, new_file, review, seconds};
use computer::Opponent;
use flipside::search::{Level, Limited, Limits};
use flipside::{Game, Variant, board::AnyMove, console::Console};
use front::OthelloFront;
use saving::{Loaded, Saver};
use start::{Opening, Pick};
use std::{path::PathBuf, process::ExitCode, time::Duration};

const TOP_LEVEL: u8 = Level::TOP.number();
const DEFAULT_LEVEL: u8 = 5;

/// Plays Othello. Black moves first.
///
/// A move is `d3`, or `x y` counted from 1. The commands are undo, redo, goto N, lines, hint, scores,
/// go, analyze, save FILE, help and quit.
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
    /// House rule: either side may pass at will, and two passes running end the game
    #[arg(long)]
    free_pass: bool,
    /// Start from this position, in quotes: X, O or - for each square, a space, and X or O to move
    #[arg(long, allow_hyphen_values = true)]
    position: Option<String>,
    /// Start after these moves, such as f5d6c3
    #[arg(long, value_name = "TRANSCRIPT", allow_hyphen_values = true)]
    moves: Option<String>,
    /// Start after a few random moves that favour neither side
    #[arg(long, ignore_case = true, conflicts_with_all = ["position", "moves", "load"])]
    opening: Option<Opening>,
    /// Start from a game in a WTHOR, GGF, SGF, PGN, transcript or OBF file, or - for standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["position", "moves"])]
    load: Option<PathBuf>,
    /// Which game of that file: a number from 1, or random [default: 1]
    #[arg(long, value_name = "N", requires = "load")]
    game: Option<Pick>,
    #[command(flatten)]
    assumed: Assumptions,
    /// Write the game to this .sgf, .ggf, .pgn, .wtb or .txt file when it ends or is stopped
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Let saving overwrite a file
    #[arg(long)]
    force: bool,
}

impl Options {
    fn saver(&self, loaded: Option<Loaded>, dealt: Vec<AnyMove>) -> Saver {
        let name = |seat| match (seat, self.time) {
            (Seat::Human, _) => "Human".to_owned(),
            (Seat::Computer, Some(time)) => format!("flipside {}s", time.as_secs_f64()),
            (Seat::Computer, None) => format!("flipside level {}", self.computer.level()),
        };
        Saver::new(loaded, dealt, [self.black, self.white].map(name), self.force)
    }
}

fn play(options: &Options) -> anyhow::Result<ExitCode> {
    let loaded = options.load.as_deref().map(|path| start::load(path, options)).transpose()?;
    let record = loaded.as_ref().map(|loaded| &loaded.record);
    let tree = start::game(options, record)?;
    let history = tree.main_line();
    let dealt = match options.opening {
        Some(Opening::Random) => history.moves(),
        None => &history.moves()[..record.map_or(0, |record| record.dealt_plies())],
    };
    let (saver, start) = (options.saver(loaded, dealt.to_vec()), history.start().board);
    if let Some(path) = &options.save {
        saver.check(start, path).context("--save")?;
    }

    let interrupt = Interrupt::watch(PATIENCE, new_file::abandon_all)?;
    let (level, limits) = match options.time {
        Some(time) => (None, Limits::new().with_time(time)),
        None => (Level::new(options.computer.level()), Limits::new()),
    };
    let mut game =
        Console::from_tree(tree, OthelloFront::new(saver, start.rules(), interrupt.clone()))
            .with_sides(review::SIDES)
            .with_agent(|_| Opponent { level: None, seed: None })
            .with_opponent(move |seed| {
                Limited::new(Opponent { level, seed: Some(seed) }, limits.clone())
            });
    game = options.computer.seated(game, [options.black, options.white]);
    if options.load.is_some() && history.current().is_over() {
        game = game.reviewing();
    }
    let played = console::play(&mut game, &interrupt);
    // Even if the output has gone, the game is worth keeping.
    if let Some(path) = &options.save {
        let (mut front, session) = game.into_parts();
        exit::warn(front.saver.save(&session.tree(), path, false).context("not saved")?);
    }
    Ok(played?)
}

fn main() -> ExitCode {
    exit::code(play(&Options::parse()))
}
