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
    [ray(square, sign, 0), ray(square, 0, sign), ray(square, sign, sign), ray(square, -sign, sign)]
}

const fn ray(square: usize, dx: i32, dy: i32) -> u64 {
    let (mut x, mut y) = (square as i32 % 8 + dx, square as i32 / 8 + dy);
    let mut bits = 0;
    while 0 <= x && x < 8 && 0 <= y && y < 8 {
        bits |= 1 << (x + 8 * y);
        x += dx;
        y += dy;
    }
    bits
}
