use crate::Player;

/// What wins a game.
///
/// As text, `most` or `fewest`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// The most discs, as in Othello.
    #[default]
    Most,
    /// The fewest discs: anti-Othello.
    Fewest,
}

impl Goal {
    /// Returns what a lead in discs is worth.
    #[inline]
    pub(super) fn worth_of(self, lead: i32) -> i32 {
        if self == Self::Most { lead } else { -lead }
    }
}

/// Both sides' discs on a board with sides of `N`. As text, Black's come first: `20-16`.
///
/// Who is ahead depends on the [`Goal`]: ask [`Reversi::margin`](crate::Reversi::margin).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Score<const N: usize>(pub(super) [u8; 2]);

impl<const N: usize> Score<N> {
    /// Returns `player`'s discs.
    #[inline]
    #[must_use]
    pub fn of(self, player: Player) -> u32 {
        self.0[player.index()].into()
    }

    /// Gives the empty squares to the side with more discs, or shares them.
    #[inline]
    pub(super) fn filled(self) -> Self {
        let (squares, [black, white]) = ((N * N) as u8, self.0);
        Self(match black.cmp(&white) {
            core::cmp::Ordering::Greater => [squares - white, white],
            core::cmp::Ordering::Less => [black, squares - black],
            core::cmp::Ordering::Equal => [squares / 2; 2],
        })
    }
}
