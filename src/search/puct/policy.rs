//! The policy target and the move to play, from the root's visits.

use super::Puct;
use crate::{ActionSpace, LengthError};

impl<G: ActionSpace> Puct<G> {
    /// Writes the target for a policy: each action's share of the visits, or in Gumbel search the
    /// improved policy.
    ///
    /// A proof overrides visits: a move that is proven worse than another gets 0, and so does every
    /// move but the best in a proven position. A finished game has all zeros.
    ///
    /// # Errors
    ///
    /// `policy` must hold [`ACTIONS`](ActionSpace::ACTIONS) values.
    pub fn write_policy(&self, policy: &mut [f32]) -> Result<(), LengthError> {
        LengthError::check(policy, G::ACTIONS)?;
        policy.fill(0.0);
        self.policy().into_iter().for_each(|(mv, share)| policy[G::move_to_action(mv)] = share);
        Ok(())
    }

    /// Returns the moves that have a share in the target.
    pub(in crate::search) fn policy(&self) -> Vec<(G::Move, f32)> {
        let weights = if self.draws.is_empty() || self.is_proven() {
            self.candidates()
        } else {
            self.improved_policy()
        };
        let total: f64 = weights.iter().map(|weight| weight.1).sum();
        weights.into_iter().map(|(mv, weight)| (mv, (weight / total) as f32)).collect()
    }

    /// Returns each move with its visits.
    pub(in crate::search) fn visits(&self) -> impl Iterator<Item = (G::Move, u64)> {
        self.tree[self.tree.root().children]
            .iter()
            .filter_map(|child| Some((child.mv?, child.visits)))
    }

    /// Draws a move, or returns `None` if the game is over. A move's chance is proportional to its
    /// share in [`write_policy`](Self::write_policy), raised to the power of `1 / temperature`. A
    /// temperature that isn't above 0 gives the best move. Gumbel search has its own noise, and
    /// ignores the temperature.
    pub fn pick(&mut self, temperature: f32) -> Option<G::Move> {
        if let Some(nth) = self.gumbel_choice() {
            return self.tree[self.tree.root().children.id(nth)].mv;
        }
        let candidates = self.candidates();
        let (best, most) = *candidates.first()?;
        if temperature.is_nan() || temperature <= 0.0 {
            return Some(best);
        }
        let weight = |visits: f64| (visits / most).powf(1.0 / f64::from(temperature));
        let mut left = self.rng.fraction()
            * candidates.iter().map(|candidate| weight(candidate.1)).sum::<f64>();
        let drawn = candidates.into_iter().find(|&(_, visits)| {
            left -= weight(visits);
            left < 0.0
        });
        Some(drawn.map_or(best, |(mv, _)| mv))
    }

    /// Returns the moves that no proof rules out, the best first, with their visits. If none has
    /// been visited, each counts as visited once.
    fn candidates(&self) -> Vec<(G::Move, f64)> {
        let ranked = self.tree.ranked();
        let Some(best) = ranked.first() else { return Vec::new() };
        let is_candidate =
            |reward: Option<i8>| reward.unwrap_or(0) == best.proven_reward().unwrap_or(0);
        let kept = ranked.iter().filter(|child| is_candidate(child.proven_reward()));
        kept.filter_map(|child| {
            Some((child.mv?, if best.visits == 0 { 1.0 } else { child.visits as f64 }))
        })
        .collect()
    }
}
