//! The boards other than the standard one: alpha-beta for estimates, and the general solver for proofs.

use super::standard::Aim;
use crate::board::AnyMove;
use crate::search::alpha_beta::{Scope, Searcher};
use crate::search::meter::{Meter, TimePolicy};
use crate::search::{Limits, MarginHooks, Report, Solver};
use crate::{Game, Reversi, Symmetric, reversi};
use std::ops::ControlFlow;

/// Alpha-beta's table is one part in this many of the memory.
const ESTIMATES_SHARE: usize = 8;
/// Symmetry is used only up to this many discs. With more, two lines seldom lead to mirror images.
const SYMMETRIC_DISCS: usize = 10;

type BoardSolver<const N: usize> = Solver<Reversi<N>, MarginHooks<fn(&Reversi<N>) -> i32>>;

/// At most one is in use, so that they share the memory.
#[derive(Clone, Default)]
pub(super) struct Solvers {
    pub(super) four: Option<BoardSolver<4>>,
    pub(super) six: Option<BoardSolver<6>>,
    pub(super) eight: Option<BoardSolver<8>>,
    pub(super) ten: Option<BoardSolver<10>>,
}

#[derive(Clone)]
pub(super) struct Others {
    memory: usize,
    estimates: Searcher,
    solvers: Solvers,
}

#[derive(Clone, Copy)]
pub(super) struct Task<'a> {
    pub(super) aim: Aim,
    pub(super) limits: &'a Limits,
    pub(super) threads: usize,
    pub(super) seed: Option<u64>,
}

fn hooks<const N: usize>() -> MarginHooks<fn(&Reversi<N>) -> i32> {
    MarginHooks::new(reversi::evaluate)
}

fn canonical<const N: usize>(game: &Reversi<N>) -> Reversi<N> {
    if N * N - game.empty_squares().len() > SYMMETRIC_DISCS { *game } else { game.canonical().0 }
}

impl Others {
    pub(super) fn new(memory: usize) -> Self {
        Self {
            memory,
            estimates: Searcher::new(memory / ESTIMATES_SHARE),
            solvers: Solvers::default(),
        }
    }

    /// `game` is not over, and `slot` picks the solver for its size.
    pub(super) fn search<const N: usize>(
        &mut self,
        game: &Reversi<N>,
        slot: fn(&mut Solvers) -> &mut Option<BoardSolver<N>>,
        Task { aim, limits, threads, seed }: Task<'_>,
        progress: &mut dyn FnMut(Report<AnyMove>) -> ControlFlow<()>,
    ) -> Report<AnyMove> {
        let mut meter = Meter::new(limits, TimePolicy::ANY_GAME);
        let lines = limits.lines();
        if matches!(aim, Aim::Estimate(_) | Aim::BestMove) {
            meter = meter.for_move_count(game.legal_moves().len());
        }
        // A proof may not finish within the limits. A search half as deep costs little, and gives a
        // move.
        let look = match aim {
            Aim::Estimate(depth) => Some(depth),
            Aim::BestMove => Some(Some(game.empty_squares().len().div_ceil(2) as u32)),
            Aim::Margin | Aim::Winner => None,
        };
        let mut is_stopped = false;
        self.estimates.seed = seed;
        let estimate = look.map(|depth| {
            let progress = &mut |report: &Report<_>| {
                progress(report.clone().map_moves(AnyMove::from)).map_break(|()| is_stopped = true)
            };
            let scope = Scope { lines, depth };
            self.estimates.search_in_parallel(
                threads,
                &mut hooks(),
                game,
                scope,
                meter.clone(),
                progress,
            )
        });
        if let Some(estimate) = estimate.clone().filter(|_| is_stopped || aim != Aim::BestMove) {
            return estimate.map_moves(AnyMove::from);
        }

        meter.nodes = estimate.as_ref().map_or(0, Report::nodes);
        let is_proven = |report: &Report<_>| report.lines().iter().all(|line| line.is_exact());
        let progress = &mut |report: &Report<_>| match aim {
            Aim::Winner if report.is_exact() => ControlFlow::Break(()),
            Aim::BestMove if !is_proven(report) => ControlFlow::Continue(()),
            _ => progress(report.clone().map_moves(AnyMove::from)),
        };
        let memory = self.memory - self.memory / ESTIMATES_SHARE;
        let solver = slot(&mut std::mem::take(&mut self.solvers)).take();
        let solver = solver
            .unwrap_or_else(|| Solver::new(hooks()).with_memory(memory).with_canonical(canonical));
        let solver = slot(&mut self.solvers).insert(solver.with_threads(threads));
        let scope = Scope { lines, depth: None };
        let (proof, _) = solver.solve_depth_first(game, scope, &mut meter, progress);
        match estimate {
            Some(estimate) if is_proven(&proof) => proof.keeping_proofs_of(&estimate),
            Some(estimate) => estimate.with_nodes(proof.nodes()).keeping_proofs_of(&proof),
            None => proof,
        }
        .map_moves(AnyMove::from)
    }
}
