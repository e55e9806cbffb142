//! One thread's part in a parallel search: it splits its own nodes, and helps at other threads'
//! split points.

use super::{SplitPoint, SplitWork, ThreadPool, lock};
use crate::search::meter::Halt;
use std::sync::{Arc, atomic::Ordering::Relaxed};

/// A thread's link to its pool, if it has one.
pub(crate) struct PoolLink<'a, Q> {
    pub(crate) pool: Option<&'a ThreadPool<Q>>,
    /// The nearest split point above the current node.
    split: Option<Arc<SplitPoint<Q>>>,
}

impl<'a, Q> PoolLink<'a, Q> {
    pub(crate) fn new(pool: Option<&'a ThreadPool<Q>>) -> Self {
        Self { pool, split: None }
    }

    /// Halts if the search has stopped, or if another thread has found a cutoff above this node.
    #[inline(always)]
    pub(crate) fn check(&self) -> Result<(), Halt> {
        match self.pool {
            Some(pool)
                if pool.is_halted.load(Relaxed)
                    || self.split.as_deref().is_some_and(SplitPoint::is_cut_off) =>
            {
                Err(Halt)
            }
            _ => Ok(()),
        }
    }
}

/// One thread's search.
pub(crate) trait Worker<'a>: Sized {
    type Task: 'a;

    fn link(&mut self) -> &mut PoolLink<'a, Self::Task>;

    fn nodes(&self) -> u64;

    /// Does a null-window search of move number `nth` of `task`.
    fn search_shared_move(&mut self, task: &Self::Task, nth: usize) -> Result<i64, Halt>;

    /// Makes a split point, and searches its moves with any thread that is free, until one is above
    /// alpha.
    #[inline(never)]
    fn split(
        &mut self,
        pool: &ThreadPool<Self::Task>,
        work: SplitWork<Self::Task>,
    ) -> Result<Arc<SplitPoint<Self::Task>>, Halt> {
        let split = Arc::new(SplitPoint::new(work, self.link().split.clone()));
        pool.change(|state| state.open.push(Arc::clone(&split)));
        work_on(self, pool, &split);
        lock(&pool.state).open.retain(|open| !Arc::ptr_eq(open, &split));
        while let Some(below) = pool.join(Some(&split)) {
            work_on(self, pool, &below);
            pool.change(|_| _ = below.helpers.fetch_sub(1, Relaxed));
        }
        self.link().check()?;
        Ok(split)
    }

    /// Helps the other threads until the pool is halted.
    fn help(mut self) {
        let Some(pool) = self.link().pool else { return };
        while let Some(split) = pool.join(None) {
            let nodes = self.nodes();
            work_on(&mut self, pool, &split);
            pool.helper_nodes.fetch_add(self.nodes() - nodes, Relaxed);
            pool.change(|_| _ = split.helpers.fetch_sub(1, Relaxed));
        }
    }
}

fn work_on<'a, M: Worker<'a>>(
    worker: &mut M,
    pool: &ThreadPool<M::Task>,
    split: &Arc<SplitPoint<M::Task>>,
) {
    let outer = worker.link().split.replace(Arc::clone(split));
    while let Some(nth) = split.take_move() {
        match worker.link().check().and_then(|()| worker.search_shared_move(split.task(), nth)) {
            Ok(score) => split.record(nth, score),
            Err(Halt) if split.is_cut_off() => break,
            Err(Halt) => {
                pool.halt();
                break;
            }
        }
    }
    worker.link().split = outer;
}
