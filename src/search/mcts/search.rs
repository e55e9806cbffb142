//! One thread's tree, and how it grows.

use super::kept::KeptTree;
use super::move_table::{MoveTable, Rewards, Slot};
use super::playout::{Playout, Reward, Scale};
use super::selection::{priors, select};
use crate::search::memory::NodeId;
use crate::search::meter::{Halt, Meter};
use crate::search::{Hooks, Limits, Report, tree};
use crate::{Game, Outcome, game::random::Rng};
use std::cmp::Reverse;

/// The move table may take one part in this many of the memory.
const TABLE_SHARE: usize = 8;
/// After this many playouts, the search decides whether RAVE suits the game.
const TRIAL_PLAYOUTS: u64 = 32;
/// A new child starts with its move's mean over the whole search, worth this many playouts.
const START_WEIGHT: f32 = 8.0;
/// An `f32` can count no further.
const MOST_SHARED: u64 = 1 << f32::MANTISSA_DIGITS;

/// A leaf gets its children after this many visits. Where there are many `moves`, they cost as much
/// as many playouts.
fn visits_to_expand(moves: usize) -> u64 {
    2 + moves as u64 / 64
}

#[derive(Clone, Debug, Default)]
pub(super) struct Extra {
    /// The move's index among the legal ones, and the number of legal moves after it.
    pub(super) nth: u32,
    pub(super) moves: u32,
    slot: Slot,
    /// For RAVE: the playouts through the parent in which this move was played, then or later.
    pub(super) later: Rewards,
    /// The same node's index in the kept tree, or 0.
    twin: u32,
}

pub(super) type Node<M> = tree::Node<M, Extra>;
pub(super) type Tree<M> = tree::Tree<M, Extra>;

/// What one thread may spend.
pub(super) struct Allowance<'a> {
    pub(super) meter: Meter<'a>,
    pub(super) memory: usize,
    pub(super) playouts: u64,
}

pub(super) struct Search<'a, G: Game, H> {
    hooks: &'a mut H,
    pub(super) tree: Tree<G::Move>,
    kept: KeptTree,
    table: MoveTable,
    uses_rave: bool,
    scale: Scale,
    /// The last move that was found to win at once. It often does so elsewhere too.
    killer: Option<G::Move>,
    path: Vec<NodeId>,
    height: usize,
    playouts: u64,
    most_playouts: u64,
    rng: Rng,
    meter: Meter<'a>,
}

impl<'a, G: Game, H: Hooks<G>> Search<'a, G, H> {
    pub(super) fn new(
        game: &G,
        hooks: &'a mut H,
        allowance: Allowance<'a>,
        kept: KeptTree,
        rng: Rng,
    ) -> Self {
        let Allowance { meter, memory, playouts } = allowance;
        let moves = game.legal_moves().len();
        let table = MoveTable::new(moves, memory / TABLE_SHARE);
        let mut root = Node::new(None, game.turn());
        root.extra.twin = kept.root.unwrap_or(0);
        root.visits = kept.root.map_or(0, |twin| kept.visits(twin));
        let mut search = Self {
            hooks,
            tree: Tree::new(root, moves, memory.saturating_sub(table.bytes())),
            kept,
            table,
            uses_rave: true,
            scale: Scale::default(),
            killer: None,
            path: Vec::new(),
            height: 0,
            playouts: 0,
            most_playouts: playouts,
            rng,
            meter,
        };
        search.expand(NodeId::default(), game);
        search
    }

    /// Runs playouts until there are `playouts` in all. Returns `false` if it had to stop first.
    pub(super) fn play_up_to(&mut self, game: &G, playouts: u64) -> bool {
        self.most_playouts > 0
            && self.try_to_play_up_to(game, playouts).is_ok()
            && self.playouts < self.most_playouts
            && self.tree.root().proven.is_none()
    }

