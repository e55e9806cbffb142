//! Othello in a terminal, for two people or against the computer.

mod computer;
mod drawing;
mod front;
mod recording;
mod saving;
mod start;
mod table;

use crate::common::{
    book::BookChoice, game_file::Assumptions, interrupt::Interrupt, new_file, review, seconds,
};
use anyhow::Context;
use computer::{Opponent, Strength};
use flipside::console::{Console, Prompt, Seat};
use flipside::{Game, Variant, search::Level};
use front::OthelloFront;
use saving::Saver;
use start::{Opening, Pick, Start};
use std::{cell::Cell, path::PathBuf, process::ExitCode, rc::Rc, time::Duration};

/// Far more than it takes to stop the computer and save a game.
const PATIENCE: Duration = Duration::from_secs(10);

/// Plays Othello. Black moves first.
///
/// A move is `d3`, or `x y` counted from 1. The commands are undo, redo, goto N, lines, hint, scores,
/// book, go, analyze, level N, resign, new, load FILE, save FILE, help and quit.
#[derive(clap::Args)]
pub struct Options {
    /// Who plays Black: human or computer
    #[arg(long, value_name = "WHO", default_value = "human")]
    black: Seat,
    /// Who plays White: human or computer
    #[arg(long, value_name = "WHO", default_value = "human")]
    white: Seat,
    /// How well the computer plays, from 1 to 10
    #[arg(long, default_value_t)]
    level: Level,
    /// Make the computer's choices repeatable [default: they vary]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Give the computer this long for each move, instead of a level
    #[arg(long, value_name = "SECONDS", value_parser = seconds::parse, conflicts_with = "level")]
    time: Option<Duration>,
    #[command(flatten)]
    book: BookChoice,
    /// House rule: either side may pass at any time, and two passes in a row end the game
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
    /// Write the games to this .sgf, .ggf, .pgn, .wtb or .txt file when the program ends
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Let saving overwrite a file
    #[arg(long)]
    force: bool,
}

impl Options {
    fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(|| fastrand::u64(..))
    }
}

pub fn run(options: Options) -> anyhow::Result<ExitCode> {
    let options = Rc::new(options);
    let Start { tree, origin } = Start::by_flags(&options)?;
    let book = options.book.load()?;
    let strength =
        Rc::new(Cell::new(options.time.map_or(Strength::Level(options.level), Strength::Time)));
    let saver = Saver::new(origin, options.clone(), strength.clone());
    let end = *tree.root().line_end().position();
    saver.check(tree.root().position().board)?;

    let interrupt = Interrupt::watch(PATIENCE, new_file::abandon_all)?;
    let front = OthelloFront::new(saver, end.board.rules(), book.clone(), interrupt.clone());
    let adviser = book.clone();
    let mut game = Console::from_tree(tree, front)
        .with_sides(review::SIDES)
        .with_agent(move |_| Opponent { level: None, seed: None, book: adviser.clone() })
        .with_opponent(move |seed| strength.get().opponent(seed, book.clone()))
        .with_seed(options.seed())
        .with_seats([options.black, options.white]);
    if options.load.is_some() && end.is_over() {
        game = game.reviewing();
    }
    let played = game.run_on(&mut Prompt::new(&interrupt, anstream::stdout()));
    // Even if the output has gone, the games are worth keeping.
    let (front, session) = game.into_parts();
    front.saver.finish(&session).context("not saved")?;
    played?;
    Ok(interrupt.exit_code())
}
