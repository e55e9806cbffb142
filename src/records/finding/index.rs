//! Games stored as one byte for each placement. If a game reaches a position, all its placements
//! until then are on squares that are filled in that position. So a look at its first few bytes
//! rules most games out, and only the rest are replayed.

use super::images::{Images, moved};
use crate::board::{AnyMove, BoardMove, Point, variant::past_any_pass};
use crate::game::lists::sort_short;
use crate::records::Record;
use crate::{Othello, Outcome, Player, Symmetry, Variant};
use std::{cmp::Reverse, ops::Range};

fn packed(point: Point) -> u8 {
    (16 * point.y() + point.x()) as u8
}

fn unpacked(byte: u8) -> Point {
    Point::at(usize::from(byte % 16), usize::from(byte / 16))
}

fn placed<G: Variant>(game: &G, point: Point) -> Option<G> {
    past_any_pass(game).after(G::Move::from_any(AnyMove::Place(point))?).ok()
}

#[derive(Clone, Debug)]
struct Packed {
    start: usize,
    squares: Range<usize>,
    outcome: Option<Outcome>,
}

/// The main lines of many games, in about 100 bytes each, to ask what was played in a position.
///
/// A position is found through any transposition and symmetry, and the answer is turned to match
/// the board that you gave. Games are numbered from 0, in the order in which they were added.
///
/// ```
/// use flipside::Othello;
/// use flipside::records::{GameIndex, Reader};
///
/// let mut index = GameIndex::new();
/// for game in Reader::new("f5d6c3\nd3c5f6\nf5d6c5\nf5f6e6".as_bytes())? {
///     index.add(&game?);
/// }
/// let position = Othello::from_transcript("f5d6")?;
/// assert_eq!(index.games_reaching(&position), [0, 1, 2]);
/// let favourite = index.next_moves(&position)[0];
/// assert_eq!((favourite.mv(), favourite.games()), ("c3".parse()?, 2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct GameIndex<G = Othello> {
    /// The start positions. Consecutive games with the same start share one.
    starts: Vec<G>,
    squares: Vec<u8>,
    games: Vec<Packed>,
}

/// A move that was played in a position, and how its games [ended](Record::outcome).
///
/// ```
/// # use flipside::{Othello, Player, records::{GameIndex, Reader}};
/// let index: GameIndex = Reader::new("d3c3b3d2e1d6d7e3f4".as_bytes())?.flatten().collect();
/// assert_eq!(index.next_moves(&Othello::new())[0].wins(Player::BLACK), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NextMove<M> {
    mv: M,
    /// Black's wins, White's, the draws, and the games whose end is not known.
    ends: [u64; 4],
}

impl<M: Copy> NextMove<M> {
    /// Returns the move.
    #[must_use]
    pub fn mv(&self) -> M {
        self.mv
    }

    /// Counts its games, also those whose end is not known.
    #[must_use]
    pub fn games(&self) -> u64 {
        self.ends.iter().sum()
    }

    /// Counts those that `side` won.
    #[must_use]
    pub fn wins(&self, side: Player) -> u64 {
        self.ends[side.index()]
    }

    /// Counts those that were drawn.
    #[must_use]
    pub fn draws(&self) -> u64 {
        self.ends[2]
    }
}

impl<G: Variant> GameIndex<G> {
    /// Returns an index with no games.
    #[must_use]
    pub fn new() -> Self {
        Self { starts: Vec::new(), squares: Vec::new(), games: Vec::new() }
    }

    /// Adds a game, after the others.
    pub fn add(&mut self, game: &Record<G>) {
        if self.starts.last() != Some(game.start()) {
            self.starts.push(*game.start());
        }
        let first = self.squares.len();
        self.squares.extend(game.moves().iter().filter_map(|mv| mv.point()).map(packed));
        self.games.push(Packed {
            start: self.starts.len() - 1,
            squares: first..self.squares.len(),
            outcome: game.outcome(),
        });
    }

    /// Counts its games.
    #[must_use]
    pub fn len(&self) -> usize {
        self.games.len()
    }

    /// Tells whether it has no games.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.games.is_empty()
    }

    /// Yields each game that reaches the position: its number, and its next square, turned to match
    /// the position.
    fn visits(&self, images: &Images<G>) -> impl Iterator<Item = (usize, Option<Point>)> {
        // For each square, a bit for each image in which it is filled.
        let filled: [u8; 256] = std::array::from_fn(|byte| {
            let is_filled = |image: &G| image.disc_on(unpacked(byte as u8)).is_some();
            images.all.iter().fold(0, |bits, image| (bits << 1) | u8::from(is_filled(image)))
        });
        self.games.iter().enumerate().filter_map(move |(number, game)| {
            let start = &self.starts[game.start];
            let placements = start.empty_count().checked_sub(images.empties)?;
            let (before, after) =
                self.squares[game.squares.clone()].split_at_checked(placements as usize)?;
            before.iter().try_fold(u8::MAX, |left, &byte| {
                Some(left & filled[usize::from(byte)]).filter(|&left| left != 0)
            })?;
            let reached =
                before.iter().try_fold(*start, |game, &byte| placed(&game, unpacked(byte)))?;
            let symmetry = images.way_back(&reached)?;
            Some((
                number,
                after.first().map(|&byte| moved(unpacked(byte), symmetry, start.rules().size())),
            ))
        })
    }

    /// Returns the numbers of the games that reach `position`, in order.
    #[must_use]
    pub fn games_reaching(&self, position: &G) -> Vec<usize> {
        self.visits(&Images::of(position)).map(|(number, _)| number).collect()
    }

    /// Returns the placements that came next, the most played first. If the side to move must pass,
    /// they are the other side's.
    ///
    /// Where the position is symmetric, as the start is, moves that are mirror images count as one,
    /// under the name that most of their games have.
    #[must_use]
    pub fn next_moves(&self, position: &G) -> Vec<NextMove<G::Move>> {
        let images = Images::of(position);
        let size = position.rules().size();
        let mut counts = std::collections::BTreeMap::<Point, [u64; 4]>::new();
        for (number, next) in self.visits(&images) {
            let end = self.games[number]
                .outcome
                .map_or(3, |outcome| outcome.winner().map_or(2, Player::index));
            if let Some(point) = next {
                counts.entry(point).or_default()[end] += 1;
            }
        }
        let mut moves = Vec::from_iter(counts.into_iter().map(|(mv, ends)| NextMove { mv, ends }));
        sort_short(&mut moves, |found| Reverse(found.games()));

        let own = || {
            Symmetry::ALL.into_iter().zip(images.all).filter(|(_, image)| *image == images.all[0])
        };
        let mut merged: Vec<NextMove<Point>> = Vec::new();
        for found in moves {
            match merged
                .iter_mut()
                .find(|kept| own().any(|(symmetry, _)| moved(found.mv, symmetry, size) == kept.mv))
            {
                Some(kept) => {
                    kept.ends = std::array::from_fn(|end| kept.ends[end] + found.ends[end])
                }
                None => merged.push(found),
            }
        }
        sort_short(&mut merged, |found| Reverse(found.games()));
        let own_type = |NextMove { mv, ends }| {
            Some(NextMove { mv: G::Move::from_any(AnyMove::Place(mv))?, ends })
        };
        merged.into_iter().filter_map(own_type).collect()
    }
}

impl<G: Variant> Default for GameIndex<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G: Variant> FromIterator<Record<G>> for GameIndex<G> {
    fn from_iter<I: IntoIterator<Item = Record<G>>>(games: I) -> Self {
        let mut index = Self::new();
        games.into_iter().for_each(|game| index.add(&game));
        index
    }
}
