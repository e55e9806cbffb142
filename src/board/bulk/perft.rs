//! Perft with its last two plies in bit slices.
//!
//! The positions two plies from the end wait in groups, by their number of moves. When a group
//! fills a register, all its positions play their first move, then all their second, and so on. So
//! hardly any is idle.

use super::Words;
use crate::board::kernel::{LaneIsa, Lanes, Vector, dispatch_slices};
use crate::board::slices::{Grid, Moves, Number, bit_of, games_in, transposed};
use crate::game::perft::plain_perft;

/// A shallower tree has too few positions to be worth a register.
const LEAST_DEPTH: u32 = 5;
/// Positions whose numbers of moves differ by this much share a group. They seldom come together.
const GROUPS: usize = 16;

pub(crate) fn perft<const N: usize>(game: &impl Words<N>, depth: u32) -> u64 {
    if depth < LEAST_DEPTH {
        return plain_perft(game, depth);
    }
    dispatch_slices!(game.kernel(), |isa| if const { N > 8 } {
        perft_in_groups::<N, 4>(isa, game, depth)
    } else {
        perft_in_groups::<N, 2>(isa, game, depth)
    })
}

/// A position takes `WORDS` words of 64 bits.
#[inline(never)]
fn perft_in_groups<const N: usize, const WORDS: usize>(
    isa: impl LaneIsa,
    game: &impl Words<N>,
    depth: u32,
) -> u64 {
    let mut groups = [const { Group::<_, WORDS>::EMPTY }; GROUPS];
    let counter = &mut Counter::<_, N>::new(isa);
    descend(game, depth - 2, &mut groups, counter);
    // The groups that never filled go together.
    let [last, others @ ..] = &mut groups;
    for group in others {
        for nth in 0..group.len {
            last.join(group.get(nth), counter);
        }
    }
    counter.empty(last);
    counter.leaves
}

/// Puts the positions `depth` plies below `game` in their groups.
fn descend<const N: usize, const WORDS: usize, I: LaneIsa>(
    game: &impl Words<N>,
    depth: u32,
    groups: &mut [Group<I::Lanes, WORDS>; GROUPS],
    counter: &mut Counter<I, N>,
) {
    game.for_each_child(
        #[inline(always)]
        move |_, child| match child.legal_moves().len() {
            // The copies keep `child` in registers on the way to its group.
            _ if depth > 1 => descend(&{ *child }, depth - 1, groups, counter),
            0 => {}
            // Slices play only placements.
            1 if child.must_pass() => counter.leaves += plain_perft(&{ *child }, 2),
            moves => groups[moves % GROUPS].join(child.words(), counter),
        },
    );
}

/// Up to a register's worth of positions.
#[repr(align(64))]
struct Group<V: Lanes, const WORDS: usize> {
    /// The low word of the mover's discs and of the opponent's, and on 10×10 their high words.
    words: [[V::Words; WORDS]; 64],
    len: usize,
}

impl<V: Lanes, const WORDS: usize> Group<V, WORDS> {
    const EMPTY: Self = Self { words: [[V::ZEROS; WORDS]; 64], len: 0 };

    #[inline(always)]
    fn set(&mut self, nth: usize, sides: [u128; 2]) {
        for (word, lanes) in self.words[nth / V::WIDTH % 64].iter_mut().enumerate() {
            lanes.as_mut()[nth % V::WIDTH] = (sides[word % 2] >> (word / 2 * 64)) as u64;
        }
    }

    fn get(&self, nth: usize) -> [u128; 2] {
        let mut sides = [0; 2];
        for (word, lanes) in self.words[nth / V::WIDTH].iter().enumerate() {
            sides[word % 2] |= u128::from(lanes.as_ref()[nth % V::WIDTH]) << (word / 2 * 64);
        }
        sides
    }

    /// Adds a position. If that fills the group, it goes to `counter`.
    #[inline(always)]
    fn join<const N: usize>(
        &mut self,
        sides: [u128; 2],
        counter: &mut Counter<impl LaneIsa<Lanes = V>, N>,
    ) {
        let nth = self.len;
        self.set(nth, sides);
        self.len = nth + 1;
        if nth + 1 == games_in::<V>() {
            counter.empty(self);
        }
    }
}

/// Counts the leaves two plies below the positions of each group.
struct Counter<I: LaneIsa, const N: usize> {
    isa: I,
    parents: [Grid<I::Lanes, N>; 2],
    moves: Moves<I::Lanes, N>,
    replies: Moves<I::Lanes, N>,
    leaves: u64,
}

impl<I: LaneIsa, const N: usize> Counter<I, N> {
    fn new(isa: I) -> Self {
        isa.run(
            #[inline(always)]
            || {
                let parents = [[[isa.splat(0); N]; N]; 2];
                Self { isa, parents, moves: Moves::new(isa), replies: Moves::new(isa), leaves: 0 }
            },
        )
    }

    #[inline(never)]
    fn empty<const WORDS: usize>(&mut self, group: &mut Group<I::Lanes, WORDS>) {
        for unused in group.len..games_in::<I::Lanes>() {
            group.set(unused, [0; 2]);
        }
        self.isa.run(
            #[inline(always)]
            || {
                self.slice(group);
                self.leaves += self.grandchildren();
            },
        );
        group.len = 0;
    }

    #[inline(always)]
    fn slice<const WORDS: usize>(&mut self, group: &Group<I::Lanes, WORDS>) {
        for word in 0..WORDS {
            let bits = transposed(self.isa, |nth| group.words[nth][word].as_ref());
            for (y, row) in self.parents[word % 2].iter_mut().enumerate() {
                for (x, slice) in row.iter_mut().enumerate() {
                    let bit = bit_of::<N>(x, y);
                    if bit / 64 == word / 2 {
                        *slice = bits[bit % 64];
                    }
                }
            }
        }
    }

    /// Counts the moves after each placement. A forced pass counts as one.
    #[inline(always)]
    fn grandchildren(&mut self) -> u64 {
        let &mut Self { isa, ref parents, ref mut moves, ref mut replies, .. } = self;
        let digits = Moves::<I::Lanes, N>::DIGITS;
        let mut leaves = isa.splat(0);
        moves.find(isa, &parents[0], &parents[1]);
        for rank in 0.. {
            let rank = Number::repeated(leaves, rank);
            let moved = rank.below(moves.count(), digits);
            if !moved.any() {
                break;
            }
            let [mover, opponent] = &mut parents.clone();
            moves.play(isa, &rank, mover, opponent);
            replies.find(isa, opponent, mover);
            leaves = leaves + replies.count().sums(moved, digits);
            let stuck = moved.without(replies.count().nonzero(digits));
            if stuck.any() {
                replies.find(isa, mover, opponent);
                leaves = leaves + (stuck & replies.count().nonzero(digits)).count_ones();
            }
        }
        leaves.sum()
    }
}
