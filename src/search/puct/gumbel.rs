//! Gumbel search, after Danihelka, Guez, Schrittwieser and Silver, "Policy improvement by planning
//! with Gumbel" (2022).
//!
//! Each move has a bonus, the paper's σ(q): its value, on a scale that grows with the visits. The
//! root does sequential halving, and ranks its candidates by Gumbel noise plus logit plus bonus.
//! Below the root, visits follow the improved policy, which is the softmax of logit plus bonus. At
//! the root, that policy is the training target.

use super::Puct;
use crate::search::memory::NodeId;
use crate::search::tree::{Node, Tree};
use crate::{ActionSpace, Player};

/// The paper's c_visit and c_scale.
const VISIT_OFFSET: f32 = 50.0;
const VALUE_SCALE: f32 = 0.1;
/// A floor on the priors, so that every logit is finite.
const LEAST_PRIOR: f32 = 1e-20;

/// Returns how many visits the candidate for simulation `nth` has had, in sequential halving.
fn visits_due(candidates: usize, simulations: u64, mut nth: u64) -> u64 {
    if candidates <= 1 {
        return nth;
    }
    let phases = u64::from(candidates.next_power_of_two().ilog2());
    let mut left = candidates as u64;
    let mut visits = 0;
    loop {
        let each = (simulations / (phases * left)).max(1);
        if nth < each * left {
            return visits + nth / left;
        }
        (nth, visits, left) = (nth - each * left, visits + each, (left / 2).max(2));
    }
}

fn prior<M>(child: &Node<M>) -> f32 {
    child.prior.max(LEAST_PRIOR)
}

fn is_lost<M>(child: &Node<M>) -> bool {
    child.proven_reward() == Some(-1)
}

/// Returns the index of the greatest value that is `Some`. Ties go to the first.
fn greatest(merits: impl Iterator<Item = Option<f32>>) -> Option<usize> {
    let better = |best: (usize, f32), next: (usize, f32)| if next.1 > best.1 { next } else { best };
    merits
        .enumerate()
        .filter_map(|(nth, merit)| Some((nth, merit?)))
        .reduce(better)
        .map(|best| best.0)
}

/// Returns a function that gives a child's bonus, minus the greatest bonus. An unvisited child has
/// the paper's mixed value: the network's value for the parent, moved toward those of the visited
/// children.
fn bonus<M>(
    parent: &Node<M>,
    children: &[Node<M>],
    turn: Player,
) -> impl Fn(&Node<M>) -> f32 + use<M> {
    // The parent's own evaluation is its total reward minus its children's.
    let mut own = if parent.mover == turn { parent.rewards } else { -parent.rewards };
    let mut visits = 0;
    let mut most = 0;
    let mut weight = 0.0;
    let mut sum = 0.0;
    let mut low = f32::MAX;
    let mut high = f32::MIN;
    let mut has_untried = false;
    for child in children {
        has_untried |= child.visits == 0;
        if child.visits > 0 {
            let value = child.mean() as f32;
            (own, visits, most) =
                (own - child.rewards, visits + child.visits, child.visits.max(most));
            (weight, sum) = (weight + prior(child), sum + prior(child) * value);
            (low, high) = (low.min(value), high.max(value));
        }
    }
    let mixed = (own as f32 + visits as f32 * sum / weight.max(LEAST_PRIOR)) / (1 + visits) as f32;
    if has_untried {
        (low, high) = (low.min(mixed), high.max(mixed));
    }
    let scale = (VISIT_OFFSET + most as f32) * VALUE_SCALE / (high - low).max(1e-6);
    move |child| scale * (if child.visits > 0 { child.mean() as f32 } else { mixed } - high)
}

/// Returns the child whose share of the visits is furthest behind the improved policy.
pub(super) fn select_gumbel_child<M>(
    tree: &Tree<M>,
    parent: &Node<M>,
    turn: Player,
    weights: &mut Vec<f32>,
) -> NodeId {
    let children = &tree[parent.children];
    let bonus = bonus(parent, children, turn);
    weights.clear();
    weights.extend(children.iter().map(|child| prior(child) * bonus(child).exp()));
    let total: f32 = weights.iter().sum();
    let neglect = |(child, weight): (&Node<_>, &f32)| {
        (!is_lost(child)).then(|| weight / total - child.visits as f32 / parent.visits as f32)
    };
    parent.children.id(greatest(children.iter().zip(&*weights).map(neglect)).unwrap_or(0))
}

impl<G: ActionSpace> Puct<G> {
    /// Gives each root move its logit, plus Gumbel noise unless the rule has none.
    pub(super) fn draw_candidates(&mut self, is_noisy: bool) {
        let moves = &self.tree[self.tree.root().children];
        let rng = &mut self.rng;
        let mut draw = || if is_noisy { -(-rng.fraction().ln()).ln() as f32 } else { 0.0 };
        self.draws.clear();
        self.draws.extend(moves.iter().map(|child| prior(child).ln() + draw()));
    }

    /// Returns the root's best move among those that `is_eligible`.
    fn best_candidate(&self, is_eligible: impl Fn(&Node<G::Move>) -> bool) -> Option<usize> {
        let root = self.tree.root();
        let moves = &self.tree[self.tree.root().children];
        let bonus = bonus(root, moves, self.game.turn());
        greatest(
            moves
                .iter()
                .zip(&self.draws)
                .map(|(child, draw)| is_eligible(child).then(|| draw + bonus(child))),
        )
    }

    pub(super) fn next_candidate(&self, candidates: usize, simulations: u64) -> NodeId {
        let root = self.tree.root();
        let due = visits_due(candidates.min(self.draws.len()), simulations, root.visits - 1);
        root.children.id(self.best_candidate(|child| child.visits == due).unwrap_or(0))
    }

    /// Returns the index of the move that Gumbel search chooses, or `None` if a proof decides
    /// instead.
    pub(super) fn gumbel_choice(&self) -> Option<usize> {
        if self.draws.is_empty() || self.is_proven() {
            return None;
        }
        let moves = self.tree[self.tree.root().children].iter();
        let most = moves.filter(|child| !is_lost(child)).map(|child| child.visits).max()?;
        self.best_candidate(|child| child.visits == most && !is_lost(child))
    }

    /// Returns the root's moves that aren't proven lost, weighted by the improved policy.
    pub(super) fn improved_policy(&self) -> Vec<(G::Move, f64)> {
        let root = self.tree.root();
        let moves = &self.tree[self.tree.root().children];
        let bonus = bonus(root, moves, self.game.turn());
        let weight = |child: &Node<_>| {
            Some((
                child.mv?,
                f64::from(prior(child)) * f64::from(bonus(child)).exp().max(f64::from(LEAST_PRIOR)),
            ))
        };
        moves.iter().filter(|child| !is_lost(child)).filter_map(weight).collect()
    }
}
