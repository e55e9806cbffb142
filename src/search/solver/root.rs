//! The root moves: narrows their scores by null-window searches, and finds their lines.

use super::score::{Bounds, INFINITY, Score};
use super::tree::Search;
use crate::game::lists::children;
use crate::search::{Hooks, Line, Report, Value, key::key_of, meter::Halt};
use crate::{Game, Player};
use std::{cmp::Reverse, hash::Hash};

/// A test just past the known bound reuses most of the test before it, and one that overshoots
/// starts afresh. So the steps double only after this many, for games with large margins.
const SINGLE_STEPS: u32 = 24;

struct RootMove<G: Game> {
    mv: G::Move,
    child: G,
    bounds: Bounds,
    /// Its value as far as that is known, and its line if it is proven.
    line: Line<G::Move>,
}

pub(super) struct Root<G: Game> {
    /// Those that are solved, the best first, and then the rest from the likeliest.
    moves: Vec<RootMove<G>>,
    side: Player,
    wanted_lines: usize,
}

impl<G: Game + Eq + Hash> Root<G> {
    pub(super) fn new(game: &G, hooks: &mut impl Hooks<G>, wanted_lines: usize) -> Self {
        let side = game.turn();
        let mut moves = Vec::new();
        for (mv, child) in children(game) {
            let estimate = match child.outcome() {
                Some(outcome) => i32::from(outcome.reward(side)) * i32::MAX,
                None if child.turn() == side => hooks.evaluate(&child),
                None => hooks.evaluate(&child).saturating_neg(),
            };
            let line = Line::new(mv, Value::Estimate(estimate));
            moves.push(RootMove { mv, child, bounds: Bounds::UNKNOWN, line });
        }
        moves.sort_by_cached_key(|found| {
            Reverse((hooks.priority(game, found.mv), found.line.value()))
        });
        Self { wanted_lines: wanted_lines.min(moves.len()), moves, side }
    }

    pub(super) fn report(&self) -> Report<G::Move> {
        let lines = self.moves[..self.wanted_lines].iter().map(|found| found.line.clone());
        let report = Report::of_lines(lines);
        let depth = if report.is_exact() { report.principal_variation().len() } else { 0 };
        report.with_depth(depth as u32)
    }

    pub(super) fn solve(&mut self, search: &mut Search<'_, G, impl Hooks<G>>) -> Result<(), Halt> {
        (0..self.wanted_lines).try_for_each(|rank| self.solve_best(rank, search))
    }

    /// Finds the best of the moves from `rank` on: who wins, and then by how much.
    fn solve_best(
        &mut self,
        rank: usize,
        search: &mut Search<'_, G, impl Hooks<G>>,
    ) -> Result<(), Halt> {
        let mut has_margins = None;
        let mut steps = 0_u32;
        loop {
            let Bounds { lower, upper } = self.bounds_from(rank);
            let is_decided = lower > 0 || upper < 0 || lower >= upper;
            if is_decided && (has_margins.is_none() || lower >= upper) {
                has_margins = Some(self.prove_line(rank, Bounds { lower, upper }, search)?);
                if has_margins == Some(false) || lower >= upper {
                    return search.report_progress(Some(self.report()));
                }
            }
            search.report_progress(Some(self.report()))?;
            // Steps away from 0, and bisects once it has gone too far.
            let step = (2 as Score).saturating_pow(steps.saturating_sub(SINGLE_STEPS));
            let beta = match (lower > -INFINITY, upper < INFINITY) {
                _ if !is_decided => upper.min(1),
                (true, true) => lower.midpoint(upper).max(lower + 1),
                (true, false) => lower.saturating_add(step),
                (false, _) => upper.saturating_sub(step - 1).max(2 - INFINITY),
            };
            steps += u32::from(is_decided);
            self.search_moves_from(rank, beta, search)?;
        }
    }

    /// Returns the bounds of the best of the moves from `rank` on.
    fn bounds_from(&self, rank: usize) -> Bounds {
        let all = self.moves[rank..].iter().map(|found| found.bounds);
        all.fold(Bounds { lower: -INFINITY, upper: -INFINITY }, |best, next| Bounds {
            lower: best.lower.max(next.lower),
            upper: best.upper.max(next.upper),
        })
    }

    /// Finds the first move from `rank` on that scores at least `beta`, if any does, and moves it
    /// to `rank`.
    fn search_moves_from(
        &mut self,
        rank: usize,
        beta: Score,
        search: &mut Search<'_, G, impl Hooks<G>>,
    ) -> Result<(), Halt> {
        for index in rank..self.moves.len() {
            let found = &mut self.moves[index];
            if found.bounds.upper < beta {
                continue;
            }
            found.bounds =
                found.bounds.with(search.null_window(&found.child, self.side, beta, 1)?, beta);
            if found.bounds.lower >= beta {
                // The better move inherits the proven result, but needs a line of its own.
                let is_proven = self.moves[rank].line.is_exact();
                if is_proven && index > rank {
                    let bounds =
                        Bounds { upper: self.bounds_from(rank).upper, ..self.moves[index].bounds };
                    self.prove_line(index, bounds, search)?;
                }
                self.moves[rank..=index].rotate_right(1);
                break;
            }
        }
        Ok(())
    }

    /// Plays the move at `index` out to the end, with each side keeping the score within `bounds`.
    /// Tells whether the game has margins.
    fn prove_line(
        &mut self,
        index: usize,
        mut bounds: Bounds,
        search: &mut Search<'_, G, impl Hooks<G>>,
    ) -> Result<bool, Halt> {
        let found = &mut self.moves[index];
        let is_exact = bounds.is_exact();
        let value = Value::of_margin(if bounds.lower > 0 { bounds.lower } else { bounds.upper });
        let mut game = found.child.clone();
        let mut side = self.side;
        let mut replies = Vec::new();
        while !game.is_over() {
            let ply = replies.len() as u32 + 1;
            search.check_length(ply)?;
            (bounds, side) = (bounds.for_child(game.turn() == side), game.turn());
            let first = search.shared.table.get(key_of(&game), &game).best;
            let plies_left = search.hooks.plies_left(&game).unwrap_or(u32::MAX);
            let nth = match bounds.lower {
                lower if lower == -INFINITY => Some(0),
                lower => search.search_children(&game, first, lower, ply, plies_left)?.1,
            };
            // Only a wrong bound from the hooks can leave no such move.
            let mv = nth.and_then(|nth| game.legal_moves().nth(nth)).ok_or(Halt)?;
            game.apply_unchecked(mv);
            replies.push(mv);
        }
        let sign = if game.turn() == self.side { 1 } else { -1 };
        let margin = search.hooks.margin(&game).map(|margin| margin.saturating_mul(sign));
        found.line = Line::new(found.mv, value)
            .followed_by(replies)
            .with_margin(margin.filter(|_| is_exact));
        Ok(margin.is_some())
    }
}
