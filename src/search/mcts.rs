use super::memory::NodeId;
use super::meter::{Halt, Meter, TimePolicy};
use super::tree::{Node, Tree};
use super::{Agent, Limits, Progress, Report, Resource, Threaded};
use crate::{Game, Outcome, game::random::Rng, game::threads};
use std::ops::ControlFlow;

const DEFAULT_MEMORY: usize = 64 << 20;
/// A random game that goes on this long counts as a draw, in case the rules let it go on for ever.
const MAX_PLAYOUT_PLIES: u32 = 10_000;
/// Progress is reported after this many playouts, and whenever their number has doubled again.
const FIRST_ITERATION: u64 = 64;
/// UCB1's exploration constant, for rewards from -1 to 1.
const EXPLORATION: f64 = std::f64::consts::SQRT_2;

/// Monte Carlo tree search (UCT) with random playouts. It needs no evaluation.
///
/// It also proves wins, draws and losses where its tree reaches the ends of the game, and stops
/// once the position itself is proven. Without a limit on time or a cancellation, one seed gives
/// one answer.
///
/// ```
/// use flipside::TicTacToe;
/// use flipside::search::{Limits, Mcts, Value};
///
/// let game: TicTacToe = "OO-XX---- O".parse()?;
/// let report = Mcts::new(1).search(&game, &Limits::new().with_playouts(1000));
/// assert_eq!((report.best_move(), report.value()), ("2".parse().ok(), Value::Win));
/// # Ok::<(), flipside::ParseError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Mcts {
    seed: u64,
    memory: usize,
}

impl Mcts {
    /// Returns a search whose random games come from `seed`.
    #[must_use]
    pub fn new(seed: u64) -> Self {
        Self { seed, memory: DEFAULT_MEMORY }
    }

    /// Caps the tree, which grows to 64 MiB by default. A full tree stops growing and the playouts go
    /// on. It always has room for the moves of the position itself.
    #[must_use]
    pub fn with_memory(self, bytes: usize) -> Self {
        Self { memory: bytes, ..self }
    }

    /// Searches on this many threads, from 1 to 1,024, by root parallelisation. Each thread grows
    /// its own tree with a share of the memory, the playouts and the nodes, and their visits are
    /// added up. They never wait for a lock.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Threaded<Self> {
        Threaded::new(self, threads)
    }

    /// Runs playouts until a limit is met or the value is exact.
    pub fn search<G: Game>(&mut self, game: &G, limits: &Limits) -> Report<G::Move> {
        self.search_with_progress(game, limits, &mut |_| ControlFlow::Continue(()))
    }

    fn start<'a, G: Game>(
        &self,
        game: &G,
        limits: &'a Limits,
        share: Share,
    ) -> Search<'a, G::Move> {
        let moves = game.legal_moves().len();
        let meter = Meter::new(limits, TimePolicy::ANY_GAME).for_move_count(moves);
        let memory = share.part_of(self.memory as u64) as usize;
        let mut search = Search {
            tree: Tree::new(Node::new(None, game.turn()), moves, memory),
            path: Vec::new(),
            height: 0,
            most_playouts: share.part_of(limits.playouts().unwrap_or(u64::MAX)),
            rng: Rng::new(self.seed, share.nth),
            meter: meter.keeping(|nodes| share.part_of(nodes)),
        };
        search.expand(NodeId::default(), game);
        search
    }
}

impl<G: Game> Agent<G> for Mcts {
    fn search(&mut self, game: &G, limits: &Limits) -> Report<G::Move> {
        Self::search(self, game, limits)
    }

    fn search_with_progress(
        &mut self,
        game: &G,
        limits: &Limits,
        progress: &mut Progress<'_, G::Move>,
    ) -> Report<G::Move> {
        if let Some(outcome) = game.outcome() {
            return Report::of_finished(outcome, game.turn());
        }
        let mut search = self.start(game, limits, Share { nth: 0, of: 1 });
        in_rounds(progress, |playouts| {
            (search.play_up_to(game, playouts), Search::report(&[&search], limits))
        })
    }

    fn resource(&self, resource: Resource) -> Option<usize> {
        (resource == Resource::Memory).then_some(self.memory)
    }

    fn set_resource(&mut self, resource: Resource, amount: usize) {
        if resource == Resource::Memory {
            self.memory = amount;
        }
    }
}

impl Threaded<Mcts> {
    /// See [`Mcts::with_memory`]. The cap is for all the trees together.
    #[must_use]
    pub fn with_memory(self, bytes: usize) -> Self {
        Self { search: self.search.with_memory(bytes), ..self }
    }
}

impl<G: Game<Move: Send> + Sync> Agent<G> for Threaded<Mcts> {
    fn search(&mut self, game: &G, limits: &Limits) -> Report<G::Move> {
        self.search_with_progress(game, limits, &mut |_| ControlFlow::Continue(()))
    }

