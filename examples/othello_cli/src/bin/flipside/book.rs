//! Makes opening books, and adds to them.

use crate::common::game_file::{self, Assumptions};
use crate::common::{
    book_file::BookFile, exit, interrupt::Interrupt, new_file, progress, threads::Threads,
};
use anyhow::Context;
use flipside::othello::{Book, NamedOpening, Study};
use flipside::{History, Othello, Symmetric, Variant, search::Limits};
use std::collections::HashMap;
use std::io::{self, Write};
use std::ops::ControlFlow::{self, Break, Continue};
use std::time::{Duration, Instant};
use std::{path::PathBuf, process::ExitCode};

const SAVING_INTERVAL: Duration = Duration::from_secs(20);

/// Makes an opening book for standard Othello, or adds to one.
///
/// The book is saved as it grows. After Ctrl-C or a crash, the same command goes on from there, and
/// ends with the same bytes on any number of threads.
#[derive(clap::Args)]
pub struct Options {
    #[command(subcommand)]
    command: Command,
    /// If BOOK is new, begin it as a copy of the one that comes with flipside
    #[arg(long, global = true)]
    shipped: bool,
    /// How many moves each search looks ahead
    #[arg(long, global = true, value_name = "PLIES", default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..=60))]
    depth: u32,
    /// Add no position later than this move
    #[arg(long, global = true, value_name = "N", default_value_t = 36, value_parser = clap::value_parser!(u32).range(0..=60))]
    plies: u32,
    #[command(flatten)]
    threads: Threads,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Add the named openings, the engine's best lines, and those that are nearly as good
    Grow {
        /// The book's file; it is made if need be
        book: PathBuf,
        /// Go on until the book has this many positions in all
        #[arg(long, value_name = "N", default_value_t = 24_000)]
        positions: usize,
        /// Grow only from the position after these moves, such as f5d6c3
        #[arg(long, value_name = "MOVES")]
        moves: Option<String>,
    },
    /// Add the positions of games
    Add {
        /// The book's file; it is made if need be
        book: PathBuf,
        /// Files of games in any format, or - for standard input
        #[arg(value_name = "FILE", required = true)]
        files: Vec<PathBuf>,
        /// Add only the positions that this many of the games reach
        #[arg(long, value_name = "N", default_value_t = 1)]
        min_games: u32,
        #[command(flatten)]
        assumed: Assumptions,
    },
    /// Add the positions of another book
    Merge {
        /// The book's file; it is made if need be
        book: PathBuf,
        /// The other book, which stays as it is
        other: PathBuf,
    },
}

/// Returns the positions that at least `min_games` of the games reach in their first `plies`.
fn popular(
    files: &[PathBuf],
    assumed: &Assumptions,
    plies: u32,
    min_games: u32,
) -> anyhow::Result<Vec<Othello>> {
    let (mut counts, mut of_other_boards) = (HashMap::<Othello, u32>::new(), 0);
    for path in files {
        let games = game_file::reader(game_file::open(path)?, path, assumed)?;
        for (_, record) in game_file::readable(games, path) {
            let Ok(record) = record.convert::<Othello>() else {
                of_other_boards += 1;
                continue;
            };
            let early = record
                .history()
                .positions()
                .iter()
                .take_while(|game| game.empty_count() + plies >= 60);
            early.for_each(|game| *counts.entry(game.canonical().0).or_default() += 1);
        }
    }
    if of_other_boards > 0 {
        exit::warn(format_args!(
            "Books are for standard Othello only. Games on other boards, which were left out: {of_other_boards}."
        ));
    }
    Ok(counts.into_iter().filter(|&(_, games)| games >= min_games).map(|(game, _)| game).collect())
}

fn line_of(moves: &str) -> anyhow::Result<History<Othello>> {
    let mut line = History::default();
    line.apply_transcript(moves)?;
    Ok(line)
}

/// Without a `line`, the named openings fill two thirds of the book, each as if it were the start.
fn grow(
    book: &mut Book,
    line: Option<&History<Othello>>,
    len: usize,
    study: &Study,
    mut progress: impl FnMut(&Book) -> ControlFlow<()>,
) -> ControlFlow<()> {
    if let Some(line) = line {
        book.add(line.positions(), study, &mut progress)?;
        return book.grow(&[*line.current()], len, study, progress);
    }
    let named = || NamedOpening::all().iter().map(NamedOpening::game);
    book.add(&Vec::from_iter(named().flat_map(History::positions).copied()), study, &mut progress)?;
    let ends = Vec::from_iter(named().map(|game| *game.current()));
    book.grow(&ends, len / 3 * 2, study, &mut progress)?;
    book.grow(&[Othello::new()], len, study, progress)
}

pub fn run(options: &Options) -> anyhow::Result<ExitCode> {
    let (Command::Grow { book: path, .. }
    | Command::Add { book: path, .. }
    | Command::Merge { book: path, .. }) = &options.command;
    let interrupt = Interrupt::watch(Duration::from_secs(60), new_file::abandon_all)?;
    let (mut file, saved) = BookFile::open(path)?;
    let mut book =
        saved.unwrap_or_else(|| if options.shipped { Book::shipped() } else { Book::new() });
    let [study, to_the_end] = [interrupt.limits(), Limits::new()].map(|limits| {
        Study::new(limits.with_depth(options.depth))
            .with_plies(options.plies)
            .with_threads(options.threads.count())
    });

    let before = book.len();
    let bar = progress::bar(0, "{pos}/{len} positions");
    let mut saved_at = Instant::now();
    let mut saving = Ok(());
    let progress = |book: &Book| {
        bar.set_position(book.len() as u64);
        if saved_at.elapsed() > SAVING_INTERVAL {
            (saving, saved_at) = (file.save(book, &to_the_end).map(drop), Instant::now());
        }
        if saving.is_ok() { Continue(()) } else { Break(()) }
    };
    let flow = match &options.command {
        Command::Grow { positions, moves, .. } => {
            bar.set_length(*positions as u64);
            let line = moves.as_deref().map(line_of).transpose().context("--moves")?;
            grow(&mut book, line.as_ref(), *positions, &study, progress)
        }
        Command::Add { files, min_games, assumed, .. } => {
            let mut positions = popular(files, assumed, options.plies, *min_games)?;
            positions.retain(|game| book.value(game).is_none());
            bar.set_length((before + positions.len()) as u64);
            book.add(&positions, &study, progress)
        }
        Command::Merge { other, .. } => book.merge(&crate::common::book::read(other)?, &study),
    };
    saving?;
    let book = file.save(&book, &to_the_end)?;
    drop(bar);
    let end =
        if flow.is_break() { " It was stopped; run the same command again to go on." } else { "" };
    writeln!(
        io::stdout(),
        "{} has {} positions, of which {} are new.{end}",
        path.display(),
        book.len(),
        book.len() - before
    )?;
    Ok(if flow.is_break() { exit::INTERRUPTED.into() } else { ExitCode::SUCCESS })
}
