//! Perft and random games as a user writes them.

use flipside::Game;
use std::hint::black_box;

pub fn checked_walk<G: Game>(game: &G, depth: u32) -> u64 {
    if depth == 1 {
        return game.legal_moves().len() as u64;
    }
    let mut leaves = 0;
    for mv in game.legal_moves() {
        let mut child = game.clone();
        child.apply(mv).unwrap();
        leaves += checked_walk(&child, depth - 1);
    }
    leaves
}

pub fn walk_by_children<G: Game>(game: &G, depth: u32) -> u64 {
    if depth == 1 {
        return game.legal_moves().len() as u64;
    }
    let mut leaves = 0;
    game.for_each_child(|_, child| leaves += walk_by_children(child, depth - 1));
    leaves
}

pub fn checked_games<G: Game>(start: &G, games: u64) {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..games {
        let mut game = black_box(start).clone();
        while let Some(mv) = rng.choice(game.legal_moves()) {
            game.apply(mv).unwrap();
        }
        black_box(game.outcome());
    }
}
