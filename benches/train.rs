//! Learns the weights that order the solver's moves, and writes them into the source tree.
//!
//! `cargo bench --bench train` takes a few minutes. The weights affect only the solver's speed.

use flipside::othello::{Solver, evaluate};
use flipside::search::{AlphaBeta, Limits, Value};
use flipside::{Game, Othello, Symmetric, Symmetry};
use rayon::prelude::*;
use std::ops::RangeInclusive;

#[path = "../src/othello/evaluation/patterns.rs"]
mod patterns;
use patterns::{FIRST_STAGE_EMPTIES, STAGE_LEN, STAGES, UNIT, for_each_weight};

const OUTPUT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/othello/evaluation/weights.bin");
/// The first round is labelled by the solver. Each later one is labelled by a search that reaches
/// the positions of the round before, and evaluates them with the weights learned so far.
const ROUNDS: [(RangeInclusive<usize>, u64); 5] = [
    (9..=12, 1_500_000),
    (13..=16, 1_500_000),
    (17..=20, 1_000_000),
    (21..=24, 500_000),
    (25..=28, 200_000),
];
const LABEL_DEPTH: u32 = 4;
const LEARNING_RATES: [f32; 8] = [0.006, 0.004, 0.003, 0.002, 0.0015, 0.001, 0.0005, 0.0002];

type Sample = (Othello, f32);

struct Model(Vec<f32>);

impl Model {
    fn visit(game: &Othello, visit: impl FnMut(usize)) {
        let sides = |game: &Othello| {
            [game.turn(), game.turn().opponent()].map(|side| game.discs(side).bits())
        };
        let turned = game.transformed(Symmetry::Rotate270);
        for_each_weight(sides(game), sides(&turned), game.legal_squares().len() as u32, visit);
    }

    fn estimate(&self, game: &Othello) -> f32 {
        let mut sum = 0.0;
        Self::visit(game, |index| sum += self.0[index]);
        sum
    }

    fn label(&self, game: &Othello) -> f32 {
        let mut search = AlphaBeta::new(|game: &Othello| (100.0 * self.estimate(game)) as i32);
        match search.search(game, &Limits::new().with_depth(LABEL_DEPTH)).value() {
            Value::Estimate(hundredths) => (hundredths as f32 / 100.0).clamp(-64.0, 64.0),
            Value::Win => 64.0,
            Value::Loss => -64.0,
            Value::Draw => 0.0,
        }
    }

    fn error(&self, samples: &[Sample]) -> f64 {
        let squares =
            samples.iter().map(|(game, score)| f64::from(score - self.estimate(game)).powi(2));
        (squares.sum::<f64>() / samples.len() as f64).sqrt()
    }

    /// Least squares by stochastic gradient descent. The patterns cover the turns of the board, and
    /// showing each sample both ways round covers its mirror images.
    fn fit(&mut self, samples: &mut [Sample], dice: &mut fastrand::Rng) {
        for rate in LEARNING_RATES {
            dice.shuffle(samples);
            for (game, score) in &mut *samples {
                *game = game.transformed(Symmetry::Transpose);
                let step = rate * (*score - self.estimate(game));
                Self::visit(game, |index| self.0[index] += step);
            }
        }
    }
}

/// Plays a fair game whose last moves may be wild, as those deep in a solver's tree are.
fn position(empties: &RangeInclusive<usize>, dice: &mut fastrand::Rng) -> Option<Othello> {
    let (mut game, target) = (Othello::new(), dice.usize(empties.clone()));
    let (wild_plies, wildness) = (dice.usize(0..14), [dice.f32(), dice.f32()]);
    while game.empty_squares().len() > target {
        let chance = match game.empty_squares().len() {
            left if left > 52 => 1.0,
            left if left > target + wild_plies => 0.15,
            _ => wildness[game.turn().index()],
        };
        let children = game.legal_moves().filter_map(|mv| game.after(mv).ok());
        game = match dice.f32() < chance {
            true => game.after(dice.choice(game.legal_moves())?).ok()?,
            false => children.min_by_key(evaluate)?,
        };
    }
    (!game.is_over()).then_some(game)
}

fn main() -> std::io::Result<()> {
    let (mut model, mut dice) = (Model(vec![0.0; STAGES * STAGE_LEN]), fastrand::Rng::with_seed(0));
    let mut samples = Vec::new();
    for (round, (empties, count)) in (0..).zip(ROUNDS) {
        let fresh: Vec<Sample> = (0..count)
            .into_par_iter()
            .map_init(Solver::new, |solver, number| {
                let game = position(&empties, &mut fastrand::Rng::with_seed(round << 32 | number))?;
                Some((
                    game,
                    if round == 0 {
                        solver.solve(&game).score() as f32
                    } else {
                        model.label(&game)
                    },
                ))
            })
            .flatten()
            .collect();
        if *empties.start() == FIRST_STAGE_EMPTIES as usize + 1 {
            samples.clear();
            model.0.copy_within(..STAGE_LEN, STAGE_LEN);
        }
        let (held_out, kept) = fresh.split_at(10_000);
        samples.extend(kept);
        model.fit(&mut samples, &mut dice);
        println!(
            "{empties:?} empty squares: off by {:.2} discs on unseen positions",
            model.error(held_out)
        );
    }
    let bytes = model.0.iter().map(|weight| (weight * UNIT as f32).round() as i8 as u8);
    std::fs::write(OUTPUT, bytes.collect::<Vec<_>>())
}
