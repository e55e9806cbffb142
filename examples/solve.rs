//! Solves Othello positions exactly.

mod common {
    pub mod exit;
    pub mod progress;
    pub mod seconds;
    pub mod threads;
}

use anyhow::{Context, bail};
use clap::Parser;
use common::{exit, progress, seconds, threads::Threads};
use flipside::othello::{Solution, Solver};
use flipside::records::{ReadError, Reader, Record};
use flipside::{Game, History, Othello, search::Limits};
use std::io::{self, Write};
use std::time::{Duration, Instant};
use std::{fs::File, path::PathBuf, process::ExitCode};

/// Finds the best move and the exact score of Othello positions.
///
/// Scores are final margins for the side to move. The exit code is 1 if a problem can't be read,
/// isn't solved in time, or has another answer in the file.
#[derive(Parser)]
#[command(name = "solve")]
struct Options {
    /// A file of problems (OBF) or of games, or a position in quotes: 64 of X, O or -, a space,
    /// and X or O to move
    #[arg(value_name = "FILE_OR_POSITION", allow_hyphen_values = true)]
    problems: PathBuf,
    /// Give up on a problem after this many seconds
    #[arg(long, value_name = "SECONDS", value_parser = seconds::parse)]
    time: Option<Duration>,
    /// The most memory for the table, in MiB
    #[arg(long, value_name = "MIB", default_value_t = 128)]
    memory: usize,
    #[command(flatten)]
    threads: Threads,
    /// Print a row for every move, and not only the best
    #[arg(long)]
    all_moves: bool,
}

type Problems = Box<dyn Iterator<Item = Result<Record, ReadError>>>;

/// Returns the problems, and how many there are if that can be known without using them up.
fn problems(argument: &PathBuf) -> anyhow::Result<(Problems, Option<u64>)> {
    let read = |file| Reader::new(file).with_context(|| argument.display().to_string());
    let text = argument.to_string_lossy();
    match File::open(argument) {
        Ok(file) if argument.is_file() => {
            let count = read(File::open(argument)?)?.count();
            Ok((Box::new(read(file)?), Some(count as u64)))
        }
        Ok(pipe) => Ok((Box::new(read(pipe)?), None)),
        Err(_) if text.contains(';') => {
            Ok((Box::new(Reader::new(io::Cursor::new(text.into_owned()))?), Some(1)))
        }
        Err(not_a_file) => match text.parse::<Othello>() {
            Ok(position) => {
                Ok((Box::new([Ok(Record::new(History::new(position)))].into_iter()), Some(1)))
            }
            Err(cause) if text.len() > 32 && !text.contains(['/', '.']) => bail!("{cause}"),
            Err(_) => bail!("can't open {text}: {not_a_file}"),
        },
    }
}

/// Says how the file's answer differs, if it does. A file may leave moves out, but not the best score.
fn difference(record: &Record, solution: &Solution, is_best: bool) -> Option<String> {
    let (listed, score) = (record.move_scores(), solution.score());
    let best = listed
        .iter()
        .rev()
        .max_by_key(|(_, score)| score)
        .filter(|best| is_best && best.1 != score);
    let ours =
        listed.iter().find(|&&(mv, listed)| Some(mv) == solution.best_move() && listed != score);
    best.or(ours).map(|(mv, score)| format!("DIFFERS: the file has {mv} {score:+}"))
}

/// Returns the columns of each of the problem's rows, and whether all is well with it.
fn solve(record: &Record, solver: &mut Solver, options: &Options) -> Vec<(String, bool)> {
    let (game, started) = (record.history().current(), Instant::now());
    let limits = options.time.map_or_else(Limits::new, |time| Limits::new().with_time(time));
    let solved = match options.all_moves && !game.is_over() {
        true => solver.solve_moves_within(game, &limits),
        false => solver.solve_within(game, &limits).map(|solution| vec![solution]),
    };
    let (empties, seconds) = (game.empty_squares().len(), started.elapsed().as_secs_f64());
    let columns = |mv: &str, score: &str, nodes: u64, rest: &str| {
        format!("{empties:>7} {mv:>4} {score:>5} {nodes:>13} {seconds:>9.3}  {rest}")
            .trim_end()
            .to_owned()
    };
    let row = |(rank, solution): (usize, &Solution)| {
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

fn run(options: &Options) -> anyhow::Result<ExitCode> {
    let (problems, count) = problems(&options.problems)?;
    let mut solver = Solver::new()
        .with_memory(options.memory.saturating_mul(1 << 20))
        .with_threads(options.threads.count());
    writeln!(io::stdout(), "problem empties move score         nodes   seconds  line")?;

    let bar = progress::bar(count.unwrap_or(0), "{pos}/{len} problems");
    bar.enable_steady_tick(Duration::from_millis(250));
    let mut all_is_well = true;
    for (number, problem) in (1_u64..).zip(problems) {
        match problem {
            Ok(record) => {
                for (columns, is_well) in solve(&record, &mut solver, options) {
                    bar.suspend(|| writeln!(io::stdout(), "{number:>7} {columns}"))?;
                    all_is_well &= is_well;
                }
            }
            Err(error) => {
                bar.suspend(|| exit::warn(error));
                all_is_well = false;
            }
        }
        bar.inc(1);
    }
    Ok(if all_is_well { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn main() -> ExitCode {
    exit::code(run(&Options::parse()))
}
