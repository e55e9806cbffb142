use crate::{Outcome, Player};
use core::{
    iter::Sum,
    ops::{Add, AddAssign},
};

/// The results of some games. Tallies can be added, for example to join those of several threads.
///
/// ```
/// # use flipside::{Othello, Player, playouts};
/// let tally = playouts(&Othello::new(), 100, 1) + playouts(&Othello::new(), 100, 2);
/// assert_eq!(tally.wins(Player::BLACK) + tally.draws() + tally.wins(Player::WHITE), 200);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tally {
    wins: [u64; 2],
    draws: u64,
}

impl Tally {
    /// Returns how many games `player` won.
    #[must_use]
    pub fn wins(&self, player: Player) -> u64 {
        self.wins[player.index()]
    }

    /// Returns how many games were drawn.
    #[must_use]
    pub fn draws(&self) -> u64 {
        self.draws
    }

    /// Returns how many games were played.
    #[must_use]
    pub fn games(&self) -> u64 {
        self.wins[0] + self.wins[1] + self.draws
    }

    /// Counts some more `games` that ended in `outcome`.
    #[inline]
    pub fn record(&mut self, outcome: Outcome, games: u64) {
        match outcome {
            Outcome::Win(player) => self.wins[player.index()] += games,
            Outcome::Draw => self.draws += games,
        }
    }
}

impl Add for Tally {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            wins: [0, 1].map(|side| self.wins[side] + other.wins[side]),
            draws: self.draws + other.draws,
        }
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        tallies.fold(Self::default(), Add::add)
    }
}

impl<'a> Sum<&'a Self> for Tally {
    fn sum<I: Iterator<Item = &'a Self>>(tallies: I) -> Self {
        tallies.copied().sum()
    }
}
