//! The closed runs and the legal squares.

use super::{Grid, Number, number::digits_for};
use crate::board::kernel::{LaneIsa, Lanes};

/// The legal moves of every game, with what it takes to play one.
pub(crate) struct Moves<V, const N: usize> {
    // The opponent's discs in closed runs, along each kind of line. The ends of a line stay empty.
    pub(super) in_rows: Grid<V, N>,
    pub(super) in_columns: Grid<V, N>,
    /// On the diagonals like a1-h8.
    pub(super) in_falling: Grid<V, N>,
    /// On the diagonals like h1-a8.
    pub(super) in_rising: Grid<V, N>,
    pub(super) legal: Grid<V, N>,
    /// By row: how many legal squares it and the rows above it have.
    pub(super) counts: [Number<V>; N],
}

impl<V: Lanes, const N: usize> Moves<V, N> {
    /// The digits of a count of moves. A disc of the opponent lies on four lines, and so makes at
    /// most four squares legal: no board has moves on more than four fifths of it.
    pub(crate) const DIGITS: usize = digits_for(N * N * 4 / 5);

    #[inline(always)]
    pub(crate) fn new(isa: impl LaneIsa<Lanes = V>) -> Self {
        let none = isa.splat(0);
        Self {
            in_rows: [[none; N]; N],
            in_columns: [[none; N]; N],
            in_falling: [[none; N]; N],
            in_rising: [[none; N]; N],
            legal: [[none; N]; N],
            counts: [Number::repeated(none, 0); N],
        }
    }

    /// Returns each game's number of legal squares.
    #[inline(always)]
    pub(crate) fn count(&self) -> &Number<V> {
        &self.counts[N - 1]
    }

    /// Finds the moves on these boards.
    #[inline(always)]
    pub(crate) fn find(
        &mut self,
        isa: impl LaneIsa<Lanes = V>,
        mover: &Grid<V, N>,
        opponent: &Grid<V, N>,
    ) {
        isa.run_apart(
            #[inline(always)]
            move || {
                for x in 0..N {
                    close_runs::<V, N, N>(&mut self.in_columns, mover, opponent, (x, 0), (0, 1));
                }
                self.close_diagonals::<3>(mover, opponent);
                self.close_diagonals::<4>(mover, opponent);
                self.close_diagonals::<5>(mover, opponent);
                self.close_diagonals::<6>(mover, opponent);
                self.close_diagonals::<7>(mover, opponent);
                self.close_diagonals::<8>(mover, opponent);
                self.close_diagonals::<9>(mover, opponent);
                self.close_diagonals::<10>(mover, opponent);

                let mut count = Number::repeated(mover[0][0], 0);
                for y in 0..N {
                    let legal = self.legal_in_row(mover, opponent, y);
                    count.add_ones(legal, Self::DIGITS);
                    self.legal[y] = legal;
                    self.counts[y].0[..Self::DIGITS].copy_from_slice(&count.0[..Self::DIGITS]);
                }
            },
        );
    }

    /// The length is a constant, so that a line stays in registers.
    #[inline(always)]
    fn close_diagonals<const LEN: usize>(&mut self, mover: &Grid<V, N>, opponent: &Grid<V, N>) {
        if const { LEN <= N } {
            let offset = N - LEN;
            close_runs::<V, N, LEN>(&mut self.in_falling, mover, opponent, (offset, 0), (1, 1));
            close_runs::<V, N, LEN>(&mut self.in_rising, mover, opponent, (LEN - 1, 0), (-1, 1));
        }
        if const { LEN < N } {
            let offset = N - LEN;
            close_runs::<V, N, LEN>(&mut self.in_falling, mover, opponent, (0, offset), (1, 1));
            close_runs::<V, N, LEN>(&mut self.in_rising, mover, opponent, (N - 1, offset), (-1, 1));
        }
    }

    /// Returns the empty squares of row `y` that are next to a closed run, along that run's line.
    #[inline(always)]
    fn legal_in_row(&mut self, mover: &Grid<V, N>, opponent: &Grid<V, N>, y: usize) -> [V; N] {
        let mut legal = [mover[y][0].splat(0); N];
        close_runs::<V, N, N>(&mut self.in_rows, mover, opponent, (0, y), (1, 0));
        for x in 1..N - 1 {
            legal[x - 1] = legal[x - 1] | self.in_rows[y][x];
            legal[x + 1] = legal[x + 1] | self.in_rows[y][x];
        }
        if y >= 2 {
            self.add_neighbours(&mut legal, y - 1, 1);
        }
        if y < N - 2 {
            self.add_neighbours(&mut legal, y + 1, -1);
        }
        for x in 0..N {
            legal[x] = legal[x].without(mover[y][x] | opponent[y][x]);
        }
        legal
    }

    /// Adds the squares that are next to the closed runs of row `y`, `dy` rows below it.
    #[inline(always)]
    fn add_neighbours(&self, row: &mut [V; N], y: usize, dy: isize) {
        for (square, &closed) in row.iter_mut().zip(&self.in_columns[y]) {
            *square = *square | closed;
        }
        for x in 1..N - 1 {
            let falling = x.wrapping_add_signed(dy);
            let rising = x.wrapping_add_signed(-dy);
            row[falling] = row[falling] | self.in_falling[y][x];
            row[rising] = row[rising] | self.in_rising[y][x];
        }
    }
}

/// Writes the closed runs of the line of `LEN` squares that goes from `(x, y)` by `(dx, dy)`.
///
/// ```text
/// line              X O O - O O X O -
/// from the left     . 1 1 . . . . 1 .
/// from either end   . 1 1 . 1 1 . 1 .
/// ```
#[inline(always)]
fn close_runs<V: Lanes, const N: usize, const LEN: usize>(
    closed: &mut Grid<V, N>,
    mover: &Grid<V, N>,
    opponent: &Grid<V, N>,
    (x, y): (usize, usize),
    (dx, dy): (isize, isize),
) {
    let at = |nth: usize| x + N * y + nth * (dx + N as isize * dy) as usize;
    let (mover, opponent) = (mover.as_flattened(), opponent.as_flattened());
    // Whether a disc of the mover is reached by going left over the opponent's discs.
    let mut left = [mover[at(0)]; LEN];
    for nth in 1..LEN - 2 {
        left[nth] = mover[at(nth)] | (opponent[at(nth)] & left[nth - 1]);
    }
    let mut right = mover[at(LEN - 1)];
    for nth in (1..LEN - 1).rev() {
        let disc = opponent[at(nth)] & (left[nth - 1] | right);
        closed.as_flattened_mut()[at(nth)] = disc;
        right = mover[at(nth)] | disc;
    }
}
