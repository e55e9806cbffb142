//! Random games in bit slices.

use super::{Words, few_games};
use crate::board::kernel::{LaneIsa, Lanes, MAX_WIDTH, dispatch_slices};
use crate::board::rules::Goal;
use crate::board::slices::{Generators, Grid, Moves, Number, digits_for, games_in, repeated};
use crate::game::playouts::plain_playouts;
use crate::{Outcome, Player, Tally};
use core::ops::Range;

/// Plays the games that have these numbers among those of `seed`. A range that doesn't start at 0
/// must start at a multiple of 64, and end past the few games that don't use slices.
pub(crate) fn playouts<const N: usize, G: Words<N>>(
    game: &G,
    numbers: Range<u64>,
    seed: u64,
) -> Tally {
    // A register takes as long however few of its games count. Its width must not decide, since
    // one seed gives one tally on every back end.
    let fewest = match N {
        ..8 => 128,
        8 => 192,
        _ => 24,
    };
    match numbers.end {
        games if games >= fewest => {
            let start = Start { sides: game.words(), turn: game.turn(), goal: game.rules().goal() };
            dispatch_slices!(game.kernel(), |isa| start.play::<N, _>(isa, numbers, seed))
        }
        games @ 2.. if const { N <= 8 } => few_games::playouts(game, games, seed),
        games => plain_playouts(game, games, seed),
    }
}

struct Start {
    /// The discs of the side to move, and of the other.
    sides: [u128; 2],
    turn: Player,
    goal: Goal,
}

impl Start {
    #[inline(never)]
    fn play<const N: usize, I: LaneIsa>(&self, isa: I, numbers: Range<u64>, seed: u64) -> Tally {
        isa.run(
            #[inline(always)]
            || {
                let mut tally = Tally::default();
                let mut moves = Moves::<_, N>::new(isa);
                let start =
                    [repeated(isa.splat(0), self.sides[0]), repeated(isa.splat(0), self.sides[1])];
                for first in numbers.clone().step_by(games_in::<I::Lanes>()) {
                    let mut sides = start;
                    play_to_the_end(isa, &mut sides, &mut moves, Generators::new(isa, seed, first));
                    tally += self.results(&sides, first_games(isa, numbers.end - first));
                }
                tally
            },
        )
    }

    /// Compares the discs in some `games`, which are over.
    #[inline(always)]
    fn results<V: Lanes, const N: usize>(&self, sides: &[Grid<V, N>; 2], games: V) -> Tally {
        let first = Number::of_squares(&sides[0]);
        let second = Number::of_squares(&sides[1]);
        let ahead = second.below(&first, digits_for(N * N));
        let behind = first.below(&second, digits_for(N * N));
        let mut tally = Tally::default();
        for (lead, games) in
            [(1, games & ahead), (-1, games & behind), (0, games.without(ahead | behind))]
        {
            let outcome = Outcome::of_margin(self.goal.worth_of(lead), self.turn);
            tally.record(outcome, games.count_ones().sum());
        }
        tally
    }
}

/// The sides take turns until neither can place in any game.
#[inline(always)]
fn play_to_the_end<const N: usize, I: LaneIsa>(
    isa: I,
    [first, second]: &mut [Grid<I::Lanes, N>; 2],
    moves: &mut Moves<I::Lanes, N>,
    mut generators: Generators<I::Lanes>,
) {
    let digits = Moves::<I::Lanes, N>::DIGITS;
    let (mut mover, mut opponent) = (first, second);
    let mut passes = 0;
    while passes < 2 {
        moves.find(isa, mover, opponent);
        if moves.count().nonzero(digits).any() {
            moves.play(isa, &generators.below(moves.count(), digits), mover, opponent);
            passes = 0;
        } else {
            passes += 1;
        }
        (mover, opponent) = (opponent, mover);
    }
}

/// Returns the first `count` games of a register, or all of them.
#[inline(always)]
fn first_games<I: LaneIsa>(isa: I, count: u64) -> I::Lanes {
    let mut words = [0; MAX_WIDTH];
    for (word, first) in words.iter_mut().zip((0..count).step_by(64)) {
        *word = u64::MAX >> (64 - (count - first).min(64));
    }
    isa.load(&words)
}
