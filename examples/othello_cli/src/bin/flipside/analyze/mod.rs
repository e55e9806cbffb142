//! Reviews Othello games.

mod comments;
mod habits;
mod output;
mod page;
mod puzzles;
mod reading;
mod reviewer;
mod table;
mod words;

use crate::common::game_file::{self, Assumptions};
use crate::common::{
    book::BookChoice,
    exit,
    interrupt::{Check, Interrupt},
    memory::Memory,
    names::NameFiles,
    new_file, progress, review, seconds,
    threads::Threads,
};
use anyhow::Context;
use flipside::{AnyBoard, Player};
use rayon::prelude::*;
use reading::Pick;
use std::io::{self, Write};
use std::{path::PathBuf, process::ExitCode, time::Duration};
use {output::Output, puzzles::Puzzles, review::Analysis, reviewer::Reviewer};

type Record = flipside::records::Record<AnyBoard>;

/// Reviews Othello games: each move's value, the discs that it lost, and what was better.
///
/// Values are final margins in discs, for the side that moved. Whole numbers are proven, and those
/// with a decimal are estimates.
#[derive(clap::Args)]
pub struct Options {
    /// A file of games in any format, - for standard input, or a game's moves, such as f5d6c3
    #[arg(value_name = "FILE_OR_MOVES", allow_hyphen_values = true)]
    games: PathBuf,
    /// Which game of the file to review, from 1; or all, to sum up each player's losses [default:
    /// 1]
    #[arg(long, value_name = "N")]
    game: Option<Pick>,
    /// Review all the games of this player; a part of the name is enough, in any case
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Judge only the moves from this one on, for games whose opening was given [default: 9 in
    /// XOT, else 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    from: Option<u32>,
    /// How many moves to look ahead where the value isn't proven [default: 16, or 8 on other
    /// boards]
    #[arg(long, value_name = "PLIES", value_parser = clap::value_parser!(u32).range(1..=60))]
    depth: Option<u32>,
    /// Prove the values once this many squares or fewer are empty [default: 20, or 16 on other
    /// boards]
    #[arg(long, value_name = "EMPTIES", value_parser = clap::value_parser!(u32).range(0..=100))]
    exact: Option<u32>,
    /// Search each position for this long, instead of to a depth
    #[arg(long, value_name = "SECONDS", value_parser = seconds::parse, conflicts_with_all = ["depth", "exact"])]
    time: Option<Duration>,
    /// Print a header and a row for each move, with tabs between the columns
    #[arg(long)]
    tsv: bool,
    /// Also write the games with their evaluations as .ggf, .sgf or .pgn, or one review as an .html
    /// page
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Also write the positions of the 100 worst mistakes, as .obf
    #[arg(long, value_name = "FILE")]
    puzzles: Option<PathBuf>,
    /// Overwrite those files if they exist
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    book: BookChoice,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    memory: Memory,
    #[command(flatten)]
    assumed: Assumptions,
    #[command(flatten)]
    names: NameFiles,
}

struct Reviewed {
    /// The game's number in its file.
    number: u64,
    record: Record,
    /// The sides that the requested player played.
    sides: Vec<Player>,
    analysis: Analysis,
}

impl Options {
    fn takes_all(&self) -> bool {
        self.game.map_or(self.player.is_some(), |pick| pick == Pick::All)
    }
}

fn text(reviewed: &[Reviewed], options: &Options) -> String {
    match (reviewed, options.takes_all(), options.tsv) {
        ([game], false, true) => table::of_one_game(&game.analysis),
        ([game], false, false) => format!(
            "{}\n\n{}",
            words::heading(&game.record).join("\n"),
            review::text(&game.analysis)
        ),
        (.., true) => table::of_many_games(reviewed),
        (.., false) => habits::text(reviewed),
    }
}

pub fn run(options: &Options) -> anyhow::Result<ExitCode> {
    let (games, has_others) = reading::games(options)?;
    let book = options.book.load()?;
    let interrupt = Interrupt::watch(Duration::from_secs(2), new_file::abandon_all)?;
    let output = options.out.as_deref().map(|path| {
        if has_others {
            game_file::refuse_lossy_overwrite(
                &options.games,
                &options.assumed,
                path,
                games.len() as u64,
            )?;
        }
        Output::create(&games, path, options)
    });
    let puzzles = options.puzzles.as_deref().map(|path| Puzzles::create(path, options));
    let output = output.transpose().context("--out")?;
    let puzzles = puzzles.transpose().context("--puzzles")?;

    // Reviewing several games at once uses the cores better than threads within one game do.
    let threads = options.threads.count();
    let count = games.len();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.min(count)).build()?;
    let each = (threads / count).max(1);
    let bar = progress::bar(
        games.iter().map(|game| game.record.moves().len() as u64).sum(),
        "{pos}/{len} moves",
    );
    let review = |reading::Game { number, record, sides }| {
        let analysis =
            Reviewer::new(&record, options, &book, each, &interrupt).review(|| bar.inc(1))?;
        Some(Reviewed { number, record, sides, analysis })
    };
    let reviewed: Vec<_> = pool.install(|| {
        games
            .into_par_iter()
            .with_max_len(1)
            .filter(|_| !interrupt.is_raised())
            .filter_map(review)
            .collect()
    });
    drop(bar);
    if reviewed.len() < count {
        if !reviewed.is_empty() {
            keep_what_is_done(&reviewed, count, output, puzzles, options)?;
        }
        return Err(exit::Interrupted.into());
    }

    // The files are written first, so that a closed pipe can't lose them.
    let page = |game: &Reviewed| {
        let page =
            page::html(game, &mut Reviewer::new(&game.record, options, &book, threads, &interrupt));
        interrupt.check().map(|()| page)
    };
    output.map_or(Ok(()), |output| output.write(&reviewed, page))?;
    puzzles.map_or(Ok(()), |puzzles| puzzles.write(&reviewed))?;
    writeln!(io::stdout(), "{}", text(&reviewed, options))?;
    interrupt.check().map(|()| ExitCode::SUCCESS)
}

/// After an interruption, writes the reviews that were finished, unless they would replace the input.
fn keep_what_is_done(
    reviewed: &[Reviewed],
    count: usize,
    output: Option<Output>,
    puzzles: Option<Puzzles>,
    options: &Options,
) -> anyhow::Result<()> {
    exit::warn(format_args!("Only {} of the {count} games were reviewed.", reviewed.len()));
    if let Some((output, path)) = output.zip(options.out.as_deref()) {
        match game_file::refuse_lossy_overwrite(
            &options.games,
            &options.assumed,
            path,
            reviewed.len() as u64,
        ) {
            Ok(()) => output.write(reviewed, |_| unreachable!("a page holds one game"))?,
            Err(cause) => exit::warn(format_args!("--out: {cause}")),
        }
    }
    puzzles.map_or(Ok(()), |puzzles| puzzles.write(reviewed))?;
    // Ctrl-C may have ended the reader of a pipe too.
    let _ = writeln!(io::stdout(), "{}", text(reviewed, options));
    Ok(())
}
