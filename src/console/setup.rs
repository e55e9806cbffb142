//! The console and its settings.

use super::{front::Front, seat::Seat, session::Session};
use crate::search::{Agent, AtLevel, Level, Mcts, Report};
use crate::{Game, History, MoveText, Player, Tree, game::random::Rng};
use std::fmt;
use std::hash::{BuildHasher, RandomState};

/// Makes an agent from a seed.
type Maker<G> = Box<dyn Fn(u64) -> Box<dyn Agent<G>>>;

/// An agent, with the moves that it has seen.
pub(super) struct Computer<G: Game> {
    agent: AtLevel<Box<dyn Agent<G>>>,
    moves: Vec<G::Move>,
}

/// The command loop: it draws the board, takes moves and commands, and plays the computer's moves.
///
/// Its commands are `moves`, `undo`, `redo`, `goto N`, `lines`, `line N`, `promote`, `hint`, `go`,
/// `help` and `quit`. Unless the front has a use for them, there are also `computer SIDE`,
/// `computer off`, `board` or an empty line, and `u` and `h` for `undo` and `hint`.
///
/// Bad input gets one line with the cause, and doesn't cost the turn.
///
/// ```
/// use flipside::search::{AlphaBeta, Level};
/// use flipside::{Player, TicTacToe, console::Console};
///
/// let mut shown = Vec::new();
/// Console::new(TicTacToe::new(), TicTacToe::diagram)
///     .with_agent(|seed| AlphaBeta::new(|_: &TicTacToe| 0).with_seed(seed))
///     .with_level(Level::TOP)
///     .with_computer(Player::NOUGHT)
///     .with_computer(Player::CROSS)
///     .run(std::io::empty(), &mut shown)?;
/// assert!(shown.ends_with(b"Draw\n"));
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Console<G: Game, F> {
    pub(super) front: F,
    pub(super) session: Session<G>,
    pub(super) sides: [String; 2],
    pub(super) seats: [Seat; 2],
    /// Ask for commands even if the game is over or the computer is to move, until a new move is
    /// played.
    pub(super) is_reviewing: bool,
    agent: Option<Maker<G>>,
    opponent: Option<Maker<G>>,
    /// The agent of each side that has moved, so that it can go on from its last search.
    pub(super) players: [Option<Computer<G>>; 2],
    level: Level,
    seed: u64,
}

fn open<G: MoveText>(tree: Tree<G>, front: &impl Front<G>) -> Session<G> {
    let mut session = Session::new(tree);
    if let Some(conclusion) = front.conclusion() {
        // A file may leave out a last move that is forced.
        while front.forced(session.position()).is_some_and(|(mv, _)| session.play(mv).is_ok()) {}
        session.conclude(conclusion);
    }
    session
}

impl<G: MoveText, F: Front<G>> Console<G, F> {
    /// Sets up a game for two people from `start`. `front` is a function that draws a position, or any
    /// other [`Front`].
    pub fn new(start: G, front: F) -> Self {
        Self::from_tree(Tree::new(start), front)
    }

    /// Goes on with a game, from the end of its main line.
    pub fn from_tree(tree: Tree<G>, front: F) -> Self {
        let session = open(tree, &front);
        Self {
            front,
            is_reviewing: session.shown_conclusion().is_some(),
            session,
            sides: ["Player one", "Player two"].map(str::to_owned),
            seats: [Seat::Human; 2],
            agent: None,
            opponent: None,
            players: [None, None],
            level: Level::default(),
            seed: RandomState::new().hash_one(()),
        }
    }

    /// Names the sides, [`Player::One`] first.
    #[must_use]
    pub fn with_sides(self, names: [&str; 2]) -> Self {
        Self { sides: names.map(str::to_owned), ..self }
    }

    /// Lets the computer play `side`.
    #[must_use]
    pub fn with_computer(mut self, side: Player) -> Self {
        self.seats[side.index()] = Seat::Computer;
        self.session.seats = self.seats;
        self
    }

    /// Says who plays each side, [`Player::One`] first.
    #[must_use]
    pub fn with_seats(mut self, seats: [Seat; 2]) -> Self {
        self.session.seats = seats;
        Self { seats, ..self }
    }

    /// Sets the computer's search. The computer's moves use it at the [level](Self::with_level), and
    /// hints at full strength. The default is [`Mcts`].
    ///
    /// `make` is called with a new seed for each side, which keeps its agent until a move of its own
    /// is taken back. Each hint gets a new one.
    #[must_use]
    pub fn with_agent<A: Agent<G> + 'static>(self, make: impl Fn(u64) -> A + 'static) -> Self {
        Self { agent: Some(Box::new(move |seed| Box::new(make(seed)))), ..self }
    }

    /// Sets how well the computer plays. The default is 5.
    #[must_use]
    pub fn with_level(self, level: Level) -> Self {
        Self { level, ..self }
    }

    /// Makes the computer play with this agent, which has limits of its own, instead of at a level.
    /// `make` is called with a new seed for each move.
    #[must_use]
    pub fn with_opponent<A: Agent<G> + 'static>(self, make: impl Fn(u64) -> A + 'static) -> Self {
        Self { opponent: Some(Box::new(move |seed| Box::new(make(seed)))), ..self }
    }

    /// Makes the computer's choices repeatable. Without a seed, games vary.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Begins by asking for a command, even if the game is over or the computer is to move.
    #[must_use]
    pub fn reviewing(self) -> Self {
        Self { is_reviewing: true, ..self }
    }

    /// Returns what has been played.
    #[must_use]
    pub fn session(&self) -> &Session<G> {
        &self.session
    }

    /// Returns the front and the session.
    #[must_use]
    pub fn into_parts(self) -> (F, Session<G>) {
        (self.front, self.session)
    }

    /// The computer gets a new seed, so that it doesn't play the same game again.
    pub(super) fn restart(&mut self, tree: Tree<G>) {
        self.session = open(tree, &self.front);
        self.session.seats = self.seats;
        self.seed = Rng::new(self.seed, u64::MAX).0;
        self.players = [None, None];
        self.is_reviewing = self.session.shows_the_end();
    }

    pub(super) fn hint_agent(&self, seed: u64) -> Box<dyn Agent<G>> {
        self.agent.as_ref().map_or_else(|| Box::new(Mcts::new(seed)) as _, |make| make(seed))
    }

    /// Has the computer of the side to move run `search`. A new agent's seed depends on the ply
    /// alone, so hints don't change the computer's play.
    pub(super) fn ask_the_computer(
        &mut self,
        search: impl FnOnce(&mut dyn Agent<G>, &History<G>) -> Report<G::Move>,
    ) -> Report<G::Move> {
        let seed = Rng::new(self.seed, self.session.shown() as u64).0;
        let history = self.session.history();
        if let Some(make) = &self.opponent {
            return search(&mut make(seed), &history);
        }
        let side = history.current().turn().index();
        let mut agent = match self.players[side].take() {
            Some(last) if history.moves().starts_with(&last.moves) => last.agent,
            _ => AtLevel::new(self.hint_agent(seed), self.level, seed),
        };
        let report = search(&mut agent, &history);
        let moves = history.moves().iter().copied().chain(report.best_move()).collect();
        self.players[side] = Some(Computer { agent, moves });
        report
    }

    pub(super) fn plays_itself(&self, game: &G) -> bool {
        !game.is_over()
            && (self.front.forced(game).is_some()
                || self.seats[game.turn().index()] == Seat::Computer)
    }
}

impl<G: Game, F> fmt::Debug for Console<G, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Console")
            .field("sides", &self.sides)
            .field("level", &self.level)
            .finish_non_exhaustive()
    }
}
