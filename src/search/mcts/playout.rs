//! A game from a leaf of the tree to its end, or to where the hooks evaluate it.

use super::move_table::MoveTable;
use crate::search::Hooks;
use crate::search::meter::{Halt, Meter};
use crate::{Game, Outcome, Player, game::random::Rng};

/// A random game that goes on this long counts as a draw, in case the rules let it go on for ever.
const MAX_PLIES: u32 = 10_000;

/// From -1 to 1, for [`Player::One`].
#[derive(Clone, Copy)]
pub(super) struct Reward(f32);

impl Reward {
    pub(super) fn of_outcome(outcome: Option<Outcome>) -> Self {
        Self(outcome.map_or(0, |outcome| outcome.reward(Player::One)).into())
    }

    #[inline]
    pub(super) fn for_side(self, side: Player) -> f32 {
        if side == Player::One { self.0 } else { -self.0 }
    }
}

/// Learns the scale of an evaluation, from the mean size of its scores.
#[derive(Default)]
pub(super) struct Scale {
    total: f64,
    count: f64,
}

impl Scale {
    /// A score of the usual size is worth half a win.
    fn reward(&mut self, score: i32, side: Player) -> Reward {
        let score = f64::from(score);
        self.total += score.abs();
        self.count += 1.0;
        let share = score / (score.abs() + self.total / self.count).max(1.0);
        Reward(Reward(share as f32).for_side(side))
    }
}

pub(super) struct Playout<'a, 'b, H> {
    pub(super) hooks: &'a mut H,
    pub(super) table: &'a mut MoveTable,
    pub(super) scale: &'a mut Scale,
    pub(super) rng: &'a mut Rng,
    pub(super) meter: &'a mut Meter<'b>,
}

impl<H> Playout<'_, '_, H> {
    /// With `MARKS`, it marks each move in the table.
    #[inline(never)]
    pub(super) fn run<G: Game, const MARKS: bool>(self, mut game: G) -> Result<Reward, Halt>
    where
        H: Hooks<G>,
    {
        for plies in 0..MAX_PLIES {
            if self.hooks.ends_playout(&game, plies) && !game.is_over() {
                return Ok(self.scale.reward(self.hooks.evaluate(&game), game.turn()));
            }
            let moves = game.legal_moves();
            if moves.len() == 0 {
                break;
            }
            let advice = self.hooks.playout_move(&game, self.rng.peek());
            let drawn = self.rng.pick(moves);
            let Some(mv) = advice.filter(|&mv| game.is_legal(mv)).or(drawn) else { break };
            self.meter.visit()?;
            if MARKS {
                let slot = self.table.slot_of(game.turn(), mv);
                self.table.mark(slot);
            }
            game.apply_unchecked(mv);
        }
        Ok(Reward::of_outcome(game.outcome()))
    }
}
