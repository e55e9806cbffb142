//! Gives each board its search: the tuned one for the standard game, and the general ones for the others.

use super::others::{Others, Task};
use super::standard::{self, Aim};
use crate::board::{AnyMove, moves::same_move};
use crate::search::{Limits, Progress, Report};
use crate::{AnyBoard, Othello, Variant, othello::Bitboard};
use std::ops::ControlFlow;

#[derive(Clone)]
pub(super) struct Searchers {
    pub(super) standard: standard::Searcher,
    others: Others,
}

impl Searchers {
    pub(super) fn new(memory: usize) -> Self {
        Self { standard: standard::Searcher::new(memory), others: Others::new(memory) }
    }

    pub(super) fn set_memory(&mut self, bytes: usize) {
        self.standard.set_memory(bytes);
        self.others = Others::new(bytes);
    }

    pub(super) fn search<G: Variant>(
        &mut self,
        game: &G,
        aim: Aim,
        limits: &Limits,
        progress: &mut Progress<'_, G::Move>,
    ) -> Report<G::Move> {
        if let Some(outcome) = game.outcome() {
            let margin = Some(game.margin(game.turn()));
            return Report::of_finished(outcome, game.turn()).with_final_margin(margin);
        }
        let board = game.convert::<Othello>().map_or_else(|_| AnyBoard::of(game), AnyBoard::from);
        let progress = &mut |report: Report<AnyMove>| progress(&report.map_moves(same_move));
        self.search_any(&board, aim, limits, progress).map_moves(same_move)
    }

    /// Not generic, so that the searches are compiled once, with this crate's settings.
    fn search_any(
        &mut self,
        board: &AnyBoard,
        aim: Aim,
        limits: &Limits,
        progress: &mut dyn FnMut(Report<AnyMove>) -> ControlFlow<()>,
    ) -> Report<AnyMove> {
        let (threads, seed) = (self.standard.threads, self.standard.seed);
        let (others, task) = (&mut self.others, Task { aim, limits, threads, seed });
        match board {
            AnyBoard::Standard(game) => {
                let progress =
                    &mut |report: &Report<_>| progress(report.clone().map_moves(AnyMove::from));
                self.standard
                    .search(game, Bitboard::EMPTY, aim, limits, progress)
                    .map_moves(AnyMove::from)
            }
            AnyBoard::Four(game) => {
                others.search(game, |solvers| &mut solvers.four, task, progress)
            }
            AnyBoard::Six(game) => others.search(game, |solvers| &mut solvers.six, task, progress),
            AnyBoard::Eight(game) => {
                others.search(game, |solvers| &mut solvers.eight, task, progress)
            }
            AnyBoard::Ten(game) => others.search(game, |solvers| &mut solvers.ten, task, progress),
        }
    }
}
