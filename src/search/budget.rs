use super::Limits;
use super::meter::{NODES_PER_SECOND, TimePolicy};
use std::time::Duration;

/// What one search of an agent of your own has spent of its [`Limits`]. Count what applies to your
/// search, and ask [`is_spent`](Self::is_spent).
///
/// ```
/// use flipside::search::Limits;
/// use std::time::Duration;
///
/// let limits = Limits::new().with_playouts(50).with_game_clock(Duration::from_secs(600), Duration::ZERO);
/// let mut budget = limits.start();
/// while !budget.is_spent() {
///     budget.playouts += 1;
/// }
/// assert_eq!(budget.playouts, 50);
/// ```
#[derive(Clone, Debug)]
pub struct Budget<'a> {
    /// The depth of the last iteration that was finished.
    pub depth: u32,
    /// The playouts or simulations so far.
    pub playouts: u64,
    /// The positions visited so far.
    pub nodes: u64,
    limits: &'a Limits,
    started: Option<Duration>,
}

impl Limits {
    /// Starts the clock for one search of an agent of your own.
    #[must_use]
    pub fn start(&self) -> Budget<'_> {
        Budget { depth: 0, playouts: 0, nodes: 0, limits: self, started: self.now() }
    }
}

impl Budget<'_> {
    /// Tells whether any limit is met: a count, the time, this move's share of the game clock, or a
    /// cancellation. With a limit on time, each call reads the clock.
    #[must_use]
    pub fn is_spent(&self) -> bool {
        let limits = self.limits;
        let seconds = || match limits.now().zip(self.started) {
            Some((now, started)) => now.saturating_sub(started).as_secs_f64(),
            None => self.nodes as f64 / NODES_PER_SECOND,
        };
        let time = limits.move_time(TimePolicy::ANY_GAME.moves_left);
        limits.depth().is_some_and(|most| self.depth >= most)
            || limits.playouts().is_some_and(|most| self.playouts >= most)
            || limits.nodes().is_some_and(|most| self.nodes >= most)
            || time.is_some_and(|most| seconds() >= most.as_secs_f64())
            || limits.is_stopped()
    }
}
