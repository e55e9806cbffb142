//! `Scored` and `Variant` for these boards, and their conversions.

use super::{Bitboard, Goal, Square, ending};
use crate::board::{Point, Rules, RulesError, sealed::Sealed};
use crate::{Game, Othello, Player, Reversi, Scored, Variant};
use core::ops::RangeInclusive;

impl<const N: usize> Scored for Reversi<N> {
    #[inline]
    fn margin(&self, player: Player) -> i32 {
        Self::margin(self, player)
    }

    fn max_margin(&self) -> i32 {
        (N * N) as i32
    }

    #[inline]
    fn margin_bounds(&self, wanted: i32) -> RangeInclusive<i32> {
        ending::margin_bounds(self.kernel, self.sides(), self.goal(), wanted)
    }

    #[inline]
    fn plies_left(&self) -> Option<u32> {
        Some(self.empty_squares().len() as u32)
    }
}

impl<const N: usize> Sealed for Reversi<N> {
    const REVERSI_SIZES: u32 = 1 << N;
}

impl<const N: usize> Variant for Reversi<N> {
    type Square = Square<N>;

    #[inline]
    fn rules(&self) -> Rules {
        Rules::of(N, self.goal())
    }

    fn set_up(
        rules: Rules,
        turn: Player,
        disc_on: impl Fn(Point) -> Option<Player>,
    ) -> Result<Self, RulesError> {
        if rules.size() != N {
            return Err(RulesError::WrongType(rules));
        }
        let mut discs = [Bitboard::EMPTY; 2];
        for square in Bitboard::FULL {
            if let Some(side) = disc_on(square.into()) {
                discs[side.index()] |= square.into();
            }
        }
        Ok(Self::from_disjoint(discs, turn).with_goal(rules.goal()))
    }

    #[inline]
    fn disc_on(&self, point: Point) -> Option<Player> {
        self.disc_at(Square::from_coords(point.x(), point.y())?)
    }

    #[inline]
    fn disc_count(&self, player: Player) -> u32 {
        self.discs(player).len() as u32
    }
}

impl From<Othello> for Reversi<8> {
    fn from(game: Othello) -> Self {
        let discs = |side| Bitboard::from_bits(game.discs(side).bits().into());
        Self::from_disjoint([Player::BLACK, Player::WHITE].map(discs), game.turn())
    }
}

impl TryFrom<Reversi<8>> for Othello {
    type Error = RulesError;

    /// Refuses anti-Othello.
    fn try_from(game: Reversi<8>) -> Result<Self, RulesError> {
        match game.goal() {
            Goal::Most => Ok(Self::from_board(game.halves[0].board, game.turn(), game.kernel)),
            Goal::Fewest => Err(RulesError::WrongType(game.rules())),
        }
    }
}
