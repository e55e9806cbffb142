//! Calibration. Imperfect play gives back part of every lead, so the labels and the fitted
//! estimates are too close to zero. This scales the heads to correct that.

use super::errors;
use super::games::{Sample, discs, engine, some_of};
use flipside::Othello;
use flipside::othello::{Network, Weights};
use flipside::search::{Agent, Limits};
use rayon::prelude::*;
use std::ops::ControlFlow;

/// Deep enough to reach stages that have been corrected already.
const DEPTH: u32 = 10;
const SOLVER_EMPTIES: usize = 18;
/// No margin is above 64, so lopsided positions would flatten the line where games are decided.
const MOST_DISCS: f32 = 24.0;

/// An odd and an even depth err opposite ways, so their mean is taken.
fn reference(weights: &Weights, game: &Othello) -> f32 {
    if game.empty_squares().len() <= SOLVER_EMPTIES {
        return engine(weights).search(game, &Limits::new()).margin().unwrap_or(0) as f32;
    }
    let mut last_two = [0.0; 2];
    let limits = Limits::new().with_depth(DEPTH);
    engine(weights).with_solver_empties(0).search_with_progress(game, &limits, &mut |report| {
        last_two = [last_two[1], discs(report.value())];
        ControlFlow::Continue(())
    });
    (last_two[0] + last_two[1]) / 2.0
}

/// Returns the scale, and the shifts for even and for odd empty squares, that fit the estimates of
/// `games` to better searches by least squares.
fn line(weights: &Weights, games: &[Othello]) -> (f32, [f32; 2]) {
    let case = |game: &Othello| {
        let estimate = weights.evaluate(game) as f32 / 100.0;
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
    // A short run's estimates can be nearly constant, and then the slope means nothing.
    let scale = if spread(0) > 0.0 { (spread(1) / spread(0)).clamp(0.5, 2.0) } else { 1.0 };
    (scale, means.map(|[estimate, reference]| reference - scale * estimate))
}

/// Corrects the stages from the end of the game backwards, each on this many `positions` of
/// `unseen`.
pub fn calibrate(
    network: &mut Network,
    errors: &[[f32; 2]],
    unseen: &[Sample],
    positions: usize,
) -> anyhow::Result<()> {
    for stage in 0..Weights::STAGES {
        let is_in_stage = |empties| Weights::stage_of(empties) == stage;
        let weights = errors::applied(Weights::from_network(network)?, errors);
        let (scale, shifts) = line(&weights, &some_of(unseen, positions, is_in_stage));
        for (empties, head) in (0..).zip(network.heads_mut()) {
            if is_in_stage(empties) {
                head.squares = head.squares.map(|weight| scale * weight);
                head.linear = head.linear.map(|weight| scale * weight);
                head.constant = scale * head.constant + shifts[empties as usize % 2];
            }
        }
    }
    Ok(())
}
