//! The searches for any game, on Othello after ten moves.

use flipside::Othello;
use flipside::search::{Agent, AlphaBeta, Limits, Mcts, Puct, PuctAgent};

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
