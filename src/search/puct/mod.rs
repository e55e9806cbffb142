mod agent;
mod answer;
mod forest;
mod gumbel;
mod network;
mod noise;
mod policy;
mod rule;
mod selection;

pub use agent::PuctAgent;
pub use answer::AnswerError;
pub use forest::Forest;
pub(super) use network::Answers;
pub use network::{Network, NetworkError};
pub use rule::Rule;

use super::Report;
use super::memory::NodeId;
use super::tree::{Node, Tree};
use crate::{ActionSpace, Game, game::random::Rng};
use std::fmt;

const DEFAULT_MEMORY: usize = 64 << 20;
const DEFAULT_EXPLORATION: f32 = 1.5;

/// AlphaZero's tree search (PUCT) for your own policy and value, or Gumbel search if you give it
/// that [`Rule`]. It hands out positions and takes the answers back, so it works with any neural
/// network library.
///
/// It proves wins, draws and losses where its tree reaches the ends of the game. One seed and the
/// same answers give one search. To fill a batch from many games, put their trees in a [`Forest`].
///
/// ```
/// use flipside::{ActionSpace, Othello, search::Puct};
///
/// let mut tree = Puct::new(Othello::new(), 1).with_root_noise(0.5, 0.25);
/// while tree.simulations() < 200 && !tree.is_proven() {
///     let count = tree.leaves(8).len();
///     // Your network goes here: a weight for each action, and a value for the side to move.
///     tree.answer(&vec![1.0; count * Othello::ACTIONS], &vec![0.0; count])?;
/// }
/// let mv = tree.pick(1.0).unwrap();
/// tree.advance(mv)?;
/// assert!(tree.simulations() > 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Puct<G: Game> {
    game: G,
    tree: Tree<G::Move>,
    rng: Rng,
    exploration: f32,
    noise: noise::Noise,
    rule: Option<Rule>,
    /// The root's visits when it became the root.
    kept: u64,
    /// For Gumbel search: each root move's logit plus its noise, once the root is evaluated.
    draws: Vec<f32>,
    /// A buffer for one node's policy.
    weights: Vec<f32>,
    memory: usize,
    /// The leaves that wait for an answer, and their paths from the root.
    leaves: Vec<G>,
    paths: Vec<NodeId>,
    nodes: u64,
    height: usize,
}

/// Returns a tree with only the root's moves, so that there is a move to report before any answer.
fn root_tree<G: Game>(game: &G, memory: usize) -> Tree<G::Move> {
    let root = Node { proven: game.outcome(), ..Node::new(None, game.turn()) };
    let mut tree = Tree::new(root, game.legal_moves().len(), memory);
    tree.expand(NodeId::default(), game);
    tree
}

impl<G: ActionSpace> Puct<G> {
    /// Starts a search of `game`. Its noise and its picks come from `seed`.
    #[must_use]
    pub fn new(game: G, seed: u64) -> Self {
        Self {
            tree: root_tree(&game, DEFAULT_MEMORY),
            game,
            rng: Rng::new(seed, 0),
            exploration: DEFAULT_EXPLORATION,
            noise: noise::Noise::default(),
            rule: None,
            kept: 0,
            draws: Vec::new(),
            weights: Vec::new(),
            memory: DEFAULT_MEMORY,
            leaves: Vec::new(),
            paths: Vec::new(),
            nodes: 0,
            height: 0,
        }
    }

    /// Restarts the search under `rule`, which sets the noise and says when each move's search [is
    /// done](Self::is_done). Without a rule it uses PUCT with no noise, and goes on for as long as
    /// you ask for leaves.
    #[must_use]
    pub fn with_rule(mut self, rule: Rule) -> Self {
        (self.rule, self.noise) = (Some(rule), rule.noise);
        self.reset(self.game.clone());
        self
    }

    /// Sets the exploration constant, c_puct, which is 1.5 by default. A negative number or a NaN
    /// counts as 0.
    #[must_use]
    pub fn with_exploration(self, exploration: f32) -> Self {
        Self {
            exploration: if exploration > 0.0 { exploration.min(f32::MAX) } else { 0.0 },
            ..self
        }
    }

