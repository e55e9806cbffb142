use super::memory::NodeId;
use super::meter::{Halt, Meter, Pace};
use super::tree::{Node, Tree};
use super::{Agent, Limits, Progress, Report};
use crate::{Game, Outcome, game::random::Dice};
use std::ops::ControlFlow;

const DEFAULT_MEMORY: usize = 64 << 20;
/// A random game that goes on this long counts as a draw, in case the rules let it go on for ever.
const MAX_PLAYOUT_PLIES: u32 = 10_000;
/// Progress is reported after this many playouts, and whenever their number has doubled again.
const FIRST_ITERATION: u64 = 64;
/// The weight of doubt against results, for rewards from -1 to 1.
const EXPLORATION: f64 = std::f64::consts::SQRT_2;

/// Monte Carlo tree search with random playouts. It needs no evaluation.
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

    /// Runs playouts until a limit is met or the value is exact.
    pub fn search<G: Game>(&mut self, game: &G, limits: &Limits) -> Report<G::Move> {
        self.search_with_progress(game, limits, &mut |_| ControlFlow::Continue(()))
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
        let moves = game.legal_moves().len();
        let mut search = Search {
            tree: Tree::new(Node::new(None, game.turn()), moves, self.memory),
            path: Vec::new(),
            height: 0,
            dice: Dice::new(self.seed, 0),
            meter: Meter::new(limits, Pace::ANY_GAME).choosing_among(moves),
        };
        search.expand(NodeId::default(), game);
        for played in 1..=limits.playouts().unwrap_or(u64::MAX) {
            let ends_an_iteration = played >= FIRST_ITERATION && played.is_power_of_two();
            if search.tree.root().proven.is_some()
                || search.playout(game.clone()).is_err()
                || ends_an_iteration && progress(&search.report(limits)).is_break()
            {
                break;
            }
        }
        search.report(limits)
    }
}

/// The upper confidence bound, with proven losses last.
fn promise<M>(node: &Node<M>, log_parent_visits: f64) -> f64 {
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
    dice: Dice,
    meter: Meter<'a>,
}

impl<M: Copy> Search<'_, M> {
    fn expand<G: Game<Move = M>>(&mut self, parent: NodeId, game: &G) {
        self.tree.expand(parent, game);
        let children = self.tree[parent].children;
        self.dice.shuffle(&mut self.tree[children]);
    }

    fn most_promising_child(&self, parent: NodeId) -> Option<NodeId> {
        let Node { visits, children, .. } = self.tree[parent];
        let log_visits = (visits.max(1) as f64).ln();
        let promises = self.tree[children].iter().map(|child| promise(child, log_visits));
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
            let Some(child) = self.most_promising_child(at) else { break };
            self.meter.visit()?;
            let node = &mut self.tree[child];
            node.mv.into_iter().for_each(|mv| game.apply_unchecked(mv));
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
            let Some(mv) = self.dice.pick(game.legal_moves()) else { break };
            self.meter.visit()?;
            game.apply_unchecked(mv);
        }
        Ok(game.outcome().unwrap_or(Outcome::Draw))
    }

    fn report(&self, limits: &Limits) -> Report<M> {
        self.tree.report(limits.lines()).with_depth(self.height as u32).with_nodes(self.meter.nodes)
    }
}
