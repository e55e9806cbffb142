//! A third game, from outside the library. rules.rs is all that it takes to get perft, undo, the
//! checker and a computer opponent. text.rs brings the console and UGI, hooks.rs makes the opponent
//! strong, and solving.rs makes the solver quick.

mod evaluation;
mod hooks;
mod rules;
mod solving;
mod text;

use clap::Parser;
use flipside::console::Seat;
use flipside::search::{AlphaBeta, Limited, Limits};
use flipside::{conformance::Checker, console::Console, perft, protocol::Server};
use rules::{COLUMNS, Column, ConnectFour};
use std::io::{self, Write};
use std::process::ExitCode;

/// How far each level looks ahead.
const DEPTHS: [u32; 5] = [1, 2, 5, 9, 13];

/// Plays Connect Four. Red moves first.
///
/// A move is a column from 1 to 7. The commands are undo, redo, hint, help and quit.
#[derive(Parser)]
#[command(name = "connect_four", max_term_width = 80)]
struct Options {
    /// Who plays Red: human or computer
    #[arg(long, value_name = "WHO", default_value = "human")]
    red: Seat,
    /// Who plays Yellow: human or computer
    #[arg(long, value_name = "WHO", default_value = "human")]
    yellow: Seat,
    /// How well the computer plays, from 1 to 5
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..=5))]
    level: u8,
    /// Make the computer's choices repeatable [default: they vary]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Print the perft counts from depth 1 to this, instead of playing
    #[arg(long, value_name = "DEPTH", group = "task")]
    perft: Option<u32>,
    /// Check the rules against the laws of `Game`, instead of playing
    #[arg(long, group = "task")]
    check: bool,
    /// Read lines of columns, such as 4453, and print each with its exact score for the side to move:
    /// 22 less the winner's discs, negative for a loss, and 0 for a draw
    #[arg(long, group = "task")]
    solve: bool,
    /// Play for another program, in UGI on standard input and output
    #[arg(long, group = "task")]
    ugi: bool,
}

fn run(options: &Options) -> anyhow::Result<ExitCode> {
    let start = ConnectFour::default();
    let search = |seed| AlphaBeta::new(hooks::Tactics::default()).with_seed(seed);
    if let Some(deepest) = options.perft {
        for depth in 1..=deepest {
            writeln!(io::stdout(), "{depth} {}", perft(&start, depth))?;
        }
    } else if options.check {
        Checker::new(1).check_with_moves(&start, [Column(COLUMNS), Column(usize::MAX)])?;
        Checker::new(1).check_notation(&start)?;
        writeln!(io::stdout(), "Every law holds.")?;
    } else if options.solve {
        return solving::solve_input();
    } else if options.ugi {
        Server::for_board("connect_four", search(0), start)
            .ugi(io::stdin().lock(), io::stdout())?;
    } else {
        let limits = Limits::new().with_depth(DEPTHS[usize::from(options.level) - 1]);
        let mut console = Console::new(start, text::rack)
            .with_sides(["Red", "Yellow"])
            .with_seats([options.red, options.yellow])
            .with_seed(options.seed.unwrap_or_else(|| fastrand::u64(..)))
            .with_agent(search)
            .with_opponent(move |seed| Limited::new(search(seed), limits.clone()));
        return Ok(console.run_in_terminal()?);
    }
    Ok(ExitCode::SUCCESS)
}

fn main() -> anyhow::Result<ExitCode> {
    // A reader that closes the pipe has all it wants.
    let is_closed = |error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe;
    match run(&Options::parse()) {
        Err(error) if error.downcast_ref().is_some_and(is_closed) => Ok(ExitCode::SUCCESS),
        ended => ended,
    }
}
