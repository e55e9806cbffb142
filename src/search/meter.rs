//! Holds a running search to its limits.

use super::{CancelToken, Limits};
use std::time::{Duration, Instant};

/// A limit was met. It unwinds the search through `?`, so no unfinished value is ever used.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Halt;

pub(crate) struct Meter<'a> {
    pub(crate) nodes: u64,
    limits: &'a Limits,
    started: Option<Instant>,
    next_check: u64,
    /// The nodes between two looks at the clock.
    interval: u64,
}

impl<'a> Meter<'a> {
    pub(crate) fn new(limits: &'a Limits, interval: u64) -> Self {
        // Asking for the time panics where there is no operating system.
        let started = (limits.time.is_some() && !cfg!(target_os = "unknown")).then(Instant::now);
        Self { nodes: 0, limits, started, next_check: 0, interval }
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.started.map_or(Duration::MAX, |started| started.elapsed())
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

    #[cold]
    fn check(&mut self) -> Result<(), Halt> {
        let most_nodes = self.limits.nodes.unwrap_or(u64::MAX);
        if self.nodes >= most_nodes
            || self.limits.cancel.as_ref().is_some_and(CancelToken::is_cancelled)
            || self.limits.time.is_some_and(|time| self.elapsed() >= time)
        {
            return Err(Halt);
        }
        self.next_check = most_nodes.min(self.nodes + self.interval);
        Ok(())
    }
}
