//! The evaluation as the trainer sees it.

use super::lookup::{STAGE_LEN, count_places};
use super::patterns::{Features, PATTERNS, SHAPE_STARTS, SHAPES};
use crate::{Game, Othello, Symmetry};

/// How many weights an estimate adds up.
pub(super) const TERMS: usize = PATTERNS + 3;

/// Returns the places, within a stage, of the weights for a position that has a placement.
pub(super) fn places(game: &Othello) -> [u32; TERMS] {
    let replies = game.with_turn(game.turn().opponent()).legal_squares().bits();
    let (mut places, mut terms) = ([0; TERMS], 0);
    let mut add = |place: usize| {
        places[terms] = place as u32;
        terms += 1;
    };
    count_places(game.position(), replies).into_iter().for_each(&mut add);
    Features::of(game.board()).for_each_place(0, add);
    places
}

/// Returns, for each place in a stage, the first that is its mirror image. The two must have the
/// same weight.
pub(super) fn first_images() -> Vec<u32> {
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
