mod kept;
mod move_table;
mod playout;
mod search;
mod selection;

use super::meter::{Meter, TimePolicy};
use super::{Agent, Hooks, Limits, Progress, Report, Resource, Threaded};
use crate::{Game, History, game::random::Rng, game::threads};
use kept::{KeptTree, Place};
use search::{Allowance, Search};
use std::ops::ControlFlow;

const DEFAULT_MEMORY: usize = 64 << 20;
/// What is kept from the last search may take one part in this many of the memory, and so may what
/// is kept for the next.
const KEPT_SHARE: usize = 8;
/// Progress is reported after this many playouts, and whenever their number has doubled again.
const FIRST_ITERATION: u64 = 64;

/// Monte Carlo tree search with random playouts. It needs nothing but the rules.
///
/// It shares what it learns between moves (RAVE) where the game suits that, and is plain UCT where it
/// doesn't. It takes a win in one, and avoids a loss in one, unless its time or nodes run out first.
/// The one search after [`follow`](Agent::follow) goes on from the tree of the move before.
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
pub struct Mcts<H = ()> {
    hooks: H,
    seed: u64,
    memory: usize,
    /// Where the last search was, with each thread's tree.
    kept: Option<(Place, Vec<KeptTree>)>,
    /// Where `follow` has said that the next search will be.
    followed: Option<Place>,
}

impl Mcts {
    /// Returns a search whose random games come from `seed`.
    #[must_use]
    pub fn new(seed: u64) -> Self {
        Self { hooks: (), seed, memory: DEFAULT_MEMORY, kept: None, followed: None }
    }
}

