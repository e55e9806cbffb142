//! The squares that lie in each direction from a square.

/// The steps in bit number toward the high bits: east, south, south-east and south-west.
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
pub(super) const STEPS: [u64; 4] = [1, 8, 9, 7];

/// One square's rays, in the order of [`STEPS`], on one cache line.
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

/// A vector can be filled from memory faster than from a shifted register.
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
pub(super) static SQUARE_BITS: [u64; 64] = {
    let mut table = [0; 64];
    let mut square = 0;
    while square < 64 {
        table[square] = 1 << square;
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
        bits += 1 << (x + 8 * y);
        x += dx;
        y += dy;
    }
    bits
}
