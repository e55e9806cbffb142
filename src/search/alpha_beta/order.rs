//! The order in which a position's moves are tried.

use super::Hooks;
use super::score::{self, INFINITY, Score};
use super::tree::{Place, Search, Window};
use crate::{Game, search::meter::Halt};
use std::cmp::Reverse;

/// From this many plies above the horizon, sorting moves by their evaluation saves more than it costs.
const SORTING_DEPTH: u32 = 3;
const UNRANKED: Score = -INFINITY;

impl<G: Game, H: Hooks<G>> Search<'_, G, H> {
    /// Tries the table's move, those of a high priority, the refutation, and then the rest.
    #[inline]
    pub(super) fn best_legal(
        &mut self,
        game: &G,
        hint: Option<u16>,
        place: Place,
        window: Window,
    ) -> Result<(Score, Option<G::Move>), Halt> {
        let (mut moves, refutation) = (game.legal_moves(), self.levels[place.ply].refutation);
        let mut ranked = std::mem::take(&mut self.levels[place.ply].ranked);
        let mut lacks_ranks = false;
        for index in 0.. {
            let Some(mv) = moves.next() else { break };
            let rank = match self.hooks.priority(game, mv) {
                _ if hint.is_some_and(|hint| usize::from(hint) == index) => INFINITY,
                Some(priority @ 1..) => Score::from(priority) + 1,
                Some(_) if Some(mv) == refutation => 1,
                Some(priority) => priority.into(),
                None if hint.is_none() && index == 0 && place.depth < SORTING_DEPTH => {
                    self.levels[place.ply].ranked = ranked;
                    let first = refutation.filter(|&mv| game.is_legal(mv));
                    let others = std::iter::once(mv).chain(moves).filter(|&mv| Some(mv) != first);
                    let moves = first.into_iter().chain(others);
                    return self.best_of(game, moves, place, window, -INFINITY);
                }
                None if Some(mv) == refutation => INFINITY - 1,
                None if place.depth < SORTING_DEPTH => 0,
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
        self.best_ranked(game, ranked, place, window, -INFINITY)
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

    pub(super) fn best_ranked(
        &mut self,
        game: &G,
        mut ranked: Vec<(Score, G::Move)>,
        place: Place,
        window: Window,
        floor: Score,
    ) -> Result<(Score, Option<G::Move>), Halt> {
        ranked.sort_by_key(|&(rank, _)| Reverse(rank));
        let found = self.best_of(game, ranked.drain(..).map(|(_, mv)| mv), place, window, floor);
        self.levels[place.ply].ranked = ranked;
        found
    }
}