impl<H> Mcts<H> {
    /// Steers the search. Of the [`Hooks`], it uses `priority` as a prior, `playout_move`, and
    /// `evaluate` wherever `ends_playout` says so. Bad hooks make it weak, but never its proofs wrong.
    ///
    /// ```
    /// # use flipside::{Othello, search::{Limits, Mcts}};
    /// let mut search = Mcts::new(1).with_hooks(|game: &Othello| game.legal_squares().len() as i32 - 8);
    /// assert!(search.search(&Othello::new(), &Limits::new().with_playouts(100)).nodes() < 2000);
    /// ```
    #[must_use]
    pub fn with_hooks<Other>(self, hooks: Other) -> Mcts<Other> {
        Mcts { hooks, seed: self.seed, memory: self.memory, kept: None, followed: None }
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
    pub fn search<G: Game>(&mut self, game: &G, limits: &Limits) -> Report<G::Move>
    where
        H: Hooks<G>,
    {
        self.search_with_progress(game, limits, &mut |_| ControlFlow::Continue(()))
    }

    /// Searches a tree for each of its own hooks and the `others`. `play` takes them all up to a number
    /// of playouts, and tells whether any can go on.
    fn run<G: Game>(
        &mut self,
        others: &mut [H],
        game: &G,
        limits: &Limits,
        progress: &mut Progress<'_, G::Move>,
        play: impl Fn(&mut [Search<'_, G, H>], u64) -> bool,
    ) -> Report<G::Move>
    where
        H: Hooks<G>,
    {
        let meter = Meter::new(limits, TimePolicy::ANY_GAME);
        let place = self.followed.take().filter(|place| place.is_like(game));
        let kept = self.kept.take().filter(|_| place.is_some());
        if let Some(outcome) = game.outcome() {
            return Report::of_finished(outcome, game.turn());
        }
        let meter = meter.for_move_count(game.legal_moves().len());
        let threads = 1 + others.len() as u64;
        let memory = self.memory / threads as usize;
        let kept_memory = place.map_or(0, |_| memory / KEPT_SHARE);
        let mut kept = kept.into_iter().flat_map(|(_, trees)| trees);
        let all_hooks = std::iter::once(&mut self.hooks).chain(others);
        let mut searches = Vec::with_capacity(threads as usize);
        for (nth, hooks) in (0..).zip(all_hooks) {
            let share = |total: u64| total / threads + u64::from(nth < total % threads);
            let allowance = Allowance {
                meter: meter.clone().keeping(share),
                memory: memory - 2 * kept_memory,
                playouts: share(limits.playouts().unwrap_or(u64::MAX)),
            };
            let rng = Rng::new(self.seed, nth);
            searches.push(Search::new(
                game,
                hooks,
                allowance,
                kept.next().unwrap_or_default(),
                rng,
            ));
        }

        let mut playouts = FIRST_ITERATION;
        let report = loop {
            let goes_on = play(&mut searches, playouts);
            let report = Search::report(&searches, limits);
            if !goes_on || report.is_exact() || progress(&report).is_break() {
                break report;
            }
            playouts = playouts.saturating_mul(2);
        };
        let keep =
            |search: &Search<G, H>| KeptTree::of(&search.tree, report.best_move(), kept_memory);
        self.kept = place.map(|place| (place, searches.iter().map(keep).collect()));
        report
    }
}

impl<G: Game, H: Hooks<G>> Agent<G> for Mcts<H> {
    fn search(&mut self, game: &G, limits: &Limits) -> Report<G::Move> {
        Self::search(self, game, limits)
    }

    fn search_with_progress(
        &mut self,
        game: &G,
        limits: &Limits,
        progress: &mut Progress<'_, G::Move>,
    ) -> Report<G::Move> {
        self.run(&mut [], game, limits, progress, |searches, playouts| {
            searches[0].play_up_to(game, playouts)
        })
    }

    fn follow(&mut self, history: &History<G>) {
        let ply = history.moves().len();
        self.followed = Place::of(history, ply);
        self.kept.take_if(|(place, _)| {
            place.ply >= ply || Place::of(history, place.ply) != Some(*place)
        });
        if let Some((place, trees)) = &mut self.kept {
            trees.iter_mut().for_each(|tree| tree.descend(history, place.ply));
        }
    }

    fn new_game(&mut self) {
        (self.kept, self.followed) = (None, None);
    }

    fn resource(&self, resource: Resource) -> Option<usize> {
        (resource == Resource::Memory).then_some(self.memory)
    }

    fn set_resource(&mut self, resource: Resource, amount: usize) {
        if resource == Resource::Memory {
            (self.memory, self.kept) = (amount, None);
        }
    }
}

impl<H> Threaded<Mcts<H>> {
    /// See [`Mcts::with_memory`]. The cap is for all the trees together.
    #[must_use]
    pub fn with_memory(self, bytes: usize) -> Self {
        Self { search: self.search.with_memory(bytes), ..self }
    }
}

impl<G: Game<Move: Send> + Sync, H: Hooks<G> + Clone + Send> Agent<G> for Threaded<Mcts<H>> {
    fn search(&mut self, game: &G, limits: &Limits) -> Report<G::Move> {
        self.search_with_progress(game, limits, &mut |_| ControlFlow::Continue(()))
    }

    fn search_with_progress(
        &mut self,
        game: &G,
        limits: &Limits,
        progress: &mut Progress<'_, G::Move>,
    ) -> Report<G::Move> {
        let mut others = vec![self.search.hooks.clone(); self.threads - 1];
        self.search.run(&mut others, game, limits, progress, |searches, playouts| {
            let play = |search: &mut Search<G, H>| search.play_up_to(game, playouts);
            threads::map(searches.iter_mut(), self.threads, play).contains(&true)
        })
    }

    fn follow(&mut self, history: &History<G>) {
        self.search.follow(history);
    }

    fn new_game(&mut self) {
        Agent::<G>::new_game(&mut self.search);
    }

    fn resource(&self, resource: Resource) -> Option<usize> {
        self.resource_for::<G>(resource)
    }

    fn set_resource(&mut self, resource: Resource, amount: usize) {
        self.set_resource_for::<G>(resource, amount);
    }
}
