//! The searches that give a book's exits their values.

use super::graph::{Book, Entry, Exit, Key, Parents};
use crate::engine::standard::{Aim, Searcher};
use crate::engine::{discs::Discs, evaluation::Weights};
use crate::search::{Limits, Report};
use crate::{game::threads, othello::Bitboard, othello::Move};
use std::{collections::BTreeSet, ops::ControlFlow};

const DEFAULT_DEPTH: u32 = 20;
/// From 24 empty squares the solver takes about a second.
const DEFAULT_PLIES: u32 = 36;
/// For each thread.
const MEMORY: usize = 64 << 20;

/// How the positions that go into a [`Book`] are searched.
///
/// Each search starts with an empty table and runs on one thread. So without a time limit, the same
/// study gives the same book on any number of threads.
///
/// ```
/// use flipside::othello::{Book, Study};
/// use flipside::{Othello, search::Limits};
/// use std::ops::ControlFlow::Continue;
///
/// let (mut book, study) = (Book::new(), Study::new(Limits::new().with_depth(4)).with_threads(2));
/// assert!(book.grow(&[Othello::new()], 50, &study, |_| Continue(())).is_continue());
/// assert_eq!(book.len(), 50);
/// ```
#[derive(Clone, Debug)]
pub struct Study {
    limits: Limits,
    threads: usize,
    plies: u32,
    weights: Weights,
}

impl Study {
    /// Applies `limits` to each search. Without a depth it looks 20 plies ahead, as the shipped
    /// book does. Once the limits are [stopped](Limits::is_stopped), the searches under way are
    /// dropped.
    #[must_use]
    pub fn new(limits: Limits) -> Self {
        Self {
            limits: limits.with_lines(1),
            threads: 1,
            plies: DEFAULT_PLIES,
            weights: Weights::shipped(),
        }
    }

    /// Searches this many positions at once, in up to 64 MiB each.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Adds no position with more than this many discs beyond the first four. The default is 36.
    #[must_use]
    pub fn with_plies(self, plies: u32) -> Self {
        Self { plies, ..self }
    }

    /// Evaluates with these weights, instead of the ones that the crate ships.
    #[must_use]
    pub fn with_weights(self, weights: Weights) -> Self {
        Self { weights, ..self }
    }

    pub(super) fn reaches(&self, key: Key) -> bool {
        key.discs <= self.plies.saturating_add(4)
    }

    fn depth(&self) -> u32 {
        self.limits.depth().unwrap_or(DEFAULT_DEPTH).max(1)
    }

    /// The last two depths are averaged, since a search of odd depth is more optimistic than one of
    /// even depth. Negamax picks out the searches' errors, so that is averaged again with any value
    /// that was `expected` of the position.
    fn search(&self, key: Key, exit_squares: Bitboard, expected: Option<Discs>) -> Entry {
        let game = key.position();
        let depth = self.depth();
        let mut entry = Entry { depth: depth.min(u8::MAX.into()) as u8, ..Entry::default() };
        if exit_squares.is_empty() {
            return entry;
        }
        let mut searcher = Searcher::new(MEMORY);
        let mut values = Vec::new();
        searcher.weights = self.weights.clone();
        let value_of = |report: &Report<Move>| Discs::of_line_in(&game, &report.lines()[0]);
        let report = searcher.search(
            &game,
            !exit_squares,
            Aim::Estimate(Some(depth)),
            &self.limits,
            &mut |report| {
                values.push(value_of(report));
                ControlFlow::Continue(())
            },
        );
        let mean = |one: Discs, other| Discs::from_hundredths((one + other).hundredths() / 2);
        let value = match values[..] {
            [.., odd, even] if report.margin().is_none() => {
                let found = mean(odd, even);
                expected.map_or(found, |expected| mean(found, expected))
            }
            _ => value_of(&report),
        };
        entry.exit = report.best_move().and_then(Move::square).map(|square| Exit { square, value });
        Entry { depth: report.depth().clamp(1, entry.depth.into()) as u8, ..entry }
    }

    /// Adds `entries` to `book`, and searches every position that then lacks an exit. If it is
    /// stopped, the book is unchanged.
    pub(super) fn enter(
        &self,
        book: &mut Book,
        parents: &mut Parents,
        entries: impl IntoIterator<Item = (Key, Entry)>,
    ) -> ControlFlow<()> {
        let entries = Vec::from_iter(entries);
        let with_parents = |&(key, _): &(Key, Entry)| parents.of(key).chain([key]);
        let touched = BTreeSet::from_iter(entries.iter().flat_map(with_parents));
        let stale = stale_exits(book, &entries, &touched);
        let wanted = stale.into_iter().take_while(|_| !self.limits.is_stopped());
        let search = |(key, exit_squares): (Key, Bitboard)| {
            // The exit stands for the whole position only at the tip of a line.
            let is_tip = exit_squares == key.position().legal_squares();
            let expected = expected_value(book, parents, key, self.depth()).filter(|_| is_tip);
            (key, self.search(key, exit_squares, expected))
        };
        let searched = threads::map(wanted, self.threads, search);
        if self.limits.is_stopped() {
            return ControlFlow::Break(());
        }
        entries.iter().for_each(|&(key, _)| parents.add(key));
        let all = book.entries.make_mut();
        for (key, entry) in entries.into_iter().chain(searched) {
            // Keeps the old value for now, so that backing up can tell whether it has changed.
            let value = all.get(&key).map_or(entry.value, |old| old.value);
            all.insert(key, Entry { value, ..entry });
        }
        book.back_up_from(touched, parents);
        ControlFlow::Continue(())
    }
}

/// Returns the value that a parent's exit gives a position outside the book, if that was searched to
/// `depth` or more.
fn expected_value(book: &Book, parents: &Parents, key: Key, depth: u32) -> Option<Discs> {
    parents.of(key).find_map(|parent| {
        let entry = book.entries.get(&parent).filter(|entry| u32::from(entry.depth) >= depth)?;
        let exit = entry.exit?;
        let target = exit.target(parent).filter(|target| Key::of(target) == key)?;
        // A key stands for the position after any pass.
        Some(if target.legal_squares().is_empty() { exit.value } else { -exit.value })
    })
}

/// Returns the positions of `touched` that will need a search once `entries` are added, each with
/// the moves that will then leave the book. The book is left unchanged.
fn stale_exits(
    book: &mut Book,
    entries: &[(Key, Entry)],
    touched: &BTreeSet<Key>,
) -> Vec<(Key, Bitboard)> {
    let all = book.entries.make_mut();
    let replaced =
        Vec::from_iter(entries.iter().map(|&(key, entry)| (key, all.insert(key, entry))));
    let is_stale = |key: &&Key| !book.has_a_valid_exit(**key, &book.entries[key]);
    let stale = touched
        .iter()
        .filter(is_stale)
        .map(|&key| (key, book.exit_squares(&key.position())))
        .collect();
    let all = book.entries.make_mut();
    for (key, old) in replaced {
        match old {
            Some(entry) => all.insert(key, entry),
            None => all.remove(&key),
        };
    }
    stale
}
