//! Threads, by "young brothers wait": a node's first move is searched alone, and if that doesn't
//! settle the node, the rest are open to any idle thread.
//!
//! Idle threads take the largest open node, so they come back for work seldom. A thread that waits
//! for the helpers of its own node helps only below that node, so that it is free when they are done.

mod member;
mod split;

pub(crate) use member::{Member, Seat};
pub(crate) use split::Offer;

use super::meter::Meter;
use split::Split;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::{panic::resume_unwind, thread};

/// A helper may be deep in its own search when it joins another's.
const THREAD_STACK: usize = 16 << 20;

/// A thread that panics halts the team on its way out, so the others need only get to their end.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Roster<Q> {
    open: Vec<Arc<Split<Q>>>,
    waiting: usize,
}

/// The threads of one search. `Q` is what a node asks of its moves.
pub(crate) struct Team<Q> {
    threads: usize,
    roster: Mutex<Roster<Q>>,
    changed: Condvar,
    is_halted: AtomicBool,
    /// The nodes that the limits still allow.
    pool: AtomicU64,
    /// The nodes of the work that the helpers have finished.
    helped: AtomicU64,
}

/// What a helper thread runs.
pub(crate) type Helper<'a> = Box<dyn FnOnce() + Send + 'a>;

/// Calls its function when it is dropped, even by a panic in a user's code.
struct OnExit<'a>(&'a (dyn Fn() + Sync));

impl Drop for OnExit<'_> {
    fn drop(&mut self) {
        self.0();
    }
}

/// Calls `halt` as soon as any thread ends. It isn't generic, so that it is compiled once.
fn run_threads(helpers: Vec<Helper<'_>>, lead: &mut dyn FnMut(), halt: &(dyn Fn() + Sync)) {
    if helpers.is_empty() {
        return lead();
    }
    thread::scope(|scope| {
        let on_exit = OnExit(halt);
        // If a thread can't be started, as on wasm, the others do its share.
        let helpers = Vec::from_iter(helpers.into_iter().map_while(|help| {
            let run = move || {
                let _on_exit = OnExit(halt);
                help();
            };
            thread::Builder::new().stack_size(THREAD_STACK).spawn_scoped(scope, run).ok()
        }));
        lead();
        drop(on_exit);
        for helper in helpers {
            helper.join().unwrap_or_else(|cause| resume_unwind(cause));
        }
    });
}

impl<Q> Team<Q> {
    /// Returns a team that may visit the nodes that `meter` has left.
    pub(crate) fn new(threads: usize, meter: &Meter<'_>) -> Self {
        Self {
            threads,
            roster: Mutex::new(Roster { open: Vec::new(), waiting: 0 }),
            changed: Condvar::new(),
            is_halted: false.into(),
            pool: meter.nodes_left().into(),
            helped: 0.into(),
        }
    }

    /// Returns one thread's place in the team, and its meter, which counts from 0.
    pub(crate) fn enrol<'a>(&'a self, meter: &Meter<'a>) -> (Seat<'a, Q>, Meter<'a>) {
        (Seat::new((self.threads > 1).then_some(self)), meter.drawing_from(&self.pool))
    }

    /// Counts the helpers' nodes. It is exact once they have ended.
    pub(crate) fn helped(&self) -> u64 {
        self.helped.load(Relaxed)
    }

    /// Runs `lead` on this thread, and for as long as that takes, each of `helpers` on its own.
    pub(crate) fn run<R>(&self, helpers: Vec<Helper<'_>>, lead: impl FnOnce() -> R) -> R
    where
        Q: Send + Sync,
    {
        let (mut lead, mut result) = (Some(lead), None);
        run_threads(helpers, &mut || result = lead.take().map(|lead| lead()), &|| self.halt());
        result.expect("the leader runs once")
    }

    fn halt(&self) {
        self.change(|_| self.is_halted.store(true, Relaxed));
    }

    fn change(&self, change: impl FnOnce(&mut Roster<Q>)) {
        let mut roster = lock(&self.roster);
        change(&mut roster);
        if roster.waiting > 0 {
            self.changed.notify_all();
        }
    }

    /// Waits for a node to help with, below `own` if there is one. Gives `None` once `own` has no
    /// helpers left, or the team is halted.
    fn join(&self, own: Option<&Split<Q>>) -> Option<Arc<Split<Q>>> {
        let mut roster = lock(&self.roster);
        while !self.is_halted.load(Relaxed) && own.is_none_or(|own| own.helpers.load(Relaxed) > 0) {
            let may_join = |split: &&Arc<Split<Q>>| {
                split.has_moves()
                    && !split.is_wasted()
                    && own.is_none_or(|own| split.lineage().any(|above| std::ptr::eq(above, own)))
            };
            if let Some(split) =
                roster.open.iter().filter(may_join).max_by_key(|split| split.offer.size)
            {
                split.helpers.fetch_add(1, Relaxed);
                return Some(Arc::clone(split));
            }
            roster.waiting += 1;
            roster = self.changed.wait(roster).unwrap_or_else(PoisonError::into_inner);
            roster.waiting -= 1;
        }
        None
    }
}
