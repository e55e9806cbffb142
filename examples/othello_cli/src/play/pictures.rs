//! The board as a screen keeps it in place: at several sizes, with a panel beside it.

use super::drawing::{self, in_colour, painted};
use super::squares::{Change, Look, Squares, colours};
use super::table::Table;
use crate::common::review::SIDES;
use anstyle::{Ansi256Color, Style};
use flipside::board::{AnyMove, Point};
use flipside::console::Picture;
use flipside::{Game, History, Player, Variant};

/// The columns for the rows' numbers.
const MARGIN: usize = 3;
const GAP: &str = "  ";
const PANEL_COLUMNS: usize = 24;

/// A disc in block characters. Those fill from the bottom, so the last row is drawn in reverse.
type Sprite = &'static [&'static str];
const LARGE_DISC: Sprite = &[" ▃▆▇▆▃ ", "▐█████▌", " ▅▂▁▂▅ "];
const MEDIUM_DISC: Sprite = &["▗▆▇▆▖", "▝▂▁▂▘"];

#[derive(Clone, Copy)]
enum Size {
    /// In colour, with a line to the right of each square.
    Discs(Sprite),
    /// With a character for each disc.
    Small,
    /// With no colour, in a grid of lines.
    Lined,
}

impl Size {
    /// Returns the columns and the rows of a square, without its lines.
    fn square(self) -> (usize, usize) {
        match self {
            Self::Discs(sprite) => (sprite[0].chars().count(), sprite.len()),
            Self::Small => (3, 1),
            Self::Lined => (5, 1),
        }
    }

    /// Returns the columns and the rows that a line of the grid takes.
    fn line(self) -> (usize, usize) {
        match self {
            Self::Discs(_) => (1, 0),
            Self::Small => (0, 0),
            Self::Lined => (1, 1),
        }
    }

    /// Draws one row of a square, with the line to its right.
    fn draw(self, look: &Look, row: usize) -> String {
        match self {
            Self::Discs(sprite) => with_discs(sprite, look, row),
            Self::Small => drawing::small_square(look),
            Self::Lined => lined(look),
        }
    }
}

fn disc_row(sprite: Sprite, row: usize, side: Player, look: &Look) -> String {
    let disc = colours::DISCS[side.index()];
    let block = |block: char| match block {
        '▁'..='▇' if row + 1 == sprite.len() => {
            painted(&block.to_string(), look.ground(), disc)
        }
        // In some fonts a full block leaves a gap.
        '█' => painted(" ", disc, disc),
        _ => painted(&block.to_string(), disc, look.ground()),
    };
    sprite[row].chars().map(block).collect()
}

/// The grid's level lines are underlines, since there are no rows to spare for them.
fn with_discs(sprite: Sprite, look: &Look, row: usize) -> String {
    let (width, height) = Size::Discs(sprite).square();
    let is_middle = row == (height - 1) / 2;
    let is_last = row + 1 == height;
    let on_the_grid = |text: &str, ground: Ansi256Color| {
        let style = Style::new().fg_color(Some(colours::GRID.into())).bg_color(Some(ground.into()));
        let style = if is_last { style.underline() } else { style };
        format!("{style}{text}{style:#}")
    };
    let centred = |text: &str| format!("{text:^width$}");
    let inside = match look {
        Look::Disc(side, _) => disc_row(sprite, row, *side, look),
        Look::Legal if is_middle => {
            let dot = if height % 2 == 0 { "▄" } else { "■" };
            painted(&centred(dot), colours::LEGAL, look.ground())
        }
        Look::Valued(value, _) if is_middle => on_the_grid(&centred(value), look.ground()),
        Look::Valued(_, grade) if is_last => {
            on_the_grid(&centred(&grade.mark().unwrap_or(' ').to_string()), look.ground())
        }
        _ => on_the_grid(&centred(""), look.ground()),
    };
    inside + &on_the_grid("│", colours::FELT)
}

fn lined_disc(side: Player, change: Change) -> String {
    drawing::bracketed(["#B#", " W "][side.index()], change, ('(', ')'))
}

fn lined(look: &Look) -> String {
    match look {
        Look::Empty => "     │".to_owned(),
        Look::Legal => "  *  │".to_owned(),
        Look::Valued(value, grade) => format!("{value:>5}{}", grade.mark().unwrap_or('│')),
        Look::Disc(side, change) => lined_disc(*side, *change) + "│",
    }
}

