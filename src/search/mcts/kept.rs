//! What one search leaves for the next.
//!
//! `Mcts` doesn't know its game's type and can't compare positions. So a kept tree has no moves, only
//! each node's counts in the order of the legal moves, and it may turn out to be from another game.
//! For that reason it has no proofs either. It can only steer the next search, which proves anew.

use super::move_table::Rewards;
use super::search::{Node, Tree};
use crate::search::{key::key_of, memory::NodeId};
use crate::{Game, History};
use std::{collections::VecDeque, ops::Range};

/// The children of a node with fewer visits aren't worth copying.
const FEWEST_VISITS: u64 = 8;

#[derive(Clone, Debug, Default)]
pub(super) struct KeptNode {
    pub(super) visits: u32,
    pub(super) rewards: f32,
    pub(super) later: Rewards,
    children: Range<u32>,
}

impl KeptNode {
    /// A proof becomes counts that lead the next search to the same move, or away from it.
    fn of<M>(node: &Node<M>, parent_visits: u64) -> Self {
        let visits = match node.proven_reward() {
            Some(1) => parent_visits,
            Some(-1) => 1,
            _ => node.visits,
        };
        let visits = visits.try_into().unwrap_or(u32::MAX);
        let rewards = (node.mean() * f64::from(visits)) as f32;
        let later = if node.proven.is_some() { Rewards::default() } else { node.extra.later };
        Self { visits, rewards, later, children: 0..0 }
    }
}

/// The root is first. An empty one has nothing to give.
#[derive(Clone, Debug, Default)]
pub(super) struct KeptTree {
    nodes: Vec<KeptNode>,
    /// The node of the position that is to be searched.
    pub(super) root: Option<u32>,
}

impl KeptTree {
    /// Copies the part of `tree` that lies below `chosen`, from the top down as far as `memory` goes.
    pub(super) fn of<M: Copy + Eq>(tree: &Tree<M>, chosen: Option<M>, memory: usize) -> Self {
        // The rest is for the queue, and for the room that a vector takes as it grows.
        let most = (memory / (4 * size_of::<KeptNode>())).min(u32::MAX as usize);
        let mut nodes = vec![KeptNode::default()];
        let mut waiting = VecDeque::from([(NodeId::default(), 0)]);
        while let Some((at, copy)) = waiting.pop_front() {
            let (parent, first) = (&tree[at], nodes.len());
            let count = parent.extra.moves as usize;
            if first + count > most {
                break;
            }
            nodes.resize(first + count, KeptNode::default());
            nodes[copy].children = first as u32..nodes.len() as u32;
            for id in parent.children.ids() {
                let (child, place) = (&tree[id], first + tree[id].extra.nth as usize);
                nodes[place] = KeptNode::of(child, parent.visits);
                let is_wanted = child.visits >= FEWEST_VISITS || child.proven.is_some();
                if is_wanted && !child.children.is_empty() && (copy > 0 || child.mv == chosen) {
                    waiting.push_back((id, place));
                }
            }
        }
        Self { nodes, root: None }
    }

    /// Returns the children of the node at `index`, with their indices, if there are `moves` of them.
    pub(super) fn children(
        &self,
        index: u32,
        moves: usize,
    ) -> impl Iterator<Item = (u32, &KeptNode)> {
        let children = self.nodes[index as usize].children.clone();
        let count = if children.len() == moves { moves } else { 0 };
        children.take(count).map(|index| (index, &self.nodes[index as usize]))
    }

    pub(super) fn visits(&self, index: u32) -> u64 {
        self.nodes[index as usize].visits.into()
    }

    /// Goes down from the old root, which was at `ply`, to the end of `history`.
    pub(super) fn descend<G: Game>(&mut self, history: &History<G>, ply: usize) {
        let mut plies = history.positions().iter().zip(history.moves()).skip(ply);
        self.root = plies.try_fold(0, |index, (game, &played)| {
            let mut moves = game.legal_moves();
            let mut children = self.children(index, moves.len());
            Some(children.nth(moves.position(|mv| mv == played)?)?.0)
        });
    }
}

/// A point in a game, as far as that can be told from outside.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Place {
    pub(super) ply: usize,
    earlier_moves: u64,
    position: u64,
}

impl Place {
    /// Returns `None` if `history` is shorter than `ply`.
    pub(super) fn of<G: Game>(history: &History<G>, ply: usize) -> Option<Self> {
        let earlier_moves = key_of(history.moves().get(..ply)?);
        Some(Self { ply, earlier_moves, position: likeness(history.positions().get(ply)?) })
    }

    pub(super) fn is_like(self, game: &impl Game) -> bool {
        self.position == likeness(game)
    }
}

/// Hashes the side to move and the legal moves.
fn likeness(game: &impl Game) -> u64 {
    game.legal_moves().fold(key_of(game.turn()), |key, mv| key_of((key, mv)))
}
