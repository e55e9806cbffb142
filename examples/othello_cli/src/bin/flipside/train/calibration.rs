//! Calibration. Imperfect play gives back part of every lead, so the labels and the fitted
//! estimates are too close to zero. This scales a stage to correct that.

use super::errors::values;
use super::games::engine;
use flipside::othello::Weights;
use flipside::{Othello, search::Limits};
use rayon::prelude::*;

/// Deep enough to reach stages that have been corrected already.
const DEPTH: u32 = 8;
const SOLVER_EMPTIES: usize = 16;
/// No margin is above 64, so lopsided positions would flatten the line where games are decided.
const MOST_DISCS: f32 = 24.0;

/// An odd and an even depth err opposite ways, so their mean is taken.
fn reference(weights: &Weights, game: &Othello) -> f32 {
    if game.empty_squares().len() <= SOLVER_EMPTIES {
        return engine(weights).search(game, &Limits::new()).margin().unwrap_or(0) as f32;
    }
    values(weights, game, DEPTH).iter().rev().take(2).sum::<f32>() / 2.0
}

/// Returns `stage` scaled, and shifted for odd and for even empty squares, to fit better searches of
/// `games` by least squares. `weights` has this stage and those nearer the end.
pub fn corrected(stage: &[f32], weights: &Weights, games: &[Othello]) -> Vec<f32> {
    let case = |game: &Othello| {
        let estimate: f32 = Weights::terms(game).iter().map(|&place| stage[place as usize]).sum();
        (estimate.abs() <= MOST_DISCS)
            .then(|| (game.empty_squares().len() % 2, [estimate, reference(weights, game)]))
    };
    let cases: Vec<_> = games.par_iter().filter_map(case).collect();
    let means = [0, 1].map(|parity| {
        let own = || cases.iter().filter(move |case| case.0 == parity);
        [0, 1].map(|column| {
            own().map(|case| case.1[column]).sum::<f32>() / own().count().max(1) as f32
        })
    });
    let spread = |column: usize| -> f32 {
        cases
            .iter()
            .map(|&(parity, pair)| {
                (pair[0] - means[parity][0]) * (pair[column] - means[parity][column])
            })
            .sum()
    };
    let scale = if spread(0) > 0.0 { spread(1) / spread(0) } else { 1.0 };
    let mut corrected: Vec<_> = stage.iter().map(|weight| scale * weight).collect();
    for empties in 0..=64 {
        let [estimate, reference] = means[empties % 2];
        corrected[Weights::empties_term(empties as u32)] += reference - scale * estimate;
    }
    corrected
}
