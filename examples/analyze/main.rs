//! Reviews an Othello game.

#[path = "../common"]
mod common {
    pub mod board;
    pub mod exit;
    pub mod game_file;
    pub mod interrupt;
    pub mod memory;
    pub mod names;
    pub mod new_file;
    pub mod progress;
    pub mod review;
    pub mod seconds;
    pub mod threads;
}
mod output;
mod page;

use anyhow::{Context, ensure};
use clap::Parser;
use common::game_file::{self, Assumptions};
use common::{
    exit, interrupt::Interrupt, memory::Memory, names::NameFiles, new_file, progress, review,
    seconds, threads::Threads,
};
use flipside::board::{AnyMove, Rules};
use flipside::records::RecordedResult;
use flipside::{AnyBoard, Game, Player, Variant, othello::Engine};
use output::Output;
use review::{Analysis, Reach};
use std::io::{self, Write};
use std::{ops::ControlFlow, path::PathBuf, process::ExitCode, time::Duration};

type Record = flipside::records::Record<AnyBoard>;

const STANDARD_REACH: Reach = Reach { depth: 16, empties: 20 };
/// The other boards have no selective search and no solver of their own.
const OTHER_REACH: Reach = Reach { depth: 8, empties: 16 };

/// Reviews an Othello game: each move's value, the discs that it lost, and what was better.
///
/// Values are final margins in discs, for the side that moved. Whole numbers are proven, and those
/// with a decimal are estimates.
#[derive(Parser)]
#[command(name = "analyze", max_term_width = 80)]
struct Options {
    /// A file of games in any format, - for standard input, or a game's moves, such as f5d6c3
    #[arg(value_name = "FILE_OR_MOVES", allow_hyphen_values = true)]
    games: PathBuf,
    /// Which game of the file, from 1 [default: 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    game: Option<u64>,
    /// Mark no move before this one, as when the opening was dealt [default: 9 in XOT, else 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    from: Option<u32>,
    /// How many plies to look ahead where the value isn't proven [default: 16, or 8 on other boards]
    #[arg(long, value_name = "PLIES", value_parser = clap::value_parser!(u32).range(1..=60))]
    depth: Option<u32>,
    /// Prove the values from this many empty squares [default: 20, or 16 on other boards]
    #[arg(long, value_name = "EMPTIES", value_parser = clap::value_parser!(u32).range(0..=100))]
    exact: Option<u32>,
    /// Go as far as this time allows in each position, instead
    #[arg(long, value_name = "SECONDS", value_parser = seconds::parse, conflicts_with_all = ["depth", "exact"])]
    time: Option<Duration>,
    /// Print a header and a row for each placement, with tabs between the columns
    #[arg(long)]
    tsv: bool,
    /// Also write the game with its evaluations as .ggf, .sgf or .pgn, or the review as an .html page
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Overwrite FILE if it exists
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    memory: Memory,
    #[command(flatten)]
    assumed: Assumptions,
    #[command(flatten)]
    names: NameFiles,
}

/// Returns the game, and whether its file has others.
fn read(options: &Options) -> anyhow::Result<(Record, bool)> {
    let (path, number) = (&options.games, options.game.unwrap_or(1));
    let mut reader =
        options.names.give_to(game_file::file_or_text(path, &options.assumed)?, path)?;
    let record = game_file::nth_game(&mut reader, path, number)?.map_err(game_file::explained)?;
    ensure!(
        record.moves().iter().any(|&mv| mv != AnyMove::Pass),
        "game {number} has no moves to review"
    );
    let has_others = number > 1 || reader.next().is_some();
    if has_others && options.game.is_none() {
        exit::warn("This is the first of several games; --game N picks another.");
    }
    Ok((record, has_others))
}

/// Returns how many plies come before the first move that is judged.
fn dealt_plies(record: &Record, options: &Options) -> anyhow::Result<usize> {
    let Some(number) = options.from else { return Ok(record.dealt_plies()) };
    let plies: Vec<_> =
        (0..record.moves().len()).filter(|&ply| record.moves()[ply] != AnyMove::Pass).collect();
    let first = plies.get(number as usize - 1).copied();
    first.with_context(|| format!("--from {number}: the game's last move is move {}", plies.len()))
}

