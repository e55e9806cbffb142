//! Many boards at once, and the engine. They are timed with nothing but the standard library, so
//! that this also runs under node: `.ci/on-wasm bench --bench wasm`.

use flipside::othello::{self, Batch, Engine};
use flipside::search::Limits;
use flipside::{ActionSpace, Game, Othello};
use std::hint::black_box;
use std::time::Instant;

fn report<T>(name: &str, mut work: impl FnMut() -> T) {
    let time = |_| {
        let started = Instant::now();
        black_box(work());
        started.elapsed()
    };
    println!("{name:<24} {:>10.2?}", (0..30).map(time).min().unwrap());
}

fn main() {
    let (mut games, mut rng) = (vec![Othello::new(); 1024], fastrand::Rng::with_seed(1));
    let mut play = |game: &mut Othello| {
        rng.choice(game.legal_moves())
            .inspect(|&mv| game.apply(mv).unwrap())
            .map_or(0, Othello::move_to_action)
    };
    let plies: Vec<Vec<_>> = (0..64).map(|_| games.iter_mut().map(&mut play).collect()).collect();

    println!("back end: {}", othello::backend());
    report("perft 10", || assert_eq!(othello::perft(&black_box(Othello::new()), 10), 24_571_056));
    report("10,000 playouts", || othello::playouts(&black_box(Othello::new()), 10_000, 1));
    report("1,024 games in a batch", || {
        let mut batch = Batch::new(games.len());
        plies.iter().for_each(|actions| batch.step(actions).unwrap());
        batch
    });
    let midgame = Othello::from_transcript("f5d6c3d3c4f4f6f3e6e7d7c5").unwrap();
    let limits = Limits::new().with_nodes(1_000_000);
    report("a million engine nodes", || Engine::new().search(&midgame, &limits));
}
