//! The engine and its limits, as the flags ask for them.

use super::{Options, Record};
use crate::common::interrupt::Interrupt;
use crate::common::review::{Analysis, Reach};
use flipside::board::{AnyMove, Rules};
use flipside::othello::{Book, Discs, Engine, MoveAnalysis};
use flipside::{AnyBoard, Variant, search::Limits};
use std::ops::ControlFlow;

const STANDARD_REACH: Reach = Reach { depth: 16, empties: 20 };
/// The other boards have no selective search.
const OTHER_REACH: Reach = Reach { depth: 8, empties: 16 };

/// For one game.
pub struct Reviewer<'a> {
    record: &'a Record,
    engine: Engine<AnyBoard>,
    limits: Limits,
    /// How many plies come before the first move that is judged.
    dealt: usize,
}

pub struct MoveValue {
    pub mv: AnyMove,
    pub value: Discs,
    pub is_exact: bool,
}

/// Yields the plies at which a disc was placed.
pub fn placements(record: &Record) -> impl Iterator<Item = usize> {
    (0..record.moves().len()).filter(|&ply| record.moves()[ply] != AnyMove::Pass)
}

impl<'a> Reviewer<'a> {
    pub fn new(
        record: &'a Record,
        options: &Options,
        book: &Book,
        threads: usize,
        interrupt: &Interrupt,
    ) -> Self {
        let engine = Engine::for_board()
            .with_solver(options.memory.solver())
            .with_threads(threads)
            .with_book(book.clone());
        let reach =
            if record.start().rules() == Rules::STANDARD { STANDARD_REACH } else { OTHER_REACH };
        let (engine, limits) = match options.time {
            Some(time) => (engine, interrupt.limits().with_time(time)),
            None => (
                engine.with_solver_empties(options.exact.unwrap_or(reach.empties)),
                interrupt.limits().with_depth(options.depth.unwrap_or(reach.depth)),
            ),
        };
        let ply_of = |number: u32| {
            placements(record).nth(number as usize - 1).unwrap_or(record.moves().len())
        };
        Self { record, engine, limits, dealt: options.from.map_or(record.dealt_plies(), ply_of) }
    }

    /// Calls `tick` after each ply. Returns `None` if it was interrupted.
    pub fn review(&mut self, tick: impl Fn()) -> Option<Analysis> {
        let progress = |_: &_| {
            tick();
            ControlFlow::Continue(())
        };
        let analysis = Analysis::after_dealt(
            self.dealt,
            self.record.history(),
            &mut self.engine,
            &self.limits,
            progress,
        );
        (!self.limits.is_stopped()).then_some(analysis)
    }

    /// Values every legal move. The values that the review `found` are kept, since it has seen the
    /// rest of the game.
    pub fn value_moves(
        &mut self,
        position: &AnyBoard,
        found: Option<&MoveAnalysis<AnyBoard>>,
    ) -> Vec<MoveValue> {
        let report = self.engine.search(position, &self.limits.clone().with_lines(usize::MAX));
        let values = report.lines().iter().map(|line| {
            let mv = line.first_move();
            let value = Discs::of_line(line);
            let is_exact = line.margin().is_some();
            let Some(found) = found else { return MoveValue { mv, value, is_exact } };
            let value = match mv {
                _ if mv == found.played() => found.value(),
                _ if mv == found.best_move() => found.best_value(),
                _ if found.ply() < self.dealt => value,
                _ => value.min(found.best_value()),
            };
            MoveValue { mv, value, is_exact: found.is_exact() }
        });
        values.collect()
    }
}
