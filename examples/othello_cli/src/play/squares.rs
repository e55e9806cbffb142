//! What each square of a board is to show, whatever its size and colours.

use super::table::Table;
use crate::common::review;
use anstyle::Ansi256Color;
use flipside::board::{AnyMove, Point};
use flipside::othello::Discs;
use flipside::search::{Line, Report, Value};
use flipside::{AnyBoard, History, Player, Variant};

/// From the fixed part of the palette, which a terminal's theme doesn't change.
pub mod colours {
    use anstyle::Ansi256Color;

    pub const FELT: Ansi256Color = Ansi256Color(28);
    pub const LAST_MOVE: Ansi256Color = Ansi256Color(136);
    pub const TURNED: Ansi256Color = Ansi256Color(70);
    pub const DISCS: [Ansi256Color; 2] = [Ansi256Color(16), Ansi256Color(231)];
    pub const GRID: Ansi256Color = Ansi256Color(16);
    pub const LEGAL: Ansi256Color = Ansi256Color(226);
}

/// How a disc came to be as it is.
#[derive(Clone, Copy, PartialEq)]
pub enum Change {
    None,
    Placed,
    Turned,
}

/// How much a move loses against the best.
#[derive(Clone, Copy, PartialEq)]
pub enum Grade {
    Best,
    Close,
    Worse,
    Mistake,
    Blunder,
}

impl Grade {
    /// A review marks the same losses as mistakes and blunders.
    pub fn of(loss: Discs) -> Self {
        match loss.to_f64() {
            ..=0.0 => Self::Best,
            ..2.0 => Self::Close,
            ..4.0 => Self::Worse,
            ..10.0 => Self::Mistake,
            _ => Self::Blunder,
        }
    }

    /// Returns the mark that goes after a value, for those who see no colour.
    pub fn mark(self) -> Option<char> {
        match self {
            Self::Best => Some('*'),
            Self::Close | Self::Worse => None,
            Self::Mistake | Self::Blunder => Some('?'),
        }
    }
}

#[derive(Clone, PartialEq)]
pub enum Look {
    Empty,
    Legal,
    /// A legal move, with its value.
    Valued(String, Grade),
    Disc(Player, Change),
}

impl Look {
    pub fn ground(&self) -> Ansi256Color {
        match self {
            Self::Disc(_, Change::Placed) => colours::LAST_MOVE,
            Self::Disc(_, Change::Turned) => colours::TURNED,
            Self::Valued(_, Grade::Best) => Ansi256Color(123),
            Self::Valued(_, Grade::Close) => Ansi256Color(151),
            Self::Valued(_, Grade::Worse) => Ansi256Color(186),
            Self::Valued(_, Grade::Mistake) => Ansi256Color(215),
            Self::Valued(_, Grade::Blunder) => Ansi256Color(203),
            _ => colours::FELT,
        }
    }
}

/// Writes a proven margin as a whole number, and an estimate to a tenth.
pub fn worth<M: Copy>(line: &Line<M>) -> String {
    match (line.margin(), line.value()) {
        (Some(margin), _) => format!("{margin:+}"),
        (None, Value::Estimate(_)) => review::lead(Discs::of_line(line), false),
        (None, result) => result.to_string(),
    }
}

pub struct Squares<'a> {
    pub board: &'a AnyBoard,
    /// The position before the last placement.
    before: &'a AnyBoard,
    /// The values to show, the best first.
    lines: &'a [Line<AnyMove>],
}

impl<'a> Squares<'a> {
    pub fn new(board: &'a AnyBoard) -> Self {
        Self { board, before: board, lines: &[] }
    }

    pub fn of_game(history: &'a History<Table>) -> Self {
        let squares = Self::new(&history.current().board);
        let last_placement = history.moves().iter().rposition(|&mv| mv != AnyMove::Pass);
        last_placement.map_or(Self { ..squares }, |ply| Self {
            before: &history.positions()[ply].board,
            ..squares
        })
    }

    pub fn with_values(self, report: &'a Report<AnyMove>) -> Self {
        Self { lines: report.lines(), ..self }
    }

    pub fn look(&self, place: Point) -> Look {
        let line = self.lines.iter().find(|line| line.first_move() == place.into());
        match (self.board.disc_on(place), line) {
            (Some(side), _) => match self.before.disc_on(place) {
                None => Look::Disc(side, Change::Placed),
                Some(was) if was != side => Look::Disc(side, Change::Turned),
                Some(_) => Look::Disc(side, Change::None),
            },
            (None, Some(line)) => {
                let loss = Discs::of_line(&self.lines[0]) - Discs::of_line(line);
                Look::Valued(worth(line), Grade::of(loss))
            }
            (None, None) if self.board.can_place(place) => Look::Legal,
            (None, None) => Look::Empty,
        }
    }
}