    fn try_to_play_up_to(&mut self, game: &G, playouts: u64) -> Result<(), Halt> {
        if self.playouts == 0 {
            // These come first, so that they are done however the search ends.
            self.find_win(NodeId::default(), game)?;
            self.make_the_best_move_safe(game)?;
        }
        while self.playouts < playouts.min(self.most_playouts) && self.tree.root().proven.is_none()
        {
            self.playout(game.clone())?;
            self.playouts += 1;
            if self.playouts == TRIAL_PLAYOUTS {
                self.uses_rave = !self.table.moves_recur();
            }
        }
        self.make_the_best_move_safe(game)
    }

    /// Looks at the root's moves from the best down, until one doesn't lose to the next move.
    fn make_the_best_move_safe(&mut self, game: &G) -> Result<(), Halt> {
        if self.tree.root().proven.is_some() {
            return Ok(());
        }
        let mut moves = Vec::from_iter(self.tree.root().children.ids());
        moves.sort_by_cached_key(|&at| Reverse(self.tree[at].merit()));
        for at in moves {
            if !self.tree[at].is_safe && self.tree[at].proven.is_none() {
                let mut child = game.clone();
                self.enter(at, &mut child)?;
                if self.tree[at].proven.is_none() {
                    self.find_win(at, &child)?;
                }
            }
            if self.tree[at].is_safe {
                break;
            }
        }
        self.tree.try_to_prove(NodeId::default());
        Ok(())
    }

    /// Plays the move that leads to a node.
    #[inline]
    fn enter(&mut self, at: NodeId, game: &mut G) -> Result<(), Halt> {
        self.meter.visit()?;
        let node = &mut self.tree[at];
        if let Some(mv) = node.mv {
            game.apply_unchecked(mv);
        }
        if let Some(outcome) = game.outcome() {
            (node.proven, node.is_safe) = (Some(outcome), outcome.reward(node.mover) >= 0);
        }
        Ok(())
    }

    /// Tells whether the side to move wins at once. If so, it proves the node, where there is room
    /// for the move.
    fn find_win(&mut self, at: NodeId, game: &G) -> Result<bool, Halt> {
        let side = game.turn();
        let found = self.winning_move(game)?;
        self.tree[at].is_safe = found.is_none() || self.tree[at].mover == side;
        let Some(mv) = found else { return Ok(false) };
        self.killer = found;
        if self.tree[at].children.is_empty() {
            let mut child = Node::new(found, side);
            child.extra.nth = game.legal_moves().position(|legal| legal == mv).unwrap_or(0) as u32;
            self.tree[at].extra.moves = game.legal_moves().len() as u32;
            self.tree[at].children = self.tree.add([child].into_iter()).unwrap_or_default();
        }
        let children = self.tree[at].children;
        if let Some(child) = self.tree[children].iter_mut().find(|child| child.mv == found) {
            (child.proven, child.is_safe) = (Some(Outcome::Win(side)), true);
            self.tree.try_to_prove(at);
        }
        Ok(true)
    }

    fn winning_move(&mut self, game: &G) -> Result<Option<G::Move>, Halt> {
        let win = Some(Outcome::Win(game.turn()));
        let killer = self.killer.filter(|&mv| game.is_legal(mv));
        for mv in killer.into_iter().chain(game.legal_moves()) {
            self.meter.visit()?;
            let mut child = game.clone();
            child.apply_unchecked(mv);
            if child.outcome() == win {
                return Ok(Some(mv));
            }
        }
        Ok(None)
    }

