//! The program `flipside`.

mod analyze;
mod arena;
mod book;
mod common;
mod engine;
mod records;
mod self_play;
mod solve;
mod train;

use clap::{CommandFactory, Parser};
use flipside_cli::play;
use std::io::{self, Write};
use std::process::ExitCode;

const EXAMPLES: &str = "\
Examples:
  flipside play --white computer           play against the computer
  flipside analyze games.pgn               find the mistakes in a game
  flipside records convert in.wtb out.pgn  change a file's format
  flipside help records                    see a command's options";

/// Play, study and test Othello, on any board from 4×4 to 10×10.
#[derive(Parser)]
#[command(name = "flipside", version, max_term_width = 80, after_help = EXAMPLES)]
enum Command {
    #[command(about = "Play in the terminal, against a person or the computer")]
    Play(play::Options),
    #[command(about = "List, search and convert game files, and explore openings in them")]
    Records(records::Options),
    #[command(about = "Review games: each move's value, and what was better")]
    Analyze(analyze::Options),
    #[command(about = "Find the best move and the exact score of endgame positions")]
    Solve(solve::Options),
    #[command(about = "Play matches between computer players, and rate them")]
    Arena(arena::Options),
    #[command(about = "Be the engine of a GUI or a match runner, in GTP, NBoard or UGI")]
    Engine(engine::Options),
    #[command(about = "Make an opening book, or add to one")]
    Book(book::Options),
    #[command(about = "Write computer games as NumPy arrays, to train a network on")]
    SelfPlay(self_play::Options),
    #[command(about = "Train the weights of the engine's evaluation")]
    Train(train::Options),
    /// Print the script that completes these commands in a shell
    Completions { shell: clap_complete::Shell },
}

fn completions(shell: clap_complete::Shell) -> anyhow::Result<ExitCode> {
    // The generator panics if its output fails.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Command::command(), "flipside", &mut script);
    io::stdout().write_all(&script)?;
    Ok(ExitCode::SUCCESS)
}

fn main() -> ExitCode {
    common::exit::code(match Command::parse() {
        Command::Play(options) => play::run(options),
        Command::Records(options) => records::run(&options),
        Command::Analyze(options) => analyze::run(&options),
        Command::Solve(options) => solve::run(&options),
        Command::Arena(options) => arena::run(&options),
        Command::Engine(options) => engine::run(options),
        Command::Book(options) => book::run(&options),
        Command::SelfPlay(options) => self_play::run(&options),
        Command::Train(options) => train::run(&options),
        Command::Completions { shell } => completions(shell),
    })
}
