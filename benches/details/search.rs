//! The searches for any game, on Othello after ten moves and on endings of 6×6.

use flipside::search::{Agent, AlphaBeta, Limits, Mcts, Puct, PuctAgent, Solver};
use flipside::{Game, Othello, Reversi, othello::DiscHooks, reversi};

const SIMULATIONS: u64 = 10_000;

fn position() -> Othello {
    Othello::from_transcript("f5d6c3d3c4f4f6f3e6e7").unwrap()
}

#[divan::bench(items_count = SIMULATIONS, sample_count = 20)]
fn mcts_playouts() -> u64 {
    Mcts::new(1).search(&position(), &Limits::new().with_playouts(SIMULATIONS)).nodes()
}

#[divan::bench(items_count = SIMULATIONS, sample_count = 20)]
fn puct_simulations() -> u64 {
    let constant = |_: &[Othello], policies: &mut [f32], _: &mut [f32]| policies.fill(1.0);
    let mut agent = PuctAgent::new(Puct::new(position(), 1), 16, constant);
    agent.search(&position(), &Limits::new().with_playouts(SIMULATIONS)).nodes()
}

#[divan::bench(sample_count = 20)]
fn alpha_beta_8_plies() -> u64 {
    let mobility = |game: &Othello| game.legal_squares().len() as i32;
    AlphaBeta::new(mobility).search(&position(), &Limits::new().with_depth(8)).nodes()
}

/// Twenty random games, each from 18 empty squares.
#[divan::bench(args = [1, 2], sample_count = 3)]
fn solver_6x6_endings(bencher: divan::Bencher<'_, '_>, threads: usize) {
    let ending = |seed| {
        let mut game = Reversi::<6>::new();
        let mut rng = fastrand::Rng::with_seed(seed);
        while game.empty_squares().len() > 18 {
            game.apply(rng.choice(game.legal_moves())?).ok()?;
        }
        Some(game)
    };
    let endings = Vec::from_iter((0..).filter_map(ending).take(20));
    let solver = Solver::new(DiscHooks::new(reversi::evaluate)).with_threads(threads);
    let solve = |game| solver.clone().search(game, &Limits::new()).nodes();
    bencher.bench(|| endings.iter().map(solve).sum::<u64>());
}
