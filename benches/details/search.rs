//! The searches for any game, on Othello after ten moves and on endings of the other boards.

use divan::Bencher;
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

/// Solves the endings of twenty random games.
fn solve<const N: usize>(bencher: Bencher, start: Reversi<N>, empties: usize, threads: usize) {
    let ending = |seed| {
        let mut game = start;
        let mut rng = fastrand::Rng::with_seed(seed);
        while game.empty_squares().len() > empties {
            game.apply(rng.choice(game.legal_moves())?).ok()?;
        }
        Some(game)
    };
    let endings = Vec::from_iter((0..).filter_map(ending).take(20));
    let solver = Solver::new(DiscHooks::new(reversi::evaluate)).with_threads(threads);
    let solve = |game| solver.clone().search(game, &Limits::new()).nodes();
    bencher.bench(|| endings.iter().map(solve).sum::<u64>());
}

#[divan::bench(args = [1, 2], sample_count = 3)]
fn solver_6x6_endings(bencher: Bencher, threads: usize) {
    solve(bencher, Reversi::<6>::new(), 18, threads);
}

#[divan::bench(sample_count = 3)]
fn solver_anti_endings(bencher: Bencher) {
    solve(bencher, Reversi::<8>::new().with_goal(reversi::Goal::Fewest), 16, 1);
}

#[divan::bench(sample_count = 3)]
fn solver_10x10_endings(bencher: Bencher) {
    solve(bencher, Reversi::<10>::new(), 16, 1);
}
