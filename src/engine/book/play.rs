//! How the engine plays from a book.

use super::graph::{Book, BookMove, Key};
use crate::engine::discs::Discs;
use crate::engine::standard::{Aim, Searcher};
use crate::game::lists::sort_short;
use crate::othello::Move;
use crate::search::{Limits, Line, Progress, Report, Value};
use crate::{Game, Othello, game::random::Rng};
use std::cmp::Reverse;

/// The most noise that a seed adds to a move's value, in hundredths of a disc. A book's values can
/// each be off by a disc, so a move that seems two discs worse is still chosen one time in
/// eighteen.
const MAX_NOISE: u32 = 300;

fn estimate(value: Discs) -> Value {
    Value::Estimate(value.hundredths())
}

impl Book {
    /// Follows the best moves as far as the book goes.
    fn line(&self, game: &Othello, first: &BookMove) -> Line<Move> {
        let step = |&(game, mv): &(Othello, Move)| {
            let next = game.after(mv).ok()?;
            Some((next, self.moves(&next).first()?.mv()))
        };
        let replies = std::iter::successors(Some((*game, first.mv())), step).skip(1);
        Line::new(first.mv(), estimate(first.value())).followed_by(replies.map(|(_, mv)| mv))
    }

    fn report_of(&self, game: &Othello, moves: &[BookMove]) -> Option<Report<Move>> {
        let depth = self.entries.get(&Key::of(game))?.depth;
        Some(
            Report::of_lines(moves.iter().map(|found| self.line(game, found)))
                .with_depth(depth.into()),
        )
    }

    /// Returns a line for each move that the book has.
    pub(in crate::engine) fn report(&self, game: &Othello) -> Option<Report<Move>> {
        self.report_of(game, &self.moves(game))
    }

    /// Returns a report for a position that the book has. If more lines are wanted than the book
    /// can rank, the other moves are searched to `depth`.
    pub(in crate::engine) fn answer(
        &self,
        game: &Othello,
        searcher: &mut Searcher,
        (limits, depth): (&Limits, Option<u32>),
        progress: &mut Progress<'_, Move>,
    ) -> Option<Report<Move>> {
        let mut moves = self.moves(game);
        let wanted = limits.lines();
        if let Some(seed) = searcher.seed.filter(|_| wanted == 1) {
            let mut rng = Rng::new(seed, game.board().mover);
            let with_noise = |found: BookMove| {
                (found.value().hundredths() + rng.below(MAX_NOISE + 1) as i32, found)
            };
            let mut noisy = Vec::from_iter(moves.into_iter().map(with_noise));
            sort_short(&mut noisy, |&(value, _)| Reverse(value));
            moves = noisy.into_iter().map(|(_, found)| found).collect();
        }
        let known = self.report_of(game, &moves[..wanted.min(moves.len())])?;
        let is_stopped = progress(&known).is_break();
        let Some(exit) = moves.iter().find(|found| !found.stays_in_book()).map(BookMove::value)
        else {
            return Some(known);
        };
        let sure = moves.iter().filter(|found| found.value() >= exit).count();
        if is_stopped || wanted <= sure || moves.len() == game.legal_moves().len() {
            return Some(known);
        }

        // The book's own search found none of these better than its exit.
        let capped = |line: &Line<Move>| {
            Line::new(line.first_move(), estimate(Discs::of_line(line).min(exit)))
                .followed_by(line.moves()[1..].iter().copied())
        };
        let joined = |others: &Report<Move>| {
            let mut lines = Vec::from_iter(
                known.lines().iter().cloned().chain(others.lines().iter().map(capped)),
            );
            sort_short(&mut lines, |line| Reverse(Discs::of_line(line)));
            Report::of_lines(lines.into_iter().take(wanted))
                .with_depth(others.depth())
                .with_nodes(others.nodes())
        };
        let skipped = moves.iter().filter_map(|found| found.mv().square()).collect();
        let limits = limits.clone().with_lines(wanted - sure);
        Some(joined(&searcher.search(
            game,
            skipped,
            Aim::Estimate(depth),
            &limits,
            &mut |others| progress(&joined(others)),
        )))
    }
}
