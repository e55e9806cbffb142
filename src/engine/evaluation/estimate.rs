//! One position's estimate, outside a search.

use super::lookup::Lookup;
use super::network::Features;
use crate::Othello;
use crate::board::kernel::{LaneIsa, Token, dispatch};

pub(in crate::engine) fn estimate(game: &Othello, weights: Lookup<'_>) -> i32 {
    dispatch!(game.kernel, |lanes| {
        let isa = lanes.for_search().one_board();
        isa.run(
            #[inline(always)]
            || weights.estimate(isa, game.position(), &Features::of(game.board())),
        )
    })
}
