//! The entry point: the search's modes, and what it keeps from one position to the next.

use super::deepening::{self, IterativeDeepening};
use super::{root::Root, tables::Tables};
use crate::Othello;
use crate::engine::evaluation::Weights;
use crate::othello::{Bitboard, Move};
use crate::search::{Limits, Progress, Report, meter::Meter};

/// No game is longer, even with a pass before each placement.
const MAX_DEPTH: u32 = 127;

/// What a search is for.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::engine) enum Aim {
    /// A move to play, from a search to this depth.
    Estimate(Option<u32>),
    /// A move to play, which is proven best if the limits allow.
    BestMove,
    /// A proven margin, or nothing.
    Margin,
    /// A proof of who wins, or nothing.
    Winner,
}

#[derive(Clone)]
pub(in crate::engine) struct Searcher {
    tables: Tables,
    pub(in crate::engine) threads: usize,
    pub(in crate::engine) weights: Weights,
    pub(in crate::engine) is_selective: bool,
    pub(in crate::engine) seed: Option<u64>,
}

impl Searcher {
    pub(in crate::engine) fn new(memory: usize) -> Self {
        let tables = Tables::new(memory);
        let weights = Weights::shipped();
        Self { tables, threads: 1, weights, is_selective: true, seed: None }
    }

    pub(in crate::engine) fn memory(&self) -> usize {
        self.tables.memory
    }

    pub(in crate::engine) fn set_memory(&mut self, bytes: usize) {
        self.tables = Tables::new(bytes);
    }

    /// Copies the settings that decide how `other` plays, but not its memory or its threads.
    pub(in crate::engine) fn copy_settings_from(&mut self, other: &Self) {
        (self.weights, self.is_selective, self.seed) =
            (other.weights.clone(), other.is_selective, other.seed);
    }

    /// `game` has a move that is not on the `skipped` squares.
    pub(in crate::engine) fn search(
        &mut self,
        game: &Othello,
        skipped: Bitboard,
        aim: Aim,
        limits: &Limits,
        progress: &mut Progress<'_, Move>,
    ) -> Report<Move> {
        let weights = self.weights.lookup();
        let is_selective = self.is_selective;
        let mut root = Root::new(game, skipped, weights, limits.lines(), self.seed);
        let empties = root.empties;
        let mut meter = Meter::new(limits, deepening::time_policy(root.empties));
        match aim {
            Aim::Estimate(_) | Aim::BestMove => meter = meter.for_move_count(root.moves.len()),
            Aim::Winner => root.reach = 2,
            Aim::Margin => {}
        }
        let is_timed = aim == Aim::BestMove && meter.is_limited();
        let kernel = game.kernel;
        let tables = &mut self.tables;
        let threads = self.threads;
        let deepening =
            IterativeDeepening { kernel, weights, tables, threads, is_selective, meter };
        let progress = |root: &Root, nodes| progress(&root.report(nodes));
        let nodes = match aim {
            Aim::Estimate(depth) => {
                let depth = depth.unwrap_or(MAX_DEPTH).min(MAX_DEPTH).min(2 * empties);
                deepening.run(&mut root, deepening::to_depth(depth), progress)
            }
            _ => deepening.run(
                &mut root,
                deepening::to_proof(empties, is_timed, is_selective),
                progress,
            ),
        };
        root.report(nodes)
    }
}
