//! Parallel search: splitting a node among threads.

use super::move_picker::MovePicker;
use super::null_window::{Found, NullWindow, SplitTask};
use super::search::Search;
use crate::board::kernel::{Isa, Position};
use crate::search::meter::Halt;
use crate::search::thread_pool::{PoolLink, SplitWork, ThreadPool, Worker};
use std::sync::atomic::Ordering::Relaxed;

impl<I: Isa> Search<'_, I> {
    /// Searches the moves of `picker` with any thread that is free. `best` is the bound so far.
    #[inline(never)]
    pub(super) fn search_in_parallel(
        &mut self,
        pool: &ThreadPool<SplitTask>,
        window: NullWindow,
        picker: &mut MovePicker,
        best: i32,
    ) -> Result<Found, Halt> {
        let squares: Vec<_> = std::iter::from_fn(|| picker.take_best()).collect();
        let work = SplitWork {
            moves: squares.len(),
            alpha: window.alpha.into(),
            size: window.depth.unwrap_or_else(|| window.board.empty().count_ones()),
            task: SplitTask {
                window,
                squares,
                confidence: self.confidence,
                used_probcut: false.into(),
            },
        };
        let probcuts = self.probcuts;
        let split = self.split(pool, work)?;
        let shared = split.task();
        let (score, nth) = split.best();
        self.probcuts = probcuts + u64::from(shared.used_probcut.load(Relaxed));
        Ok((best.max(score as i32), nth.map(|nth| shared.squares[nth])))
    }
}

impl<'a, I: Isa> Worker<'a> for Search<'a, I> {
    type Task = SplitTask;

    fn link(&mut self) -> &mut PoolLink<'a, SplitTask> {
        &mut self.link
    }

    fn nodes(&self) -> u64 {
        self.meter.nodes
    }

    fn search_shared_move(&mut self, shared: &SplitTask, nth: usize) -> Result<i64, Halt> {
        let NullWindow { board, alpha, depth } = shared.window;
        let confidence = self.confidence;
        let probcuts = self.probcuts;
        let mut child = Position { board, legal: 0 };
        self.isa.call_advance(&mut child, shared.squares[nth]);
        self.confidence = shared.confidence;
        let score = match depth {
            Some(depth) => self.search_with_reduction(&self.node(child), alpha, depth, true),
            None => self.solve(child, -alpha, child.board.empty().count_ones()).map(|score| -score),
        };
        self.confidence = confidence;
        shared.used_probcut.fetch_or(self.probcuts != probcuts, Relaxed);
        score.map(i64::from)
    }
}
