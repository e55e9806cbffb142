//! Finds a legal square by its rank, and plays it.

use super::{Grid, Moves, Number, number::digits_for};
use crate::board::kernel::{LaneIsa, Lanes};

/// As many as 10×10 has of either kind.
const MOST_DIAGONALS: usize = 19;

/// One square in each game, or none. A game is set in just one row and one column.
struct Placement<V, const N: usize> {
    row: [V; N],
    column: [V; N],
}

impl<V: Lanes, const N: usize> Moves<V, N> {
    /// Places on each game's legal square number `rank`, counting by rows from 0. A game that has no
    /// such square stays as it is. The boards are those whose moves these are.
    #[inline(always)]
    pub(crate) fn play(
        &self,
        isa: impl LaneIsa<Lanes = V>,
        rank: &Number<V>,
        mover: &mut Grid<V, N>,
        opponent: &mut Grid<V, N>,
    ) {
        isa.run_apart(
            #[inline(always)]
            move || self.place(&self.nth(rank), mover, opponent),
        );
    }

    /// The square is in the first row whose running count passes `rank`. Along that row, what is
    /// left of the rank goes down by one at each legal square, until it wraps round.
    #[inline(always)]
    fn nth(&self, rank: &Number<V>) -> Placement<V, N> {
        let digits = digits_for(N - 1);
        let none = rank.0[0].splat(0);
        let mut row = [none; N];
        let mut legal = [none; N];
        let mut above = Number::repeated(none, 0);
        let mut is_found = none;
        for y in 0..N {
            let is_passed = rank.below(&self.counts[y], Self::DIGITS);
            row[y] = is_passed.without(is_found);
            is_found = is_passed;
            for x in 0..N {
                legal[x] = legal[x] | (self.legal[y][x] & row[y]);
            }
        }
        for y in 1..N {
            for digit in 0..digits {
                above.0[digit] = above.0[digit] | (self.counts[y - 1].0[digit] & row[y]);
            }
        }
        let mut left = rank.minus(&above, digits).0;
        let mut column = legal;
        for x in 0..N {
            column[x] = left.decrement(legal[x], digits);
        }
        Placement { row, column }
    }

    #[inline(always)]
    fn place(&self, at: &Placement<V, N>, mover: &mut Grid<V, N>, opponent: &mut Grid<V, N>) {
        let Placement { row, column } = at;
        let mut upside_down = *row;
        upside_down.reverse();
        let falling = diagonals(column, row);
        let rising = diagonals(column, &upside_down);

        // The closed runs on the four lines through the square. All but the row's go by `y`.
        let mut across = [row[0].splat(0); N];
        let [mut down, mut fall, mut rise] = [across; 3];
        for y in 0..N {
            for x in 1..N - 1 {
                across[x] = across[x] | (self.in_rows[y][x] & row[y]);
            }
            if 0 < y && y < N - 1 {
                down[y] = pick(&self.in_columns[y], column);
                fall[y] = pick(&self.in_falling[y][1..N - 1], &falling[N - y..]);
                rise[y] = pick(&self.in_rising[y][1..N - 1], &rising[y + 1..]);
            }
        }
        spread(column, &mut across);
        spread(row, &mut down);
        spread(row, &mut fall);
        spread(row, &mut rise);

        for y in 0..N {
            let mut gained = across;
            for square in &mut gained {
                *square = *square & row[y];
            }
            if 0 < y && y < N - 1 {
                for x in 0..N {
                    gained[x] = gained[x] | (down[y] & column[x]);
                }
                for x in 1..N - 1 {
                    gained[x] = gained[x] | (fall[y] & falling[x + N - 1 - y]);
                    gained[x] = gained[x] | (rise[y] & rising[x + y]);
                }
            }
            for x in 0..N {
                mover[y][x] = mover[y][x] | gained[x];
                opponent[y][x] = opponent[y][x].without(gained[x]);
            }
        }
    }
}

/// Takes each game's bit from the one of `slices` that is `chosen` for it.
#[inline(always)]
fn pick<V: Lanes>(slices: &[V], chosen: &[V]) -> V {
    let mut picked = slices[0] & chosen[0];
    for nth in 1..slices.len() {
        picked = picked | (slices[nth] & chosen[nth]);
    }
    picked
}

/// Returns the games whose square is on each diagonal, by its `x + N - 1 - y`.
///
/// The difference wraps round, so a game may also be set in a diagonal that is `N` or more away.
/// That does no harm: between the two lies the edge, where no diagonal has a closed run.
#[inline(always)]
fn diagonals<V: Lanes, const N: usize>(column: &[V; N], row: &[V; N]) -> [V; MOST_DIAGONALS] {
    let digits = digits_for(N - 1);
    let difference = Number::index_in(column).minus(&Number::index_in(row), digits).0;
    let mut games = [row[0]; _];
    // The two shortest at each end are too short for a flip.
    for nth in 2..2 * N - 3 {
        games[nth] = difference.equals(nth.wrapping_sub(N - 1), digits);
    }
    games
}

/// Replaces the closed runs of one `line` with what the mover gains: `placed`, and the runs beside it.
#[inline(always)]
fn spread<V: Lanes, const N: usize>(placed: &[V; N], line: &mut [V; N]) {
    let mut rightward = *placed;
    for nth in 1..N - 1 {
        rightward[nth] = placed[nth] | (line[nth] & rightward[nth - 1]);
    }
    line[0] = placed[0];
    line[N - 1] = placed[N - 1];
    for nth in (1..N - 1).rev() {
        line[nth] = rightward[nth] | (line[nth] & line[nth + 1]);
    }
}
