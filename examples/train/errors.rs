//! How far shallow searches are from deep ones, which sets ProbCut's margins.

use crate::Weights;
use crate::games::{Sample, discs, engine, some_of};
use flipside::Othello;
use flipside::othello::training::{
    DISC, ENDGAME_EMPTIES, MARGIN, MIDGAME_DEPTH, Predictor, STAGES, error_place, shallow_depth,
    stage_of,
};
use flipside::search::{Agent, Limits};
use rayon::prelude::*;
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
pub fn values(weights: Weights, game: &Othello, depth: u32) -> Vec<f32> {
    let mut engine = engine(weights).with_solver_empties(0).with_selectivity(false);
    let mut values = vec![discs(engine.search(game, &Limits::new().with_depth(0)).value())];
    engine.search_with_progress(game, &Limits::new().with_depth(depth), &mut |report| {
        values.push(discs(report.value()));
        ControlFlow::Continue(())
    });
    values.resize(depth as usize + 1, values[values.len() - 1]);
    values
}

/// Returns each predictor's error in foretelling `truth`, in the file's units.
fn errors(cases: &[Vec<f32>], shallow: u32, truth: impl Fn(&[f32]) -> f32) -> [(Predictor, u8); 2] {
    [(Predictor::Static, 0), (Predictor::Shallow, shallow as usize)].map(|(predictor, depth)| {
        let squares = cases
            .iter()
            .map(|values| (values[depth] - truth(values)) * (values[depth] - truth(values)));
        let error = (squares.sum::<f32>() / cases.len() as f32).sqrt() * DISC as f32;
        (predictor, if cases.is_empty() { u8::MAX } else { error.round() as u8 })
    })
}

/// Returns the greatest number up to `wanted` and `most` that is odd or even as `wanted` is.
fn measured(wanted: u32, most: u32) -> u32 {
    if wanted <= most { wanted } else { most - (wanted - most) % 2 }
}

/// Returns the head of the weights' file. `unseen` are samples that the weights were not fitted to.
pub fn measure(weights: Weights, unseen: &[Sample], effort: Effort) -> Vec<u8> {
    let mut head = vec![0; MARGIN];
    for stage in 0..STAGES {
        let Some(empties) = (0..=60).rfind(|&empties| stage_of(empties) == stage) else { continue };
        let games = some_of(unseen, effort.positions, |empties| stage_of(empties) == stage);
        let cases: Vec<_> =
            games.par_iter().map(|game| values(weights, game, effort.depth)).collect();
        for depth in MIDGAME_DEPTH..=64 {
            let deep = measured(depth, effort.depth);
            for (predictor, error) in
                errors(&cases, shallow_depth(empties, Some(deep)), |values| values[deep as usize])
            {
                head[error_place(predictor, empties, Some(depth))] = error;
            }
        }
    }
    for empties in ENDGAME_EMPTIES..=effort.empties {
        let shallow = shallow_depth(empties, None);
        let with_score = |game: &Othello| {
            let score = engine(weights).search(game, &Limits::new()).margin();
            values(weights, game, shallow)
                .into_iter()
                .chain(score.map(|score| score as f32))
                .collect()
        };
        let cases: Vec<_> = some_of(unseen, effort.positions, |found| found == empties)
            .par_iter()
            .map(with_score)
            .collect();
        for (predictor, error) in errors(&cases, shallow, |values| values[values.len() - 1]) {
            for served in
                (empties..=64).filter(|&served| measured(served, effort.empties) == empties)
            {
                head[error_place(predictor, served, None)] = error;
            }
        }
    }
    head
}
