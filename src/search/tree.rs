//! The tree of Monte Carlo search and PUCT. As in MCTS-Solver, results are proven from the leaves
//! up.

use super::memory::{Arena, NodeId, Siblings};
use super::{Line, Report, Value};
use crate::{Game, Outcome, Player};
use std::cmp::Reverse;

#[derive(Clone, Debug)]
pub(super) struct Node<M, Extra = ()> {
    /// The move that leads here, and the side that makes it. The rewards are that side's.
    pub(super) mv: Option<M>,
    pub(super) mover: Player,
    pub(super) proven: Option<Outcome>,
    /// For PUCT: whether the node waits for its evaluation, and its prior.
    pub(super) is_pending: bool,
    pub(super) prior: f32,
    /// For Monte Carlo search: the move is known to lose neither at once nor to the next move.
    pub(super) is_safe: bool,
    pub(super) children: Siblings,
    pub(super) visits: u64,
    pub(super) rewards: f64,
    pub(super) extra: Extra,
}

impl<M, Extra: Default> Node<M, Extra> {
    pub(super) fn new(mv: Option<M>, mover: Player) -> Self {
        Self {
            mv,
            mover,
            proven: None,
            is_pending: false,
            prior: 0.0,
            is_safe: false,
            children: Siblings::default(),
            visits: 0,
            rewards: 0.0,
            extra: Extra::default(),
        }
    }

    pub(super) fn proven_reward(&self) -> Option<i8> {
        self.proven.map(|outcome| outcome.reward(self.mover))
    }

    pub(super) fn mean(&self) -> f64 {
        self.proven_reward().map_or(self.rewards / self.visits.max(1) as f64, f64::from)
    }

    /// The order of moves in a report: proven wins first and proven losses last, and otherwise by
    /// visits, then by value.
    pub(super) fn merit(&self) -> (i8, u64, i32, u32) {
        let value = (self.mean() * f64::from(i32::MAX)) as i32;
        (self.proven_reward().unwrap_or(0), self.visits, value, self.prior.to_bits())
    }
}

pub(super) type Tree<M, Extra = ()> = Arena<Node<M, Extra>>;

impl<M: Copy, Extra: Clone + Default> Tree<M, Extra> {
    pub(super) fn root(&self) -> &Node<M, Extra> {
        &self[NodeId::default()]
    }

    /// Gives a node a child for each move of its position, if there is room.
    pub(super) fn expand<G: Game<Move = M>>(&mut self, parent: NodeId, game: &G) {
        if let Some(children) =
            self.add(game.legal_moves().map(|mv| Node::new(Some(mv), game.turn())))
        {
            self[parent].children = children;
        }
    }

    /// Returns a tree of `root` and all below it.
    pub(super) fn subtree(&self, root: NodeId, memory: usize) -> Self {
        let mut copy = Self::new(self[root].clone(), self[self[root].children].len(), memory);
        // The copied nodes whose `children` still point into the old tree.
        let mut waiting = vec![NodeId::default()];
        while let Some(at) = waiting.pop() {
            let children = copy.add(self[copy[at].children].iter().cloned()).unwrap_or_default();
            copy[at].children = children;
            waiting.extend(children.ids().filter(|&child| !copy[child].children.is_empty()));
        }
        copy
    }

    /// A position is proven once one of its moves wins, or all of them are proven.
    pub(super) fn try_to_prove(&mut self, at: NodeId) -> bool {
        let children = &self[self[at].children];
        if let Some(best) = children.iter().max_by_key(|child| child.proven_reward())
            && (best.proven_reward() == Some(1)
                || children.iter().all(|child| child.proven.is_some()))
        {
            self[at].proven = best.proven;
        }
        self[at].proven.is_some()
    }

    /// Returns the root's moves, the best first.
    pub(super) fn ranked(&self) -> Vec<&Node<M, Extra>> {
        let mut moves: Vec<_> = self[self.root().children].iter().collect();
        // This sorts only keys and indices, so it is not compiled again for each type of move.
        moves.sort_by_cached_key(|child| Reverse(child.merit()));
        moves
    }

