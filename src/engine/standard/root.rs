//! The root moves, and one iteration over them.

use super::confidence::Confidence;
use super::midgame::INFINITY;
use super::search::Search;
use crate::board::kernel::{Isa, Position};
use crate::engine::evaluation::{DISC, Lookup, estimate, hundredths};
use crate::othello::{Bitboard, Move};
use crate::search::{Line, Report, Value, meter::Halt};
use crate::{Game, Othello, game::random::Rng};

/// The most noise that a seed adds to a move's score in the midgame.
const MAX_NOISE: i32 = DISC / 2;

/// How far an iteration looks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Iteration {
    Depth(u32),
    End(Confidence),
}

pub(super) struct RootMove {
    pub(super) mv: Move,
    child: Position,
    /// In the evaluation's units.
    pub(super) score: i32,
    noise: i32,
    pub(super) replies: Vec<Move>,
    is_proven: bool,
}

pub(super) struct Root {
    /// The best first. Only the first `wanted` have exact scores.
    pub(super) moves: Vec<RootMove>,
    wanted: usize,
    pub(super) empties: u32,
    /// Scores are clamped to this many discs either way. Two is enough to prove who wins.
    pub(super) reach: i32,
    /// The last iteration that was finished.
    pub(super) finished: Iteration,
}

impl Root {
    /// `game` has a move that is not on the `skipped` squares.
    pub(super) fn new(
        game: &Othello,
        skipped: Bitboard,
        weights: Lookup<'_>,
        wanted: usize,
        seed: Option<u64>,
    ) -> Self {
        let score = estimate(game, weights);
        let mut rng = seed.map(|seed| Rng::new(seed, game.board().mover));
        let mut moves = Vec::with_capacity(game.legal_moves().len());
        let is_wanted = |mv: &Move| mv.square().is_none_or(|square| !skipped.contains(square));
        moves.extend(game.legal_moves().filter(is_wanted).filter_map(|mv| {
            let noise = rng.as_mut().map_or(0, |rng| rng.below(MAX_NOISE as u32 + 1) as i32);
            Some(RootMove {
                mv,
                child: game.after(mv).ok()?.position(),
                score,
                noise,
                replies: Vec::new(),
                is_proven: false,
            })
        }));
        if let Some(mut rng) = rng {
            rng.shuffle(&mut moves);
        }
        Self {
            wanted: wanted.min(moves.len()),
            moves,
            empties: game.empty_squares().len() as u32,
            reach: 64,
            finished: Iteration::Depth(0),
        }
    }

    /// Searches every move. If it halts, the first move is still the best one known.
    pub(super) fn search<I: Isa>(
        &mut self,
        search: &mut Search<'_, I>,
        iteration: Iteration,
    ) -> Result<(), Halt> {
        // No noise without selectivity or in the endgame, where the best move must really be the
        // best.
        let has_noise = search.is_selective && matches!(iteration, Iteration::Depth(_));
        let merit = |found: &RootMove| found.score + if has_noise { found.noise } else { 0 };
        for index in 0..self.moves.len() {
            search.meter.visit()?;
            let handicap = merit(&self.moves[index]) - self.moves[index].score;
            let floor =
                (index >= self.wanted).then(|| merit(&self.moves[self.wanted - 1]) - handicap);
            let found = &mut self.moves[index];
            let mut is_better = false;
            let searched = match iteration {
                Iteration::Depth(depth) => {
                    found.search_to_depth(search, depth, floor, &mut is_better)
                }
                Iteration::End(_) => found.search_to_end(search, self.reach, floor, &mut is_better),
            };
            if is_better {
                let score = merit(found);
                let rank = self.moves[..index.min(self.wanted)]
                    .partition_point(|better| merit(better) >= score);
                self.moves[rank..=index].rotate_right(1);
            }
            searched?;
        }
        self.finished = iteration;
        Ok(())
    }

    /// Tells whether every wanted score is ±64 discs. No evaluation is that large, so those are
    /// proofs unless the search was selective.
    pub(super) fn has_only_wipe_outs(&self) -> bool {
        !self.is_solved()
            && self.moves[..self.wanted].iter().all(|found| found.score.abs() == 64 * DISC)
    }

    pub(super) fn is_solved(&self) -> bool {
        self.finished == Iteration::End(Confidence::PROOF)
    }

    pub(super) fn report(&self, nodes: u64) -> Report<Move> {
        let line = |found: &RootMove| {
            let margin = self.is_solved().then_some(found.score / DISC);
            let value = match margin {
                Some(margin) => Value::of_margin(margin),
                None if found.is_proven && found.score > 0 => Value::Win,
                None => Value::Estimate(hundredths(found.score)),
            };
            Line::new(found.mv, value)
                .followed_by(found.replies.iter().copied())
                .with_margin(margin)
        };
        let depth = match self.finished {
            Iteration::Depth(depth) => depth,
            Iteration::End(_) => self.empties,
        };
        Report::of_lines(self.moves[..self.wanted].iter().map(line))
            .with_depth(depth)
            .with_nodes(nodes)
    }
}

/// Both searches set `is_better` as soon as the move is known to score above `floor`, so that a
/// halt doesn't lose it.
impl RootMove {
    fn search_to_depth<I: Isa>(
        &mut self,
        search: &mut Search<'_, I>,
        depth: u32,
        floor: Option<i32>,
        is_better: &mut bool,
    ) -> Result<(), Halt> {
        let child = search.node(self.child);
        if let Some(floor) = floor {
            let score = -search.null_window(&child, -floor - 1, depth - 1)?;
            if score <= floor {
                return Ok(());
            }
            (self.score, self.replies, *is_better) = (score, Vec::new(), true);
        }
        let mut line = Vec::new();
        let alpha = floor.unwrap_or(-INFINITY);
        let score = -search.pv_search(&child, -INFINITY, -alpha, depth - 1, Some(&mut line))?;
        line.reverse();
        (self.score, self.replies, *is_better) = (score, line, score > alpha);
        Ok(())
    }

    fn search_to_end<I: Isa>(
        &mut self,
        search: &mut Search<'_, I>,
        reach: i32,
        floor: Option<i32>,
        is_better: &mut bool,
    ) -> Result<(), Halt> {
        let mut lower = -reach;
        if let Some(floor) = floor.map(|floor| floor / DISC) {
            let empties = self.child.board.empty().count_ones();
            lower =
                if floor < reach { -search.solve(self.child, -floor - 1, empties)? } else { floor };
            if lower <= floor {
                return Ok(());
            }
            lower = lower.min(reach);
            (self.score, self.replies, *is_better) = (lower * DISC, Vec::new(), true);
        }
        let guess = (self.score + DISC).div_euclid(2 * DISC) * 2;
        let score = -search.mtdf(self.child, -guess, (-reach, -lower))?;
        let is_proven = search.confidence == Confidence::PROOF && reach == 64;
        self.replies = if is_proven {
            search.proven_line(self.child, -score)?
        } else {
            search.likely_line(self.child)
        };
        (self.score, self.is_proven, *is_better) = (score * DISC, is_proven, true);
        Ok(())
    }
}
