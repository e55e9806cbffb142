//! Retrograde analysis, for games with cycles: lists every position that can be reached, and values
//! them backward from the finished ones.
//!
//! A side can force a margin from a position if it is to move and one move leads to a position
//! where it can, or if its opponent is to move and every move does. Working from the largest margin
//! down gives each position the most that either side can force. If neither side can force a win,
//! it is a draw.

use super::score::{self, Score};
use crate::game::lists::children;
use crate::search::meter::Meter;
use crate::search::{Hooks, Line, Report, Value};
use crate::{Game, Player};
use std::cmp::Reverse;
use std::collections::{HashMap, HashSet, VecDeque};
use std::hash::Hash;

/// A position's number, in the order of discovery.
type Id = u32;

struct Node {
    turn: Player,
    moves: u32,
    /// For the first player.
    score: Score,
    /// The next position in a won position's line: the quickest for the winner, and the slowest for
    /// the loser.
    next: Option<Id>,
}

pub(super) struct Graph<G> {
    ids: HashMap<G, Id>,
    nodes: Vec<Node>,
    /// A child and its parent, for each move.
    edges: Vec<(Id, Id)>,
    canonical: fn(&G) -> G,
    has_margins: bool,
}

impl<G: Game + Eq + Hash> Graph<G> {
    /// Returns `None` if a limit is met, or if the positions don't fit in `memory`.
    pub(super) fn of(
        game: &G,
        hooks: &mut impl Hooks<G>,
        canonical: fn(&G) -> G,
        memory: usize,
        meter: &mut Meter<'_>,
    ) -> Option<Self> {
        let ids = HashMap::from([(canonical(game), 0)]);
        let mut waiting = VecDeque::from([game.clone()]);
        let mut graph =
            Self { ids, nodes: Vec::new(), edges: Vec::new(), canonical, has_margins: false };
        while let Some(game) = waiting.pop_front() {
            let id = graph.nodes.len() as Id;
            let moves = game.legal_moves().len() as u32;
            let end =
                game.outcome().map(|outcome| score::of_end(hooks, &game, outcome, Player::One));
            graph.has_margins |= end.is_some() && hooks.margin(&game).is_some();
            graph.nodes.push(Node {
                turn: game.turn(),
                moves,
                score: end.unwrap_or(0),
                next: None,
            });
            (0..moves).try_for_each(|_| meter.visit()).ok()?;
            for (_, child) in children(&game) {
                let new_id = graph.ids.len() as Id;
                let child_id = graph.ids.entry(canonical(&child)).or_insert_with(|| {
                    waiting.push_back(child);
                    new_id
                });
                graph.edges.push((*child_id, id));
            }
            if graph.most_bytes(waiting.len()) > memory || graph.edges.len() > Id::MAX as usize / 2
            {
                return None;
            }
        }
        graph.edges.sort_unstable();
        graph.settle_wins_of(Player::One);
        graph.settle_wins_of(Player::Two);
        Some(graph)
    }

    /// An upper bound: a collection that doubles holds its old buffer and its new one, and a map is
    /// never full.
    fn most_bytes(&self, waiting: usize) -> usize {
        let lists = self.ids.len() * size_of::<(Node, Id)>()
            + size_of_val(&self.edges[..])
            + waiting * size_of::<G>();
        3 * lists + 4 * self.ids.len() * (size_of::<(G, Id)>() + 1)
    }

    fn settle_wins_of(&mut self, winner: Player) {
        let sign = if winner == Player::One { 1 } else { -1 };
        let is_won_end = |node: &Node| node.moves == 0 && sign * node.score > 0;
        let mut ends: Vec<_> = (0..self.nodes.len() as Id)
            .filter(|&id| is_won_end(&self.nodes[id as usize]))
            .collect();
        ends.sort_by_cached_key(|&id| Reverse(sign * self.nodes[id as usize].score));
        let mut needed: Vec<_> = self
            .nodes
            .iter()
            .map(|node| if node.turn == winner { 1 } else { node.moves })
            .collect();
        let scores: Vec<_> = ends.iter().map(|&id| (self.nodes[id as usize].score, id)).collect();
        for equal in scores.chunk_by(|a, b| a.0 == b.0) {
            let mut settled: VecDeque<_> = equal.iter().map(|&(_, id)| id).collect();
            while let Some(child) = settled.pop_front() {
                let first = self.edges.partition_point(|edge| edge.0 < child);
                for &(_, parent) in self.edges[first..].iter().take_while(|edge| edge.0 == child) {
                    let needed = &mut needed[parent as usize];
                    let node = &mut self.nodes[parent as usize];
                    if *needed == 1 {
                        (node.score, node.next) = (equal[0].0, Some(child));
                        settled.push_back(parent);
                    }
                    *needed = needed.saturating_sub(1);
                }
            }
        }
    }

    fn id(&self, game: &G) -> Id {
        self.ids[&(self.canonical)(game)]
    }

    fn node(&self, game: &G) -> &Node {
        &self.nodes[self.id(game) as usize]
    }

    /// Returns each move with the position after it, the best first.
    fn ranked(&self, game: &G) -> Vec<(G::Move, G)> {
        let sign = if game.turn() == Player::One { 1 } else { -1 };
        let mut children = Vec::from_iter(children(game));
        let next = self.node(game).next;
        children.sort_by_cached_key(|(_, child)| {
            Reverse((sign * self.node(child).score, Some(self.id(child)) == next, child.is_over()))
        });
        children
    }

    /// A line runs to the end of the game, or to its first repeated position.
    pub(super) fn report(&self, game: &G, lines: usize) -> Report<G::Move> {
        let line = |(first, mut child): (G::Move, G)| {
            let score = self.node(&child).score * if game.turn() == Player::One { 1 } else { -1 };
            let mut seen = HashSet::new();
            let mut replies = Vec::new();
            if score == 0 {
                seen.insert(game.clone());
            }
            while seen.insert(child.clone())
                && let Some((mv, next)) = self.ranked(&child).into_iter().next()
            {
                replies.push(mv);
                child = next;
            }
            Line::new(first, Value::of_margin(score))
                .followed_by(replies)
                .with_margin(self.has_margins.then_some(score))
        };
        let report = Report::of_lines(self.ranked(game).into_iter().take(lines).map(line));
        let depth = report.principal_variation().len() as u32;
        report.with_depth(depth)
    }
}
