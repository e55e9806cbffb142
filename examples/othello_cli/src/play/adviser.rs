//! Judges a person's move, for the coach and for puzzles.

use super::{computer::Opponent, drawing, table::Table};
use crate::common::interrupt::Interrupt;
use flipside::board::{AnyMove, Rules};
use flipside::othello::{Book, Discs};
use flipside::search::{Agent, Limits, Line};
use flipside::{Game, Variant};

/// The coach speaks of the losses that a review marks as mistakes.
const MUCH: Discs = Discs::whole(4);

/// A move beside the best one.
pub struct Comparison {
    pub best: Line<AnyMove>,
    pub played: Line<AnyMove>,
}

impl Comparison {
    pub fn loss(&self) -> Discs {
        Discs::of_line(&self.best) - Discs::of_line(&self.played)
    }

    pub fn is_exact(&self) -> bool {
        self.best.margin().is_some() && self.played.margin().is_some()
    }

    /// Returns the loss in words, such as "6 discs" or "about 5.2 discs".
    pub fn discs_lost(&self) -> String {
        match self.is_exact() {
            true => format!("{:.0} discs", self.loss()),
            false => format!("about {:.1} discs", self.loss()),
        }
    }
}

pub struct Adviser {
    pub book: Book,
    pub interrupt: Interrupt,
}

impl Adviser {
    /// Values every move within `limits`. Ctrl-C only cuts that short.
    pub fn compare(&self, table: &Table, mv: AnyMove, limits: &Limits) -> Option<Comparison> {
        let limits = limits.and(&self.interrupt.limits()).with_lines(usize::MAX);
        let report =
            Opponent { level: None, seed: None, book: self.book.clone() }.search(table, &limits);
        self.interrupt.resume();
        let played = report.lines().iter().find(|line| line.first_move() == mv)?;
        Some(Comparison { best: report.lines()[0].clone(), played: played.clone() })
    }

    /// Returns what the coach says of a legal move, if anything.
    pub fn coach(&self, table: &Table, mv: AnyMove) -> Option<String> {
        if table.legal_moves().len() == 1 {
            return None;
        }
        // A depth, and not a time, so that the same move always gets the same answer.
        let is_standard = table.board.rules() == Rules::STANDARD && !table.has_free_pass();
        let found =
            self.compare(table, mv, &Limits::new().with_depth(if is_standard { 12 } else { 5 }))?;
        let best = found.best.first_move();
        let in_book = Vec::from_iter(
            drawing::book_moves(table, &self.book)
                .into_iter()
                .filter(|found| found.stays_in_book())
                .map(|found| AnyMove::from(found.mv())),
        );
        let leaves_the_book = in_book.contains(&best) && !in_book.contains(&mv);
        let sign = |line: &Line<AnyMove>| line.margin().map(i32::signum);
        let is_costly =
            found.loss() >= MUCH || found.is_exact() && sign(&found.best) != sign(&found.played);
        let what = match (leaves_the_book, is_costly) {
            (true, _) => "leaves the book, and loses",
            (false, true) => "loses",
            (false, false) => return None,
        };
        Some(format!(
            "Coach: {mv} {what} {}. Better was {best}; undo takes it back.",
            found.discs_lost()
        ))
    }
}
