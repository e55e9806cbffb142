//! A position to look for, in all its eight rotations and reflections.

use crate::board::{Point, variant::past_any_pass};
use crate::{Symmetry, Variant};

/// Returns where `point` of a board with sides of `size` goes.
pub(super) fn moved(point: Point, symmetry: Symmetry, size: usize) -> Point {
    symmetry.map_point((point.x(), point.y()), (size, size)).map_or(point, |(x, y)| Point::at(x, y))
}

#[derive(Clone, Debug)]
pub(super) struct Images<G> {
    /// In the order of `Symmetry::ALL`.
    pub(super) all: [G; 8],
    pub(super) empties: u32,
}

impl<G: Variant> Images<G> {
    pub(super) fn of(position: &G) -> Self {
        let game = past_any_pass(position);
        let rules = position.rules();
        let image = |symmetry: Symmetry| {
            G::set_up(rules, game.turn(), |point| {
                game.disc_on(moved(point, symmetry.inverse(), rules.size()))
            })
        };
        Self {
            all: Symmetry::ALL.map(|symmetry| image(symmetry).unwrap_or(game)),
            empties: game.empty_count(),
        }
    }

    /// Returns the first symmetry that turns `game` into the position that is looked for.
    pub(super) fn way_back(&self, game: &G) -> Option<Symmetry> {
        let game = past_any_pass(game);
        self.all.iter().position(|image| *image == game).map(|nth| Symmetry::ALL[nth].inverse())
    }
}
