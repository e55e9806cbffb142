use super::{CancelToken, Report, meter::NODES_PER_SECOND};
use std::time::{Duration, Instant};
use std::{
    fmt,
    panic::AssertUnwindSafe,
    sync::{Arc, OnceLock},
};

/// When a search must stop. It stops at the first limit that it meets.
///
/// ```
/// use flipside::Othello;
/// use flipside::search::{CancelToken, Limits, Mcts};
/// use std::time::Duration;
///
/// let stop = CancelToken::new();
/// let limits = Limits::new().with_time(Duration::from_secs(60)).with_nodes(500).with_cancel(stop.clone());
/// assert_eq!(Mcts::new(1).search(&Othello::new(), &limits).nodes(), 500);
/// stop.cancel(); // from any thread
/// assert_eq!(Mcts::new(1).search(&Othello::new(), &limits).nodes(), 0);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Limits {
    depth: Option<u32>,
    playouts: Option<u64>,
    nodes: Option<u64>,
    time: Option<Duration>,
    game_clock: Option<(Duration, Duration)>,
    lines: Option<usize>,
    cancel: Option<CancelToken>,
    stop: Option<Callback<bool>>,
    clock: Option<Callback<Duration>>,
}

/// A user's function. We only call it, so a panic in it can't leave our state half changed.
struct Callback<T>(AssertUnwindSafe<Arc<dyn Fn() -> T + Send + Sync>>);

impl<T> Callback<T> {
    fn new(function: impl Fn() -> T + Send + Sync + 'static) -> Self {
        Self(AssertUnwindSafe(Arc::new(function)))
    }

    fn call(&self) -> T {
        (self.0.0)()
    }
}

impl<T> Clone for Callback<T> {
    fn clone(&self) -> Self {
        Self(AssertUnwindSafe(Arc::clone(&self.0)))
    }
}

impl<T> fmt::Debug for Callback<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a function")
    }
}

impl Limits {
    /// Sets no limit: a search goes on until it has the exact value, and in most games it never
    /// will.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Limits how many plies alpha-beta and the [`Solver`](super::Solver) look ahead, and how many
    /// empty squares Othello's solver takes on. Monte Carlo search ignores it.
    #[must_use]
    pub fn with_depth(self, plies: u32) -> Self {
        Self { depth: Some(plies), ..self }
    }

    /// Limits the playouts of Monte Carlo search, and the simulations of PUCT. The others ignore it.
    #[must_use]
    pub fn with_playouts(self, playouts: u64) -> Self {
        Self { playouts: Some(playouts), ..self }
    }

    /// Limits the positions visited. The solver can go a few thousand over.
    #[must_use]
    pub fn with_nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// Limits the time, from the start of each search.
    ///
    /// With a time limit, a search spends little time on a position that has only one move. Where
    /// there is no clock, as on `wasm32-unknown-unknown` without [`with_clock`](Self::with_clock),
    /// each second counts as a million nodes.
    #[must_use]
    pub fn with_time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Stops the search once `token`, or a clone of it, is cancelled.
    #[must_use]
    pub fn with_cancel(self, token: CancelToken) -> Self {
        Self { cancel: Some(token), ..self }
    }

    /// Sets the time that is left for the rest of the game, and the increment for each move. The
    /// search uses a share of that time. A [`Match`](super::Match) runs the clock down, and an
    /// agent that overruns it loses.
    #[must_use]
    pub fn with_game_clock(self, remaining: Duration, increment: Duration) -> Self {
        Self { game_clock: Some((remaining, increment)), ..self }
    }

    /// Stops the search once `stop` returns true. Every thread of the search calls it, as often as
    /// it checks the clock.
    ///
    /// ```
    /// use flipside::{Game, Othello, search::{Limits, Mcts}};
    ///
    /// let report = Mcts::new(1).search(&Othello::new(), &Limits::new().with_stop(|| true));
    /// assert!(Othello::new().is_legal(report.best_move().unwrap()));
    /// ```
    #[must_use]
    pub fn with_stop(self, stop: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { stop: Some(Callback::new(stop)), ..self }
    }

    /// Measures time with `clock`, which gives the time since any fixed moment. In a browser, that
    /// is `performance.now()`.
    #[must_use]
    pub fn with_clock(self, clock: impl Fn() -> Duration + Send + Sync + 'static) -> Self {
        Self { clock: Some(Callback::new(clock)), ..self }
    }

