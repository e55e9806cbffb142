//! The squares that lie in each direction from a square.

/// One square's rays, on one cache line: `up` leads east, south, south-east and south-west, toward
/// the high bits, and `down` the opposite ways.
#[repr(align(64))]
pub(super) struct Rays {
    pub(super) up: [u64; 4],
    pub(super) down: [u64; 4],
}

pub(super) static RAYS: [Rays; 64] = {
    let mut table = [const { Rays { up: [0; 4], down: [0; 4] } }; 64];
    let mut square = 0;
    while square < 64 {
        table[square] = Rays { up: rays(square, 1), down: rays(square, -1) };
        square += 1;
    }
    table
};

const fn rays(square: usize, sign: i32) -> [u64; 4] {
    [
        ray(8, square, sign, 0) as u64,
        ray(8, square, 0, sign) as u64,
        ray(8, square, sign, sign) as u64,
        ray(8, square, -sign, sign) as u64,
    ]
}

/// Returns the squares in one direction from `square`, on a board with sides of `size`.
pub(super) const fn ray(size: usize, square: usize, dx: i32, dy: i32) -> u128 {
    let size = size as i32;
    let square = square as i32;
    let mut x = square % size + dx;
    let mut y = square / size + dy;
    let mut bits = 0;
    while 0 <= x && x < size && 0 <= y && y < size {
        bits |= 1 << (x + size * y);
        x += dx;
        y += dy;
    }
    bits
}
