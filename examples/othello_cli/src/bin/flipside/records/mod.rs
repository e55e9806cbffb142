//! Lists, finds, explores and converts Othello game files.

mod arrays;
mod convert;
mod explore;
mod find;
mod list;
mod selection;
mod show;

use crate::common::{book::BookChoice, progress};
use crate::common::{
    game_file::{self, Assumptions},
    names::NameFiles,
};
use selection::Selection;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// Lists, finds, explores and converts Othello game files: WTHOR, GGF, SGF, PGN, lists of transcripts, and OBF.
#[derive(clap::Args)]
pub struct Options {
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
        /// The games, or - for standard input; the format is detected
        file: PathBuf,
    },
    /// Draw one game with its tags
    Show {
        /// The games, or - for standard input; the format is detected
        file: PathBuf,
        /// The game's number, from 1
        #[arg(default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
        number: u64,
    },
    /// List the games of a player, an event, a year or a position
    Find {
        #[command(flatten)]
        selection: Selection,
        /// Also write the games to this .ggf, .sgf, .pgn, .wtb or .txt file
        #[arg(long, value_name = "FILE")]
        out: Option<PathBuf>,
        /// Overwrite that file if it exists
        #[arg(long)]
        force: bool,
    },
    /// Show what was played next in a position, and how those games ended
    Explore {
        #[command(flatten)]
        selection: Selection,
        #[command(flatten)]
        book: BookChoice,
    },
    /// Write the games in another format, and say what had to be left out
    Convert {
        /// The games, or - for standard input; the format is detected
        #[arg(value_name = "IN")]
        file: PathBuf,
        /// The new file, ending in .ggf, .sgf, .pgn, .wtb, .txt or .obf
        out: PathBuf,
        /// Overwrite OUT if it exists
        #[arg(long)]
        force: bool,
    },
    /// Write the finished games as the NumPy arrays that self-play writes, with their margins
    Arrays {
        /// The games, or - for standard input; the format is detected
        file: PathBuf,
        /// The folder for the arrays; it is made if need be
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
        /// Overwrite arrays that are already in DIR
        #[arg(long)]
        force: bool,
    },
}

pub fn run(Options { command, names, assumed }: &Options) -> anyhow::Result<ExitCode> {
    let bar = progress::bar(0, "{bytes}/{total_bytes}");
    let read = |path: &Path| {
        let file = game_file::open(path)?;
        bar.set_length(path.metadata().map_or(0, |found| found.len()));
        names.give_to(game_file::reader(bar.wrap_read(file), path, assumed)?, path)
    };
    let job = |path, out, &force| convert::Job { path, out, force, names, assumed, bar: &bar };
    match command {
        Command::List { file } => list::print(read(file)?, file, &bar),
        Command::Show { file, number } => {
            let game = game_file::nth_game(&mut read(file)?, file, *number)?;
            bar.finish_and_clear();
            show::print(game, file)
        }
        Command::Find { selection, out, force } => {
            find::print(selection, out.as_deref(), *force, (names, assumed))
        }
        Command::Explore { selection, book } => {
            explore::print(selection, &book.load()?, (names, assumed))
        }
        Command::Arrays { file, out, force } => arrays::write(&job(file, out, force), read(file)?),
        Command::Convert { file, out, force } => job(file, out, force).run(read(file)?),
    }
}
