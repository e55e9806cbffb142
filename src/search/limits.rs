use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};
use std::time::Duration;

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
    pub(crate) depth: Option<u32>,
    pub(crate) playouts: Option<u64>,
    pub(crate) nodes: Option<u64>,
    pub(crate) time: Option<Duration>,
    pub(crate) cancel: Option<CancelToken>,
}

impl Limits {
    /// Sets no limit: a search goes on until it has the exact value, which in most games is never.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Limits how many plies alpha-beta looks ahead, and how many empty squares the solver takes
    /// on. Monte Carlo search ignores it.
    #[must_use]
    pub fn with_depth(self, plies: u32) -> Self {
        Self { depth: Some(plies), ..self }
    }

    /// Limits the playouts of Monte Carlo search. The others ignore it.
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
    /// Where there is no clock, as on `wasm32-unknown-unknown`, it counts as already used up.
    #[must_use]
    pub fn with_time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Stops the search once `token`, or a clone of it, is cancelled.
    #[must_use]
    pub fn with_cancel(self, token: CancelToken) -> Self {
        Self { cancel: Some(token), ..self }
    }
}

/// Stops searches from another thread. Its clones share one state.
#[derive(Clone, Debug, Default)]
pub struct CancelToken(Arc<AtomicBool>);

impl CancelToken {
    /// Returns a token that hasn't been cancelled.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops every search that has this token, now or later.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Tells whether [`cancel`](Self::cancel) has been called.
    #[must_use]
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
