//! Time management: counts a running search's nodes, and stops it at its limits.

use super::Limits;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

/// How many nodes count as a second where there is no clock.
pub(super) const NODES_PER_SECOND: f64 = 1e6;
/// The time to aim for between two checks of the clock.
const CHECK_EVERY: Duration = Duration::from_micros(100);
/// The nodes for a position with only one move, if time is limited: enough to have a value to
/// report.
const ONLY_MOVE_NODES: u64 = 2000;
/// A thread takes at most one part in this many of the shared node budget at once, so that idle
/// threads hold little of it.
const BUDGET_SHARES: u64 = 64;
/// Large enough that threads seldom contend for the shared budget.
const LARGEST_SHARE: u64 = 4096;

/// A limit was met. It unwinds the search through `?`, so no unfinished value is ever used.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Halt;

/// How often to check the clock, and how to divide a game's time among its moves.
#[derive(Clone, Copy)]
pub(crate) struct TimePolicy {
    /// The most nodes between two checks of the clock.
    pub(crate) longest_interval: u64,
    /// How many moves a game's clock must last for.
    pub(crate) moves_left: u32,
}

impl TimePolicy {
    /// For a game of unknown length, whose nodes may take any time.
    pub(crate) const ANY_GAME: Self = Self { longest_interval: 32, moves_left: 25 };
}

#[derive(Clone)]
pub(crate) struct Meter<'a> {
    pub(crate) nodes: u64,
    limits: &'a Limits,
    most_nodes: u64,
    /// The node budget that several threads share, from which `most_nodes` is topped up.
    pool: Option<&'a AtomicU64>,
    is_timed: bool,
    deadline: Option<Duration>,
    /// When the clock was last checked. `None` if there is no clock, or no need for one.
    last_check: Option<Duration>,
    next_check: u64,
    interval: u64,
    longest_interval: u64,
}

impl<'a> Meter<'a> {
    pub(crate) fn new(limits: &'a Limits, time_policy: TimePolicy) -> Self {
        let time = limits.move_time(time_policy.moves_left);
        let now = (time.is_some() || limits.can_be_stopped()).then(|| limits.now()).flatten();
        let budget = time
            .filter(|_| now.is_none())
            .map(|time| (time.as_secs_f64() * NODES_PER_SECOND) as u64);
        Self {
            nodes: 0,
            limits,
            most_nodes: limits.nodes().into_iter().chain(budget).min().unwrap_or(u64::MAX),
            pool: None,
            is_timed: time.is_some(),
            deadline: now.zip(time).map(|(now, time)| now.saturating_add(time)),
            last_check: now,
            next_check: 0,
            interval: if now.is_some() { 1 } else { time_policy.longest_interval },
            longest_interval: time_policy.longest_interval,
        }
    }

    /// Cuts the time short if there is only one of `moves` to choose from.
    pub(crate) fn for_move_count(mut self, moves: usize) -> Self {
        if moves == 1 && self.is_timed {
            self.most_nodes = self.most_nodes.min(ONLY_MOVE_NODES);
            let soon = |(now, deadline): (Duration, Duration)| now + (deadline - now) / 16;
            self.deadline = self.last_check.zip(self.deadline).map(soon);
        }
        self
    }

    /// Tells whether the search may be cut short by its time or its nodes.
    #[cfg(feature = "engine")]
    pub(crate) fn is_limited(&self) -> bool {
        self.is_timed || self.most_nodes < u64::MAX
    }

    /// Returns how many more nodes the limits allow.
    pub(crate) fn nodes_left(&self) -> u64 {
        self.most_nodes.saturating_sub(self.nodes)
    }

    /// Keeps only a `part` of the nodes that the limits allow.
    pub(super) fn keeping(self, part: impl FnOnce(u64) -> u64) -> Self {
        Self { most_nodes: part(self.most_nodes), ..self }
    }

    /// Returns a meter for one of several threads, which share the node budget `pool`.
    pub(crate) fn drawing_from(&self, pool: &'a AtomicU64) -> Self {
        Self { nodes: 0, most_nodes: 0, pool: Some(pool), next_check: 0, ..*self }
    }

    /// Takes from `pool` the nodes that this thread has overspent, and some more.
    fn draw(&mut self, pool: &AtomicU64) {
        let owed = self.nodes - self.most_nodes;
        let taken = |left: u64| left.min(owed + (left / BUDGET_SHARES).clamp(1, LARGEST_SHARE));
        let (Ok(left) | Err(left)) =
            pool.fetch_update(Relaxed, Relaxed, |left| Some(left - taken(left)));
        self.most_nodes += taken(left);
    }

    /// Counts a node, if the limits allow one more.
    #[inline(always)]
    pub(crate) fn visit(&mut self) -> Result<(), Halt> {
        if self.nodes >= self.next_check {
            self.check()?;
        }
        self.nodes += 1;
        Ok(())
    }

    /// Allows no more nodes.
    pub(super) fn halt(&mut self) -> Halt {
        (self.most_nodes, self.pool, self.next_check) = (0, None, 0);
        Halt
    }

    /// Checks the limits now. Once one is met, it stays met.
    #[cold]
    pub(crate) fn check(&mut self) -> Result<(), Halt> {
        if let Some(pool) = self.pool.filter(|_| self.nodes >= self.most_nodes) {
            self.draw(pool);
        }
        let now = self.last_check.and_then(|_| self.limits.now());
        let is_late = now.zip(self.deadline).is_some_and(|(now, deadline)| now >= deadline);
        if self.nodes >= self.most_nodes || is_late || self.limits.is_stopped() {
            return Err(self.halt());
        }
        if let Some((now, before)) = now.zip(self.last_check) {
            let fitting = u128::from(self.interval) * CHECK_EVERY.as_nanos()
                / now.saturating_sub(before).as_nanos().max(1);
            self.interval = (fitting as u64).clamp(1, self.longest_interval.min(2 * self.interval));
            self.last_check = Some(now);
        }
        self.next_check = self.most_nodes.min(self.nodes + self.interval);
        Ok(())
    }
}
