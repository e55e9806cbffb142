//! The evaluation as the trainer sees it.

use super::lookup::{STAGE_LEN, count_indices};
use super::patterns::{Features, PATTERNS, SHAPE_STARTS, SHAPES};
use crate::{Game, Othello, Symmetry};

/// How many weights an estimate adds up.
pub(super) const TERMS: usize = PATTERNS + 3;

/// Returns the indices, within a stage, of the weights for a position that has a legal placement.
pub(super) fn indices(game: &Othello) -> [u32; TERMS] {
    let replies = game.with_turn(game.turn().opponent()).legal_squares().bits();
    let (mut indices, mut terms) = ([0; TERMS], 0);
    let mut add = |index: usize| {
        indices[terms] = index as u32;
        terms += 1;
    };
    count_indices(game.position(), replies).into_iter().for_each(&mut add);
    Features::of(game.board()).for_each_index(0, add);
    indices
}

/// Returns, for each index in a stage, the lowest index of a mirror image of it. The two must have
/// the same weight.
pub(super) fn mirror_indices() -> Vec<u32> {
    let mut images: Vec<u32> = (0..STAGE_LEN as u32).collect();
    for ((shape, start), symmetry) in SHAPES
        .iter()
        .zip(SHAPE_STARTS)
        .flat_map(|shape| Symmetry::ALL.map(|symmetry| (shape, symmetry)))
    {
        let digit_of = |square| shape.iter().position(|other| other.index() == square);
        let moved: Option<Vec<_>> =
            shape.iter().map(|square| digit_of(symmetry.move_index(square.index(), 8))).collect();
        let Some(moved) = moved else { continue };
        let power = |digit: usize| 3_usize.pow(digit as u32);
        for content in 0..power(shape.len()) {
            let image: usize = moved
                .iter()
                .enumerate()
                .map(|(from, &to)| content / power(from) % 3 * power(to))
                .sum();
            images[start + content] = images[start + content].min((start + image) as u32);
        }
    }
    images
}
