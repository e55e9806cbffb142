//! What run.mjs calls. The clock is a counter, so that nothing depends on the machine's speed.

use flipside::othello::{DiscHooks, Engine, Solver, evaluate};
use flipside::protocol::Server;
use flipside::search::{self, Agent, AlphaBeta, Limits, Mcts};
use flipside::{Othello, Reversi, reversi};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

static LOOKS: AtomicU32 = AtomicU32::new(0);

fn search(agent: u32, limits: &Limits) -> u32 {
    let mut agent: Box<dyn Agent<Othello>> = match agent {
        0 => Box::new(AlphaBeta::new(evaluate)),
        1 => Box::new(Mcts::new(1)),
        _ => Box::new(Engine::new()),
    };
    agent.search(&Othello::new(), limits).nodes() as u32
}

#[unsafe(no_mangle)]
extern "C" fn nodes_without_a_clock(agent: u32, milliseconds: u32) -> u32 {
    search(agent, &Limits::new().with_time(Duration::from_millis(milliseconds.into())))
}

/// The clock moves on by a millisecond at each look.
#[unsafe(no_mangle)]
extern "C" fn looks_at_a_clock(agent: u32, milliseconds: u32) -> u32 {
    LOOKS.store(0, Relaxed);
    let limits =
        Limits::new().with_clock(|| Duration::from_millis(LOOKS.fetch_add(1, Relaxed).into()));
    search(agent, &limits.with_time(Duration::from_millis(milliseconds.into())));
    LOOKS.load(Relaxed)
}

#[unsafe(no_mangle)]
extern "C" fn answers_genmove() -> bool {
    let (commands, mut replies) = ("time_settings 1 0 0\ngenmove b\n", Vec::new());
    Server::new("bot", Engine::new()).gtp(commands.as_bytes(), &mut replies).is_ok()
        && replies.len() == "= \n\n= f5\n\n".len()
}

/// Problem 29 of Fforum, whose published score is 10.
#[unsafe(no_mangle)]
extern "C" fn score_on_threads(threads: usize) -> i32 {
    let game = "-OXXXX----OXXO--XXOOXOOOXXXOOXOOXXOOXOOOXXXXOO-XX-XXO----------- X".parse();
    Solver::new().with_threads(threads).solve(&game.unwrap()).score()
}

/// The margin of 4×4 by the searches for any game, or for Monte Carlo search 1 if it has a move.
#[unsafe(no_mangle)]
extern "C" fn any_game_on_threads(agent: u32, threads: usize) -> i32 {
    let (game, hooks) = (Reversi::<4>::new(), DiscHooks::new(reversi::evaluate));
    let limits = Limits::new().with_playouts(100);
    match agent {
        0 => AlphaBeta::new(hooks).with_threads(threads).search(&game, &limits).margin(),
        1 => Mcts::new(1).with_threads(threads).search(&game, &limits).best_move().map(|_| 1),
        _ => search::Solver::new(hooks).with_threads(threads).search(&game, &limits).margin(),
    }
    .unwrap_or(0)
}
