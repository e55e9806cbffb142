//! `Scored` and `Variant` for the standard game.

use super::Othello;
use crate::board::{Point, Rules, RulesError, kernel::Square, sealed::Sealed};
use crate::{Player, Scored, Variant};

impl Scored for Othello {
    #[inline]
    fn margin(&self, player: Player) -> i32 {
        self.board_of(player).final_margin()
    }

    fn max_margin(&self) -> i32 {
        64
    }

    #[inline]
    fn plies_left(&self) -> Option<u32> {
        Some(self.empty_count())
    }
}

impl Sealed for Othello {}

impl Variant for Othello {
    type Square = Square;

    #[inline]
    fn rules(&self) -> Rules {
        Rules::STANDARD
    }

    fn set_up(
        rules: Rules,
        turn: Player,
        disc_on: impl Fn(Point) -> Option<Player>,
    ) -> Result<Self, RulesError> {
        if rules != Rules::STANDARD {
            return Err(RulesError::WrongType(rules));
        }
        let mut discs = [0; 2];
        for square in Square::ALL {
            let disc = disc_on(square.into());
            discs[0] |= u64::from(disc == Some(Player::BLACK)) << square.index();
            discs[1] |= u64::from(disc == Some(Player::WHITE)) << square.index();
        }
        Ok(Self::from_disjoint(discs, turn))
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
