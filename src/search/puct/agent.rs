use super::{Answers, Network, Puct};
use crate::search::meter::{Meter, TimePolicy};
use crate::search::{Agent, Limits, Progress, Report, Resource, Withdrawal};
use crate::{ActionSpace, Game};
use std::{fmt, ops::ControlFlow};

/// [`Puct`] with its evaluator, as an [`Agent`]. The limit on playouts counts its simulations, and
/// a tree with a [`Rule`](super::Rule) needs no other limit.
///
/// It reuses its tree if the next position is at most two plies on. If [`Puct::answer`] refuses the
/// evaluator's answer, the search ends with a [`Withdrawal`] and no move.
///
/// ```
/// # use flipside::{TicTacToe, search::{Agent, Limits, Puct, PuctAgent}};
/// let network = |_leaves: &[TicTacToe], policies: &mut [f32], values: &mut [f32]| {
///     policies.fill(1.0);
///     values.fill(0.0);
/// };
/// let mut agent = PuctAgent::new(Puct::new(TicTacToe::new(), 1), 8, network);
/// let report = agent.search(&"OO-XX---- O".parse()?, &Limits::new().with_playouts(100));
/// assert_eq!(report.best_move(), "2".parse().ok());
/// # Ok::<(), flipside::ParseError>(())
/// ```
#[derive(Clone)]
pub struct PuctAgent<G: Game, E> {
    tree: Puct<G>,
    batch: usize,
    evaluate: E,
}

impl<G: ActionSpace + PartialEq, E: FnMut(&[G], &mut [f32], &mut [f32])> PuctAgent<G, E> {
    /// `evaluate` gets up to `batch` leaves, and fills in their policies and their values as
    /// [`Puct::answer`] takes them. Both start as zeros.
    #[must_use]
    pub fn new(tree: Puct<G>, batch: usize, evaluate: E) -> Self {
        Self::of_network(tree, batch, evaluate)
    }
}

impl<G: ActionSpace + PartialEq, E: Network<G>> PuctAgent<G, E> {
    /// The same as [`new`](Self::new), for any [`Network`].
    #[must_use]
    pub fn of_network(tree: Puct<G>, batch: usize, network: E) -> Self {
        Self { tree, batch: batch.max(1), evaluate: network }
    }

    fn go_to(&mut self, game: &G) {
        let root = self.tree.position();
        let children = || root.legal_moves().filter_map(|mv| Some((mv, root.after(mv).ok()?)));
        let in_one = || children().find(|(_, child)| child == game).map(|(mv, _)| vec![mv]);
        let in_two = || {
            children().find_map(|(mv, child)| {
                let reply = child
                    .legal_moves()
                    .find(|&reply| child.after(reply).is_ok_and(|next| next == *game))?;
                Some(vec![mv, reply])
            })
        };
        let way = (root == game).then(Vec::new).or_else(in_one).or_else(in_two);
        if way.is_none_or(|way| way.into_iter().any(|mv| self.tree.advance(mv).is_err())) {
            self.tree.reset(game.clone());
        }
    }
}

impl<G: ActionSpace + PartialEq, E: Network<G>> Agent<G> for PuctAgent<G, E> {
    fn search(&mut self, game: &G, limits: &Limits) -> Report<G::Move> {
        self.search_with_progress(game, limits, &mut |_| ControlFlow::Continue(()))
    }

    /// An iteration ends whenever the simulations have doubled.
    fn search_with_progress(
        &mut self,
        game: &G,
        limits: &Limits,
        progress: &mut Progress<'_, G::Move>,
    ) -> Report<G::Move> {
        self.go_to(game);
        self.tree.nodes = 0;
        let mut meter =
            Meter::new(limits, TimePolicy::ANY_GAME).for_move_count(game.legal_moves().len());
        let kept = self.tree.simulations();
        let mut answers = Answers::new();
        let mut failure = None;
        let mut next_report = self.batch as u64;
        while !self.tree.is_done() && failure.is_none() && meter.check().is_ok() {
            let done = self.tree.simulations() - kept;
            let left = limits.playouts().map_or(u64::MAX, |playouts| playouts.saturating_sub(done));
            let is_due = done >= next_report;
            if left == 0 || is_due && progress(&self.tree.report(limits.lines())).is_break() {
                break;
            }
            next_report = if is_due { 2 * done } else { next_report };
            self.tree.leaves_within(left.min(self.batch as u64) as usize, meter.nodes_left());
            failure = answers
                .ask(&mut self.evaluate, std::slice::from_mut(&mut self.tree), |tree| tree)
                .err();
            meter.nodes = self.tree.nodes;
        }
        self.tree.withdraw_leaves();
        failure.map_or_else(
            || self.tree.report(limits.lines()),
            |cause| Report::of_withdrawal(Withdrawal::Failure(cause.to_string())),
        )
    }

    fn new_game(&mut self) {
        self.tree.reset(self.tree.position().clone());
    }

    fn resource(&self, resource: Resource) -> Option<usize> {
        (resource == Resource::Memory).then_some(self.tree.memory)
    }

    fn set_resource(&mut self, resource: Resource, amount: usize) {
        if resource == Resource::Memory {
            self.tree.memory = amount;
            self.new_game();
        }
    }
}

impl<G: Game, E> fmt::Debug for PuctAgent<G, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PuctAgent")
            .field("tree", &self.tree)
            .field("batch", &self.batch)
            .finish_non_exhaustive()
    }
}
