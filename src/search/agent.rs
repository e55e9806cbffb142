use super::{Limits, Line, Report, Value};
use crate::{Game, History, game::random::Rng};
use std::{io, ops::ControlFlow, time::Duration};

/// What a search calls after each iteration, with its report so far. `Break` stops the search.
///
/// ```
/// # use flipside::{Othello, search::{Agent, AlphaBeta, Limits}};
/// use std::ops::ControlFlow::{Break, Continue};
///
/// let report = AlphaBeta::new(|_: &Othello| 0).search_with_progress(&Othello::new(), &Limits::new(), &mut |so_far| {
///     if so_far.depth() < 3 { Continue(()) } else { Break(()) }
/// });
/// assert_eq!(report.depth(), 3);
/// ```
pub type Progress<'a, M> = dyn FnMut(&Report<M>) -> ControlFlow<()> + 'a;

/// What an [`Agent`] may use of the machine.
///
/// ```
/// # use flipside::{TicTacToe, search::{Agent, Mcts, Resource}};
/// let agent: &mut dyn Agent<TicTacToe> = &mut Mcts::new(1).with_threads(8);
/// agent.set_resource(Resource::Threads, 2);
/// assert_eq!(agent.resource(Resource::Threads), Some(2));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Resource {
    /// The number of threads that it searches on.
    Threads,
    /// The most bytes that its transposition table or its tree may take.
    Memory,
}

/// Anything that chooses moves.
///
/// ```
/// use flipside::search::{Agent, Limits, Mcts, Report};
/// use flipside::{Game, Othello};
///
/// struct First;
///
/// impl Agent<Othello> for First {
///     fn search(&mut self, game: &Othello, _: &Limits) -> Report<<Othello as Game>::Move> {
///         match game.outcome() {
///             Some(outcome) => Report::of_finished(outcome, game.turn()),
///             None => Report::of_move(game.legal_moves().next().unwrap()),
///         }
///     }
/// }
///
/// let agents: [Box<dyn Agent<Othello>>; 2] = [Box::new(First), Box::new(Mcts::new(1))];
/// for mut agent in agents {
///     assert!(agent.search(&Othello::new(), &Limits::new().with_playouts(9)).best_move().is_some());
/// }
/// ```
pub trait Agent<G: Game> {
    /// Chooses a move, within `limits`.
    fn search(&mut self, game: &G, limits: &Limits) -> Report<G::Move>;

    /// Searches, and calls `progress` after each iteration. By default the whole search is one
    /// iteration.
    fn search_with_progress(
        &mut self,
        game: &G,
        limits: &Limits,
        progress: &mut Progress<'_, G::Move>,
    ) -> Report<G::Move> {
        let report = self.search(game, limits);
        let _ = progress(&report);
        report
    }

    /// Receives the game so far, just before a search of its current position. A
    /// [`Match`](super::Match), the console and the UGI server call this for agents that need the moves. By
    /// default it does nothing.
    fn follow(&mut self, _history: &History<G>) {}

    /// Returns the lines that its opening book has for this position, the best first. A review
    /// takes its values from them, and NBoard shows them as book moves. By default there is no
    /// book.
    fn look_up(&self, _game: &G) -> Option<Report<G::Move>> {
        None
    }

    /// Remembers a game, as NBoard's `learn` command asks. By default it does nothing.
    ///
    /// # Errors
    ///
    /// Returns the reason why the game was not kept.
    fn learn(&mut self, _history: &History<G>) -> io::Result<()> {
        Ok(())
    }

    /// Tells whether a depth limit is enough to end its searches. The default is `false`, and a
    /// protocol server that is given only a depth then adds its own limits.
    fn stops_at_depth(&self) -> bool {
        false
    }

    /// Returns this agent's own game clock, as [`Limits::game_clock`] does, so that a
    /// [`Match`](super::Match) can run it down.
    fn game_clock(&self) -> Option<(Duration, Duration)> {
        None
    }

    /// Forgets its earlier searches, so that later ones don't depend on them. A protocol server
    /// calls this before each game. By default it does nothing.
    fn new_game(&mut self) {}

    /// Receives the result of its game from a [`Match`](super::Match). By default it does nothing.
    fn game_over(&mut self, _result: Value) {}

    /// Returns how much it may use, if [`set_resource`](Self::set_resource) can change that.
    fn resource(&self, _resource: Resource) -> Option<usize> {
        None
    }