    fn line(&self, first: &Node<M, Extra>, is_proven: bool) -> Option<Line<M>> {
        let proven = first.proven.filter(|_| is_proven);
        let value = proven.map_or(Value::Estimate((1000.0 * first.mean()) as i32), |outcome| {
            Value::of(outcome, first.mover)
        });
        let best_child = |node: &&Node<M, Extra>| {
            let visited = self[node.children]
                .iter()
                .filter(|child| child.visits > 0 || child.proven.is_some());
            visited.max_by_key(|child| child.merit())
        };
        let replies = std::iter::successors(Some(first), best_child).skip(1);
        Some(Line::new(first.mv?, value).followed_by(replies.filter_map(|node| node.mv)))
    }

    /// Puts the root's move at `first` before the others.
    pub(super) fn report(&self, first: Option<usize>, lines: usize) -> Report<M> {
        let mut ranked = self.ranked();
        let first = first.map(|nth| &self[self.root().children.id(nth)]);
        if let Some(first) = first {
            ranked.retain(|&child| !std::ptr::eq(child, first));
            ranked.insert(0, first);
        }
        let ranked = Vec::from_iter(ranked.into_iter().map(|child| (child.clone(), self)));
        Self::report_of(&ranked, self.root().proven.is_some(), lines)
    }

    /// Reports on several trees of one position as if they were one. A move's line comes from the
    /// tree that has proven it or visited it most.
    pub(super) fn joint_report<'a>(trees: &[&'a Self], lines: usize) -> Report<M>
    where
        M: Eq,
    {
        let joined = |first: &'a Node<M, Extra>| {
            let mv = first.mv;
            let others = trees[1..].iter().filter_map(move |&tree| {
                Some((tree[tree.root().children].iter().find(|child| child.mv == mv)?, tree))
            });
            let in_each = std::iter::once((first, trees[0])).chain(others);
            let (node, tree) =
                in_each.clone().max_by_key(|(node, _)| (node.proven.is_some(), node.visits))?;
            let visits = in_each.clone().map(|(node, _)| node.visits).sum();
            let is_safe = in_each.clone().any(|(node, _)| node.is_safe);
            let rewards = in_each.map(|(node, _)| node.rewards).sum();
            Some((Node { visits, rewards, is_safe, ..node.clone() }, tree))
        };
        let moves = trees[0][trees[0].root().children].iter();
        let mut ranked: Vec<_> = moves.filter_map(joined).collect();
        ranked.sort_by_cached_key(|(child, _)| Reverse(child.merit()));
        // The move to play is the first safe one, unless its proven result is worse.
        let result = |(child, _): &(Node<M, Extra>, _)| child.proven_reward().unwrap_or(0);
        let mut as_good = ranked.iter().take_while(|entry| result(entry) == result(&ranked[0]));
        if let Some(safe) = as_good.position(|(child, _)| child.is_safe) {
            ranked[..=safe].rotate_right(1);
        }
        let rewards = || ranked.iter().map(|(child, _)| child.proven_reward());
        let is_proven =
            rewards().any(|reward| reward == Some(1)) || rewards().all(|reward| reward.is_some());
        Self::report_of(&ranked, is_proven, lines)
    }

    fn report_of(ranked: &[(Node<M, Extra>, &Self)], is_proven: bool, lines: usize) -> Report<M> {
        // The first line's value is the position's, so a proven draw isn't final while another move
        // may win.
        let line = |(rank, (first, tree)): (usize, &(Node<M, Extra>, &Self))| {
            tree.line(first, rank > 0 || is_proven)
        };
        let visits =
            ranked.iter().filter_map(|(child, _)| Some((child.mv?, child.visits))).collect();
        Report::of_lines(ranked.iter().enumerate().take(lines).filter_map(line)).with_visits(visits)
    }
}
