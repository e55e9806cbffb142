use super::{Match, MatchGame, MatchResult, Rating, ratings};
use crate::Game;
use crate::search::{Agent, CancelToken};
use std::{fmt, ops::ControlFlow};

type Maker<'a, G> = Box<dyn Fn(u64) -> Box<dyn Agent<G> + 'a> + Sync + 'a>;

/// A [`Match`] between each two of several agents.
///
/// ```
/// use flipside::TicTacToe;
/// use flipside::search::{AlphaBeta, Limits, Match, Mcts, RandomAgent, RoundRobin};
///
/// let each = Match::new([TicTacToe::new(); 20]).with_limits(Limits::new().with_playouts(20));
/// let standings = RoundRobin::new(each)
///     .with_agent("random", RandomAgent::new)
///     .with_agent("mcts", Mcts::new)
///     .with_agent("perfect", |seed| AlphaBeta::new(|_: &TicTacToe| 0).with_seed(seed))
///     .play();
/// println!("{standings}");
/// assert!(standings.ratings().is_sorted_by_key(|rating| rating.elo()));
/// ```
pub struct RoundRobin<'a, G: Game> {
    each: Match<G>,
    agents: Vec<(String, Maker<'a, G>)>,
}

/// How a [`RoundRobin`] ended. It prints as a table, the strongest agent first. Agents are numbered
/// from 0, in the order in which they were added.
///
/// ```
/// # use flipside::{TicTacToe, search::{Match, RandomAgent, RoundRobin}};
/// let event = RoundRobin::new(Match::new([TicTacToe::new(); 9]));
/// let standings = event.with_agent("a", RandomAgent::new).with_agent("b", RandomAgent::new).play();
/// assert_eq!(standings.matches()[0].0, [0, 1]);
/// ```
#[derive(Clone, Debug)]
pub struct Standings<G: Game> {
    names: Vec<String>,
    matches: Vec<([usize; 2], MatchResult<G>)>,
    ratings: Vec<Rating>,
}

impl<'a, G: Game<Move: Send + Sync> + Send + Sync> RoundRobin<'a, G> {
    /// Returns a round robin with no agents yet. Every two agents will play a copy of the match
    /// `each`.
    #[must_use]
    pub fn new(each: Match<G>) -> Self {
        Self { each, agents: Vec::new() }
    }

    /// Adds an agent, which `make` makes from a seed for each game.
    #[must_use]
    pub fn with_agent<A: Agent<G> + 'a>(
        mut self,
        name: impl Into<String>,
        make: impl Fn(u64) -> A + Sync + 'a,
    ) -> Self {
        self.agents.push((name.into(), Box::new(move |seed| Box::new(make(seed)))));
        self
    }

    /// Plays all the matches.
    #[must_use]
    pub fn play(&self) -> Standings<G> {
        self.play_with_progress(|_| ControlFlow::Continue(()))
    }

    /// Plays the matches, and calls `progress` with each game as it ends. After a `Break`, only the
    /// pairs of games that have begun are finished, and no other match begins.
    pub fn play_with_progress(
        &self,
        progress: impl Fn(&MatchGame<G>) -> ControlFlow<()> + Sync,
    ) -> Standings<G> {
        let count = self.agents.len();
        let stop = CancelToken::new();
        let progress = |game: &MatchGame<G>| progress(game).map_break(|()| stop.cancel());
        let play = |(nth, [first, second]): (u64, [usize; 2])| {
            let each = self.each.clone().with_seed(self.each.seed.wrapping_add(nth));
            (
                [first, second],
                each.play_with_progress(&self.agents[first].1, &self.agents[second].1, progress),
            )
        };
        let pairings =
            (0..count).flat_map(|first| (first + 1..count).map(move |second| [first, second]));
        let matches =
            Vec::from_iter((0..).zip(pairings).take_while(|_| !stop.is_cancelled()).map(play));
        let pairs = Vec::from_iter(
            matches.iter().map(|(agents, result)| (*agents, result.weighted_pairs())),
        );
        let names = self.agents.iter().map(|(name, _)| name.clone()).collect();
        Standings { names, matches, ratings: ratings::rate(count, &pairs) }
    }
}

impl<G: Game> Standings<G> {
    /// Returns each agent's rating.
    #[must_use]
    pub fn ratings(&self) -> &[Rating] {
        &self.ratings
    }

    /// Returns each match: its first and its second agent, and its result.
    #[must_use]
    pub fn matches(&self) -> &[([usize; 2], MatchResult<G>)] {
        &self.matches
    }

    /// Returns an agent's wins, draws and losses.
    fn record(&self, agent: usize) -> [usize; 3] {
        let own = self.matches.iter().filter(|(agents, _)| agents.contains(&agent));
        own.fold([0; 3], |[wins, draws, losses], ([first, _], result)| {
            let won = result.wins();
            let lost = result.losses();
            let (won, lost) = if agent == *first { (won, lost) } else { (lost, won) };
            [wins + won, draws + result.draws(), losses + lost]
        })
    }
}

impl<G: Game> fmt::Display for Standings<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut ranked = Vec::from_iter(0..self.names.len());
        ranked.sort_by(|&a, &b| self.ratings[b].elo().total_cmp(&self.ratings[a].elo()));
        write!(f, "rank     Elo (95% interval)    won  drawn   lost   score  agent")?;
        for (rank, agent) in (1..).zip(ranked) {
            let [wins, draws, losses] = self.record(agent);
            let rating = self.ratings[agent];
            let percent = (100 * wins + 50 * draws) as f64 / (wins + draws + losses).max(1) as f64;
            let name = self.names[agent].replace(char::is_control, " ");
            write!(
                f,
                "\n{rank:>4} {rating:>22} {wins:>6} {draws:>6} {losses:>6} {percent:>6.1}%  {name}"
            )?;
        }
        Ok(())
    }
}

impl<G: Game> fmt::Debug for RoundRobin<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = Vec::from_iter(self.agents.iter().map(|(name, _)| name));
        f.debug_struct("RoundRobin").field("each", &self.each).field("agents", &names).finish()
    }
}
