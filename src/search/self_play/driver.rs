use super::sample::{Choice, Ply, Sample};
use crate::search::puct::Answers;
use crate::search::{Network, NetworkError, Puct, Rule};
use crate::{ActionSpace, Game, History, game::random::Rng};
use std::{collections::VecDeque, fmt};

const DEFAULT_IN_FLIGHT: usize = 256;
const DEFAULT_MAX_PLIES: usize = 10_000;

/// Plays a network against itself, many games at once, and hands out their [`Sample`]s.
///
/// Each batch has one position from each game, and a game that ends is followed by a new one. One
/// seed and the same answers give the same samples. It runs on the caller's thread: for more, make
/// one for each, with a seed of its own.
///
/// ```
/// use flipside::TicTacToe;
/// use flipside::search::{Rule, SelfPlay};
///
/// let mut network = |leaves: &[TicTacToe], policies: &mut [f32], values: &mut [f32]| {
///     assert_eq!(leaves.len(), 64);
///     policies.fill(1.0);
///     values.fill(0.0);
/// };
/// let mut games = SelfPlay::new(TicTacToe::new(), Rule::gumbel(16), 1).with_games_in_flight(64);
/// assert!(games.play(100, &mut network)?.len() >= 500);
/// # Ok::<(), flipside::search::NetworkError>(())
/// ```
pub struct SelfPlay<G: Game> {
    start: G,
    rule: Rule,
    seed: u64,
    in_flight: usize,
    max_plies: usize,
    openings: Box<dyn Iterator<Item = History<G>> + Send>,
    samples_openings: bool,
    begun: u64,
    games: Vec<Running<G>>,
    finished: VecDeque<Vec<Sample<G>>>,
    answers: Answers<G>,
}

struct Running<G: Game> {
    tree: Puct<G>,
    opening: Vec<G::Move>,
    plies: Vec<Ply<G>>,
}

impl<G: ActionSpace> Running<G> {
    /// Plays until a position needs the network. Returns `false` if the game ends first.
    fn needs_an_answer(&mut self, rule: Rule, max_plies: usize) -> bool {
        while self.plies.len() < max_plies {
            if self.tree.needs_an_answer() {
                return true;
            }
            let ply = self.plies.len();
            let policy = self.tree.policy();
            let Some(mv) =
                self.opening.get(ply).copied().or_else(|| self.tree.pick(rule.temperature(ply)))
            else {
                break;
            };
            let choice = |(mv, visits): (G::Move, u64)| {
                let share = policy.iter().find(|share| share.0 == mv).map_or(0.0, |share| share.1);
                Choice { mv, share, visits: visits.try_into().unwrap_or(u32::MAX) }
            };
            self.plies.push((
                self.tree.position().clone(),
                mv,
                self.tree.visits().map(choice).collect(),
            ));
            if self.tree.advance(mv).is_err() {
                break;
            }
        }
        false
    }
}

impl<G: ActionSpace> SelfPlay<G> {
    /// Sets up games from `start`, 256 at a time, in which each move is searched by `rule`.
    #[must_use]
    pub fn new(start: G, rule: Rule, seed: u64) -> Self {
        Self {
            start,
            rule,
            seed,
            in_flight: DEFAULT_IN_FLIGHT,
            max_plies: DEFAULT_MAX_PLIES,
            openings: Box::new(std::iter::from_fn(|| None)),
            samples_openings: false,
            begun: 0,
            games: Vec::new(),
            finished: VecDeque::new(),
            answers: Answers::new(),
        }
    }

    /// Sets how many games are played at once, which is the size of a batch.
    #[must_use]
    pub fn with_games_in_flight(self, games: usize) -> Self {
        Self { in_flight: games.max(1), ..self }
    }

    /// Stops a game, as a draw, once it has this many samples. The default is 10,000.
    #[must_use]
    pub fn with_max_plies(self, max_plies: usize) -> Self {
        Self { max_plies, ..self }
    }

    /// Starts each new game from the next of these histories, such as
    /// [`Openings`](crate::search::Openings), until they run out.
    #[must_use]
    pub fn with_openings(
        self,
        openings: impl IntoIterator<Item = History<G>, IntoIter: Send + 'static>,
    ) -> Self {
        Self { openings: Box::new(openings.into_iter().fuse()), ..self }
    }

    /// Also searches the openings' own positions, and makes samples of them. The openings' moves
    /// are still played there, so the game's result says less about those positions.
    #[must_use]
    pub fn with_samples_of_openings(self) -> Self {
        Self { samples_openings: true, ..self }
    }

    fn begin(&mut self) -> Running<G> {
        let opening = self.openings.next().unwrap_or_else(|| History::new(self.start.clone()));
        self.begun += 1;
        let first = if self.samples_openings { 0 } else { opening.moves().len() };
        let tree = Puct::new(opening.positions()[first].clone(), Rng::new(self.seed, self.begun).0)
            .with_rule(self.rule);
        Running { tree, opening: opening.moves()[first..].to_vec(), plies: Vec::new() }
    }

    /// Advances every game to its next leaf. It stops early once `wanted` finished games are
    /// waiting.
    fn fill_the_batch(&mut self, wanted: usize) {
        for slot in 0..self.in_flight.max(self.games.len()) {
            if slot == self.games.len() {
                let game = self.begin();
                self.games.push(game);
            }
            while self.finished.len() < wanted
                && !self.games[slot].needs_an_answer(self.rule, self.max_plies)
            {
                let next = self.begin();
                let Running { tree, plies, .. } = std::mem::replace(&mut self.games[slot], next);
                self.finished.push_back(Sample::of_plies(plies.into_iter(), tree.position()));
            }
        }
    }

    /// Plays until `games` more have ended, and returns their samples, game by game in the order in
    /// which they ended. The others stay in flight for the next call, which may bring a newer network.
    ///
    /// # Errors
    ///
    /// Passes on the network's failure or bad answer. Nothing is lost: the next call asks again.
    pub fn play(
        &mut self,
        games: usize,
        network: &mut (impl Network<G> + ?Sized),
    ) -> Result<Vec<Sample<G>>, NetworkError> {
        loop {
            self.fill_the_batch(games);
            if self.finished.len() >= games {
                return Ok(self.finished.drain(..games).flatten().collect());
            }
            self.answers.ask(network, &mut self.games, |game| &mut game.tree)?;
        }
    }
}

impl<G: Game> fmt::Debug for SelfPlay<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SelfPlay")
            .field("rule", &self.rule)
            .field("begun", &self.begun)
            .finish_non_exhaustive()
    }
}
