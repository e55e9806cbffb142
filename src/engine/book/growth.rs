//! Chooses the positions that go into a book. They are added in rounds that depend on the book
//! alone, so stopping and resuming gives the same book.

use super::graph::{Book, Entry, Key, Parents};
use super::study::Study;
use crate::{Game, Othello};
use std::collections::{BTreeSet, HashMap};
use std::ops::ControlFlow::{self, Continue};

/// The positions in a round. Each one's parent needs a new exit too, so this is work for 64
/// threads.
const ROUND: usize = 32;
/// A line costs this much for each move, and `LOSS_COST` for each hundredth of a disc that a move
/// loses. So a line with a loss of one disc ends three plies sooner.
const PLY_COST: i32 = 100;
const LOSS_COST: i32 = 3;

/// Each method that changes a book returns `Break` if it was stopped, by its study's limits or by
/// `progress`. The book then has every round that was finished, and the same call goes on from there.
impl Book {
    /// Adds these positions, such as those of some games, and calls `progress` with the book after
    /// each round.
    ///
    /// ```
    /// use flipside::othello::{Book, Study};
    /// use flipside::{History, Othello, search::Limits};
    /// use std::ops::ControlFlow::Continue;
    ///
    /// let (mut book, mut game) = (Book::new(), History::new(Othello::new()));
    /// game.apply_transcript("f5d6c3")?;
    /// let _ = book.add(game.positions(), &Study::new(Limits::new().with_depth(4)), |_| Continue(()));
    /// assert!(book.len() == 4 && book.value(game.current()).is_some());
    /// # Ok::<(), flipside::othello::TranscriptError>(())
    /// ```
    pub fn add(
        &mut self,
        positions: &[Othello],
        study: &Study,
        mut progress: impl FnMut(&Self) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let keys = positions.iter().filter(|game| !game.is_over()).map(Key::of);
        let new = BTreeSet::from_iter(
            keys.filter(|&key| study.reaches(key) && !self.entries.contains_key(&key)),
        );
        if new.is_empty() {
            return Continue(());
        }
        let parents = &mut Parents::new(self);
        // Later positions first, so that no parent is searched twice.
        Vec::from_iter(new).rchunks(ROUND).try_for_each(|round| {
            study.enter(self, parents, round.iter().map(|&key| (key, Entry::default())))?;
            progress(self)
        })
    }

    /// Adds the positions `from`, and then the best lines from there and those that are nearly as
    /// good, until the book has `len` positions or the study allows no more.
    ///
    /// This is Lincke's drop-out expansion: the next position is at the end of the cheapest line that
    /// leaves the book, where each move costs one, and each disc that a move loses costs three.
    pub fn grow(
        &mut self,
        from: &[Othello],
        len: usize,
        study: &Study,
        mut progress: impl FnMut(&Self) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.add(from, study, &mut progress)?;
        let parents = &mut Parents::new(self);
        while self.len() < len {
            let cheapest = self.frontier(from).into_iter().filter(|&key| study.reaches(key));
            let round = Vec::from_iter(cheapest.take(ROUND.min(len - self.len())));
            if round.is_empty() {
                break;
            }
            study.enter(self, parents, round.into_iter().map(|key| (key, Entry::default())))?;
            progress(self)?;
        }
        Continue(())
    }

    /// Adds the positions of `other`. Where both books have a position, the deeper search wins. If
    /// its exit now leads to a position in the merged book, it is searched again.
    ///
    /// ```
    /// # use flipside::{othello::{Book, Study}, search::Limits};
    /// let mut book = Book::new();
    /// assert!(book.merge(&Book::shipped(), &Study::new(Limits::new())).is_continue());
    /// assert_eq!(book, Book::shipped());
    /// ```
    pub fn merge(&mut self, other: &Self, study: &Study) -> ControlFlow<()> {
        let merit = |key, entry: &Entry| {
            (self.has_a_valid_exit(key, entry) && other.has_a_valid_exit(key, entry), entry.depth)
        };
        let better =
            other.entries.iter().map(|(&key, &theirs)| (key, theirs)).filter(|&(key, theirs)| {
                self.entries.get(&key).is_none_or(|ours| merit(key, &theirs) > merit(key, ours))
            });
        let better = Vec::from_iter(better);
        let parents = &mut Parents::new(self);
        study.enter(self, parents, better)
    }

    /// Returns the positions just outside the book, the cheapest first.
    fn frontier(&self, from: &[Othello]) -> Vec<Key> {
        let mut costs: HashMap<_, _> = from.iter().map(|game| (Key::of(game), 0)).collect();
        for (key, entry) in self.entries.iter() {
            let Some(cost) = costs.remove(key) else { continue };
            let game = key.position();
            for found in self.moves(&game) {
                let Some(child) = game.after(found.mv()).ok().filter(|child| !child.is_over())
                else {
                    continue;
                };
                let cost = cost + PLY_COST + LOSS_COST * (entry.value - found.value()).hundredths();
                let least = costs.entry(Key::of(&child)).or_insert(cost);
                *least = cost.min(*least);
            }
        }
        let mut frontier = Vec::from_iter(costs.into_iter().map(|(key, cost)| (cost, key)));
        frontier.sort_unstable();
        frontier.into_iter().map(|(_, key)| key).filter(|key| !key.position().is_over()).collect()
    }
}
