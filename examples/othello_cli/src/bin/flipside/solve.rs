//! Solves Othello positions exactly.

use crate::common::{
    exit,
    game_file::{self, Assumptions},
    memory::Memory,
    progress, seconds,
    threads::Threads,
};
use flipside::othello::{Solution, Solver};
use flipside::records::{ReadError, Record};
use flipside::{AnyBoard, Game, History, Variant, board::AnyMove, search::Limits};
use std::io::{self, Write};
use std::time::{Duration, Instant};
use std::{path::PathBuf, process::ExitCode};

/// Finds the best move and the exact score of Othello positions.
///
/// Scores are final margins for the side to move. The exit code is 1 if a problem can't be read,
/// isn't solved in time, or has a different answer in the file.
#[derive(clap::Args)]
pub struct Options {
    /// What to solve: a file of problems (OBF) or of games, - for standard input, a game's moves,
    /// or a position in quotes (X, O or - for each square, a space, and X or O to move) [default
    /// with --size: the start]
    #[arg(
        value_name = "FILE_OR_POSITION",
        allow_hyphen_values = true,
        required_unless_present = "size"
    )]
    problems: Option<PathBuf>,
    /// Give up on a problem after this many seconds
    #[arg(long, value_name = "SECONDS", value_parser = seconds::parse)]
    time: Option<Duration>,
    #[command(flatten)]
    memory: Memory,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    assumed: Assumptions,
    /// Print a row for every move, and not only the best
    #[arg(long)]
    all_moves: bool,
}

type Problems = Box<dyn Iterator<Item = Result<Record<AnyBoard>, ReadError>>>;

/// Returns the problems, and how many there are if that can be known without using them up.
fn problems(
    Options { problems: path, assumed, .. }: &Options,
) -> anyhow::Result<(Problems, Option<u64>)> {
    let Some(path) = path else {
        let start = Record::from_history(History::new(AnyBoard::new(assumed.board.rules())));
        return Ok((Box::new(std::iter::once(Ok(start))), Some(1)));
    };
    let count = match path.is_file() {
        true => Some(game_file::file_or_text(path, assumed)?.count() as u64),
        false => (!path.exists() && path.as_os_str() != "-").then_some(1),
    };
    Ok((Box::new(game_file::file_or_text(path, assumed)?), count))
}

/// Says how the file's answer differs, if it does. A file may leave moves out, but not the best score.
fn difference(
    record: &Record<AnyBoard>,
    solution: &Solution<AnyMove>,
    is_best: bool,
) -> Option<String> {
    let listed = record.move_scores();
    let score = solution.score();
    let best = listed
        .iter()
        .rev()
        .max_by_key(|(_, score)| score)
        .filter(|best| is_best && best.1 != score);
    let ours =
        listed.iter().find(|&&(mv, listed)| Some(mv) == solution.best_move() && listed != score);
    let bare = record.tag("Score").filter(|bare| {
        is_best && record.moves().is_empty() && bare.parse::<i32>().is_ok_and(|bare| bare != score)
    });
    let answer =
        best.or(ours).map(|(mv, score)| format!("{mv} {score:+}")).or(bare.map(str::to_owned));
    answer.map(|answer| format!("DIFFERS: the file has {answer}"))
}

/// Returns the columns of each of the problem's rows, and whether all is well with it.
fn solve(
    record: &Record<AnyBoard>,
    solver: &mut Solver<AnyBoard>,
    options: &Options,
) -> Vec<(String, bool)> {
    let game = record.history().current();
    let started = Instant::now();
    let limits = options.time.map_or_else(Limits::new, |time| Limits::new().with_time(time));
    let solved = match options.all_moves && !game.is_over() {
        true => solver.solve_moves_within(game, &limits),
        false => solver.solve_within(game, &limits).map(|solution| vec![solution]),
    };
    let empties = game.empty_count();
    let seconds = started.elapsed().as_secs_f64();
    let columns = |mv: &str, score: &str, nodes: u64, rest: &str| {
        format!("{empties:>7} {mv:>4} {score:>5} {nodes:>13} {seconds:>9.3}  {rest}")
            .trim_end()
            .to_owned()
    };
    let row = |(rank, solution): (usize, &Solution<AnyMove>)| {
        let line: Vec<_> = solution.principal_variation().iter().map(ToString::to_string).collect();
        let flag = difference(record, solution, rank == 0);
        let rest = format!("{}  {}", line.join(" "), flag.as_deref().unwrap_or(""));
        (
            columns(
                line.first().map_or("-", String::as_str),
                &format!("{:+}", solution.score()),
                solution.nodes(),
                &rest,
            ),
            flag.is_none(),
        )
    };
    match solved {
        Ok(solutions) => solutions.iter().enumerate().map(row).collect(),
        Err(stopped) => vec![(columns("-", "?", stopped.nodes(), "STOPPED: out of time"), false)],
    }
}

pub fn run(options: &Options) -> anyhow::Result<ExitCode> {
    let (problems, count) = problems(options)?;
    let mut solver = options.memory.solver().with_threads(options.threads.count());
    writeln!(io::stdout(), "problem empties move score         nodes   seconds  line")?;

    let bar = progress::bar(count.unwrap_or(0), "{pos}/{len} problems");
    bar.enable_steady_tick(Duration::from_millis(250));
    for (number, problem) in (1_u64..).zip(problems) {
        match problem {
            Ok(record) => {
                for (columns, is_well) in solve(&record, &mut solver, options) {
                    if !is_well {
                        exit::fail();
                    }
                    bar.suspend(|| writeln!(io::stdout(), "{number:>7} {columns}"))?;
                }
            }
            Err(error) => {
                bar.suspend(|| exit::warn(game_file::explained(error)));
                exit::fail();
            }
        }
        bar.inc(1);
    }
    Ok(ExitCode::SUCCESS)
}
