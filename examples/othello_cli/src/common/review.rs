//! An analysis as people read it: a row for each placement, a summary and a graph.

use flipside::othello::{self, Discs};
use flipside::{AnyBoard, Player, board::AnyMove};
use std::fmt::Write;

pub type Analysis = othello::Analysis<AnyBoard>;

pub const SIDES: [&str; 2] = ["Black", "White"];

/// As much of a line as fits in 80 columns.
const SHOWN_MOVES: usize = 8;
/// The graph's rows on either side of level.
const GRAPH_ROWS: i32 = 4;
const GRAPH_COLUMNS: usize = 70;

/// How far a review looks: its depth, and the number of empty squares from which it is exact.
#[derive(Clone, Copy)]
pub struct Reach {
    pub depth: u32,
    pub empties: u32,
}

/// Writes a proven value as a whole number, and an estimate to a tenth.
pub fn lead(value: Discs, is_exact: bool) -> String {
    format!("{value:+.0$}", usize::from(!is_exact))
}

pub fn spell(moves: &[AnyMove], most: usize) -> String {
    moves.iter().take(most).map(AnyMove::to_string).collect::<Vec<_>>().join(" ")
}

/// A placement, with its number as players count: from 1, and without the passes.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub number: usize,
    pub found: &'a othello::MoveAnalysis<AnyBoard>,
}

pub fn rows(analysis: &Analysis) -> impl Iterator<Item = Row<'_>> {
    let placements = analysis.moves().iter().filter(|found| found.played() != AnyMove::Pass);
    (1..).zip(placements).map(|(number, found)| Row { number, found })
}

impl Row<'_> {
    pub fn side(self) -> &'static str {
        SIDES[self.found.side().index()]
    }

    pub fn lead(self, value: Discs) -> String {
        lead(value, self.found.is_exact())
    }

    pub fn loss(self) -> String {
        self.lead(self.found.loss()).replace('+', "")
    }

    /// Returns `?`, `??` or nothing.
    pub fn mark(self) -> String {
        self.found.mark().map_or(String::new(), |mark| mark.to_string())
    }

    /// Returns Black's lead once the move is played.
    pub fn black_lead(self) -> f64 {
        if self.found.side() == Player::BLACK { self.found.value() } else { -self.found.value() }
            .to_f64()
    }
}

/// Returns a sentence on each side's losses, one on the turning point, and one on what is proven.
pub fn summary(analysis: &Analysis) -> Vec<String> {
    let losses = [Player::BLACK, Player::WHITE].map(|side| {
        let marked = rows(analysis)
            .filter(|row| row.found.side() == side && row.found.mark().is_some())
            .count();
        let name = SIDES[side.index()];
        let plural = if marked == 1 { "" } else { "s" };
        format!(
            "{name} lost {:.1} discs in all, with {marked} mistake{plural}.",
            analysis.loss(side)
        )
    });
    let turn = rows(analysis).find(|row| Some(row.found) == analysis.turning_point());
    let turn = turn.map_or("No move turned the game.".to_owned(), |row| {
        let before = row.lead(row.found.best_value());
        let after = row.lead(row.found.value());
        format!(
            "Move {}, {}'s {}, turned the game: from {before} to {after}.",
            row.number,
            row.side(),
            row.found.played()
        )
    });
    let last_estimate = rows(analysis).filter(|row| !row.found.is_exact()).last();
    let proven = match last_estimate.map(|row| row.number) {
        None => "All values are proven.".to_owned(),
        Some(last) if last == rows(analysis).count() => "The values are estimates.".to_owned(),
        Some(last) => {
            format!("The values are proven from move {}, and estimates before it.", last + 1)
        }
    };
    losses.into_iter().chain([turn, proven]).collect()
}

/// Returns a lead that no row's is above, and that the graph's rows divide evenly.
pub fn graph_range(analysis: &Analysis) -> f64 {
    let step = f64::from(GRAPH_ROWS);
    (rows(analysis).map(|row| row.black_lead().abs()).fold(8.0, f64::max) / step).ceil() * step
}

/// Draws Black's lead upward and White's downward, with a column for each placement. In a game that
/// is too long for that, a column is the second of two, unless only the first is marked.
fn graph(analysis: &Analysis) -> String {
    let all: Vec<_> = rows(analysis).collect();
    let each = all.len().div_ceil(GRAPH_COLUMNS).max(1);
    let columns = || {
        all.chunks(each).flat_map(|rows| rows.iter().copied().max_by_key(|row| row.found.mark()))
    };
    let step = graph_range(analysis) / f64::from(GRAPH_ROWS);
    let mut text = String::new();
    for level in (-GRAPH_ROWS..=GRAPH_ROWS).rev() {
        let cell = |row: Row<'_>| {
            let filled =
                row.black_lead() / step * f64::from(level.signum()) - f64::from(level.abs() - 1);
            let free_level = if row.black_lead() > 0.0 { -1 } else { 1 };
            match filled {
                _ if level == 0 => row.mark().chars().next().unwrap_or('─'),
                // A column is one character wide, so a blunder's second mark goes where no bar is.
                _ if level == free_level && row.found.mark() == Some(othello::Mark::Blunder) => '?',
                0.75.. => '█',
                0.25.. if level > 0 => '▄',
                0.25.. => '▀',
                _ => ' ',
            }
        };
        let side = if level.abs() == GRAPH_ROWS { SIDES[usize::from(level < 0)] } else { "" };
        let cells: String = columns().map(cell).collect();
        let _ =
            writeln!(text, "{side:5} {:2} │{}", step * f64::from(level.abs()), cells.trim_end());
    }
    let tens = (10..=all.len()).step_by(10).map(|number| format!("{number:>0$}", 10 / each));
    text + format!("{:10}{}", "move", tens.collect::<String>()).trim_end()
}

/// Returns the whole review, within 80 columns.
pub fn text(analysis: &Analysis) -> String {
    let mut text = "  #  side   move   value   loss  better\n".to_owned();
    for row in rows(analysis) {
        let found = row.found;
        let played = format!("{}{}", row.found.played(), row.mark());
        let _ = write!(
            text,
            "{:3}  {}  {played:5} {:>6}",
            row.number,
            row.side(),
            row.lead(found.value())
        );
        if found.loss() > Discs::ZERO {
            let best = row.lead(found.best_value());
            let line = spell(found.best_line(), SHOWN_MOVES);
            let _ = write!(text, "  {:>5}  {best:>5}  {line}", row.loss());
        }
        text.push('\n');
    }
    format!("{text}\n{}\n\n{}", graph(analysis), summary(analysis).join("\n"))
}