    /// Gives a node a child for each move of its position, if there is room.
    fn expand(&mut self, at: NodeId, game: &G) {
        let side = game.turn();
        let children = game.legal_moves().enumerate().map(|(nth, mv)| {
            let mut child = Node::new(Some(mv), side);
            child.extra.nth = nth as u32;
            if self.uses_rave {
                child.extra.slot = self.table.slot_of(side, mv);
                child.extra.later = self.table.rewards(child.extra.slot).at_most(START_WEIGHT);
            }
            child
        });
        let Some(ids) = self.tree.add(children) else { return };
        let node = &mut self.tree[at];
        (node.children, node.extra.moves) = (ids, ids.ids().len() as u32);
        let twin = node.extra.twin;
        let children = &mut self.tree[ids];
        if twin > 0 {
            let twins = self.kept.children(twin, children.len());
            for (child, (index, twin)) in children.iter_mut().zip(twins) {
                (child.visits, child.rewards) = (twin.visits.into(), twin.rewards.into());
                (child.extra.later, child.extra.twin) = (twin.later, index);
            }
        }
        let mut priorities = Vec::new();
        for (nth, child) in children.iter().enumerate() {
            if let Some(priority) = child.mv.and_then(|mv| self.hooks.priority(game, mv)) {
                priorities.resize(children.len(), 0);
                priorities[nth] = priority;
            }
        }
        if !priorities.is_empty() {
            children
                .iter_mut()
                .zip(priors(&priorities))
                .for_each(|(child, prior)| child.prior = prior);
        }
        self.rng.shuffle(children);
    }

    fn playout(&mut self, mut game: G) -> Result<(), Halt> {
        let outcome = self.descend(&mut game)?;
        self.height = self.height.max(self.path.len() - 1);
        let Self { hooks, table, scale, rng, meter, .. } = self;
        let playout = Playout { hooks: &mut **hooks, table, scale, rng, meter };
        let reward = match outcome {
            Some(_) => Reward::of_outcome(outcome),
            None if self.uses_rave => playout.run::<G, true>(game)?,
            None => playout.run::<G, false>(game)?,
        };
        self.back_up(reward);
        Ok(())
    }

    /// Fills the path down to a leaf, and returns its outcome if that is known.
    fn descend(&mut self, game: &mut G) -> Result<Option<Outcome>, Halt> {
        self.path.clear();
        let mut at = NodeId::default();
        let mut siblings = 0;
        loop {
            self.path.push(at);
            let node = &self.tree[at];
            if node.proven.is_some() {
                return Ok(node.proven);
            }
            if node.children.is_empty() && node.visits >= visits_to_expand(siblings) {
                if !node.is_safe && self.find_win(at, game)? {
                    return Ok(Some(Outcome::Win(game.turn())));
                }
                self.expand(at, game);
            }
            let node = &self.tree[at];
            let children = &self.tree[node.children];
            let Some(nth) = select(node, children, self.uses_rave) else { return Ok(None) };
            (at, siblings) = (node.children.id(nth), children.len());
            self.enter(at, game)?;
        }
    }

    fn back_up(&mut self, reward: Reward) {
        let mut may_prove = true;
        while let Some(at) = self.path.pop() {
            may_prove = may_prove && self.tree.try_to_prove(at);
            let node = &mut self.tree[at];
            node.visits += 1;
            node.rewards += f64::from(reward.for_side(node.mover));
            if !self.uses_rave {
                continue;
            }
            let (children, slot) = (node.children, node.extra.slot);
            if node.visits < MOST_SHARED {
                for child in &mut self.tree[children] {
                    let was_played = f32::from(u8::from(self.table.is_marked(child.extra.slot)));
                    child.extra.later.count += was_played;
                    child.extra.later.sum += was_played * reward.for_side(child.mover);
                }
            }
            if !self.path.is_empty() {
                self.table.mark(slot);
            }
        }
        self.table.end_playout(reward);
    }

    pub(super) fn report(searches: &[Self], limits: &Limits) -> Report<G::Move> {
        let trees = Vec::from_iter(searches.iter().map(|search| &search.tree));
        let height = searches.iter().map(|search| search.height).max().unwrap_or(0);
        let nodes = searches.iter().map(|search| search.meter.nodes).sum();
        Tree::joint_report(&trees, limits.lines()).with_depth(height as u32).with_nodes(nodes)
    }
}
