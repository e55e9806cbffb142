//! Serves the Othello engine to a GUI or a match program.

mod common {
    pub mod exit;
    pub mod levels;
    pub mod memory;
    pub mod threads;
}

use clap::Parser;
use common::levels::{self, TOP_LEVEL};
use common::{exit, memory::Memory, threads::Threads};
use flipside::search::{Agent, Limits};
use flipside::{Othello, othello::Engine, protocol::Server};
use std::io::{stdin, stdout};
use std::process::ExitCode;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Protocol {
    /// For GoGui, Quarry, `arena` and others
    Gtp,
    /// For NBoard
    Nboard,
}

/// Plays Othello for another program, on standard input and output.
///
/// It keeps to that program's clock and depth. Given neither, and no level, it takes a second a move.
#[derive(Parser)]
#[command(name = "engine", max_term_width = 80)]
struct Options {
    /// What the other program speaks
    #[arg(ignore_case = true)]
    protocol: Protocol,
    /// Play no better than this level, from 1 to 10 [default: full strength]
    #[arg(long, value_parser = clap::value_parser!(u8).range(1..=TOP_LEVEL.into()))]
    level: Option<u8>,
    /// Let this choose among moves that look about as good, so that games vary
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    memory: Memory,
}

/// Ends the program once nobody reads its output, even in the middle of a search or a read.
#[cfg(unix)]
fn exit_with_the_output() {
    use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
    use std::os::fd::AsFd;
    let stdout = stdout();
    // An error and a hang-up are reported without being asked for.
    let mut output = [PollFd::new(stdout.as_fd(), PollFlags::empty())];
    let closed = PollFlags::POLLERR | PollFlags::POLLHUP;
    if poll(&mut output, PollTimeout::NONE).is_ok()
        && output[0].revents().is_some_and(|events| events.intersects(closed))
    {
        std::process::exit(0);
    }
}

fn serve(
    server: Server<impl Agent<Othello> + Send>,
    protocol: Protocol,
) -> anyhow::Result<ExitCode> {
    let mut server = server.with_version(env!("CARGO_PKG_VERSION"));
    #[cfg(unix)]
    std::thread::spawn(exit_with_the_output);
    match protocol {
        Protocol::Gtp => server.gtp(stdin().lock(), stdout())?,
        Protocol::Nboard => server.nboard(stdin().lock(), stdout())?,
    }
    Ok(ExitCode::SUCCESS)
}

fn main() -> ExitCode {
    let Options { protocol, level, seed, threads, memory } = Options::parse();
    let engine = Engine::new().with_solver(memory.solver()).with_threads(threads.count());
    let engine = seed.into_iter().fold(engine, Engine::with_seed);
    exit::code(match level {
        None => serve(Server::new("flipside", engine), protocol),
        Some(level) => {
            let agent = levels::held_to(engine, level, seed.unwrap_or_else(|| fastrand::u64(..)));
            serve(Server::new("flipside", agent).with_default_limits(Limits::new()), protocol)
        }
    })
}
