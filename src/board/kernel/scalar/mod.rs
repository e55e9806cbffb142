//! Plain 64-bit code, for any processor.

#[cfg(feature = "engine")]
#[allow(dead_code, reason = "where there are vectors, only the tests use it")]
pub(super) mod shorts;
mod single;

use super::{Backend, Board, Boards, Isa, LaneIsa, Position, Square, Token, rays::RAYS};
use single::Single;

const FILE_A: u64 = 0x0101_0101_0101_0101;
/// Multiplying the a file by this gathers it into the top byte, row 1 lowest.
const FILE_TO_BYTE: u64 = 0x0102_0408_1020_4080;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Scalar;

/// What a disc does to a line of eight squares, by its place in the line.
struct LineTables {
    /// By the opponent's discs: the squares that would close a run of them.
    closers: [[u8; 256]; 8],
    /// By the closing discs: the squares between them and the new disc.
    between: [[u8; 256]; 8],
    /// A line laid along the a file.
    as_file: [u64; 256],
    /// By square: both its diagonals.
    diagonals: [[u64; 2]; 64],
    /// By a byte and `n`: the index of its set bit number `n`.
    nth_bit: [[u8; 8]; 256],
}

static TABLES: LineTables = {
    let mut tables = LineTables {
        closers: [[0; 256]; 8],
        between: [[0; 256]; 8],
        as_file: [0; 256],
        diagonals: [[0; 2]; 64],
        nth_bit: [[0; 8]; 256],
    };
    let mut entry = 0;
    while entry < 8 * 256 {
        let place = entry / 256;
        let line = entry % 256;
        let ends = nearest_each_way(!(line as u8), place);
        tables.closers[place][line] = ends;
        tables.between[place][line] = between(line as u8, place);
        if (line >> place) & 1 == 1 {
            tables.as_file[line] |= 1 << (8 * place);
            tables.nth_bit[line][(line % (1 << place)).count_ones() as usize] = place as u8;
        }
        entry += 1;
    }
    let mut square = 0;
    while square < 64 {
        let rays = &RAYS[square];
        tables.diagonals[square] = [rays.up[2] | rays.down[2], rays.up[3] | rays.down[3]];
        square += 1;
    }
    tables
};

/// Returns the nearest of `squares` on each side of `place`.
const fn nearest_each_way(squares: u8, place: usize) -> u8 {
    let (above, below) = (squares & (0xfe << place), squares % (1 << place));
    let nearest_below = if below == 0 { 0 } else { 1 << below.ilog2() };
    (above & above.wrapping_neg()) | nearest_below
}

const fn between(closers: u8, place: usize) -> u8 {
    let ends = nearest_each_way(closers, place);
    let disc = 1 << place;
    let (above, below) = (ends - ends % disc, ends % disc);
    let up = if above == 0 { 0 } else { above - 2 * disc };
    let down = if below == 0 { 0 } else { disc - 2 * below };
    up | down
}

#[inline(always)]
fn flips_in_line(mover: u8, opponent: u8, place: usize) -> u8 {
    let closers = TABLES.closers[place][usize::from(opponent)] & mover;
    TABLES.between[place][usize::from(closers)]
}

#[inline(always)]
fn top_byte(bits: u64, multiplier: u64) -> u8 {
    (bits.wrapping_mul(multiplier) >> 56) as u8
}

/// On a full board, every square between the new disc and the nearest disc of its colour is
/// flipped.
#[inline(always)]
pub(super) fn count_last_flips(discs: u64, square: Square) -> u32 {
    static COUNTS: [[u8; 256]; 8] = {
        let mut table = [[0; 256]; 8];
        let mut entry = 0;
        while entry < 8 * 256 {
            table[entry / 256][entry % 256] = between(entry as u8, entry / 256).count_ones() as u8;
            entry += 1;
        }
        table
    };
    let x = square.x();
    let y = square.y();
    let [falling, rising] = TABLES.diagonals[square.index()];
    let count = |place: usize, line: u8| u32::from(COUNTS[place][usize::from(line)]);
    count(x, (discs >> (8 * y)) as u8)
        + count(y, top_byte((discs >> x) & FILE_A, FILE_TO_BYTE))
        + count(x, top_byte(discs & falling, FILE_A))
        + count(x, top_byte(discs & rising, FILE_A))
}

/// Returns the running total of set bits, byte by byte.
#[inline(always)]
fn running_counts(bits: u64) -> u64 {
    let pairs = bits - ((bits >> 1) & 0x5555_5555_5555_5555);
    let nibbles = (pairs & 0x3333_3333_3333_3333) + ((pairs >> 2) & 0x3333_3333_3333_3333);
    ((nibbles + (nibbles >> 4)) & 0x0f0f_0f0f_0f0f_0f0f).wrapping_mul(FILE_A)
}

impl Token for Scalar {
    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

impl LaneIsa for Scalar {
    const BACKEND: Backend = Backend::Scalar;
    type Lanes = Single;

    #[inline(always)]
    fn one_board(self) -> impl Isa {
        self
    }

    #[inline(always)]
    fn load(self, values: &[u64]) -> Single {
        Single(values[0])
    }
}

impl Isa for Scalar {
    #[inline(never)]
    fn call_legal(self, board: Board) -> u64 {
        self.legal(board)
    }

    #[inline(never)]
    fn call_flips(self, board: Board, square: Square) -> u64 {
        self.flips(board, square)
    }

    #[inline(never)]
    fn call_advance(self, position: &mut Position, square: Square) -> u32 {
        self.advance(position, square)
    }

    #[inline(always)]
    fn legal(self, board: Board) -> u64 {
        Boards { mover: Single(board.mover), opponent: Single(board.opponent) }.legal::<8>().0
    }

    /// Gathers each of the square's four lines into a byte, and looks the flips up.
    #[inline(always)]
    fn flips(self, board: Board, square: Square) -> u64 {
        let Board { mover, opponent } = board;
        let (x, y) = (square.x(), square.y());

        let row = flips_in_line((mover >> (8 * y)) as u8, (opponent >> (8 * y)) as u8, x);
        let file = |discs: u64| top_byte((discs >> x) & FILE_A, FILE_TO_BYTE);
        let column = flips_in_line(file(mover), file(opponent), y);
        let mut flips = (u64::from(row) << (8 * y)) | (TABLES.as_file[usize::from(column)] << x);
        for diagonal in TABLES.diagonals[square.index()] {
            let gather = |discs: u64| top_byte(discs & diagonal, FILE_A);
            flips |=
                (u64::from(flips_in_line(gather(mover), gather(opponent), x)) * FILE_A) & diagonal;
        }
        flips
    }

    #[inline(always)]
    fn count_bits(self, bits: u64) -> u32 {
        bits.count_ones()
    }
}

impl Scalar {
    /// Returns the index of set bit number `n`, from 0, which must exist.
    ///
    /// It has no branches: in a random game, a loop's length would be mispredicted at every move.
    #[inline(always)]
    pub(super) fn nth_bit(self, bits: u64, n: u32) -> u32 {
        const HIGH_BITS: u64 = FILE_A << 7;
        let counts = running_counts(bits);
        let past_n = (counts + (HIGH_BITS - FILE_A) - u64::from(n) * FILE_A) & HIGH_BITS;
        let row_start = past_n.trailing_zeros() & 56;
        let earlier = u32::from((counts << 8 >> row_start) as u8);
        let row = (bits >> row_start) as u8;
        row_start + u32::from(TABLES.nth_bit[usize::from(row)][(n - earlier) as usize % 8])
    }
}
