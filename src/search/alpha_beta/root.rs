//! The root moves, and their scores from each iteration of iterative deepening.

use super::Hooks;
use super::parallel::SplitTask;
use super::score::{self, INFINITY, Score};
use super::tree::{Height, Search, Window};
use crate::Game;
use crate::search::{Line, Report, Value, meter::Halt, thread_pool::ThreadPool};

#[derive(Clone)]
struct RootMove<M> {
    mv: M,
    replies: Vec<M>,
    score: Score,
    met_horizon: bool,
}

#[derive(Clone)]
pub(super) struct Root<M> {
    /// The best first. Only the first `wanted` have exact scores; the others have upper bounds.
    moves: Vec<RootMove<M>>,
    wanted: usize,
    pub(super) depth: u32,
    /// Whether the scores come from a finished iteration, with no proof that rests on a hash key.
    is_certain: bool,
    has_margins: bool,
}

impl<M: Copy + Eq> Root<M> {
    pub(super) fn new(moves: Vec<M>, wanted: usize, estimate: i32) -> Self {
        let start =
            |mv| RootMove { mv, replies: Vec::new(), score: estimate.into(), met_horizon: true };
        let moves: Vec<_> = moves.into_iter().map(start).collect();
        Self {
            wanted: wanted.min(moves.len()),
            moves,
            depth: 0,
            is_certain: true,
            has_margins: false,
        }
    }

    /// Searches one ply deeper. If it halts, the first move is still the best one known.
    pub(super) fn deepen<G: Game<Move = M>>(
        &mut self,
        game: &G,
        search: &mut Search<'_, G, impl Hooks<G>>,
    ) -> Result<(), Halt> {
        // Once the depth is far past the longest line, only pruning can stand in the way of a
        // proof.
        search.is_selective = self.depth as usize <= 2 * search.stack.len();
        let mut next = self.clone();
        let searched = next.search_moves(game, search, true).and_then(|()| {
            let claims = next.lines().any(|line| line.is_exact());
            if claims && search.has_trusted_keys {
                next.search_moves(game, search, false)
            } else {
                Ok(())
            }
        });
        if searched.is_ok() {
            *self = Self { depth: self.depth + 1, ..next };
        } else {
            self.learn_from_unfinished(next);
        }
        searched
    }

    /// An unfinished iteration may have found a better move, but it can't make a proof or undo one.
    /// So a win that it saw is clamped to the best estimate so far, and a loss to the worst.
    fn learn_from_unfinished(&mut self, mut next: Self) {
        let has_proof = self.lines().any(|line| line.is_exact());
        let before = &self.moves[0];
        let now = &next.moves[0];
        if has_proof || score::result_sign(now.score) < 0 && now.mv == before.mv {
            return;
        }
        let scores = next.moves[..next.wanted].iter().map(|found| found.score);
        let (worst, best) = scores
            .filter(|&score| score::result_sign(score) == 0)
            .fold((before.score, before.score), |(worst, best), score| {
                (worst.min(score), best.max(score))
            });
        next.moves.iter_mut().for_each(|found| found.score = found.score.clamp(worst, best));
        *self = next;
    }

    fn search_moves<G: Game<Move = M>>(
        &mut self,
        game: &G,
        search: &mut Search<'_, G, impl Hooks<G>>,
        trusts_keys: bool,
    ) -> Result<(), Halt> {
        (search.trusts_keys, search.has_trusted_keys, self.is_certain) =
            (trusts_keys, false, false);
        let height = Height { ply: 0, depth: self.depth + 1 };
        for index in 0..self.moves.len() {
            if let Some(pool) = search.pool_for(0).filter(|_| index >= self.wanted) {
                self.search_in_parallel(pool, game, search, height, index)?;
                break;
            }
            let tried = if index < self.wanted { 0 } else { index };
            self.search_move(game, search, height, index, tried)?;
        }
        (self.is_certain, self.has_margins) = (true, search.has_margins);
        Ok(())
    }

    /// Scores the move at `index`. If it is among the `wanted` best, sorts it into place.
    fn search_move<G: Game<Move = M>>(
        &mut self,
        game: &G,
        search: &mut Search<'_, G, impl Hooks<G>>,
        height: Height,
        index: usize,
        tried: usize,
    ) -> Result<(), Halt> {
        let alpha = if index < self.wanted { -INFINITY } else { self.moves[self.wanted - 1].score };
        let window = Window { alpha, beta: INFINITY };
        let horizons = search.horizons;
        let score = search.score_move(game, self.moves[index].mv, height, window, tried)?;
        self.moves[index].met_horizon = search.horizons > horizons;
        if score > alpha {
            (self.moves[index].score, self.moves[index].replies) = (score, search.replies());
            let rank = self.moves[..index.min(self.wanted)]
                .partition_point(|better| better.score >= score);
            self.moves[rank..=index].rotate_right(1);
        }
        Ok(())
    }

    /// Searches the moves from `first` on in parallel. None of them is among the `wanted` best so
    /// far.
    fn search_in_parallel<G: Game<Move = M>>(
        &mut self,
        pool: &ThreadPool<SplitTask<G>>,
        game: &G,
        search: &mut Search<'_, G, impl Hooks<G>>,
        height: Height,
        first: usize,
    ) -> Result<(), Halt> {
        let mut queue: Vec<_> =
            self.moves.iter().map(|left| left.mv).enumerate().skip(first).collect();
        while !queue.is_empty() {
            let asked = queue.clone();
            let horizons = search.horizons;
            let alpha = self.moves[self.wanted - 1].score;
            let (_, better) = search.find_better_move(pool, game, &mut queue, height, alpha)?;
            for searched in &mut self.moves[self.wanted..] {
                if asked.iter().any(|&(_, mv)| mv == searched.mv) {
                    searched.met_horizon = search.horizons > horizons;
                }
            }
            if let Some(index) = self.moves.iter().position(|found| Some(found.mv) == better) {
                self.search_move(game, search, height, index, 0)?;
            }
        }
        Ok(())
    }

    fn lines(&self) -> impl Iterator<Item = Line<M>> {
        self.moves[..self.wanted].iter().enumerate().map(|(rank, found)| {
            // The first line's value is the position's, so it is exact only if the other moves' are
            // too.
            let is_solved = self.is_certain
                && if rank == 0 {
                    self.moves.iter().all(|other| !other.met_horizon)
                } else {
                    !found.met_horizon
                };
            let value = match score::result_sign(found.score) {
                1 if self.is_certain => Value::Win,
                -1 if self.is_certain => Value::Loss,
                _ if is_solved => Value::Draw,
                _ => Value::Estimate(found.score.clamp(i32::MIN.into(), i32::MAX.into()) as i32),
            };
            let margin = (is_solved && self.has_margins).then(|| score::margin(found.score));
            Line::new(found.mv, value)
                .followed_by(found.replies.iter().copied())
                .with_margin(margin)
        })
    }

    /// Tells whether a deeper search could add nothing.
    pub(super) fn is_settled(&self) -> bool {
        self.lines().all(|line| line.is_exact() && line.margin().is_some() == self.has_margins)
    }

    pub(super) fn report(&self, nodes: u64) -> Report<M> {
        Report::of_lines(self.lines()).with_depth(self.depth).with_nodes(nodes)
    }
}
