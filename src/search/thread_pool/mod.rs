//! Parallel search by "young brothers wait" (YBWC): a node's first move is searched alone. If that
//! gives no cutoff, the node becomes a split point, and any idle thread may take its other moves.
//!
//! Idle threads join the largest split point, so they seldom need new work. A thread that waits for
//! the helpers of its own split point helps only below it, so that it is free when they are done.

mod split_point;
mod worker;

pub(crate) use split_point::SplitWork;
pub(crate) use worker::{PoolLink, Worker};

use super::meter::Meter;
use split_point::SplitPoint;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::{panic::resume_unwind, thread};

/// Large, since a thread may be deep in its own search when it joins another's.
const THREAD_STACK: usize = 16 << 20;

/// Ignores poisoning: a thread that panics halts the pool, so the others only need to finish.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

struct PoolState<Q> {
    open: Vec<Arc<SplitPoint<Q>>>,
    waiting: usize,
}

/// The threads of one search. `Q` describes the work at a split point.
pub(crate) struct ThreadPool<Q> {
    threads: usize,
    state: Mutex<PoolState<Q>>,
    changed: Condvar,
    is_halted: AtomicBool,
    /// The node budget that the threads share.
    node_budget: AtomicU64,
    /// The nodes of the work that the helpers have finished.
    helper_nodes: AtomicU64,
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

impl<Q> ThreadPool<Q> {
    /// Returns a pool that may visit the nodes that `meter` has left.
    pub(crate) fn new(threads: usize, meter: &Meter<'_>) -> Self {
        Self {
            threads,
            state: Mutex::new(PoolState { open: Vec::new(), waiting: 0 }),
            changed: Condvar::new(),
            is_halted: false.into(),
            node_budget: meter.nodes_left().into(),
            helper_nodes: 0.into(),
        }
    }

    /// Returns a new thread's link to the pool, and its meter, which counts from 0.
    pub(crate) fn add_worker<'a>(&'a self, meter: &Meter<'a>) -> (PoolLink<'a, Q>, Meter<'a>) {
        (PoolLink::new((self.threads > 1).then_some(self)), meter.drawing_from(&self.node_budget))
    }

    /// Counts the helpers' nodes. It is exact once they have ended.
    pub(crate) fn helper_nodes(&self) -> u64 {
        self.helper_nodes.load(Relaxed)
    }

    /// Runs `lead` on this thread, and each of `helpers` on a thread of its own until `lead`
    /// returns.
    pub(crate) fn run<R>(&self, helpers: Vec<Helper<'_>>, lead: impl FnOnce() -> R) -> R
    where
        Q: Send + Sync,
    {
        let mut lead = Some(lead);
        let mut result = None;
        run_threads(helpers, &mut || result = lead.take().map(|lead| lead()), &|| self.halt());
        result.expect("the leader runs once")
    }

    fn halt(&self) {
        self.change(|_| self.is_halted.store(true, Relaxed));
    }

    fn change(&self, change: impl FnOnce(&mut PoolState<Q>)) {
        let mut state = lock(&self.state);
        change(&mut state);
        if state.waiting > 0 {
            self.changed.notify_all();
        }
    }

    /// Waits for a split point to help at, below `own` if that is given. Returns `None` once `own`
    /// has no helpers left, or the pool is halted.
    fn join(&self, own: Option<&SplitPoint<Q>>) -> Option<Arc<SplitPoint<Q>>> {
        let mut state = lock(&self.state);
        while !self.is_halted.load(Relaxed) && own.is_none_or(|own| own.helpers.load(Relaxed) > 0) {
            let may_join = |split: &&Arc<SplitPoint<Q>>| {
                split.has_moves()
                    && !split.is_cut_off()
                    && own.is_none_or(|own| split.ancestors().any(|above| std::ptr::eq(above, own)))
            };
            if let Some(split) =
                state.open.iter().filter(may_join).max_by_key(|split| split.work.size)
            {
                split.helpers.fetch_add(1, Relaxed);
                return Some(Arc::clone(split));
            }
            state.waiting += 1;
            state = self.changed.wait(state).unwrap_or_else(PoisonError::into_inner);
            state.waiting -= 1;
        }
        None
    }
}
