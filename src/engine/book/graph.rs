//! The book's positions. Each has an exit, its best move that leaves the book, and all values
//! follow from the exits by negamax.

use crate::board::kernel::{Board, Square};
use crate::board::variant::past_any_pass;
use crate::engine::discs::Discs;
use crate::game::lists::{children, sort_short};
use crate::othello::{Bitboard, Move};
use crate::{Game, Othello, Player, Scored, Symmetric};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, LazyLock};
use std::{cmp::Reverse, fmt, ops::Deref};

/// A position in canonical form, for either colour. A key sorts before those of its children.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Key {
    pub(super) discs: u32,
    pub(super) mover: u64,
    pub(super) opponent: u64,
}

impl Key {
    /// A position whose side must pass stands for the one after the pass.
    pub(super) fn of(game: &Othello) -> Self {
        let Board { mover, opponent } = past_any_pass(game).canonical().0.board();
        Self { discs: (mover | opponent).count_ones(), mover, opponent }
    }

    pub(super) fn position(self) -> Othello {
        Othello::from_disjoint([self.mover, self.opponent], Player::BLACK)
    }
}

/// The best move that leaves the book, with a search's value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Exit {
    /// The square on the canonical board.
    pub(super) square: Square,
    pub(super) value: Discs,
}

impl Exit {
    pub(super) fn target(self, from: Key) -> Option<Othello> {
        from.position().after(self.square.into()).ok()
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Entry {
    /// `None` if every move stays in the book.
    pub(super) exit: Option<Exit>,
    /// The depth of the exit's search, or 0 until that is done.
    pub(super) depth: u8,
    pub(super) value: Discs,
}

type Map = BTreeMap<Key, Entry>;

/// A book's positions, which its clones share.
#[derive(Clone)]
pub(super) enum Entries {
    /// Read when they are first looked at, so that a program starts without waiting for them.
    Shipped(&'static LazyLock<Book>),
    Own(Arc<Map>),
}

impl Entries {
    /// Copies them first, if they are shared.
    pub(super) fn make_mut(&mut self) -> &mut Map {
        match self {
            Self::Own(entries) => Arc::make_mut(entries),
            Self::Shipped(book) => {
                *self = book.entries.clone();
                self.make_mut()
            }
        }
    }
}

impl Deref for Entries {
    type Target = Map;

    fn deref(&self) -> &Map {
        match self {
            Self::Shipped(book) => &book.entries,
            Self::Own(entries) => entries,
        }
    }
}

impl Default for Entries {
    fn default() -> Self {
        Self::Own(Arc::default())
    }
}

impl PartialEq for Entries {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl Eq for Entries {}

/// A move that a [`Book`] has a value for.
///
/// ```
/// # use flipside::{Othello, othello::Book};
/// let moves = Book::shipped().moves(&Othello::new());
/// assert!(moves.len() == 4 && moves.iter().all(|found| found.stays_in_book()));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BookMove {
    mv: Move,
    value: Discs,
    stays_in_book: bool,
}

impl BookMove {
    /// Returns the move.
    #[must_use]
    pub fn mv(&self) -> Move {
        self.mv
    }

    /// Returns the final margin that the side that plays it can expect.
    #[must_use]
    pub fn value(&self) -> Discs {
        self.value
    }

    /// Tells whether the book has the position after it, or the game ends there. If not, it is the
    /// best of the moves that leave the book.
    #[must_use]
    pub fn stays_in_book(&self) -> bool {
        self.stays_in_book
    }
}

/// An opening book of the standard game: positions, with the values of their moves.
///
/// A position is found however the board is turned, and has one value however it was reached. That
/// is the best of the moves that stay in the book, and of the best one that leaves it, whose value
/// comes from a search. All values are estimates. A clone shares its positions until one changes.
///
/// ```
/// use flipside::othello::{Book, Discs, Engine};
/// use flipside::{Othello, search::Limits};
///
/// let (book, parallel) = (Book::shipped(), Othello::from_transcript("f5f4")?);
/// assert!(book.value(&parallel) > Some(Discs::whole(3)));
///
/// let report = Engine::new().with_book(book.clone()).search(&parallel, &Limits::new());
/// assert_eq!((report.best_move(), report.nodes()), (Some(book.moves(&parallel)[0].mv()), 0));
/// # Ok::<(), flipside::othello::TranscriptError>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Book {
    pub(super) entries: Entries,
}

impl Book {
    /// Returns a book with no positions.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Counts its positions.
    #[must_use]
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Tells whether it has no positions.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Returns the final margin that the side to move can expect, if the book has the position.
    #[must_use]
    pub fn value(&self, game: &Othello) -> Option<Discs> {
        let value = self.entries.get(&Key::of(game))?.value;
        Some(if game.is_legal(Move::Pass) { -value } else { value })
    }

    /// Returns the moves that it has values for, the best first, or none if it lacks the position.
    /// No other move is better than the one that [leaves the book](BookMove::stays_in_book).
    #[must_use]
    pub fn moves(&self, game: &Othello) -> Vec<BookMove> {
        let key = Key::of(game);
        let mut moves = Vec::new();
        let Some(entry) = self.entries.get(&key) else { return moves };
        let exit = entry.exit.and_then(|exit| Some((Key::of(&exit.target(key)?), exit.value)));
        for (mv, child) in children(game) {
            let inside = self.value_for_last_mover(&child);
            let by_exit = || exit.filter(|exit| exit.0 == Key::of(&child)).map(|exit| exit.1);
            let found = |value| BookMove { mv, value, stays_in_book: inside.is_some() };
            moves.extend(inside.or_else(by_exit).map(found));
        }
        sort_short(&mut moves, |found| Reverse((found.value, found.stays_in_book)));
        moves
    }

    pub(super) fn value_for_last_mover(&self, game: &Othello) -> Option<Discs> {
        let value =
            if game.is_over() { Discs::whole(game.margin(game.turn())) } else { self.value(game)? };
        Some(-value)
    }

    /// Returns the legal squares that lead out of the book.
    pub(super) fn exit_squares(&self, game: &Othello) -> Bitboard {
        let leaves = |&square: &Square| {
            game.after(square.into()).is_ok_and(|child| self.value_for_last_mover(&child).is_none())
        };
        game.legal_squares().iter().filter(leaves).collect()
    }

    /// Tells whether the entry has been searched, and its exit, if it needs one, still leads out.
    pub(super) fn has_a_valid_exit(&self, key: Key, entry: &Entry) -> bool {
        let leads_out = |exit: Exit| {
            exit.target(key).is_some_and(|child| self.value_for_last_mover(&child).is_none())
        };
        entry.depth > 0
            && entry.exit.map_or_else(|| self.exit_squares(&key.position()).is_empty(), leads_out)
    }

    /// Sets every value by negamax, from the last positions back.
    pub(super) fn back_up(&mut self) {
        for key in Vec::from_iter(self.entries.keys().rev().copied()) {
            self.revalue(key);
        }
    }

    /// The same, when only the entries of `changed` are new or have a new child.
    pub(super) fn back_up_from(&mut self, mut changed: BTreeSet<Key>, parents: &Parents) {
        while let Some(key) = changed.pop_last() {
            if self.revalue(key) {
                changed.extend(parents.of(key));
            }
        }
    }

    /// Sets a value from the exit and the children, and tells whether it has changed.
    fn revalue(&mut self, key: Key) -> bool {
        let game = key.position();
        let best = children(&game).filter_map(|(_, child)| self.value_for_last_mover(&child)).max();
        self.entries.make_mut().get_mut(&key).is_some_and(|entry| {
            let value = best.max(entry.exit.map(|exit| exit.value)).unwrap_or_default();
            std::mem::replace(&mut entry.value, value) != value
        })
    }
}

/// Every move from a book's positions, as a pair of child and parent. With this index, a change to
/// the book takes time in proportion to what it touches, and not to the book's size.
pub(super) struct Parents(BTreeSet<(Key, Key)>);

impl Parents {
    pub(super) fn new(book: &Book) -> Self {
        let mut parents = Self(BTreeSet::new());
        book.entries.keys().for_each(|&key| parents.add(key));
        parents
    }

    pub(super) fn add(&mut self, key: Key) {
        self.0.extend(children(&key.position()).map(|(_, child)| (Key::of(&child), key)));
    }

    pub(super) fn of(&self, key: Key) -> impl Iterator<Item = Key> {
        const LEAST: Key = Key { discs: 0, mover: 0, opponent: 0 };
        self.0.range((key, LEAST)..).take_while(move |edge| edge.0 == key).map(|edge| edge.1)
    }
}

impl fmt::Debug for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Book").field("positions", &self.len()).finish_non_exhaustive()
    }
}
