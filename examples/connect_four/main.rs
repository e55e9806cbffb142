//! A third game, from outside the library. rules.rs is all that it takes to get perft, undo, the
//! checker and a computer opponent, and hooks.rs makes that opponent strong.

#[path = "../common"]
mod common {
    pub mod console;
    pub mod exit;
    pub mod front;
    pub mod input;
    pub mod interrupt;
    pub mod prompt;
}
mod evaluation;
mod hooks;
mod rules;

use clap::Parser;
use common::console::{Computer, Console, PATIENCE, Seat};
use common::front::{Front, Request};
use common::{exit, input, interrupt::Interrupt};
use flipside::search::{Agent, AlphaBeta, Limited, Limits};
use flipside::{History, conformance::Checker, perft};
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
    /// Who plays Red
    #[arg(long, value_name = "WHO", default_value = "human", ignore_case = true)]
    red: Seat,
    /// Who plays Yellow
    #[arg(long, value_name = "WHO", default_value = "human", ignore_case = true)]
    yellow: Seat,
    #[command(flatten)]
    computer: Computer,
    /// Print the perft counts from depth 1 to this, instead of playing
    #[arg(long, value_name = "DEPTH")]
    perft: Option<u32>,
    /// Check the rules against the laws of `Game`, instead of playing
    #[arg(long, conflicts_with = "perft")]
    check: bool,
}

struct Rack;

impl Front for Rack {
    type Game = ConnectFour;
    const SIDES: [&str; 2] = ["Red", "Yellow"];

    fn help(&self) -> String {
        "  1 to 7   drop a disc in that column".to_owned()
    }

    fn draw(&self, history: &History<ConnectFour>) -> String {
        history.current().to_string()
    }

    fn question(&self) -> String {
        "1 to 7, or help".to_owned()
    }

    fn understand(
        &mut self,
        line: &str,
        _: &History<ConnectFour>,
    ) -> Result<Request<ConnectFour>, String> {
        let text = input::normalise(line);
        let [column] = input::exactly(&text, "one number, the column")?;
        Ok(Request::Play(Column(column.within(1..=COLUMNS)? - 1)))
    }

    fn spell(Column(column): Column) -> String {
        (column + 1).to_string()
    }

    fn agent(&self, level: u8, seed: u64) -> impl Agent<ConnectFour> {
        let limits = Limits::new().with_depth(DEPTHS[usize::from(level) - 1]);
        Limited::new(AlphaBeta::new(hooks::Tactics::default()).with_seed(seed), limits)
    }

    fn adviser(&self) -> impl Agent<ConnectFour> {
        AlphaBeta::new(hooks::Tactics::default())
    }
}

fn run(options: &Options) -> anyhow::Result<ExitCode> {
    let start = ConnectFour::default();
    if let Some(deepest) = options.perft {
        for depth in 1..=deepest {
            writeln!(io::stdout(), "{depth} {}", perft(&start, depth))?;
        }
    } else if options.check {
        Checker::new(1).check_with_moves(&start, [Column(COLUMNS), Column(usize::MAX)])?;
        writeln!(io::stdout(), "Every law holds.")?;
    } else {
        let (seats, interrupt) =
            ([options.red, options.yellow], Interrupt::watch(PATIENCE, || {})?);
        return Ok(
            Console::new(Rack, History::new(start), seats, &options.computer, interrupt).run()?
        );
    }
    Ok(ExitCode::SUCCESS)
}

fn main() -> ExitCode {
    exit::code(run(&Options::parse()))
}
