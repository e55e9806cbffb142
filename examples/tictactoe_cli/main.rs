//! Tic-tac-toe in a terminal, for two people or against the computer.

#[path = "../common"]
mod common {
    pub mod console;
    pub mod exit;
    pub mod interrupt;
    pub mod prompt;
}
mod levels;

use clap::Parser;
use common::console::{self, Computer, PATIENCE};
use common::{exit, interrupt::Interrupt};
use flipside::console::Seat;
use flipside::console::{Console, Front, Input, Request, Session};
use flipside::search::AlphaBeta;
use flipside::{Game, History, TicTacToe, tictactoe::Cell};
use std::process::ExitCode;

/// Plays tic-tac-toe. O moves first.
///
/// A move is `x y`, the column and the row, counted from 0. The commands are undo, redo, hint,
/// help and quit.
#[derive(Parser)]
#[command(name = "tictactoe_cli", max_term_width = 80)]
struct Options {
    /// Who plays O: human or computer
    #[arg(long, value_name = "WHO", default_value = "human")]
    nought: Seat,
    /// Who plays X: human or computer
    #[arg(long, value_name = "WHO", default_value = "human")]
    cross: Seat,
    #[command(flatten)]
    computer: Computer,
}

struct Grid;

impl Front<TicTacToe> for Grid {
    fn draw(&self, history: &History<TicTacToe>) -> String {
        history.current().diagram().to_string()
    }

    fn help(&self) -> String {
        "  x y      mark column x of row y; 0 0 is top left and 2 2 is bottom right".to_owned()
    }

    fn question(&self, game: &TicTacToe) -> String {
        if game.is_over() { "undo, goto N, help or quit" } else { "x y, from 0 to 2, or help" }
            .to_owned()
    }

    fn understand(
        &mut self,
        input: &Input,
        _: &Session<TicTacToe>,
    ) -> Result<Request<TicTacToe>, String> {
        let [x, y] = input.exactly("two numbers, x y")?;
        Ok(Request::Play(Cell::ALL[x.within(0..=2)? + 3 * y.within(0..=2)?]))
    }

    fn spell(&self, _: &TicTacToe, cell: Cell) -> String {
        format!("{} {}", cell.x(), cell.y())
    }
}

fn run(Options { nought, cross, computer }: Options) -> anyhow::Result<ExitCode> {
    let (interrupt, level) = (Interrupt::watch(PATIENCE, || {})?, computer.level());
    let game = Console::new(TicTacToe::new(), Grid)
        .with_sides(["O", "X"])
        .with_agent(|_| AlphaBeta::new(|_: &TicTacToe| 0))
        .with_opponent(move |seed| levels::agent(level, seed));
    Ok(console::play(&mut computer.seated(game, [nought, cross]), &interrupt)?)
}

fn main() -> ExitCode {
    exit::code(run(Options::parse()))
}