    fn search_with_progress(
        &mut self,
        game: &G,
        limits: &Limits,
        progress: &mut Progress<'_, G::Move>,
    ) -> Report<G::Move> {
        if let Some(outcome) = game.outcome() {
            return Report::of_finished(outcome, game.turn());
        }
        let share = |nth| Share { nth, of: self.threads as u64 };
        let mut searches: Vec<_> = (0..self.threads as u64)
            .map(|nth| self.search.start(game, limits, share(nth)))
            .collect();
        in_rounds(progress, |playouts| {
            let play = |search: &mut Search<_>| search.play_up_to(game, playouts);
            let goes_on = threads::map(searches.iter_mut(), self.threads, play).contains(&true);
            let report = Search::report(&Vec::from_iter(&searches), limits);
            (goes_on && !report.is_exact(), report)
        })
    }

    fn resource(&self, resource: Resource) -> Option<usize> {
        self.resource_for::<G>(resource)
    }

    fn set_resource(&mut self, resource: Resource, amount: usize) {
        self.set_resource_for::<G>(resource, amount);
    }
}

/// One thread's part of a search.
#[derive(Clone, Copy)]
struct Share {
    nth: u64,
    of: u64,
}

impl Share {
    fn part_of(self, total: u64) -> u64 {
        total / self.of + u64::from(self.nth < total % self.of)
    }
}

/// Calls `round` with a growing number of playouts, until it returns that the search is over.
fn in_rounds<M>(
    progress: &mut Progress<'_, M>,
    mut round: impl FnMut(u64) -> (bool, Report<M>),
) -> Report<M> {
    let mut playouts = FIRST_ITERATION;
    loop {
        let (goes_on, report) = round(playouts);
        if !goes_on || progress(&report).is_break() {
            return report;
        }
        playouts = playouts.saturating_mul(2);
    }
}

/// The UCB1 score. Proven losses come last.
fn ucb1<M>(node: &Node<M>, log_parent_visits: f64) -> f64 {
    match node.proven_reward() {
        Some(-1) => f64::NEG_INFINITY,
        None if node.visits == 0 => f64::INFINITY,
        _ => node.mean() + EXPLORATION * (log_parent_visits / node.visits.max(1) as f64).sqrt(),
    }
}

struct Search<'a, M> {
    tree: Tree<M>,
    path: Vec<NodeId>,
    height: usize,
    most_playouts: u64,
    rng: Rng,
    meter: Meter<'a>,
}

impl<M: Copy + Eq> Search<'_, M> {
    /// Runs playouts until there are `playouts` in all. Returns `false` if it had to stop first.
    fn play_up_to<G: Game<Move = M>>(&mut self, game: &G, playouts: u64) -> bool {
        while self.tree.root().visits < playouts {
            let root = self.tree.root();
            let is_done = root.proven.is_some() || root.visits == self.most_playouts;
            if is_done || self.playout(game.clone()).is_err() {
                return false;
            }
        }
        true
    }

    fn expand<G: Game<Move = M>>(&mut self, parent: NodeId, game: &G) {
        self.tree.expand(parent, game);
        let children = self.tree[parent].children;
        self.rng.shuffle(&mut self.tree[children]);
    }

    fn select_child(&self, parent: NodeId) -> Option<NodeId> {
        let Node { visits, children, .. } = self.tree[parent];
        let log_visits = (visits.max(1) as f64).ln();
        let promises = self.tree[children].iter().map(|child| ucb1(child, log_visits));
        promises.enumerate().max_by(|a, b| a.1.total_cmp(&b.1)).map(|(nth, _)| children.id(nth))
    }

    fn playout<G: Game<Move = M>>(&mut self, mut game: G) -> Result<(), Halt> {
        self.path.clear();
        let mut at = NodeId::default();
        loop {
            self.path.push(at);
            let node = &self.tree[at];
            if node.proven.is_some() {
                break;
            }
            if node.visits > 0 && node.children.is_empty() {
                self.expand(at, &game);
            }
            let Some(child) = self.select_child(at) else { break };
            self.meter.visit()?;
            let node = &mut self.tree[child];
            if let Some(mv) = node.mv {
                game.apply_unchecked(mv);
            }
            node.proven = node.proven.or(game.outcome());
            at = child;
        }
        self.height = self.height.max(self.path.len() - 1);
        let outcome = match self.tree[at].proven {
            Some(outcome) => outcome,
            None => self.play_at_random(game)?,
        };
        let mut may_prove = self.tree[at].proven.is_some();
        while let Some(at) = self.path.pop() {
            may_prove = may_prove && self.tree.try_to_prove(at);
            let node = &mut self.tree[at];
            node.visits += 1;
            node.rewards += f64::from(outcome.reward(node.mover));
        }
        Ok(())
    }

    fn play_at_random<G: Game>(&mut self, mut game: G) -> Result<Outcome, Halt> {
        for _ in 0..MAX_PLAYOUT_PLIES {
            let Some(mv) = self.rng.pick(game.legal_moves()) else { break };
            self.meter.visit()?;
            game.apply_unchecked(mv);
        }
        Ok(game.outcome().unwrap_or(Outcome::Draw))
    }

    fn report(searches: &[&Self], limits: &Limits) -> Report<M> {
        let trees = Vec::from_iter(searches.iter().map(|search| &search.tree));
        let height = searches.iter().map(|search| search.height).max().unwrap_or(0);
        let nodes = searches.iter().map(|search| search.meter.nodes).sum();
        Tree::joint_report(&trees, limits.lines()).with_depth(height as u32).with_nodes(nodes)
    }
}
