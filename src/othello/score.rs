use crate::{Outcome, Player};
use core::{cmp::Ordering, fmt};

/// Both sides' points. It prints Black's first: `40-24`.
///
/// ```
/// # use flipside::{Othello, Player};
/// let wipe_out = Othello::from_transcript("d3c3b3d2e1d6d7e3f4")?;
/// assert_eq!(wipe_out.raw_score().to_string(), "13-0");
/// assert_eq!(wipe_out.official_score().of(Player::BLACK), 64);
/// assert_eq!(wipe_out.official_score().margin(Player::WHITE), -64);
/// # Ok::<(), flipside::othello::TranscriptError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Score([u8; 2]);

impl Score {
    #[inline]
    pub(super) fn of_discs(black: u64, white: u64) -> Self {
        Self([black, white].map(|discs| discs.count_ones() as u8))
    }

    pub(super) fn with_empties_to_the_winner(self) -> Self {
        let [black, white] = self.0;
        Self(match self.outcome() {
            Outcome::Win(Player::BLACK) => [64 - white, white],
            Outcome::Win(Player::WHITE) => [black, 64 - black],
            Outcome::Draw => [32, 32],
        })
    }

    /// Returns `player`'s points.
    #[inline]
    #[must_use]
    pub fn of(self, player: Player) -> u32 {
        self.0[player.index()].into()
    }

    /// Returns `player`'s points less the other side's.
    #[inline]
    #[must_use]
    pub fn margin(self, player: Player) -> i32 {
        self.of(player) as i32 - self.of(player.opponent()) as i32
    }

    /// Returns the outcome of a game that ends with this score.
    #[inline]
    #[must_use]
    pub fn outcome(self) -> Outcome {
        match self.0[0].cmp(&self.0[1]) {
            Ordering::Greater => Outcome::Win(Player::BLACK),
            Ordering::Less => Outcome::Win(Player::WHITE),
            Ordering::Equal => Outcome::Draw,
        }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.0[0], self.0[1])
    }
}