    /// Asks for the best `lines` moves, each with its own value and line, instead of the best move
    /// alone (multi-PV).
    #[must_use]
    pub fn with_lines(self, lines: usize) -> Self {
        Self { lines: Some(lines), ..self }
    }

    /// Returns limits that are met as soon as these or `other` are.
    #[must_use]
    pub fn and(&self, other: &Self) -> Self {
        fn least<T: Ord>(a: Option<T>, b: Option<T>) -> Option<T> {
            a.into_iter().chain(b).min()
        }
        let both = Self {
            depth: least(self.depth, other.depth),
            playouts: least(self.playouts, other.playouts),
            nodes: least(self.nodes, other.nodes),
            time: least(self.time, other.time),
            game_clock: least(self.game_clock, other.game_clock),
            lines: self.lines.max(other.lines),
            clock: self.clock.clone().or_else(|| other.clock.clone()),
            ..if self.can_be_stopped() { self } else { other }.clone()
        };
        if !self.can_be_stopped() || !other.can_be_stopped() {
            return both;
        }
        let ours = self.clone();
        let theirs = other.clone();
        both.with_stop(move || ours.is_stopped() || theirs.is_stopped())
    }

    /// Returns the limit on depth.
    #[must_use]
    pub fn depth(&self) -> Option<u32> {
        self.depth
    }

    /// Returns the limit on playouts.
    #[must_use]
    pub fn playouts(&self) -> Option<u64> {
        self.playouts
    }

    /// Returns the limit on nodes.
    #[must_use]
    pub fn nodes(&self) -> Option<u64> {
        self.nodes
    }

    /// Returns the limit on time.
    #[must_use]
    pub fn time(&self) -> Option<Duration> {
        self.time
    }

    /// Returns the time left for the game, and the increment.
    #[must_use]
    pub fn game_clock(&self) -> Option<(Duration, Duration)> {
        self.game_clock
    }

    /// Returns how many lines are asked for: at least 1.
    #[must_use]
    pub fn lines(&self) -> usize {
        self.lines.unwrap_or(1).max(1)
    }

    /// Returns the token that can cancel the search.
    #[must_use]
    pub fn cancel(&self) -> Option<&CancelToken> {
        self.cancel.as_ref()
    }

    /// Tells whether the token is cancelled, or the function of [`with_stop`](Self::with_stop) says
    /// to stop.
    #[must_use]
    pub fn is_stopped(&self) -> bool {
        self.cancel().is_some_and(CancelToken::is_cancelled)
            || self.stop.as_ref().is_some_and(Callback::call)
    }

    /// Reads the clock that searches use, if there is one. Only the difference between two readings
    /// means anything.
    #[must_use]
    pub fn now(&self) -> Option<Duration> {
        static ORIGIN: OnceLock<Instant> = OnceLock::new();
        // Asking for the time panics where there is no operating system.
        let system =
            || (!cfg!(target_os = "unknown")).then(|| ORIGIN.get_or_init(Instant::now).elapsed());
        self.clock.as_ref().map(Callback::call).or_else(system)
    }

    /// Returns only the clock and the ways to stop a search.
    #[cfg(feature = "ugi")]
    pub(crate) fn unbounded(&self) -> Self {
        let Self { cancel, stop, clock, .. } = self.clone();
        Self { cancel, stop, clock, ..Self::default() }
    }

    /// Runs `search`, and returns its report with the time that it took.
    pub(crate) fn timing<M: Copy>(
        &self,
        search: impl FnOnce() -> Report<M>,
    ) -> (Report<M>, Duration) {
        let started = self.now();
        let report = search();
        let by_nodes = || Duration::from_secs_f64(report.nodes() as f64 / NODES_PER_SECOND);
        let time =
            self.now().zip(started).map_or_else(by_nodes, |(now, then)| now.saturating_sub(then));
        (report, time)
    }

    pub(super) fn can_be_stopped(&self) -> bool {
        self.cancel.is_some() || self.stop.is_some()
    }

    /// Returns the time for this move, if the game's clock must last for `moves_left` of them.
    pub(super) fn move_time(&self, moves_left: u32) -> Option<Duration> {
        let share = |(left, increment): (Duration, Duration)| {
            (left / moves_left).saturating_add(increment).min(left / 2)
        };
        self.time.into_iter().chain(self.game_clock.map(share)).min()
    }
}
