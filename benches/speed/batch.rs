//! 1,024 random games, a ply at a time until all have ended, with the moves chosen beforehand.

use crate::games::random_games;
use divan::Bencher;
use flipside::othello::{Batch, Move};
use flipside::{ActionSpace, Game, Othello};

const GAMES: usize = 1024;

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
