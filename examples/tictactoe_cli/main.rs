//! Tic-tac-toe in a terminal, for two people or against the computer.

mod levels;

use clap::Parser;
use flipside::console::{Console, Front, Input, Request, Seat, Session};
use flipside::{Game, History, TicTacToe, search::AlphaBeta, tictactoe::Cell};
use std::{io, process::ExitCode};

/// Plays tic-tac-toe. O moves first.
///
/// A move is `x y`, the column and the row, counted from 0. Type help for the other commands.
#[derive(Parser)]
#[command(name = "tictactoe_cli", max_term_width = 80)]
struct Options {
    /// Who plays O: human or computer
    #[arg(long, value_name = "WHO", default_value = "human")]
    nought: Seat,
    /// Who plays X: human or computer
    #[arg(long, value_name = "WHO", default_value = "human")]
    cross: Seat,
    /// How well the computer plays, from 1 to 5
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..=5))]
    level: u8,
    /// Make the computer's choices repeatable [default: they vary]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

/// Tells the console how the board is drawn, and how a move is typed.
struct Grid;

impl Front<TicTacToe> for Grid {
    fn draw(&self, history: &History<TicTacToe>) -> String {
        let diagram = history.current().diagram().to_string();
        let rows = [" ", "0", "1", "2", " "].iter().zip(diagram.lines());
        rows.fold("    0 1 2".to_owned(), |text, (y, row)| format!("{text}\n{y} {row}"))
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

fn main() -> io::Result<ExitCode> {
    let Options { nought, cross, level, seed } = Options::parse();
    Console::new(TicTacToe::new(), Grid)
        .with_sides(["O", "X"])
        .with_seats([nought, cross])
        .with_seed(seed.unwrap_or_else(|| fastrand::u64(..)))
        .with_agent(|_| AlphaBeta::new(()))
        .with_opponent(move |seed| levels::agent(level, seed))
        .run_in_terminal()
}
