//! Connect Four's lines and threats, and what they are worth.

use super::rules::{COLUMNS, ConnectFour, ROWS, STEPS, STRIDE, lines_within};
use flipside::Game;

const BOTTOM_ROW: u64 = ((1 << (STRIDE * COLUMNS)) - 1) / ((1 << STRIDE) - 1);
const ODD_ROWS: u64 = BOTTOM_ROW * 0b01_0101;
const BOARD: u64 = BOTTOM_ROW * ((1 << ROWS) - 1);

/// What things are worth, in discs on an open line. Each doubles for a step nearer a win: a second
/// disc, a third, or a place on the rows that its side is due.
mod weight {
    pub const PAIR: i32 = 2;
    pub const DUE_PAIR: i32 = 2 * PAIR;
    /// A threat's line counts as a pair and a disc already, so these are what it adds.
    pub const THREAT: i32 = PAIR;
    pub const DUE_THREAT: i32 = 2 * THREAT;
    /// For being to move, so that values at odd and even depths compare: what one more disc would
    /// add, since a cell lies on four or five lines that count.
    pub const TEMPO: i32 = 4;
}

fn count(cells: u64) -> i32 {
    cells.count_ones() as i32
}

fn above(cells: u64) -> u64 {
    (1..ROWS).fold(0, |higher, _| ((cells | higher) << 1) & BOARD)
}

/// Returns the empty cells that would give `discs` four in a row.
pub fn threats(discs: u64, filled: u64) -> u64 {
    let along = |step: usize| {
        let before = (discs << step) & (discs << (2 * step));
        let after = (discs >> step) & (discs >> (2 * step));
        (before & ((discs << (3 * step)) | (discs >> step)))
            | (after & ((discs >> (3 * step)) | (discs << step)))
    };
    STEPS.into_iter().fold(0, |cells, step| cells | along(step)) & BOARD & !filled
}

/// Returns the cell that a disc would land on in each column.
pub fn landings(game: &ConnectFour) -> u64 {
    (game.filled() + BOTTOM_ROW) & BOARD
}

/// Counts the `discs` in each line of four, at its first cell: the count's low and high bit.
fn discs_in_lines(discs: u64, step: usize) -> (u64, u64) {
    let [a, b, c, d] = [discs, discs >> step, discs >> (2 * step), discs >> (3 * step)];
    (a ^ b ^ c ^ d, (a & b) | (c & d) | ((a | b) & (c | d)))
}

/// Returns the cells where the side to move would get three in an open line.
pub fn threatening_cells(game: &ConnectFour) -> u64 {
    let [discs, others] = game.sides();
    STEPS.into_iter().fold(0, |cells, step| {
        let starts = lines_within(BOARD & !others, step) & discs_in_lines(discs, step).1;
        let halves = starts | (starts << step);
        cells | halves | (halves << (2 * step))
    })
}

/// Counts `discs` once for each open line through them, and adds for a line that is half done and
/// needs only `due` cells. Upright lines are left out, since one move always blocks them.
fn prospects(discs: u64, others: u64, due: u64) -> i32 {
    let along = |&step: &usize| {
        let open = lines_within(BOARD & !others, step);
        let (ones, twos) = discs_in_lines(discs, step);
        count(open & ones)
            + weight::PAIR * count(open & twos)
            + weight::DUE_PAIR * count(lines_within(discs | due, step) & twos)
    };
    STEPS[1..].iter().map(along).sum()
}

/// Weighs each side's open lines and its `threats`, which has the side to move's first.
///
/// As the board fills, the first player is due the odd rows and the second the even ones, up to
/// the lowest threat that is due in each column.
pub fn worth(game: &ConnectFour, threats: [u64; 2]) -> i32 {
    let sides = game.sides();
    let own_rows = ODD_ROWS << game.turn().index();
    let rows = [own_rows, !own_rows];
    let lasting = [threats[0] & !landings(game), threats[1] & !landings(game)];
    let reachable =
        BOARD & !game.filled() & !above((lasting[0] & rows[0]) | (lasting[1] & rows[1]));
    let of_side = |side: usize| {
        // A threat just over one of the other side's can never be played.
        let live = lasting[side] & !(lasting[1 - side] << 1);
        let due = rows[side] & reachable;
        prospects(sides[side], sides[1 - side], due)
            + weight::THREAT * count(live)
            + weight::DUE_THREAT * count(live & due)
    };
    of_side(0) - of_side(1) + weight::TEMPO
}
