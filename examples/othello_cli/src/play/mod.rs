//! Othello in a terminal, for two people or against the computer.

mod adviser;
mod computer;
mod drawing;
mod front;
mod pictures;
mod puzzles;
mod recording;
mod saving;
mod squares;
mod start;
mod table;
mod typing;

use crate::common::{
    book::BookChoice, exit, game_file::Assumptions, interrupt::Interrupt, new_file, review, seconds,
};
use adviser::Adviser;
use anyhow::Context;
use computer::{Opponent, Strength};
use flipside::console::{Console, Prompt, Screen, Seat, Terminal};
use flipside::{Game, Variant, search::Level};
use front::OthelloFront;
use saving::Saver;
use start::{Opening, Pick, Start};
use std::path::{Path, PathBuf};
use std::{cell::Cell, io, process::ExitCode, rc::Rc, time::Duration};

/// Far more than it takes to stop the computer and save a game.
const PATIENCE: Duration = Duration::from_secs(10);

/// Plays Othello. Black moves first.
///
/// A move is a click, `d3`, or `x y` counted from 1. The commands are computer white, undo, redo, goto
/// N, lines, hint, scores, book, go, analyze,
/// level N, resign, new, load FILE, save FILE, help and quit.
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
    /// Start after a named opening, such as tiger; or random, for a few moves that favour neither
    /// side
    #[arg(long, value_name = "NAME", conflicts_with_all = ["position", "moves", "load"])]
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
    /// Say when your move leaves the book or loses much, and what was better
    #[arg(long)]
    coach: bool,
    /// Instead of a game, find the best move in each position of this .obf file
    #[arg(long, value_name = "FILE", conflicts_with_all = [
        "black", "white", "level", "time", "free_pass", "position", "moves", "opening", "load", "save", "coach",
    ])]
    puzzles: Option<PathBuf>,
}

impl Options {
    fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(|| fastrand::u64(..))
    }
}

/// Runs `work` on the whole screen, or on plain lines where there is none, and tells it which.
fn on_the_terminal<T>(
    interrupt: &Interrupt,
    work: impl FnOnce(&mut dyn Terminal, bool) -> T,
) -> io::Result<T> {
    Ok(match Screen::open(interrupt)? {
        Some(mut screen) => exit::with_warnings_held(move || work(&mut screen, true)),
        None => work(&mut Prompt::new(interrupt, anstream::stdout()), false),
    })
}

/// Returns what a person is told first.
fn welcome(options: &Options, is_on_a_screen: bool) -> String {
    let moving = match is_on_a_screen {
        true => "Click a square or type one, like d3. Tab goes through the legal moves.",
        false => "Type a square, like d3.",
    };
    let opponent = match [options.black, options.white].contains(&Seat::Computer) {
        true => "Type level 1 to level 10 to change the computer's strength, or help for more.",
        false => "Type computer white or computer black for an opponent, or help for more.",
    };
    format!("{moving}\n{opponent}")
}

fn solve_puzzles(path: &Path, options: &Options) -> anyhow::Result<ExitCode> {
    let puzzles = puzzles::read(path, &options.assumed).context("--puzzles")?;
    let book = options.book.load()?;
    let interrupt = Interrupt::watch(PATIENCE, || {})?;
    let adviser = Adviser { book, interrupt: interrupt.clone() };
    on_the_terminal(&interrupt, |terminal, _| puzzles::run(&puzzles, &adviser, terminal))??;
    Ok(interrupt.exit_code())
}

pub fn run(options: Options) -> anyhow::Result<ExitCode> {
    if let Some(path) = &options.puzzles {
        return solve_puzzles(path, &options);
    }
    let options = Rc::new(options);
    let Start { tree, origin } = Start::by_flags(&options)?;
    let book = options.book.load()?;
    let strength =
        Rc::new(Cell::new(options.time.map_or(Strength::Level(options.level), Strength::Time)));
    let saver = Saver::new(origin, options.clone(), strength.clone());
    let end = *tree.root().line_end().position();
    saver.check(tree.root().position().board)?;

    let interrupt = Interrupt::watch(PATIENCE, new_file::abandon_all)?;
    let (played, (front, session)) = on_the_terminal(&interrupt, |terminal, is_on_a_screen| {
        let adviser = Adviser { book: book.clone(), interrupt: interrupt.clone() };
        let front = OthelloFront::new(saver, end.board.rules(), adviser, is_on_a_screen);
        let for_hints = book.clone();
        let mut game = Console::from_tree(tree, front)
            .with_sides(review::SIDES)
            .with_agent(move |_| Opponent { level: None, seed: None, book: for_hints.clone() })
            .with_opponent(move |seed| strength.get().opponent(seed, book.clone()))
            .with_seed(options.seed())
            .with_seats([options.black, options.white]);
        if options.load.is_some() && end.is_over() {
            game = game.reviewing();
        }
        let mut play = || {
            if terminal.is_interactive() {
                writeln!(terminal.screen(), "{}", welcome(&options, is_on_a_screen))?;
            }
            game.run_on(terminal)
        };
        (play(), game.into_parts())
    })?;
    // Even if the output has gone, the games are worth keeping.
    front.saver.finish(&session).context("not saved")?;
    played?;
    Ok(interrupt.exit_code())
}
