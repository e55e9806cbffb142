//! Serves the Othello engine to a GUI or a match program.

#[cfg(unix)]
mod hang_up;
mod learner;

use crate::common::{board::Board, book::BookChoice, memory::Memory, threads::Threads};
use anyhow::Context;
use flipside::othello::{Engine, Study, Weights};
use flipside::search::{Level, Limits};
use flipside::{AnyBoard, protocol::Server};
use learner::Learner;
use std::io::{stdin, stdout};
use std::{path::PathBuf, process::ExitCode};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Protocol {
    /// For GoGui, Quarry, `arena` and others
    Gtp,
    /// For NBoard
    Nboard,
    /// For cutegames, `arena` and others
    Ugi,
}

/// Plays Othello for another program, on standard input and output.
///
/// It keeps to that program's clock and depth. With no clock, depth or level, it takes a second a
/// move.
#[derive(clap::Args)]
pub struct Options {
    /// The protocol that the other program speaks
    #[arg(ignore_case = true)]
    protocol: Protocol,
    /// Play no better than this level, from 1 to 10 [default: full strength]
    #[arg(long)]
    level: Option<Level>,
    /// A seed for choosing among moves that look about as good, so that games vary
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Evaluate with these weights, which flipside train writes
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    #[command(flatten)]
    book: BookChoice,
    #[command(flatten)]
    board: Board,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    memory: Memory,
}

pub fn run(
    Options { protocol, level, seed, weights, book, board, threads, memory }: Options,
) -> anyhow::Result<ExitCode> {
    let mut engine = Engine::for_board().with_solver(memory.solver()).with_threads(threads.count());
    let mut study = Study::new(Limits::new()).with_threads(threads.count());
    if let Some(path) = weights {
        let read = || anyhow::Ok(Weights::from_bytes(&std::fs::read(&path)?)?);
        let weights = read().with_context(|| format!("--weights {}", path.display()))?;
        (engine, study) = (engine.with_weights(weights.clone()), study.with_weights(weights));
    }
    // The random moves of levels 1 and 2 should differ from run to run.
    let seed = seed.or(level.filter(|level| level.number() <= 2).map(|_| fastrand::u64(..)));
    if let Some(seed) = seed {
        engine = engine.with_seed(seed);
    }
    if let Some(level) = level {
        engine = engine.with_level(level);
    }
    let player = Learner::new(engine, &book, study, matches!(protocol, Protocol::Nboard))?;
    let mut server = Server::for_board("flipside", player, AnyBoard::new(board.rules()))
        .with_version(env!("CARGO_PKG_VERSION"));
    if level.is_some() {
        server = server.with_default_limits(Limits::new());
    }
    #[cfg(unix)]
    if !matches!(protocol, Protocol::Nboard) {
        hang_up::exit_with_the_output();
    }
    match protocol {
        Protocol::Gtp => server.gtp(stdin().lock(), stdout())?,
        #[cfg(unix)]
        Protocol::Nboard => server.nboard(hang_up::Commands::buffered()?, hang_up::Answers)?,
        #[cfg(not(unix))]
        Protocol::Nboard => server.nboard(stdin().lock(), stdout())?,
        Protocol::Ugi => server.ugi(stdin().lock(), stdout())?,
    }
    Ok(ExitCode::SUCCESS)
}