fn analyse(record: &Record, options: &Options, interrupt: &Interrupt) -> anyhow::Result<Analysis> {
    let engine = Engine::for_board()
        .with_solver(options.memory.solver())
        .with_threads(options.threads.count());
    let reach =
        if record.start().rules() == Rules::STANDARD { STANDARD_REACH } else { OTHER_REACH };
    let (mut engine, limits) = match options.time {
        Some(time) => (engine, interrupt.limits().with_time(time)),
        None => (
            engine.with_solver_empties(options.exact.unwrap_or(reach.empties)),
            interrupt.limits().with_depth(options.depth.unwrap_or(reach.depth)),
        ),
    };
    let dealt = dealt_plies(record, options)?;
    let bar = progress::bar(record.moves().len() as u64, "{pos}/{len} moves");
    let analysis = Analysis::after_dealt(dealt, record.history(), &mut engine, &limits, |_| {
        bar.inc(1);
        ControlFlow::Continue(())
    });
    interrupt.check().map(|()| analysis)
}

/// PGN writes `?` or `????.??.??` for what isn't known.
fn known(field: Option<&str>) -> Option<&str> {
    field.filter(|text| text.contains(char::is_alphanumeric))
}

/// Names the players, the occasion and the result, with nothing that a terminal would obey.
fn heading(record: &Record) -> [String; 2] {
    let [black, white] = [Player::BLACK, Player::WHITE].map(|side| {
        let colour = review::SIDES[side.index()];
        known(record.player(side)).map_or(colour.to_owned(), |name| format!("{name} ({colour})"))
    });
    let end = record.history().current();
    let empties = end.empty_count();
    let result = match record.result() {
        _ if end.is_over() => format!("Final score {}", RecordedResult::of_board(end)),
        Some(result) => format!("Recorded result {result}, with {empties} squares empty"),
        None => format!("Unfinished, with {empties} squares empty"),
    };
    let rules = (end.rules() != Rules::STANDARD).then(|| end.rules().to_string());
    let occasion = [rules.as_deref(), record.event(), record.date(), Some(&result)].map(known);
    let occasion: Vec<_> =
        occasion.into_iter().flatten().map(|part| part.trim_end_matches(['.', '?'])).collect();
    [format!("{black} v {white}"), occasion.join(". ") + "."]
        .map(|line| line.replace(char::is_control, " "))
}

/// Says what would have been better.
fn advice(row: review::Row<'_>) -> String {
    let (best, played) = (row.lead(row.found.best_value()), row.lead(row.found.value()));
    format!(
        "loses {} discs: it is worth {played}, and {} {best}",
        row.loss(),
        row.found.best_move()
    )
}

fn table(analysis: &Analysis) -> String {
    let row = |review::Row { number, found }| {
        let (side, line) = (
            review::SIDES[found.side().index()].to_lowercase(),
            review::spell(found.best_line(), usize::MAX),
        );
        let (played, best) = (
            format!("{}\t{}", found.played(), found.value()),
            format!("{}\t{}", found.best_move(), found.best_value()),
        );
        format!(
            "\n{number}\t{side}\t{played}\t{best}\t{}\t{}\t{line}",
            found.loss(),
            found.is_exact()
        )
    };
    "number\tside\tmove\tvalue\tbest\tbest_value\tloss\texact\tline".to_owned()
        + &review::rows(analysis).map(row).collect::<String>()
}

fn run(options: &Options) -> anyhow::Result<ExitCode> {
    let (record, has_others) = read(options)?;
    let interrupt = Interrupt::watch(Duration::from_secs(2), new_file::abandon_all)?;
    let output = options.out.as_deref().map(|path| {
        if has_others {
            game_file::spare(&options.games, &options.assumed, path, 1)?;
        }
        Output::create(&record, path, options.force)
    });
    let output = output.transpose().context("--out")?;

    let analysis = analyse(&record, options, &interrupt)?;
    // The file comes first, so that a closed pipe doesn't cost it.
    output.map_or(Ok(()), |output| output.write(&record, &analysis))?;
    match options.tsv {
        true => writeln!(io::stdout(), "{}", table(&analysis)),
        false => {
            writeln!(io::stdout(), "{}\n\n{}", heading(&record).join("\n"), review::text(&analysis))
        }
    }?;
    Ok(ExitCode::SUCCESS)
}

fn main() -> ExitCode {
    exit::code(run(&Options::parse()))
}
