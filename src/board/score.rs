use crate::{Outcome, ParseError, Player};
use core::{cmp::Ordering, fmt, str::FromStr};

/// Both sides' discs on a board with sides of `N`. As text, Black's come first: `40-24`.
///
/// A score doesn't depend on the goal. For who is ahead in anti-Othello, use the board's
/// [`margin`](crate::Scored::margin).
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
pub struct Score<const N: usize>([u8; 2]);

/// Returns a side's discs once the empty squares have gone to the side with more, or been shared.
#[inline]
pub(crate) fn official(own: u32, other: u32, area: usize) -> u32 {
    match own.cmp(&other) {
        Ordering::Greater => area as u32 - other,
        Ordering::Less => own,
        Ordering::Equal => area as u32 / 2,
    }
}

impl<const N: usize> Score<N> {
    /// The two fit the board.
    #[inline]
    pub(crate) fn of_counts(black: usize, white: usize) -> Self {
        Self([black as u8, white as u8])
    }

    #[inline]
    pub(crate) fn official(self) -> Self {
        let black = official(self.of(Player::BLACK), self.of(Player::WHITE), N * N) as usize;
        Self::of_counts(black, N * N - black)
    }

    /// Returns `player`'s discs.
    #[inline]
    #[must_use]
    pub fn of(self, player: Player) -> u32 {
        self.0[player.index()].into()
    }

    /// Returns `player`'s discs less the other side's.
    #[inline]
    #[must_use]
    pub fn margin(self, player: Player) -> i32 {
        self.of(player) as i32 - self.of(player.opponent()) as i32
    }

    /// Returns the outcome of a game for the most discs that ends with this score.
    #[inline]
    #[must_use]
    pub fn outcome(self) -> Outcome {
        Outcome::of_margin(self.margin(Player::BLACK), Player::BLACK)
    }
}

impl<const N: usize> fmt::Display for Score<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.0[0], self.0[1])
    }
}

impl<const N: usize> FromStr for Score<N> {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let discs = (text.trim().split_once('-'))
            .and_then(|(black, white)| Some([black.parse().ok()?, white.parse().ok()?]));
        let fits = |&[black, white]: &[u8; 2]| usize::from(black) + usize::from(white) <= N * N;
        let refusal = || ParseError::unexpected(text, "a score like 9-7, which fits the board");
        discs.filter(fits).map(Self).ok_or_else(refusal)
    }
}
