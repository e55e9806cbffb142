//! Gives each board its search: the tuned one for the standard game, and alpha-beta for the others.

use super::standard::{self, Aim};
use crate::board::{AnyMove, moves::same_move};
use crate::search::alpha_beta::{self, Reach};
use crate::search::meter::{Meter, Pace};
use crate::search::{Limits, Progress, Report, disc_hooks::DiscHooks};
use crate::{AnyBoard, Game, Othello, Reversi, Variant, reversi};
use std::ops::ControlFlow;

#[derive(Clone)]
pub(super) struct Searchers {
    pub(super) standard: standard::Searcher,
    others: alpha_beta::Searcher,
}

impl Searchers {
    pub(super) fn new(memory: usize) -> Self {
        Self {
            standard: standard::Searcher::new(memory),
            others: alpha_beta::Searcher::new(memory),
        }
    }

    pub(super) fn set_memory(&mut self, bytes: usize) {
        self.standard.set_memory(bytes);
        self.others = alpha_beta::Searcher::new(bytes);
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
        match board {
            AnyBoard::Standard(game) => {
                let progress =
                    &mut |report: &Report<_>| progress(report.clone().map_moves(AnyMove::from));
                self.standard.search(game, aim, limits, progress).map_moves(AnyMove::from)
            }
            AnyBoard::Four(game) => self.search_other(game, aim, limits, progress),
            AnyBoard::Six(game) => self.search_other(game, aim, limits, progress),
            AnyBoard::Eight(game) => self.search_other(game, aim, limits, progress),
            AnyBoard::Ten(game) => self.search_other(game, aim, limits, progress),
        }
    }

    fn search_other<const N: usize>(
        &mut self,
        game: &Reversi<N>,
        aim: Aim,
        limits: &Limits,
        progress: &mut dyn FnMut(Report<AnyMove>) -> ControlFlow<()>,
    ) -> Report<AnyMove> {
        let mut meter = Meter::new(limits, Pace::ANY_GAME);
        if matches!(aim, Aim::Estimate(_) | Aim::BestMove) {
            meter = meter.choosing_among(game.legal_moves().len());
        }
        let depth = if let Aim::Estimate(depth) = aim { depth } else { None };
        let progress = &mut |report: &Report<_>| match aim {
            Aim::Winner if report.is_exact() => ControlFlow::Break(()),
            _ => progress(report.clone().map_moves(AnyMove::from)),
        };
        let (hooks, reach) =
            (&mut DiscHooks::new(reversi::evaluate), Reach { lines: limits.lines(), depth });
        self.others.seed = self.standard.seed;
        self.others.search(hooks, game, reach, meter, progress).map_moves(AnyMove::from)
    }
}
