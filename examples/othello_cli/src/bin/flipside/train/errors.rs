//! How far shallow searches are from deep ones, which sets ProbCut's margins.

use super::games::{Sample, discs, engine, some_of};
use flipside::Othello;
use flipside::othello::{Prediction, Weights};
use flipside::search::{Agent, Limits};
use rayon::prelude::*;
use std::collections::HashMap;
use std::ops::ControlFlow;

/// How much is measured. Deeper searches get the errors of the deepest measured, since the shallow
/// search deepens with them.
#[derive(Clone, Copy)]
pub struct Effort {
    pub positions: usize,
    pub depth: u32,
    pub empties: u32,
}

/// Returns a position's values at each depth from 0, with nothing skipped.
pub fn values(weights: &Weights, game: &Othello, depth: u32) -> Vec<f32> {
    let mut engine = engine(weights).with_solver_empties(0).with_selectivity(false);
    let mut values = vec![discs(engine.search(game, &Limits::new().with_depth(0)).value())];
    engine.search_with_progress(game, &Limits::new().with_depth(depth), &mut |report| {
        values.push(discs(report.value()));
        ControlFlow::Continue(())
    });
    values.resize(depth as usize + 1, values[values.len() - 1]);
    values
}

/// Returns how far the evaluation and the `shallow` search are from `truth`, as root mean squares.
fn errors(cases: &[Vec<f32>], shallow: u32, truth: impl Fn(&[f32]) -> f32) -> [f32; 2] {
    [0, shallow as usize].map(|depth| {
        let squares = cases
            .iter()
            .map(|values| (values[depth] - truth(values)) * (values[depth] - truth(values)));
        (squares.sum::<f32>() / cases.len() as f32).sqrt()
    })
}

/// Returns the greatest number up to `wanted` and `most` that is odd or even as `wanted` is.
fn measured(wanted: u32, most: u32) -> u32 {
    if wanted <= most { wanted } else { most - (wanted - most) % 2 }
}

/// Returns `weights` with the errors that [`measure`] gave.
pub fn applied(mut weights: Weights, errors: &[[f32; 2]]) -> Weights {
    for (case, &[of_evaluation, of_search]) in Prediction::all().zip(errors) {
        weights.set_errors(case, of_evaluation, of_search);
    }
    weights
}

/// Returns the errors of the evaluation and of the shallow search, for each prediction. `unseen` are
/// samples that the weights were not fitted to.
pub fn measure(weights: &Weights, unseen: &[Sample], effort: Effort) -> Vec<[f32; 2]> {
    let stands_for = |case: Prediction| match case.depth() {
        Some(depth) => (case.empties(), Some(measured(depth, effort.depth))),
        None => (measured(case.empties(), effort.empties), None),
    };
    let mut by_stage = HashMap::new();
    let mut found = HashMap::new();
    let mut all = Vec::new();
    for case in Prediction::all() {
        let empties = case.empties();
        let shallow = case.shallow_depth();
        let stage = Weights::stage_of(empties);
        // Each case that is measured comes before the cases that reuse its errors.
        let pair = *found.entry(stands_for(case)).or_insert_with(|| match case.depth() {
            Some(depth) => {
                let cases = by_stage.entry(stage).or_insert_with(|| {
                    let games = some_of(unseen, effort.positions, |empties| {
                        Weights::stage_of(empties) == stage
                    });
                    games
                        .par_iter()
                        .map(|game| values(weights, game, effort.depth))
                        .collect::<Vec<_>>()
                });
                errors(cases, shallow, |values| values[depth as usize])
            }
            None => {
                let with_score = |game: &Othello| {
                    let score = engine(weights).search(game, &Limits::new()).margin();
                    values(weights, game, shallow)
                        .into_iter()
                        .chain(score.map(|score| score as f32))
                        .collect()
                };
                let games = some_of(unseen, effort.positions, |found| found == empties);
                let cases: Vec<_> = games.par_iter().map(with_score).collect();
                errors(&cases, shallow, |values| values[values.len() - 1])
            }
        });
        all.push(pair);
    }
    all
}
