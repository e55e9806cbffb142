//! 1,024 random games, a ply at a time until all have ended, with the moves chosen beforehand.

use crate::games::random_games;
use divan::Bencher;
use flipside::othello::{Batch, Move};
use flipside::{ActionSpace, Game, Othello};

const GAMES: usize = 1024;
const STEPS: usize = 100;

fn plies() -> Vec<Vec<Move>> {
    let games = random_games(GAMES);
    let longest = games.iter().map(|game| game.moves().len()).max().unwrap();
    let ply = |ply| {
        games.iter().map(|game| game.moves().get(ply).copied().unwrap_or(Move::Pass)).collect()
    };
    (0..longest).map(ply).collect()
}

#[divan::bench(items_count = GAMES)]
fn step(bencher: Bencher) {
    let actions = |moves: Vec<Move>| moves.into_iter().map(Othello::move_to_action).collect();
    let plies: Vec<Vec<usize>> = plies().into_iter().map(actions).collect();
    bencher.with_inputs(|| Batch::new(GAMES)).bench_local_refs(|batch| {
        plies.iter().for_each(|actions| batch.step(actions).unwrap());
    });
}

#[divan::bench(items_count = GAMES)]
fn loop_of_apply(bencher: Bencher) {
    let plies = plies();
    bencher.with_inputs(|| vec![Othello::new(); GAMES]).bench_local_refs(|games| {
        for moves in &plies {
            for (game, &mv) in games.iter_mut().zip(moves) {
                if !game.is_over() {
                    game.apply(mv).unwrap();
                }
            }
        }
    });
}

/// What a learning system does at each step: planes as `f32`, masks, a move in every game, and a
/// new game in place of each that has ended.
#[divan::bench_group(items_count = STEPS * GAMES, sample_count = 30)]
mod learning_step {
    use super::*;
    use divan::black_box;

    /// Returns games at every stage, and the actions of each step from there.
    fn script() -> (Vec<Othello>, Vec<Vec<usize>>) {
        let starts: Vec<_> = (random_games(GAMES).iter().zip((0..60).cycle()))
            .map(|(game, ply)| game.positions()[ply % game.moves().len()])
            .collect();
        let mut batch = Batch::from_iter(starts.clone());
        let mut rng = fastrand::Rng::with_seed(1);
        let step = |_| {
            let actions: Vec<_> = batch
                .iter()
                .map(|game| Othello::move_to_action(rng.choice(game.legal_moves()).unwrap()))
                .collect();
            batch.step(&actions).unwrap();
            batch.restart_finished_from(&Othello::new());
            actions
        };
        (starts, (0..STEPS).map(step).collect())
    }

    fn buffers() -> (Vec<f32>, Vec<bool>) {
        (vec![0.0; GAMES * Othello::OBSERVATION_LEN], vec![false; GAMES * Othello::ACTIONS])
    }

    #[divan::bench]
    fn batch(bencher: Bencher) {
        let (starts, steps) = script();
        let (mut planes, mut masks) = buffers();
        bencher.with_inputs(|| Batch::from_iter(starts.clone())).bench_local_refs(|batch| {
            for actions in &steps {
                batch.write_observations(&mut planes).unwrap();
                batch.write_masks(&mut masks).unwrap();
                black_box((&planes, &masks));
                batch.step(actions).unwrap();
                batch.restart_finished_from(&Othello::new());
            }
        });
    }

    #[divan::bench]
    fn single_positions(bencher: Bencher) {
        let (starts, steps) = script();
        let (mut planes, mut masks) = buffers();
        bencher.with_inputs(|| starts.clone()).bench_local_refs(|games| {
            for actions in &steps {
                let rows = planes
                    .chunks_exact_mut(Othello::OBSERVATION_LEN)
                    .zip(masks.chunks_exact_mut(Othello::ACTIONS));
                for (game, (planes, mask)) in games.iter().zip(rows) {
                    game.write_observation(planes).and(game.write_mask(mask)).unwrap();
                }
                black_box((&planes, &masks));
                for (game, &action) in games.iter_mut().zip(actions) {
                    game.apply(Othello::action_to_move(action).unwrap()).unwrap();
                    if game.is_over() {
                        *game = Othello::new();
                    }
                }
            }
        });
    }
}

/// Whole games of 6×6, in lanes and through the batch for any game.
mod small_board {
    use super::*;
    use flipside::{Reversi, reversi};

    fn actions() -> Vec<Vec<usize>> {
        let mut batch = reversi::Batch::<6>::new(GAMES);
        let mut rng = fastrand::Rng::with_seed(1);
        let mut plies = Vec::new();
        while batch.outcomes().contains(&None) {
            let pick = |game: Reversi<6>| {
                rng.choice(game.legal_moves()).map_or(0, Reversi::move_to_action)
            };
            let actions: Vec<_> = batch.iter().map(pick).collect();
            batch.step(&actions).unwrap();
            plies.push(actions);
        }
        plies
    }

    #[divan::bench(items_count = GAMES)]
    fn lanes(bencher: Bencher) {
        let plies = actions();
        bencher.with_inputs(|| reversi::Batch::<6>::new(GAMES)).bench_local_refs(|batch| {
            plies.iter().for_each(|actions| batch.step(actions).unwrap());
        });
    }

    #[divan::bench(items_count = GAMES)]
    fn plain(bencher: Bencher) {
        let plies = actions();
        bencher.with_inputs(|| flipside::Batch::<Reversi<6>>::new(GAMES)).bench_local_refs(
            |batch| {
                plies.iter().for_each(|actions| batch.step(actions).unwrap());
            },
        );
    }
}
