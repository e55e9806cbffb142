use super::{Agent, Limits, Report, Resource};
use crate::{Game, game::threads};

/// An [`AlphaBeta`](super::AlphaBeta) or an [`Mcts`](super::Mcts) on several threads, which their
/// `with_threads` returns. It is a separate type so that only it needs a game that is `Send` and
/// `Sync`.
///
/// Where threads can't be started, as on wasm, one thread does all the work.
///
/// ```
/// use flipside::TicTacToe;
/// use flipside::search::{AlphaBeta, Limits, Value};
///
/// let mut search = AlphaBeta::new(|_: &TicTacToe| 0).with_threads(4);
/// assert_eq!(search.search(&TicTacToe::new(), &Limits::new()).value(), Value::Draw);
/// ```
#[derive(Clone, Debug)]
pub struct Threaded<A> {
    pub(super) search: A,
    pub(super) threads: usize,
}

impl<A> Threaded<A> {
    pub(super) fn new(search: A, threads: usize) -> Self {
        Self { search, threads: threads::usable(threads) }
    }

    /// Changes the number of threads.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self::new(self.search, threads)
    }

    pub(super) fn resource_for<G: Game>(&self, resource: Resource) -> Option<usize>
    where
        A: Agent<G>,
    {
        match resource {
            Resource::Threads => Some(self.threads),
            _ => self.search.resource(resource),
        }
    }

    pub(super) fn set_resource_for<G: Game>(&mut self, resource: Resource, amount: usize)
    where
        A: Agent<G>,
    {
        match resource {
            Resource::Threads => self.threads = threads::usable(amount),
            _ => self.search.set_resource(resource, amount),
        }
    }

    /// Searches until a limit is met or the value is exact.
    pub fn search<G: Game>(&mut self, game: &G, limits: &Limits) -> Report<G::Move>
    where
        Self: Agent<G>,
    {
        Agent::search(self, game, limits)
    }
}
