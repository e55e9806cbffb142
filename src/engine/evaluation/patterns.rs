//! Patterns: lines and blocks of squares, and their contents as numbers.
//!
//! Each square is a digit in balanced ternary: 1 for the mover's disc, -1 for the opponent's and 0
//! for none. So changing sides negates every number, and a flip adds a constant to each.

use crate::Symmetry;
use crate::othello::{Bitboard, Square};

/// Some squares, the least significant digit first. Each of its rotations and reflections is a
/// pattern, and they share one table.
pub(super) type Shape = &'static [Square];

/// Counts the contents that the shapes can have, which is the length of their tables together.
pub(super) const fn content_count(shapes: &[Shape]) -> usize {
    match shapes {
        [] => 0,
        [first, rest @ ..] => 3_usize.pow(first.len() as u32) + content_count(rest),
    }
}

const fn squares_of(shape: Shape, symmetry: Symmetry) -> u64 {
    let mut squares = 0;
    let mut digit = 0;
    while digit < shape.len() {
        squares |= 1 << symmetry.move_index(shape[digit].index(), 8);
        digit += 1;
    }
    squares
}

/// Returns, for each content of `shape` as a number in this `base`, the content that `symmetry`
/// makes of it. Returns `None` if the symmetry takes the shape somewhere else.
pub(super) fn images(shape: Shape, base: u32, symmetry: Symmetry) -> Option<Vec<u32>> {
    let mut images = vec![0];
    for square in shape {
        let moved = symmetry.move_index(square.index(), 8);
        let place = base.pow(shape.iter().position(|other| other.index() == moved)? as u32);
        let lower = images.len();
        for digit in 1..base {
            images.extend_from_within(..lower);
            images[digit as usize * lower..].iter_mut().for_each(|image| *image += digit * place);
        }
    }
    Some(images)
}

/// What each of `N` patterns holds.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Contents<const N: usize>(pub(super) [i16; N]);

/// Some shapes, each placed on the board in every way that covers other squares.
pub(super) struct Patterns<const N: usize> {
    /// By square: what a mover's disc there adds to each pattern.
    digits: [Contents<N>; 64],
    /// By pattern: its index in the shapes' tables when all its squares are empty.
    pub(super) centres: [usize; N],
    /// Where the patterns of each of [`Symmetry::ALL`] start, and where the last ones end.
    pub(super) starts: [usize; 9],
}

impl<const N: usize> Patterns<N> {
    pub(super) const fn of(shapes: &[Shape]) -> Self {
        let mut patterns = Self { digits: [Contents([0; N]); 64], centres: [0; N], starts: [0; 9] };
        let mut pattern = 0;
        let mut case = 0;
        while case < 8 * shapes.len() {
            let way = case / shapes.len();
            let (earlier, later) = shapes.split_at(case % shapes.len());
            let shape = later[0];
            let symmetry = Symmetry::ALL[way];
            let mut first_way = 0;
            while squares_of(shape, Symmetry::ALL[first_way]) != squares_of(shape, symmetry) {
                first_way += 1;
            }
            if first_way == way {
                let mut digit = 0;
                while digit < shape.len() {
                    let square = symmetry.move_index(shape[digit].index(), 8);
                    patterns.digits[square].0[pattern] = 3_i16.pow(digit as u32);
                    digit += 1;
                }
                patterns.centres[pattern] = content_count(earlier) + content_count(&[shape]) / 2;
                pattern += 1;
            }
            patterns.starts[way + 1] = pattern;
            case += 1;
        }
        assert!(pattern == N);
        patterns
    }

    /// Adds a digit of `times` on each of `squares`.
    #[inline(always)]
    pub(super) fn add(&self, contents: &mut Contents<N>, squares: u64, times: i16) {
        for square in Bitboard::from_bits(squares) {
            for (lane, digit) in contents.0.iter_mut().zip(&self.digits[square.index()].0) {
                *lane = lane.wrapping_add(digit.wrapping_mul(times));
            }
        }
    }

    #[inline(always)]
    pub(super) fn contents(&self, mover: u64, opponent: u64) -> Contents<N> {
        let mut contents = Contents([0; N]);
        self.add(&mut contents, mover, 1);
        self.add(&mut contents, opponent, -1);
        contents
    }
}
