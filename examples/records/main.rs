//! Lists, shows and converts Othello game files.

#[path = "../common"]
mod common {
    pub mod arrays;
    pub mod board;
    pub mod exit;
    pub mod game_file;
    pub mod interrupt;
    pub mod name_lists;
    pub mod names;
    pub mod new_file;
    pub mod new_games;
    pub mod npy;
    pub mod progress;
}
mod arrays;
mod convert;
mod list;
mod show;

use clap::Parser;
use common::{exit, progress};
use common::{
    game_file::{self, Assumptions},
    names::NameFiles,
};
use std::{path::PathBuf, process::ExitCode};

/// Lists, shows and converts Othello game files: WTHOR, GGF, SGF, PGN, lists of transcripts, and OBF.
#[derive(Parser)]
#[command(name = "records", max_term_width = 80)]
struct Options {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    names: NameFiles,
    #[command(flatten)]
    assumed: Assumptions,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Replay every game and print a table, with tabs between its columns
    List {
        /// The games, or - for standard input; their format is told from the content
        file: PathBuf,
    },
    /// Draw one game with its tags
    Show {
        /// The games, or - for standard input; their format is told from the content
        file: PathBuf,
        /// The game's number, from 1
        #[arg(default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
        number: u64,
    },
    /// Write the games in another format, and say what had to be left out
    Convert {
        /// The games, or - for standard input; their format is told from the content
        #[arg(value_name = "IN")]
        file: PathBuf,
        /// The new file, ending in .ggf, .sgf, .pgn, .wtb, .txt or .obf
        out: PathBuf,
        /// Overwrite OUT if it exists
        #[arg(long)]
        force: bool,
    },
    /// Write the finished games as the NumPy arrays that self_play writes, with their margins
    Arrays {
        /// The games, or - for standard input; their format is told from the content
        file: PathBuf,
        /// The folder for the arrays; it is made if need be
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
        /// Overwrite arrays that are already in DIR
        #[arg(long)]
        force: bool,
    },
}

fn run(Options { command, names, assumed }: &Options) -> anyhow::Result<ExitCode> {
    let (Command::List { file: path }
    | Command::Show { file: path, .. }
    | Command::Convert { file: path, .. }
    | Command::Arrays { file: path, .. }) = command;
    let file = game_file::open(path)?;
    let bar =
        progress::bar(path.metadata().map_or(0, |found| found.len()), "{bytes}/{total_bytes}");
    let mut reader = names.give_to(game_file::reader(bar.wrap_read(file), path, assumed)?, path)?;
    match command {
        Command::List { .. } => list::print(reader, path, &bar),
        Command::Show { number, .. } => {
            let game = game_file::nth_game(&mut reader, path, *number)?;
            bar.finish_and_clear();
            show::print(game, path)
        }
        Command::Arrays { out, force, .. } => arrays::write(
            &convert::Job { path, out, force: *force, names, assumed, bar: &bar },
            reader,
        ),
        Command::Convert { out, force, .. } => {
            convert::Job { path, out, force: *force, names, assumed, bar: &bar }.run(reader)
        }
    }
}

fn main() -> ExitCode {
    exit::code(run(&Options::parse()))
}
