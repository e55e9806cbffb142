//! Writes Othello games as arrays for a learning system.

#[path = "../common"]
mod common {
    pub mod agents;
    pub mod arrays;
    pub mod board;
    pub mod exit;
    pub mod interrupt;
    pub mod new_file;
    pub mod npy;
    pub mod progress;
    pub mod seconds;
    pub mod threads;
}

use anyhow::Context;
use clap::Parser;
use common::agents::{self, AgentName};
use common::arrays::{Arrays, Extent, Rows};
use common::board::{Board, on_its_own_type};
use common::{exit, interrupt::Interrupt, new_file, progress, threads::Threads};
use flipside::{ActionSpace, AnyBoard, History, Variant, search::Limits};
use rayon::prelude::*;
use std::io::{self, Write};
use std::time::Duration;
use std::{path::PathBuf, process::ExitCode, time::Instant};

/// Random games are quick, so a thread takes several at once.
const RANDOM_GAMES_PER_TASK: usize = 32;
/// One wave is written while the next is played, so two are in memory.
const GAMES_PER_WAVE: u64 = 2048;

/// Plays Othello games and writes every ply as a row of NumPy arrays: observations.npy, masks.npy,
/// actions.npy and results.npy. They take about 12 kB for each 8×8 game.
///
/// Without --agent the moves are uniformly random. With it there is also margins.npy, and for mcts
/// and puct visits.npy.
#[derive(Parser)]
#[command(name = "self_play", max_term_width = 80, after_help = format!("An agent is {}.", agents::NAMES))]
struct Options {
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 1000)]
    games: u64,
    /// One seed gives the same files, on any number of threads
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Who plays both sides
    #[arg(long)]
    agent: Option<AgentName>,
    /// How many plies at the start of each game are random, so that the games differ
    #[arg(long, value_name = "N", default_value_t = 8, requires = "agent")]
    random_plies: usize,
    /// The folder for the arrays; it is made if need be
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    board: Board,
    #[command(flatten)]
    threads: Threads,
    /// Overwrite arrays that are already in DIR
    #[arg(long)]
    force: bool,
}

impl Options {
    fn extent(&self) -> Extent {
        match self.agent {
            None => Extent::Results,
            Some(AgentName::Mcts(_) | AgentName::Puct(_)) => Extent::Visits,
            Some(_) => Extent::Margins,
        }
    }
}

/// Each game has its own seed, so the threads can't affect it.
fn play<G: Variant + ActionSpace>(
    start: G,
    evaluate: fn(&G) -> i32,
    seed: u64,
    options: &Options,
    rows: &mut Rows,
) -> anyhow::Result<()> {
    let (mut history, mut dice) = (History::new(start), fastrand::Rng::with_seed(seed));
    let (mut agent, mut visits) =
        (options.agent.map(|agent| agent.make(start, evaluate, seed)), Vec::new());
    let has_visits = options.extent() == Extent::Visits;
    while !history.current().is_over() {
        let (game, is_random) = (history.current(), history.moves().len() < options.random_plies);
        let report = agent
            .as_mut()
            .filter(|_| has_visits || !is_random)
            .map(|agent| agent.search(game, &Limits::new()));
        visits
            .extend(report.as_ref().filter(|_| has_visits).map(|report| report.visits().to_vec()));
        let mv = match report.filter(|_| !is_random) {
            Some(report) => report.best_move(),
            None => game.legal_moves().nth(dice.u32(..game.legal_moves().len() as u32) as usize),
        };
        history.apply(mv.context("no move")?)?;
    }
    rows.add(&history, &visits)
}

fn run(options: &Options) -> anyhow::Result<ExitCode> {
    let (started, interrupt) =
        (Instant::now(), Interrupt::watch(Duration::from_secs(2), new_file::abandon_all)?);
    rayon::ThreadPoolBuilder::new().num_threads(options.threads.count()).build_global()?;
    let mut arrays =
        Arrays::create(&options.out, options.board.rules(), options.extent(), options.force)?;

    let bar = progress::bar(options.games, "{pos}/{len} games");
    let start = AnyBoard::new(options.board.rules());
    let play_task = |seeds: &[u64]| {
        let mut rows = Rows::default();
        interrupt.check()?;
        on_its_own_type!(start, |start, evaluate| {
            seeds.iter().try_for_each(|&seed| play(start, evaluate, seed, options, &mut rows))
        })?;
        bar.inc(seeds.len() as u64);
        Ok(rows)
    };
    let task_len = if options.agent.is_some() { 1 } else { RANDOM_GAMES_PER_TASK };
    let (mut seeds, mut left, mut wave) =
        (fastrand::Rng::with_seed(options.seed), options.games, Vec::new());
    while left > 0 || !wave.is_empty() {
        let games = left.min(GAMES_PER_WAVE);
        let seeds: Vec<u64> = (0..games).map(|_| seeds.u64(..)).collect();
        let (written, played) = rayon::join(
            || wave.iter().try_for_each(|rows| arrays.append(rows)),
            || seeds.par_chunks(task_len).map(play_task).collect::<anyhow::Result<_>>(),
        );
        written?;
        interrupt.check()?;
        (wave, left) = (played?, left - games);
    }
    let rows = arrays.commit()?;

    bar.finish_and_clear();
    let (games, out) = (options.games, options.out.display());
    let rate = games as f64 / started.elapsed().as_secs_f64();
    writeln!(
        io::stdout(),
        "Wrote {games} games, {rows} rows, to {out}: {rate:.0} games a second."
    )?;
    Ok(ExitCode::SUCCESS)
}

fn main() -> ExitCode {
    exit::code(run(&Options::parse()))
}
