//! Exact scores, as Pascal Pons's test sets have them: a win is worth 22 less the winner's discs.

use super::evaluation::{landings, threats};
use super::rules::{COLUMNS, Column, ConnectFour, ROWS};
use anyhow::Context;
use flipside::console::{Input, Lines};
use flipside::search::{Hooks, Limits, Solver};
use flipside::{Game, Notation};
use std::io::{self, Write};
use std::{ops::RangeInclusive, process::ExitCode};

const CELLS: u32 = (COLUMNS * ROWS) as u32;

/// Returns what it is worth to a side with `discs` to win with its `nth` move from now, or 0 if the
/// rack will be full by then.
fn win_with(discs: u64, nth: u32) -> i32 {
    (CELLS / 2 + 1).saturating_sub(discs.count_ones() + nth) as i32
}

/// Returns the cells where the side to move can play without losing at once.
fn safe_cells(game: &ConnectFour) -> u64 {
    let open = landings(game);
    let dangers = threats(game.sides()[1], game.filled());
    match open & dangers {
        0 => open & !(dangers >> 1),
        forced if forced.is_power_of_two() => forced & !(dangers >> 1),
        _ => 0,
    }
}

pub struct Scoring;

impl Hooks<ConnectFour> for Scoring {
    fn evaluate(&mut self, _: &ConnectFour) -> i32 {
        0
    }

    /// The more threats a move leaves, the better, and then the nearer the middle.
    fn priority(&mut self, game: &ConnectFour, column: Column) -> Option<i32> {
        let cell = landings(game) & column.cells();
        let threats = threats(game.sides()[0] | cell, game.filled() | cell).count_ones() as usize;
        Some((COLUMNS * threats) as i32 - column.0.abs_diff(COLUMNS / 2) as i32)
    }

    fn margin(&mut self, game: &ConnectFour) -> Option<i32> {
        let winner = game.outcome()?.winner();
        Some(winner.map_or(0, |_| -win_with(game.sides()[1], 0)))
    }

    fn margin_bounds(&mut self, game: &ConnectFour, _: i32) -> RangeInclusive<i32> {
        let [own, other] = game.sides();
        if threats(own, game.filled()) & landings(game) != 0 {
            win_with(own, 1)..=win_with(own, 1)
        } else if safe_cells(game) == 0 {
            -win_with(other, 1)..=-win_with(other, 1)
        } else {
            -win_with(other, 2)..=win_with(own, 2)
        }
    }

    fn plies_left(&mut self, game: &ConnectFour) -> Option<u32> {
        Some(CELLS - game.filled().count_ones())
    }
}

/// A line is the columns that were played. A score after them is ignored.
fn read(line: &str) -> Result<Option<(&str, ConnectFour)>, String> {
    let columns = match Vec::from_iter(line.split_whitespace())[..] {
        [] => return Ok(None),
        [columns] => columns,
        [columns, score] if score.parse::<i32>().is_ok() => columns,
        _ => return Err("a line is the columns played, with no spaces between them".to_owned()),
    };
    let mut game = ConnectFour::default();
    for (number, letter) in (1..).zip(columns.chars().map(String::from)) {
        let column = game.parse_move(&letter).map_err(str::to_owned);
        column.and_then(|column| game.apply(column).map_err(|cause| cause.to_string())).map_err(
            |cause| format!("move {number} ({}): {cause}", Input::new(&letter).quoted()),
        )?;
    }
    Ok(Some((columns, game)))
}

/// Prints each line of standard input with its score for the side to move.
pub fn solve_input() -> anyhow::Result<ExitCode> {
    let mut code = ExitCode::SUCCESS;
    let mut solver = Solver::new(Scoring);
    for (number, line) in (1..).zip(Lines::new(io::stdin().lock())) {
        let line = match line {
            Err(error) if error.kind() != io::ErrorKind::InvalidData => return Err(error.into()),
            line => line.map_err(|error| error.to_string()),
        };
        match line
            .as_deref()
            .map_err(String::clone)
            .and_then(|line| read(line.trim_start_matches('\u{feff}')))
        {
            Ok(None) => {}
            Ok(Some((columns, game))) => {
                let score = solver.search(&game, &Limits::new()).margin();
                writeln!(io::stdout(), "{columns} {}", score.context("the solver gave no score")?)?;
            }
            Err(cause) => {
                let _ = writeln!(io::stderr(), "line {number}: {cause}");
                code = ExitCode::FAILURE;
            }
        }
    }
    Ok(code)
}
