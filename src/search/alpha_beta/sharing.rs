//! How the search's nodes are shared among threads. They only sift out the moves that are no better
//! than the best so far; the node's own thread finds the value and the line of one that is.

use super::Hooks;
use super::score::Score;
use super::tree::{Place, Search, Window};
use crate::Game;
use crate::search::meter::Halt;
use crate::search::team::{Member, Offer, Seat, Team};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// A node's moves are shared once those before them have taken this many nodes: about the time that
/// it takes to wake a thread.
const SHARING_NODES: u64 = 256;

/// Moves, each with the number that are tried before it.
pub(super) type Queue<M> = Vec<(usize, M)>;

pub(super) struct Question<G: Game> {
    game: G,
    moves: Queue<G::Move>,
    place: Place,
    alpha: Score,
    trusts_keys: bool,
    guesses: bool,
    met_horizon: AtomicBool,
    has_trusted_keys: AtomicBool,
    has_margins: AtomicBool,
}

impl<'a, G: Game + 'a, H: Hooks<G>> Search<'a, G, H> {
    /// Returns the team, if a node that began at the count of `nodes` is worth sharing by now.
    #[inline]
    pub(super) fn team_for(&self, nodes: u64) -> Option<&'a Team<Question<G>>> {
        self.seat.team.filter(|_| self.meter.nodes - nodes >= SHARING_NODES)
    }

    /// Goes on from `best` as [`best_of`](Self::best_of) does, with any thread that is free.
    #[inline(never)]
    pub(super) fn best_together(
        &mut self,
        team: &Team<Question<G>>,
        game: &G,
        mut queue: Queue<G::Move>,
        place: Place,
        window: Window,
        mut best: (Score, Option<G::Move>),
    ) -> Result<(Score, Option<G::Move>), Halt> {
        while !queue.is_empty() {
            let left = Window { alpha: window.alpha.max(best.0), ..window };
            let (mut score, better) = self.sift(team, game, &mut queue, place, left.alpha)?;
            let Some(mv) = better else { return Ok((best.0.max(score), best.1)) };
            if window.is_open() {
                score = self.score_move(game, mv, place, left, 0)?;
            }
            if self.weigh(&mut best, (score, mv), place, left) {
                break;
            }
        }
        Ok(best)
    }

    /// Takes moves from `queue` until one is above `alpha`. Returns the best bound, with that move.
    pub(super) fn sift(
        &mut self,
        team: &Team<Question<G>>,
        game: &G,
        queue: &mut Queue<G::Move>,
        place: Place,
        alpha: Score,
    ) -> Result<(Score, Option<G::Move>), Halt> {
        let question = Question {
            game: game.clone(),
            moves: queue.clone(),
            place,
            alpha,
            trusts_keys: self.trusts_keys,
            guesses: self.guesses,
            met_horizon: false.into(),
            has_trusted_keys: false.into(),
            has_margins: false.into(),
        };
        let horizons = self.horizons;
        let split =
            self.share(team, Offer { question, moves: queue.len(), alpha, size: place.depth })?;
        let (question, (score, better)) = (split.question(), split.best());
        self.horizons = horizons + u64::from(question.met_horizon.load(Relaxed));
        self.has_trusted_keys |= question.has_trusted_keys.load(Relaxed);
        self.has_margins |= question.has_margins.load(Relaxed);
        let is_left = |&(nth, score): &(usize, Option<Score>)| {
            Some(nth) != better && score.is_none_or(|score| score > alpha)
        };
        let left = split.scores().into_iter().enumerate().filter(is_left);
        *queue = left.map(|(nth, _)| question.moves[nth]).collect();
        Ok((score, better.map(|nth| question.moves[nth].1)))
    }
}

impl<'a, G: Game + 'a, H: Hooks<G>> Member<'a> for Search<'a, G, H> {
    type Question = Question<G>;

    fn seat(&mut self) -> &mut Seat<'a, Question<G>> {
        &mut self.seat
    }

    fn nodes(&self) -> u64 {
        self.meter.nodes
    }

    fn ask(&mut self, question: &Question<G>, nth: usize) -> Result<Score, Halt> {
        let (&Question { place, alpha, .. }, (tried, mv)) = (question, question.moves[nth]);
        let (horizons, had_trusted_keys) = (self.horizons, self.has_trusted_keys);
        (self.trusts_keys, self.guesses) = (question.trusts_keys, question.guesses);
        self.has_trusted_keys = false;
        let score =
            self.score_move(&question.game, mv, place, Window { alpha, beta: alpha + 1 }, tried);
        question.met_horizon.fetch_or(self.horizons > horizons, Relaxed);
        question.has_trusted_keys.fetch_or(self.has_trusted_keys, Relaxed);
        question.has_margins.fetch_or(self.has_margins, Relaxed);
        self.has_trusted_keys |= had_trusted_keys;
        score
    }
}
