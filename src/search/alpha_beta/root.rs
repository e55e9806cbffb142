//! The moves of the position itself, and what each iteration has shown of them.

use super::Hooks;
use super::score::{self, INFINITY, Score};
use super::sharing::Question;
use super::tree::{Place, Search, Window};
use crate::Game;
use crate::search::{Line, Report, Value, meter::Halt, team::Team};

#[derive(Clone)]
struct RootMove<M> {
    mv: M,
    replies: Vec<M>,
    score: Score,
    met_horizon: bool,
}

#[derive(Clone)]
pub(super) struct Root<M> {
    /// The best first. Only the `wanted` best have true scores.
    moves: Vec<RootMove<M>>,
    wanted: usize,
    pub(super) depth: u32,
    /// Whether the scores are those of a whole iteration that owes nothing to the table's keys.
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

    /// Searches one ply deeper. If it halts, the front move is still the best one known.
    pub(super) fn deepen<G: Game<Move = M>>(
        &mut self,
        game: &G,
        search: &mut Search<'_, G, impl Hooks<G>>,
    ) -> Result<(), Halt> {
        // Long after the last line has ended, only the hooks' guesses stand in the way of a proof.
        search.guesses = self.depth as usize <= 2 * search.levels.len();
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

    /// Half an iteration may have found a better move. It can't take back a proof or make one, so
    /// a win that it saw counts as the best estimate so far, and a loss as the worst.
    fn learn_from_unfinished(&mut self, mut next: Self) {
        let has_proof = self.lines().any(|line| line.is_exact());
        let (before, now) = (&self.moves[0], &next.moves[0]);
        if has_proof || score::decision(now.score) < 0 && now.mv == before.mv {
            return;
        }
        let scores = next.moves[..next.wanted].iter().map(|found| found.score);
        let (worst, best) = scores
            .filter(|&score| score::decision(score) == 0)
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
        let place = Place { ply: 0, depth: self.depth + 1 };
        for index in 0..self.moves.len() {
            if let Some(team) = search.team_for(0).filter(|_| index >= self.wanted) {
                self.search_together(team, game, search, place, index)?;
                break;
            }
            let tried = if index < self.wanted { 0 } else { index };
            self.search_move(game, search, place, index, tried)?;
        }
        (self.is_certain, self.has_margins) = (true, search.has_margins);
        Ok(())
    }

    /// Scores the move at `index`, and moves it to its rank if it is among the wanted ones.
    fn search_move<G: Game<Move = M>>(
        &mut self,
        game: &G,
        search: &mut Search<'_, G, impl Hooks<G>>,
        place: Place,
        index: usize,
        tried: usize,
    ) -> Result<(), Halt> {
        let alpha = if index < self.wanted { -INFINITY } else { self.moves[self.wanted - 1].score };
        let (window, horizons) = (Window { alpha, beta: INFINITY }, search.horizons);
        let score = search.score_move(game, self.moves[index].mv, place, window, tried)?;
        self.moves[index].met_horizon = search.horizons > horizons;
        if score > alpha {
            (self.moves[index].score, self.moves[index].replies) = (score, search.replies());
            let rank = self.moves[..index.min(self.wanted)]
                .partition_point(|better| better.score >= score);
            self.moves[rank..=index].rotate_right(1);
        }
        Ok(())
    }

    /// Searches the moves from `first` on, none of which is wanted so far, with any thread that is free.
    fn search_together<G: Game<Move = M>>(
        &mut self,
        team: &Team<Question<G>>,
        game: &G,
        search: &mut Search<'_, G, impl Hooks<G>>,
        place: Place,
        first: usize,
    ) -> Result<(), Halt> {
        let mut queue: Vec<_> =
            self.moves.iter().map(|left| left.mv).enumerate().skip(first).collect();
        while !queue.is_empty() {
            let (asked, horizons) = (queue.clone(), search.horizons);
            let alpha = self.moves[self.wanted - 1].score;
            let (_, better) = search.sift(team, game, &mut queue, place, alpha)?;
            for sifted in &mut self.moves[self.wanted..] {
                if asked.iter().any(|&(_, mv)| mv == sifted.mv) {
                    sifted.met_horizon = search.horizons > horizons;
                }
            }
            if let Some(index) = self.moves.iter().position(|found| Some(found.mv) == better) {
                self.search_move(game, search, place, index, 0)?;
            }
        }
        Ok(())
    }

    fn lines(&self) -> impl Iterator<Item = Line<M>> {
        self.moves[..self.wanted].iter().enumerate().map(|(rank, found)| {
            // The first line speaks for the position, so the other moves must be settled too.
            let is_solved = self.is_certain
                && if rank == 0 {
                    self.moves.iter().all(|other| !other.met_horizon)
                } else {
                    !found.met_horizon
                };
            let value = match score::decision(found.score) {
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
