//! Move ordering.

use super::Hooks;
use super::score::{self, INFINITY, Score};
use super::tree::{Height, Search, Window};
use crate::{Game, search::meter::Halt};
use std::cmp::Reverse;

/// From this many plies above the horizon, sorting moves by their evaluation saves more than it costs.
const SORTING_DEPTH: u32 = 3;
const UNRANKED: Score = -INFINITY;

impl<G: Game, H: Hooks<G>> Search<'_, G, H> {
    /// Tries the transposition table's move, then moves of high priority, the killer move, and the
    /// rest.
    #[inline]
    pub(super) fn search_legal_moves(
        &mut self,
        game: &G,
        table_move: Option<u16>,
        height: Height,
        window: Window,
    ) -> Result<(Score, Option<G::Move>), Halt> {
        let mut moves = game.legal_moves();
        let killer = self.stack[height.ply].killer;
        let mut ranked = std::mem::take(&mut self.stack[height.ply].ranked);
        let mut lacks_ranks = false;
        for index in 0.. {
            let Some(mv) = moves.next() else { break };
            let rank = match self.hooks.priority(game, mv) {
                _ if table_move.is_some_and(|table_move| usize::from(table_move) == index) => {
                    INFINITY
                }
                Some(priority @ 1..) => Score::from(priority) + 1,
                Some(_) if Some(mv) == killer => 1,
                Some(priority) => priority.into(),
                None if table_move.is_none() && index == 0 && height.depth < SORTING_DEPTH => {
                    self.stack[height.ply].ranked = ranked;
                    let first = killer.filter(|&mv| game.is_legal(mv));
                    let others = std::iter::once(mv).chain(moves).filter(|&mv| Some(mv) != first);
                    let moves = first.into_iter().chain(others);
                    return self.search_in_order(game, moves, height, window, -INFINITY);
                }
                None if Some(mv) == killer => INFINITY - 1,
                None if height.depth < SORTING_DEPTH => 0,
                None => {
                    self.meter.visit()?;
                    lacks_ranks = true;
                    UNRANKED
                }
            };
            ranked.push((rank, mv));
        }
        if lacks_ranks {
            self.rank_by_evaluation(game, &mut ranked);
        }
        self.search_ranked(game, ranked, height, window, -INFINITY)
    }

    fn rank_by_evaluation(&mut self, game: &G, ranked: &mut [(Score, G::Move)]) {
        let mut ranks = ranked.iter_mut();
        game.for_each_child(|_, child| {
            let Some((rank @ UNRANKED, _)) = ranks.next() else { return };
            *rank = match child.outcome() {
                Some(outcome) => score::of_result(outcome.reward(game.turn()), 0, 0),
                None if child.turn() == game.turn() => self.hooks.evaluate(child).into(),
                None => -Score::from(self.hooks.evaluate(child)),
            };
        });
    }

    pub(super) fn search_ranked(
        &mut self,
        game: &G,
        mut ranked: Vec<(Score, G::Move)>,
        height: Height,
        window: Window,
        floor: Score,
    ) -> Result<(Score, Option<G::Move>), Halt> {
        sort_best_first(&mut ranked);
        let found =
            self.search_in_order(game, ranked.drain(..).map(|(_, mv)| mv), height, window, floor);
        self.stack[height.ply].ranked = ranked;
        found
    }
}

/// Outside `Search`, so that the sort is compiled once for each type of move, and not for each set
/// of hooks.
fn sort_best_first<M>(ranked: &mut [(Score, M)]) {
    ranked.sort_by_key(|&(rank, _)| Reverse(rank));
}