/// Returns the board's rows, all equally wide.
fn board_rows(squares: &Squares<'_>, size: Size) -> Vec<String> {
    let side = squares.board.rules().size();
    let looks = Vec::from_iter(squares.board.rules().points().map(|place| squares.look(place)));
    let (width, height) = size.square();
    let (line_width, line_height) = size.line();
    let blank = " ".repeat(line_width);
    let letters = ('a'..).take(side).map(|letter| format!("{letter:^width$}{blank}"));
    let mut rows = vec![format!("{:MARGIN$}{blank}{}", "", String::from_iter(letters))];
    let rule = |[left, middle, right]: [&str; 3]| {
        let rule =
            format!("{:MARGIN$}{left}{}{right}", "", vec!["─".repeat(width); side].join(middle));
        (line_height > 0).then_some(rule)
    };
    let edge = match size {
        Size::Discs(_) => painted("│", colours::GRID, colours::FELT),
        _ => "│".repeat(line_width),
    };
    for y in 0..side {
        rows.extend(rule(if y == 0 { ["┌", "┬", "┐"] } else { ["├", "┼", "┤"] }));
        for row in 0..height {
            let number = if row == (height - 1) / 2 { (y + 1).to_string() } else { String::new() };
            let drawn = looks[y * side..][..side].iter().map(|look| size.draw(look, row));
            rows.push(format!("{number:>2} {edge}{}", String::from_iter(drawn)));
        }
    }
    rows.extend(rule(["└", "┴", "┘"]));
    rows
}

/// Returns the score, and the last moves in as many rows as are left of `height`.
fn panel(history: &History<Table>, heading: &[String], height: usize) -> Vec<String> {
    let table = history.current();
    let mut rows = vec![String::new()];
    for side in [Player::BLACK, Player::WHITE] {
        let disc = match in_colour() {
            true => drawing::small_square(&Look::Disc(side, Change::None)),
            false => lined_disc(side, Change::None),
        };
        let turn = if table.turn() == side && !table.is_over() { "  to move" } else { "" };
        rows.push(format!(
            "{disc} {} {:2}{turn}",
            SIDES[side.index()],
            table.board.disc_count(side)
        ));
    }
    rows.push(String::new());
    rows.extend_from_slice(heading);
    rows.extend((!heading.is_empty()).then(String::new));

    // As in reviews and in `goto`, a forced pass has no number.
    let steps = history.positions().iter().zip(history.moves());
    let chosen = (1..).zip(steps.filter(|(before, _)| !before.board.must_pass()));
    let moves = Vec::from_iter(chosen.map(|(number, (before, mv))| {
        format!("{number:3}. {} {mv}", SIDES[before.turn().index()])
    }));
    let room = height.saturating_sub(rows.len());
    rows.extend_from_slice(&moves[moves.len().saturating_sub(room)..]);
    rows
}

fn picture(
    history: &History<Table>,
    squares: &Squares<'_>,
    size: Size,
    heading: Option<&[String]>,
) -> Picture {
    let rules = squares.board.rules();
    let (width, height) = size.square();
    let (line_width, line_height) = size.line();
    let mut rows = board_rows(squares, size);
    let mut columns = MARGIN + line_width + rules.size() * (width + line_width);
    if let Some(heading) = heading {
        let panel = panel(history, heading, rows.len());
        rows.iter_mut().zip(panel).for_each(|(row, beside)| row.extend([GAP, &beside]));
        columns += GAP.len() + PANEL_COLUMNS;
    }
    let with_target = |picture: Picture, place: Point| {
        // It takes in the lines on both sides, where Tab's brackets hide nothing.
        let left = MARGIN + place.x() * (width + line_width);
        let top = 1 + line_height + place.y() * (height + line_height);
        picture.with_target(
            left..left + width + 2 * line_width,
            top..top + height,
            place.to_string(),
        )
    };
    let moves = history.current().legal_moves().map(|mv: AnyMove| mv.to_string());
    rules
        .points()
        .fold(Picture::new(rows.join("\n"), columns), with_target)
        .with_choices(moves.collect())
}

/// Returns the pictures of a game, the largest first. `heading` goes in the panel.
pub fn of(history: &History<Table>, squares: &Squares<'_>, heading: &str) -> Vec<Picture> {
    let mut lines: Vec<String> = Vec::new();
    for word in heading.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < PANEL_COLUMNS => {
                line.extend([" ", word])
            }
            _ => lines.push(word.to_owned()),
        }
    }
    let sizes: &[Size] = match in_colour() {
        true => &[Size::Discs(LARGE_DISC), Size::Discs(MEDIUM_DISC), Size::Small],
        false => &[Size::Lined, Size::Small],
    };
    let with_panels = sizes.iter().map(|&size| picture(history, squares, size, Some(&lines)));
    with_panels.chain([picture(history, squares, Size::Small, None)]).collect()
}
