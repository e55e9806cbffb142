//! Move ordering. It affects only the speed.

use super::score::{self, INFINITY, Score};
use super::tree::{Found, LOCAL_TABLE_PLIES, Search};
use crate::search::{Hooks, key::key_of, meter::Halt};
use crate::{Game, Player};
use std::hash::Hash;
use std::ops::ControlFlow::{Break, Continue};

/// Fastest-first ordering: the cost of each reply to a move, in the evaluation's units. The fewer
/// replies, the smaller the proof. This is two discs or two pawns on the usual scale.
const REPLY: i64 = 200;
/// From this many plies before the end, the evaluation is worth its time.
const EVALUATED_PLIES: u32 = 8;
/// The ordering search is one ply deeper for each three plies to the end past this many, which keeps
/// its cost a small part of the proof's.
const SEARCHED_PLIES: u32 = 11;
const PLIES_PER_ORDERING_PLY: u32 = 3;
const MAX_ORDERING_DEPTH: u32 = 4;

/// A move picker: a node's children, to be taken in order of their cost.
pub(super) struct MovePicker<G> {
    /// Each position, with its move's index among the legal moves.
    positions: Vec<(usize, G)>,
    /// Those not yet taken: a cost, and an index into `positions`.
    left: Vec<(i64, usize)>,
    lack_priority: bool,
}

impl<G> Default for MovePicker<G> {
    fn default() -> Self {
        Self { positions: Vec::new(), left: Vec::new(), lack_priority: false }
    }
}

impl<G> MovePicker<G> {
    pub(super) fn len(&self) -> usize {
        self.left.len()
    }

    /// One pass of a selection sort, since the first move usually gives a cutoff.
    #[inline]
    pub(super) fn take_best(&mut self) -> Option<(usize, &G)> {
        let best = (0..self.left.len()).min_by_key(|&nth| self.left[nth].0)?;
        let (nth, child) = &self.positions[self.left.swap_remove(best).1];
        Some((*nth, child))
    }
}

impl<G: Game + Eq + Hash, H: Hooks<G>> Search<'_, G, H> {
    /// Lists the children that need a search, except the one at `tried`. Returns the bound from
    /// those that need none.
    #[inline]
    pub(super) fn order_moves(
        &mut self,
        game: &G,
        tried: Option<usize>,
        beta: Score,
        plies_left: u32,
        children: &mut MovePicker<G>,
    ) -> Result<Found, Halt> {
        let (best, cutoff_move) = self.list_children(game, tried, beta, children)?;
        if cutoff_move.is_some() {
            return Ok((best, cutoff_move));
        }
        if plies_left > LOCAL_TABLE_PLIES + 1
            && let Some(found) = self.enhanced_transposition_cutoff(game.turn(), beta, children)
        {
            return Ok(found);
        }
        if children.len() > 1 && children.lack_priority && plies_left >= EVALUATED_PLIES {
            let depth = match plies_left {
                u32::MAX => 0,
                known => (known.saturating_sub(SEARCHED_PLIES) / PLIES_PER_ORDERING_PLY)
                    .min(MAX_ORDERING_DEPTH),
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
    fn list_children(
        &mut self,
        game: &G,
        tried: Option<usize>,
        beta: Score,
        children: &mut MovePicker<G>,
    ) -> Result<Found, Halt> {
        let side = game.turn();
        let mut best = -INFINITY;
        let mut places = 0..;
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
                return if best >= beta { Break(Ok(nth)) } else { Continue(()) };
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

    /// Enhanced transposition cutoff: finds a child that the table already shows to reach `beta`.
    fn enhanced_transposition_cutoff(
        &self,
        side: Player,
        beta: Score,
        children: &MovePicker<G>,
    ) -> Option<Found> {
        children.positions.iter().find_map(|(nth, child)| {
            let image = self.shared.canonical.map(|canonical| canonical(child));
            let child = image.as_ref().unwrap_or(child);
            let bounds = self.shared.table.get(key_of(child), child).bounds;
            let lower = bounds.for_child(child.turn() == side).lower;
            (lower >= beta).then_some((lower, Some(*nth)))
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