    /// Changes how much it may use, as UCI's options `Threads` and `Hash` do. By default it does nothing.
    fn set_resource(&mut self, _resource: Resource, _amount: usize) {}
}

/// Defines the methods that a wrapper forwards to the agent inside it.
macro_rules! forward_to {
    (|$wrapper:ident| $agent:expr) => {
        fn follow(&mut self, history: &$crate::History<G>) {
            let $wrapper = self;
            $agent.follow(history);
        }

        fn look_up(&self, game: &G) -> Option<$crate::search::Report<G::Move>> {
            let $wrapper = self;
            $agent.look_up(game)
        }

        fn learn(&mut self, history: &$crate::History<G>) -> std::io::Result<()> {
            let $wrapper = self;
            $agent.learn(history)
        }

        fn stops_at_depth(&self) -> bool {
            let $wrapper = self;
            $agent.stops_at_depth()
        }

        fn new_game(&mut self) {
            let $wrapper = self;
            $agent.new_game();
        }

        fn game_over(&mut self, result: $crate::search::Value) {
            let $wrapper = self;
            $agent.game_over(result);
        }

        fn resource(&self, resource: $crate::search::Resource) -> Option<usize> {
            let $wrapper = self;
            $agent.resource(resource)
        }

        fn set_resource(&mut self, resource: $crate::search::Resource, amount: usize) {
            let $wrapper = self;
            $agent.set_resource(resource, amount);
        }
    };
}

pub(super) use forward_to;

impl<G: Game, A: Agent<G> + ?Sized> Agent<G> for Box<A> {
    fn search(&mut self, game: &G, limits: &Limits) -> Report<G::Move> {
        A::search(self, game, limits)
    }

    fn search_with_progress(
        &mut self,
        game: &G,
        limits: &Limits,
        progress: &mut Progress<'_, G::Move>,
    ) -> Report<G::Move> {
        A::search_with_progress(self, game, limits, progress)
    }

    forward_to!(|boxed| **boxed);

    fn game_clock(&self) -> Option<(Duration, Duration)> {
        A::game_clock(self)
    }
}

/// An agent with limits of its own, which apply as well as those of each search.
///
/// ```
/// # use flipside::{Othello, search::{Agent, Limited, Limits, Mcts}};
/// let mut agent = Limited::new(Mcts::new(1), Limits::new().with_nodes(100));
/// assert_eq!(agent.search(&Othello::new(), &Limits::new()).nodes(), 100);
/// ```
#[derive(Clone, Debug)]
pub struct Limited<A> {
    agent: A,
    limits: Limits,
}

impl<A> Limited<A> {
    /// Applies `limits` to every search of `agent`.
    #[must_use]
    pub fn new(agent: A, limits: Limits) -> Self {
        Self { agent, limits }
    }
}

impl<G: Game, A: Agent<G>> Agent<G> for Limited<A> {
    fn search(&mut self, game: &G, limits: &Limits) -> Report<G::Move> {
        self.agent.search(game, &self.limits.and(limits))
    }

    fn search_with_progress(
        &mut self,
        game: &G,
        limits: &Limits,
        progress: &mut Progress<'_, G::Move>,
    ) -> Report<G::Move> {
        self.agent.search_with_progress(game, &self.limits.and(limits), progress)
    }

    forward_to!(|limited| limited.agent);

    fn game_clock(&self) -> Option<(Duration, Duration)> {
        self.limits.game_clock().into_iter().chain(self.agent.game_clock()).min()
    }
}

/// Plays each legal move with the same chance.
///
/// ```
/// # use flipside::{Game, Othello, search::{Agent, Limits, RandomAgent}};
/// let report = RandomAgent::new(1).search(&Othello::new(), &Limits::new());
/// assert!(Othello::new().is_legal(report.best_move().unwrap()));
/// ```
#[derive(Clone, Debug)]
pub struct RandomAgent(Rng);

impl RandomAgent {
    /// Returns an agent whose choices come from `seed`.
    #[must_use]
    pub fn new(seed: u64) -> Self {
        Self(Rng::new(seed, 0))
    }
}

impl<G: Game> Agent<G> for RandomAgent {
    fn search(&mut self, game: &G, _: &Limits) -> Report<G::Move> {
        match game.outcome() {
            Some(outcome) => Report::of_finished(outcome, game.turn()),
            None => Report::of_lines(
                self.0
                    .pick(game.legal_moves())
                    .map(|mv| Line::new(mv, Value::Estimate(0)))
                    .into_iter(),
            ),
        }
    }
}
