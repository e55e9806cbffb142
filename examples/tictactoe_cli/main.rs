//! Tic-tac-toe in a terminal, for two people or against the computer.

#[path = "../common"]
mod common {
    pub mod console;
    pub mod exit;
    pub mod front;
    pub mod input;
    pub mod interrupt;
    pub mod prompt;
}
mod levels;

use clap::Parser;
use common::console::{Computer, Console, PATIENCE, Seat};
use common::front::{Front, Request};
use common::{exit, input, interrupt::Interrupt};
use flipside::search::{Agent, AlphaBeta};
use flipside::{History, TicTacToe, tictactoe::Cell};
use std::process::ExitCode;

/// Plays tic-tac-toe. O moves first.
///
/// A move is `x y`, the column and the row, counted from 0. The commands are undo, redo, hint,
/// help and quit.
#[derive(Parser)]
#[command(name = "tictactoe_cli", max_term_width = 80)]
struct Options {
    /// Who plays O
    #[arg(long, value_name = "WHO", default_value = "human", ignore_case = true)]
    nought: Seat,
    /// Who plays X
    #[arg(long, value_name = "WHO", default_value = "human", ignore_case = true)]
    cross: Seat,
    #[command(flatten)]
    computer: Computer,
}

struct Grid;

impl Front for Grid {
    type Game = TicTacToe;
    const SIDES: [&str; 2] = ["O", "X"];

    fn help(&self) -> String {
        "  x y      mark column x of row y; 0 0 is top left and 2 2 is bottom right".to_owned()
    }

    fn draw(&self, history: &History<TicTacToe>) -> String {
        history.current().diagram().to_string()
    }

    fn question(&self) -> String {
        "x y, from 0 to 2, or help".to_owned()
    }

    fn understand(
        &mut self,
        line: &str,
        _: &History<TicTacToe>,
    ) -> Result<Request<TicTacToe>, String> {
        let text = input::normalise(line);
        let [x, y] = input::exactly(&text, "two numbers, x y")?;
        Ok(Request::Play(Cell::ALL[x.within(0..=2)? + 3 * y.within(0..=2)?]))
    }

    fn spell(cell: Cell) -> String {
        format!("{} {}", cell.x(), cell.y())
    }

    fn agent(&self, level: u8, seed: u64) -> impl Agent<TicTacToe> {
        levels::agent(level, seed)
    }

    fn adviser(&self) -> impl Agent<TicTacToe> {
        AlphaBeta::new(|_: &TicTacToe| 0)
    }
}

fn run(Options { nought, cross, computer }: Options) -> anyhow::Result<ExitCode> {
    let interrupt = Interrupt::watch(PATIENCE, || {})?;
    Ok(Console::new(Grid, History::default(), [nought, cross], &computer, interrupt).run()?)
}

fn main() -> ExitCode {
    exit::code(run(Options::parse()))
}
