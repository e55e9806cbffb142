//! Selection from the root to a leaf, with virtual loss, and backpropagation of the leaf's value.

use super::{Puct, gumbel};
use crate::search::memory::NodeId;
use crate::search::tree::{Node, Tree};
use crate::{ActionSpace, Player};

/// First play urgency: an unvisited move is valued this much below its parent.
const FIRST_PLAY_URGENCY: f32 = 0.2;

/// Splits a list of concatenated paths, each of which starts at the root.
pub(super) fn each_path(paths: &[NodeId]) -> impl Iterator<Item = &[NodeId]> {
    paths.chunk_by(|_, next| *next != NodeId::default())
}

/// Counts a visit as a loss at every node of a path, which steers the next selections elsewhere.
fn add_virtual_loss<M>(tree: &mut Tree<M>, path: &[NodeId]) {
    for &at in path {
        tree[at].visits += 1;
        tree[at].rewards -= 1.0;
    }
}

fn undo_virtual_loss<M>(tree: &mut Tree<M>, paths: &[NodeId]) {
    for &at in paths {
        tree[at].visits -= 1;
        tree[at].rewards += 1.0;
    }
}

/// Replaces a path's virtual loss with `value`, which is `player`'s.
pub(super) fn back_up<M>(tree: &mut Tree<M>, path: &[NodeId], value: f32, player: Player) {
    for &at in path {
        let node = &mut tree[at];
        node.rewards += 1.0 + f64::from(if node.mover == player { value } else { -value });
    }
}

impl<G: ActionSpace> Puct<G> {
    /// Starts up to `most` simulations, and returns the positions that they need evaluated.
    ///
    /// There are fewer positions if simulations end in a proven position, or reach the same leaf,
    /// as they all do in a new tree. Until it is [answered](Self::answer), the same batch is
    /// returned again.
    pub fn leaves(&mut self, most: usize) -> &[G] {
        self.leaves_within(most, u64::MAX)
    }

    /// Abandons a simulation that would take the total past `nodes`.
    pub(super) fn leaves_within(&mut self, most: usize, nodes: u64) -> &[G] {
        if !self.leaves.is_empty() {
            return &self.leaves;
        }
        let mut collisions = Vec::new();
        let last_node = self.nodes.saturating_add(nodes);
        for _ in 0..most {
            // A virtual loss would distort the values that Gumbel search uses.
            if self.is_done()
                || self.gumbel().is_some() && !self.leaves.is_empty()
                || self.tree.root().is_pending
                || collisions.len() > self.paths.len()
            {
                break;
            }
            let start = self.paths.len();
            let Some((leaf, game)) = self.select_path(last_node) else {
                self.paths.truncate(start);
                break;
            };
            add_virtual_loss(&mut self.tree, &self.paths[start..]);
            if let Some(outcome) = self.tree[leaf].proven {
                back_up(
                    &mut self.tree,
                    &self.paths[start..],
                    outcome.reward(game.turn()).into(),
                    game.turn(),
                );
                self.paths.drain(start..).rev().all(|at| self.tree.try_to_prove(at));
            } else if std::mem::replace(&mut self.tree[leaf].is_pending, true) {
                collisions.extend(self.paths.drain(start..));
            } else {
                self.leaves.push(game);
            }
        }
        undo_virtual_loss(&mut self.tree, &collisions);
        &self.leaves
    }

    pub(super) fn withdraw_leaves(&mut self) {
        undo_virtual_loss(&mut self.tree, &self.paths);
        self.paths.drain(..).for_each(|at| self.tree[at].is_pending = false);
        self.leaves.clear();
    }

    /// Selects a path from the root to the first node that is proven or not yet expanded.
    fn select_path(&mut self, last_node: u64) -> Option<(NodeId, G)> {
        let mut at = NodeId::default();
        let mut game = self.game.clone();
        for height in 0.. {
            self.paths.push(at);
            let node = &self.tree[at];
            if node.proven.is_some() || node.visits == 0 || node.children.is_empty() {
                self.height = self.height.max(height);
                break;
            }
            if self.nodes == last_node {
                return None;
            }
            at = match self.gumbel() {
                None => self.select_puct_child(node, game.turn()),
                Some((candidates, simulations)) if height == 0 => {
                    self.next_candidate(candidates, simulations)
                }
                Some(_) => {
                    gumbel::select_gumbel_child(&self.tree, node, game.turn(), &mut self.weights)
                }
            };
            let child = &mut self.tree[at];
            if let Some(mv) = child.mv {
                game.apply_unchecked(mv);
            }
            child.proven = child.proven.or(game.outcome());
            self.nodes += 1;
        }
        Some((at, game))
    }

    fn select_puct_child(&self, parent: &Node<G::Move>, turn: Player) -> NodeId {
        let own_value = if parent.mover == turn { parent.mean() } else { -parent.mean() };
        let untried = own_value as f32 - FIRST_PLAY_URGENCY;
        let curiosity = self.exploration * (parent.visits as f32).sqrt();
        let mut best = (f32::NEG_INFINITY, 0);
        for (nth, child) in self.tree[parent.children].iter().enumerate() {
            // A signed integer converts to a float in one instruction.
            let visits = child.visits as i64 as f32;
            let puct_score = curiosity * child.prior;
            let promise = match child.proven_reward() {
                None if child.visits == 0 => untried + puct_score,
                None => child.rewards as f32 / visits + puct_score / (1.0 + visits),
                Some(-1) => continue,
                Some(reward) => f32::from(reward) + puct_score / (1.0 + visits),
            };
            if promise > best.0 {
                best = (promise, nth);
            }
        }
        parent.children.id(best.1)
    }
}
