//! Which move to try first. It affects only the speed.

use super::score::{self, INFINITY, Score};
use super::tree::{Found, NEAR_PLIES, Search};
use crate::search::{Hooks, key::key_of, meter::Halt};
use crate::{Game, Player};
use std::hash::Hash;
use std::ops::ControlFlow::{Break, Continue};

/// What each reply to a move costs, in the evaluation's units. The fewer replies, the smaller the
/// proof; this is two discs or two pawns on the usual scale.
const REPLY: i64 = 200;
/// From this many plies before the end, the evaluation is worth its time.
const EVALUATED_PLIES: u32 = 10;
/// It looks a ply further for each three more, which keeps its cost a small part of the proof's.
const PLIES_FOR_A_LOOK: u32 = 3;
const DEEPEST_LOOK: u32 = 4;

/// Positions, to be taken in order of their cost.
pub(super) struct Children<G> {
    /// Each with its move's place among the legal ones.
    positions: Vec<(usize, G)>,
    /// Those not yet taken: a cost, and an index into `positions`.
    left: Vec<(i64, usize)>,
    lack_priority: bool,
}

impl<G> Default for Children<G> {
    fn default() -> Self {
        Self { positions: Vec::new(), left: Vec::new(), lack_priority: false }
    }
}

impl<G> Children<G> {
    pub(super) fn len(&self) -> usize {
        self.left.len()
    }

    /// One pass of a selection sort: the first move usually settles the matter.
    #[inline]
    pub(super) fn take_best(&mut self) -> Option<(usize, &G)> {
        let best = (0..self.left.len()).min_by_key(|&nth| self.left[nth].0)?;
        let (nth, child) = &self.positions[self.left.swap_remove(best).1];
        Some((*nth, child))
    }
}

impl<G: Game + Eq + Hash, H: Hooks<G>> Search<'_, G, H> {
    /// Lists the children that need a search, but for the one at `tried`. Returns what the others show.
    #[inline]
    pub(super) fn rank(
        &mut self,
        game: &G,
        tried: Option<usize>,
        wanted: Score,
        plies_left: u32,
        children: &mut Children<G>,
    ) -> Result<Found, Halt> {
        let (best, good) = self.list(game, tried, wanted, children)?;
        if good.is_some() {
            return Ok((best, good));
        }
        if plies_left > NEAR_PLIES + 1
            && let Some(found) = self.known_answer(game.turn(), wanted, children)
        {
            return Ok(found);
        }
        if children.len() > 1 && children.lack_priority && plies_left >= EVALUATED_PLIES {
            let depth = match plies_left {
                u32::MAX => 0,
                known => ((known - EVALUATED_PLIES) / PLIES_FOR_A_LOOK).min(DEEPEST_LOOK),
            };
            for (cost, index) in &mut children.left {
                let child = &children.positions[*index].1;
                *cost -= self.look_ahead(child, game.turn(), depth, -i64::MAX, i64::MAX)?;
            }
        }
        Ok((best, None))
    }

    /// Scores the children that end the game, and lists the others by priority or by their replies.
    #[inline]
    fn list(
        &mut self,
        game: &G,
        tried: Option<usize>,
        wanted: Score,
        children: &mut Children<G>,
    ) -> Result<Found, Halt> {
        let (side, mut best, mut places) = (game.turn(), -INFINITY, 0..);
        children.positions.clear();
        children.left.clear();
        children.lack_priority = false;
        let ended = game.try_for_each_child(|mv, child| {
            let Some(nth) = places.next().filter(|&nth| Some(nth) != tried) else {
                return Continue(());
            };
            if let Err(halt) = self.meter.visit() {
                return Break(Err(halt));
            }
            if let Some(outcome) = child.outcome() {
                best = best.max(score::of_end(self.hooks, child, outcome, side));
                return if best >= wanted { Break(Ok(nth)) } else { Continue(()) };
            }
            let priority = self.hooks.priority(game, mv);
            let cost = match priority {
                Some(priority) => -i64::from(priority),
                None if child.turn() == side => 0,
                None => REPLY * child.legal_moves().len() as i64,
            };
            children.lack_priority |= priority.is_none();
            children.left.push((cost, children.positions.len()));
            children.positions.push((nth, child.clone()));
            Continue(())
        });
        Ok((best, ended.break_value().transpose()?))
    }

    /// Finds a child that the table shows to be worth `wanted`.
    fn known_answer(&self, side: Player, wanted: Score, children: &Children<G>) -> Option<Found> {
        children.positions.iter().find_map(|(nth, child)| {
            let image = self.ground.canonical.map(|canonical| canonical(child));
            let child = image.as_ref().unwrap_or(child);
            let bounds = self.ground.table.get(key_of(child), child).bounds;
            let lower = bounds.passed_on(child.turn() == side).lower;
            (lower >= wanted).then_some((lower, Some(*nth)))
        })
    }

    /// Returns the evaluation for `side` after `depth` plies of alpha-beta.
    fn look_ahead(
        &mut self,
        game: &G,
        side: Player,
        depth: u32,
        alpha: i64,
        beta: i64,
    ) -> Result<i64, Halt> {
        if let Some(outcome) = game.outcome() {
            return Ok(i64::from(outcome.reward(side)) << 32);
        }
        if game.turn() != side {
            return Ok(-self.look_ahead(game, game.turn(), depth, -beta, -alpha)?);
        }
        if depth == 0 {
            return Ok(self.hooks.evaluate(game).into());
        }
        let mut best = -i64::MAX;
        for mv in game.legal_moves() {
            self.meter.visit()?;
            let mut child = game.clone();
            child.apply_unchecked(mv);
            best = best.max(self.look_ahead(&child, side, depth - 1, alpha.max(best), beta)?);
            if best >= beta {
                break;
            }
        }
        Ok(best)
    }
}
