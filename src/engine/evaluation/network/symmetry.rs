//! What makes the network's value the same however the board is turned.
//!
//! The channels are in eight groups, one for each symmetry. Turning the board only permutes the
//! groups of the sum, and the head weighs every group alike. So a content and its mirror image have
//! the same row with its groups permuted, and it is stored once.

use super::inputs::{CORNER, INPUTS, SHAPES};
use crate::Symmetry::{self, *};
use crate::engine::evaluation::patterns::images;

/// The groups' symmetries, in an order in which a quarter turn moves each on by two places.
const GROUPS: [Symmetry; 8] = [
    Identity,
    FlipLeftRight,
    Rotate90,
    AntiTranspose,
    Rotate180,
    FlipTopBottom,
    Rotate270,
    Transpose,
];

/// How many rows are stored.
pub(super) const ROWS: usize = 44_179;

/// Where an input's channels are stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Source {
    pub(super) row: u32,
    /// For each group of the input, in four bits: the group of the row that it takes. A content that
    /// is its own mirror image takes some groups twice.
    groups: u32,
}

impl Source {
    #[inline(always)]
    pub(super) fn group(self, group: usize) -> usize {
        (self.groups >> (4 * group)) as usize % 8
    }

    /// Returns the source for the same content, in a shape placed by this many quarter turns.
    #[inline(always)]
    pub(super) fn turned(self, turns: usize) -> Self {
        Self { groups: self.groups.rotate_left(8 * turns as u32), ..self }
    }
}

/// Returns the group that `symmetry` takes each group to, as [`Source`] holds them.
fn permutation(symmetry: Symmetry) -> u32 {
    let place = |group: Symmetry| GROUPS.iter().take_while(|&&other| other != group).count() as u32;
    (0..8).map(|group| place(GROUPS[group].then(symmetry)) << (4 * group)).sum()
}

/// Returns the lesser of each group of two permutations.
fn least_groups(first: u32, second: u32) -> u32 {
    (0..8).map(|group| 0xf << (4 * group)).map(|mask| (first & mask).min(second & mask)).sum()
}

/// Returns each input's source. Of the images of a content and a group under the symmetries that
/// keep a shape in place, the least is the one that is stored.
pub(super) fn sources() -> Vec<Source> {
    let counts = std::iter::repeat((&[][..], 1));
    let shapes = SHAPES.map(|shape| (shape, 3)).into_iter().chain([(CORNER, 2); 2]).chain(counts);
    let permutations = Symmetry::ALL.map(|symmetry| (symmetry, permutation(symmetry)));
    let mut sources: Vec<Source> = Vec::with_capacity(INPUTS);
    let mut rows = 0;
    for (shape, base) in shapes {
        let start = sources.len();
        if start == INPUTS {
            break;
        }
        let with_images = |&(symmetry, groups)| Some((images(shape, base, symmetry)?, groups));
        let mirrors = Vec::from_iter(permutations[1..].iter().filter_map(with_images));
        for content in 0..base.pow(shape.len() as u32) {
            let mut least = content;
            let mut groups = permutations[0].1;
            for (images, moved) in &mirrors {
                let image = images[content as usize];
                if image == least {
                    groups = least_groups(groups, *moved);
                } else if image < least {
                    (least, groups) = (image, *moved);
                }
            }
            let row = sources.get(start + least as usize).map_or(rows, |stored| stored.row);
            rows += u32::from(least == content);
            sources.push(Source { row, groups });
        }
    }
    assert_eq!(rows as usize, ROWS);
    sources
}
