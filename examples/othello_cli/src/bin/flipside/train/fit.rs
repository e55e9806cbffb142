//! Least squares for one stage's weights, by conjugate gradients.

use super::games::Sample;
use flipside::othello::Weights;
use rayon::prelude::*;

/// Samples count for less with each empty square from the middle of the stage, and not at all from
/// this far.
const WINDOW: f32 = 5.5;
/// Ridge regularisation: the pull of each weight toward the stage before, and toward zero, counted
/// in samples.
const PULL_TO_NEIGHBOUR: f32 = 60.0;
const PULL_TO_ZERO: f32 = 1.0;
const ITERATIONS: usize = 30;
/// The sums are made in this many parts however many threads there are, so they round the same.
const PARTS: usize = 8;

struct Row {
    places: [u32; Weights::TERMS],
    importance: f32,
    label: f32,
}

impl Row {
    fn estimate(&self, weights: &[f32]) -> f32 {
        self.places.iter().map(|&place| weights[place as usize]).sum()
    }
}

/// Adds `amount` of each row, times its importance, to each of the row's places.
fn scatter(rows: &[Row], amount: impl Fn(&Row) -> f32 + Sync) -> Vec<f32> {
    let sum_part = |rows: &[Row]| {
        let mut sums = vec![0.0; Weights::STAGE_LEN];
        for row in rows {
            let amount = row.importance * amount(row);
            row.places.iter().for_each(|&place| sums[place as usize] += amount);
        }
        sums
    };
    let parts: Vec<_> = rows.par_chunks(rows.len().div_ceil(PARTS).max(1)).map(sum_part).collect();
    (0..Weights::STAGE_LEN).map(|place| parts.iter().map(|part| part[place]).sum()).collect()
}

fn dot(a: &[f32], b: &[f32]) -> f64 {
    a.iter().zip(b).map(|(&a, &b)| f64::from(a) * f64::from(b)).sum()
}

/// Returns the weights of `stage`, in discs. `neighbour` has those of the stage before, and `images`
/// the place that each shares its weight with.
pub fn stage(stage: usize, samples: &[&[Sample]], neighbour: &[f32], images: &[u32]) -> Vec<f32> {
    let own: Vec<_> = (5..=60).filter(|&empties| Weights::stage_of(empties) == stage).collect();
    let middle = own.iter().sum::<u32>() as f32 / own.len() as f32;
    let row = |sample: &Sample| {
        let importance = 1.0 - (sample.empties() as f32 - middle).abs() / WINDOW;
        let places = || Weights::terms(&sample.position()).map(|place| images[place as usize]);
        (importance > 0.0).then(|| Row { places: places(), importance, label: sample.label })
    };
    let rows: Vec<Row> =
        samples.par_iter().flat_map_iter(|samples| samples.iter().filter_map(row)).collect();

    let pull = PULL_TO_NEIGHBOUR + PULL_TO_ZERO;
    let scales: Vec<_> = scatter(&rows, |_| 1.0).iter().map(|count| 1.0 / (count + pull)).collect();
    let mut weights = neighbour.to_vec();
    let mut residual = scatter(&rows, |row| row.label - row.estimate(&weights));
    residual
        .iter_mut()
        .zip(&weights)
        .for_each(|(residual, weight)| *residual -= PULL_TO_ZERO * weight);
    let (mut direction, mut last_size) = (vec![0.0; Weights::STAGE_LEN], f64::INFINITY);
    for _ in 0..ITERATIONS {
        let scaled: Vec<_> =
            residual.iter().zip(&scales).map(|(residual, scale)| residual * scale).collect();
        let size = dot(&residual, &scaled);
        if size == 0.0 {
            break;
        }
        let kept = (size / last_size) as f32;
        direction
            .iter_mut()
            .zip(&scaled)
            .for_each(|(direction, scaled)| *direction = scaled + kept * *direction);
        let mut effect = scatter(&rows, |row| row.estimate(&direction));
        effect
            .iter_mut()
            .zip(&direction)
            .for_each(|(effect, direction)| *effect += pull * direction);
        let step = (size / dot(&direction, &effect)) as f32;
        for place in 0..Weights::STAGE_LEN {
            weights[place] += step * direction[place];
            residual[place] -= step * effect[place];
        }
        last_size = size;
    }
    images.iter().map(|&image| weights[image as usize]).collect()
}
