use crate::{Outcome, Player, othello::kernel::final_margin};

/// Both sides' points. As text, Black's come first: `40-24`.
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

    /// Returns the score with these points, if the board has room for them.
    pub(crate) fn new(black: u8, white: u8) -> Option<Self> {
        (black.checked_add(white)? <= 64).then_some(Self([black, white]))
    }

    pub(crate) fn with_empties_to_the_winner(self) -> Self {
        let black = 32 + final_margin(self.of(Player::BLACK), self.of(Player::WHITE)) / 2;
        Self([black as u8, 64 - black as u8])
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
        Outcome::of_margin(self.margin(Player::BLACK), Player::BLACK)
    }
}
