//! Gives each board its search: the tuned one for the standard game, and the general ones for the others.

use super::others::{Others, Task};
use super::standard::{self, Aim};
use crate::board::{AnyMove, moves::same_move};
use crate::search::{Limits, Progress, Report};
use crate::{AnyBoard, Othello, Variant, othello::Bitboard};
use std::ops::ControlFlow;

type AnyProgress<'a> = dyn FnMut(Report<AnyMove>) -> ControlFlow<()> + 'a;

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
        // A debug build of the caller would leave generic code unoptimised, even if this crate is not.
        // The unit tests are in this crate, so they compile only the boards that they use.
        let report = if cfg!(all(debug_assertions, not(test))) {
            self.search_precompiled(&board, aim, limits, progress)
        } else {
            self.search_as::<G>(&board, aim, limits, progress)
        };
        report.map_moves(same_move)
    }

    #[cfg_attr(any(not(debug_assertions), test), inline)]
    fn search_precompiled(
        &mut self,
        board: &AnyBoard,
        aim: Aim,
        limits: &Limits,
        progress: &mut AnyProgress<'_>,
    ) -> Report<AnyMove> {
        self.search_as::<AnyBoard>(board, aim, limits, progress)
    }

    /// `board` came from a `G`. The general searches are slow to compile, so a program gets them only
    /// for the sizes that its `G` can hold.
    fn search_as<G: Variant>(
        &mut self,
        board: &AnyBoard,
        aim: Aim,
        limits: &Limits,
        progress: &mut AnyProgress<'_>,
    ) -> Report<AnyMove> {
        let threads = self.standard.threads;
        let seed = self.standard.seed;
        let task = Task { aim, limits, threads, seed };
        macro_rules! general_search {
            ($size:literal, $game:ident, $solver:ident) => {
                if const { (G::REVERSI_SIZES >> $size) & 1 == 1 } {
                    self.others.search($game, |solvers| &mut solvers.$solver, task, progress)
                } else {
                    unreachable!("the board's type can't hold this size")
                }
            };
        }
        match board {
            AnyBoard::Standard(game) => {
                let progress =
                    &mut |report: &Report<_>| progress(report.clone().map_moves(AnyMove::from));
                self.standard
                    .search(game, Bitboard::EMPTY, aim, limits, progress)
                    .map_moves(AnyMove::from)
            }
            AnyBoard::Four(game) => general_search!(4, game, four),
            AnyBoard::Six(game) => general_search!(6, game, six),
            AnyBoard::Eight(game) => general_search!(8, game, eight),
            AnyBoard::Ten(game) => general_search!(10, game, ten),
        }
    }
}
