//! How the search's nodes are shared among threads.

use super::question::{Found, Question, Shared};
use super::ranking::Ranking;
use super::search::Search;
use crate::board::kernel::{Isa, Position};
use crate::search::meter::Halt;
use crate::search::team::{Member, Offer, Seat, Team};
use std::sync::atomic::Ordering::Relaxed;

impl<I: Isa> Search<'_, I> {
    /// Asks `question` of the ranked moves, with any thread that is free. `best` is the bound so far.
    #[inline(never)]
    pub(super) fn try_together(
        &mut self,
        team: &Team<Shared>,
        question: Question,
        ranking: &mut Ranking,
        best: i32,
    ) -> Result<Found, Halt> {
        let squares: Vec<_> = std::iter::from_fn(|| ranking.take_best()).collect();
        let offer = Offer {
            moves: squares.len(),
            alpha: question.alpha.into(),
            size: question.depth.unwrap_or_else(|| question.board.empty().count_ones()),
            question: Shared {
                question,
                squares,
                confidence: self.confidence,
                has_doubts: false.into(),
            },
        };
        let doubts = self.doubts;
        let split = self.share(team, offer)?;
        let (shared, (score, nth)) = (split.question(), split.best());
        self.doubts = doubts + u64::from(shared.has_doubts.load(Relaxed));
        Ok((best.max(score as i32), nth.map(|nth| shared.squares[nth])))
    }
}

impl<'a, I: Isa> Member<'a> for Search<'a, I> {
    type Question = Shared;

    fn seat(&mut self) -> &mut Seat<'a, Shared> {
        &mut self.seat
    }

    fn nodes(&self) -> u64 {
        self.meter.nodes
    }

    fn ask(&mut self, shared: &Shared, nth: usize) -> Result<i64, Halt> {
        let Question { board, alpha, depth } = shared.question;
        let (confidence, doubts) = (self.confidence, self.doubts);
        let mut child = Position { board, legal: 0 };
        self.isa.call_advance(&mut child, shared.squares[nth]);
        self.confidence = shared.confidence;
        let score = match depth {
            Some(depth) => self.scout_move(&self.node(child), alpha, depth, true),
            None => self.test(child, -alpha, child.board.empty().count_ones()).map(|score| -score),
        };
        self.confidence = confidence;
        shared.has_doubts.fetch_or(self.doubts != doubts, Relaxed);
        score.map(i64::from)
    }
}
