use super::{
    Limits, Report, Value,
    meter::{Halt, Meter},
};
use crate::{Game, Outcome, Player, game::random::Dice};
use std::ops::Range;

const DEFAULT_MEMORY: usize = 64 << 20;
/// A random game that goes on this long counts as a draw, in case the rules let it go on for ever.
const MAX_PLAYOUT_PLIES: u32 = 10_000;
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

    /// Caps the tree, which is 64 MiB by default. A full tree stops growing and the playouts go on.
    /// It always has room for the moves of the position itself.
    #[must_use]
    pub fn with_memory(self, bytes: usize) -> Self {
        Self { memory: bytes, ..self }
    }

    /// Runs playouts until a limit is met or the value is exact.
    pub fn search<G: Game>(&mut self, game: &G, limits: &Limits) -> Report<G::Move> {
        if let Some(outcome) = game.outcome() {
            return Report::of_finished(outcome, game.turn());
        }
        let mut tree = Tree {
            nodes: self.reserve(game),
            path: Vec::new(),
            height: 0,
            dice: Dice::new(self.seed, 0),
            meter: Meter::new(limits, 32),
        };
        tree.expand(0, game);
        for _ in 0..limits.playouts.unwrap_or(u64::MAX) {
            if tree.nodes[0].proven.is_some() || tree.playout(game.clone()).is_err() {
                break;
            }
        }
        tree.report(game.turn())
    }

    /// Returns the root, with room for the whole tree. The system backs only the pages that are used.
    fn reserve<G: Game>(&self, game: &G) -> Vec<Node<G::Move>> {
        let (mut nodes, mut room) = (Vec::new(), self.memory / size_of::<Node<G::Move>>());
        while nodes.try_reserve_exact(room).is_err() {
            room /= 2;
        }
        nodes.reserve_exact(1 + game.legal_moves().len());
        nodes.push(Node::new(None, game.turn()));
        nodes
    }
}

struct Node<M> {
    /// The move that leads here, and the side that makes it. The rewards are that side's.
    mv: Option<M>,
    mover: Player,
    proven: Option<Outcome>,
    children: Range<usize>,
    visits: u64,
    rewards: i64,
}

impl<M> Node<M> {
    fn new(mv: Option<M>, mover: Player) -> Self {
        Self { mv, mover, proven: None, children: 0..0, visits: 0, rewards: 0 }
    }

    fn proven_reward(&self) -> Option<i8> {
        self.proven.map(|outcome| outcome.reward(self.mover))
    }

    fn mean(&self) -> f64 {
        self.proven_reward().map_or(self.rewards as f64 / self.visits.max(1) as f64, f64::from)
    }

    /// The upper confidence bound, with proven losses last.
    fn promise(&self, log_parent_visits: f64) -> f64 {
        match self.proven_reward() {
            Some(-1) => f64::NEG_INFINITY,
            None if self.visits == 0 => f64::INFINITY,
            _ => self.mean() + EXPLORATION * (log_parent_visits / self.visits.max(1) as f64).sqrt(),
        }
    }
}

struct Tree<'a, M> {
    /// Never grown, since a move to a larger block would hold both at once.
    nodes: Vec<Node<M>>,
    path: Vec<usize>,
    height: usize,
    dice: Dice,
    meter: Meter<'a>,
}

impl<M: Copy> Tree<'_, M> {
    fn expand<G: Game<Move = M>>(&mut self, parent: usize, game: &G) {
        let (moves, first) = (game.legal_moves(), self.nodes.len());
        if moves.len() <= self.nodes.capacity() - first {
            self.nodes.extend(moves.map(|mv| Node::new(Some(mv), game.turn())));
            self.dice.shuffle(&mut self.nodes[first..]);
            self.nodes[parent].children = first..self.nodes.len();
        }
    }

    fn most_promising_child(&self, parent: usize) -> Option<usize> {
        let log_visits = (self.nodes[parent].visits.max(1) as f64).ln();
        let children = self.nodes[parent].children.clone();
        let promises = children.map(|child| (child, self.nodes[child].promise(log_visits)));
        promises.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(child, _)| child)
    }

    fn playout<G: Game<Move = M>>(&mut self, mut game: G) -> Result<(), Halt> {
        self.path.clear();
        let mut at = 0;
        loop {
            self.path.push(at);
            let node = &self.nodes[at];
            if node.proven.is_some() {
                break;
            }
            if node.visits > 0 && node.children.is_empty() {
                self.expand(at, &game);
            }
            let Some(child) = self.most_promising_child(at) else { break };
            self.meter.visit()?;
            self.nodes[child].mv.into_iter().for_each(|mv| game.apply_unchecked(mv));
            self.nodes[child].proven = self.nodes[child].proven.or(game.outcome());
            at = child;
        }
        self.height = self.height.max(self.path.len() - 1);
        let outcome = match self.nodes[at].proven {
            Some(outcome) => outcome,
            None => self.play_at_random(game)?,
        };
        let mut may_prove = self.nodes[at].proven.is_some();
        while let Some(at) = self.path.pop() {
            may_prove = may_prove && self.try_to_prove(at);
            let node = &mut self.nodes[at];
            node.visits += 1;
            node.rewards += i64::from(outcome.reward(node.mover));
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

    /// A position is proven once one of its moves wins, or all of them are proven.
    fn try_to_prove(&mut self, at: usize) -> bool {
        let children = &self.nodes[self.nodes[at].children.clone()];
        if let Some(best) = children.iter().max_by_key(|child| child.proven_reward())
            && (best.proven_reward() == Some(1)
                || children.iter().all(|child| child.proven.is_some()))
        {
            self.nodes[at].proven = best.proven;
        }
        self.nodes[at].proven.is_some()
    }

    fn report(&self, turn: Player) -> Report<M> {
        let root = &self.nodes[0];
        let children = self.nodes[root.children.clone()].iter();
        let best = children.max_by_key(|child| (child.proven_reward().unwrap_or(0), child.visits));
        let estimate = Value::Estimate(best.map_or(0, |child| (1000.0 * child.mean()) as i32));
        Report {
            best_move: best.and_then(|child| child.mv),
            value: root.proven.map_or(estimate, |outcome| Value::of(outcome, turn)),
            depth: self.height as u32,
            nodes: self.meter.nodes,
        }
    }
}