    /// Replaces `share` of the policy at each root with Dirichlet noise of this `concentration`, so
    /// that self-play tries other moves. A share above 1 counts as 1. There is no noise by default,
    /// or unless both numbers are above 0.
    #[must_use]
    pub fn with_root_noise(self, concentration: f32, share: f32) -> Self {
        Self { noise: noise::Noise { concentration, share }, ..self }
    }

    /// Caps the tree, which grows to 64 MiB by default, and starts it afresh. A full tree stops
    /// growing and the search goes on. [`advance`](Self::advance) holds two trees for a moment.
    #[must_use]
    pub fn with_memory(mut self, bytes: usize) -> Self {
        self.memory = bytes;
        self.reset(self.game.clone());
        self
    }

    /// Returns the position at the root.
    #[must_use]
    pub fn position(&self) -> &G {
        &self.game
    }

    /// Returns how many simulations have gone through the root, those kept from earlier moves and those
    /// that wait for an answer included.
    #[must_use]
    pub fn simulations(&self) -> u64 {
        self.tree.root().visits
    }

    /// Tells whether the root's value is proven, as it is once the game is over. Then there are no
    /// more leaves.
    #[must_use]
    pub fn is_proven(&self) -> bool {
        self.tree.root().proven.is_some()
    }

    /// Tells whether the root is proven, or the [rule](Self::with_rule)'s simulations have all been
    /// started. Then there are no new leaves.
    #[must_use]
    pub fn is_done(&self) -> bool {
        let is_spent = |rule: Rule| {
            self.simulations() - self.kept
                >= rule.simulations + u64::from(rule.candidates.is_some())
        };
        self.is_proven() || self.rule.is_some_and(is_spent)
    }

    /// Returns the most candidates and the simulations, if it is a Gumbel search.
    fn gumbel(&self) -> Option<(usize, u64)> {
        self.rule.and_then(|rule| Some((rule.candidates?, rule.simulations)))
    }

    /// Returns the best `lines` moves so far, and the visits of all. Estimates run from -1000 to 1000.
    #[must_use]
    pub fn report(&self, lines: usize) -> Report<G::Move> {
        match self.game.outcome() {
            Some(outcome) => Report::of_finished(outcome, self.game.turn()),
            None => self
                .tree
                .report(self.gumbel_choice(), lines.max(1))
                .with_depth(self.height as u32)
                .with_nodes(self.nodes),
        }
    }

    /// Starts afresh from `game`, with the same settings.
    pub fn reset(&mut self, game: G) {
        self.withdraw_leaves();
        (self.tree, self.nodes, self.height) = (root_tree(&game, self.memory), 0, 0);
        (self.game, self.kept) = (game, 0);
        self.draws.clear();
    }

    /// Plays `mv` at the root, and keeps what is known below it. Leaves that were not answered are
    /// forgotten.
    ///
    /// # Errors
    ///
    /// Refuses an illegal move, and then changes nothing.
    pub fn advance(&mut self, mv: G::Move) -> Result<(), G::Error> {
        let game = self.game.after(mv)?;
        self.withdraw_leaves();
        let is_kept = |&child: &NodeId| {
            self.tree[child].mv == Some(mv) && !self.tree[child].children.is_empty()
        };
        match self.tree.root().children.ids().find(is_kept).filter(|_| self.gumbel().is_none()) {
            Some(child) => {
                (self.tree, self.game) = (self.tree.subtree(child, self.memory), game);
                (self.nodes, self.height) = (0, self.height.saturating_sub(1));
                self.kept = self.simulations();
                self.add_root_noise();
            }
            None => self.reset(game),
        }
        Ok(())
    }

    fn add_root_noise(&mut self) {
        if let Some(Rule { candidates: Some(_), is_noisy, .. }) = self.rule {
            return self.draw_candidates(is_noisy);
        }
        let moves = self.tree.root().children;
        self.noise.mix_into(&mut self.tree[moves], &mut self.rng);
    }
}

impl<G: Game> fmt::Debug for Puct<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Puct")
            .field("simulations", &self.tree.root().visits)
            .finish_non_exhaustive()
    }
}
