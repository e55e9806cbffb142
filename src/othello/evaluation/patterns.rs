//! Which learned weights apply to a board. `benches/train.rs` includes this file to learn them.

/// The weights' units in one disc.
pub const UNIT: i32 = 4;
pub const STAGES: usize = 2;
/// The most empty squares that the first stage's weights are for.
pub const FIRST_STAGE_EMPTIES: u32 = 16;

/// How many squares each pattern has, in the order that [`gather`] gives them.
const SIZES: [u32; 9] = [10, 9, 8, 8, 8, 8, 7, 6, 5];
/// Where each pattern's weights start. Those for mobility and for the empty squares come last.
const OFFSETS: [usize; SIZES.len() + 1] = {
    let mut offsets = [0; SIZES.len() + 1];
    let mut pattern = 0;
    while pattern < SIZES.len() {
        offsets[pattern + 1] = offsets[pattern] + 3_usize.pow(SIZES[pattern]);
        pattern += 1;
    }
    offsets
};
const MOBILITY: usize = OFFSETS[SIZES.len()];
const EMPTIES: usize = MOBILITY + 64;
pub const STAGE_LEN: usize = EMPTIES + 64;

/// By a set of bits: the number with the same digits in base three.
static TERNARY: [u16; 1024] = {
    let mut table = [0; 1024];
    let mut bits = 1;
    while bits < 1024 {
        table[bits] = 3 * table[bits / 2] + bits as u16 % 2;
        bits += 1;
    }
    table
};

/// Packs the squares of each pattern that lies along the top of the board.
#[inline(always)]
fn gather(discs: u64) -> [u64; SIZES.len()] {
    const DIAGONAL: u64 = 0x8040_2010_0804_0201;
    let diagonal = |from_row: u32| {
        (discs & (DIAGONAL << (8 * from_row))).wrapping_mul(0x0101_0101_0101_0101) >> 56
    };
    let edge_and_x_squares = discs & 0xff | (discs >> 1) & 0x100 | (discs >> 5) & 0x200;
    let corner_block = discs & 0o7 | (discs >> 5) & 0o70 | (discs >> 10) & 0o700;
    let row = |row: u32| (discs >> (8 * row)) & 0xff;
    [
        edge_and_x_squares,
        corner_block,
        row(1),
        row(2),
        row(3),
        diagonal(0),
        diagonal(1),
        diagonal(2),
        diagonal(3),
    ]
}

/// Calls `visit` with the index of each weight in the board's estimate. `quarter_turn` is the same
/// board turned by 90 degrees, and `placements` is how many the mover has.
#[inline(always)]
pub fn for_each_weight(
    board: [u64; 2],
    quarter_turn: [u64; 2],
    placements: u32,
    mut visit: impl FnMut(usize),
) {
    let empties = (board[0] | board[1]).count_zeros();
    let stage = STAGE_LEN * usize::from(empties > FIRST_STAGE_EMPTIES);
    visit(stage + MOBILITY + placements as usize % 64);
    visit(stage + EMPTIES + empties as usize % 64);
    for [mover, opponent] in [board, quarter_turn] {
        for_each_pattern(mover, opponent, stage, &mut visit);
        for_each_pattern(mover.reverse_bits(), opponent.reverse_bits(), stage, &mut visit);
    }
}

#[inline(always)]
fn for_each_pattern(mover: u64, opponent: u64, stage: usize, visit: &mut impl FnMut(usize)) {
    let (mover, opponent) = (gather(mover), gather(opponent));
    for pattern in 0..SIZES.len() {
        let digits = |bits: u64| usize::from(TERNARY[bits as usize]);
        visit(stage + OFFSETS[pattern] + digits(mover[pattern]) + 2 * digits(opponent[pattern]));
    }
}
