//! Writes Othello games as arrays for a learning system.

use crate::common::agents::{self, AgentName};
use crate::common::arrays::{Arrays, Extent, Rows};
use crate::common::board::{Board, on_its_own_type};
use crate::common::{
    interrupt::{Check, Interrupt},
    new_file, progress,
    threads::Threads,
};
use anyhow::Context;
use flipside::search::{Agent, Limits, Rule, SelfPlay};
use flipside::{ActionSpace, AnyBoard, History, Variant};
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
/// Without --agent the moves are uniformly random. With it there is also margins.npy, and for mcts,
/// puct and gumbel visits.npy. The last two also give policies.npy, the targets to learn.
#[derive(clap::Args)]
#[command(after_help = format!("An agent is {}.", agents::NAMES))]
pub struct Options {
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
            Some(AgentName::Mcts(_)) => Extent::Visits,
            Some(AgentName::Puct(_) | AgentName::Gumbel(_)) => Extent::Policies,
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
    let mut history = History::new(start);
    let mut rng = fastrand::Rng::with_seed(seed);
    let random_plies = if options.agent.is_some() { options.random_plies } else { usize::MAX };
    while !history.current().is_over() && history.moves().len() < random_plies {
        let mut moves = history.current().legal_moves();
        history.apply(moves.nth(rng.u32(..moves.len() as u32) as usize).context("no move")?)?;
    }
    let rule = match options.agent {
        None => return rows.add(&history),
        Some(AgentName::Puct(simulations)) => Rule::puct(simulations).without_noise(),
        Some(AgentName::Gumbel(simulations)) => Rule::gumbel(simulations),
        Some(agent) => {
            return play_on(history, agent.make(start, evaluate, seed), options.extent(), rows);
        }
    };
    // An evaluation gains nothing from a batch.
    let mut games = SelfPlay::new(start, rule, seed)
        .with_games_in_flight(1)
        .with_openings([history])
        .with_samples_of_openings();
    games
        .play(1, &mut agents::network(evaluate))?
        .iter()
        .try_for_each(|sample| rows.add_sample(sample))
}

/// Finishes a game with an agent that has no network.
fn play_on<G: Variant + ActionSpace>(
    mut history: History<G>,
    mut agent: Box<dyn Agent<G>>,
    extent: Extent,
    rows: &mut Rows,
) -> anyhow::Result<()> {
    let mut search = |game: &G| {
        let report = agent.search(game, &Limits::new());
        if extent == Extent::Visits {
            rows.add_visits::<G>(report.visits().iter().copied());
        }
        report.best_move()
    };
    if extent == Extent::Visits {
        history.positions()[..history.moves().len()].iter().for_each(|game| _ = search(game));
    }
    while !history.current().is_over() {
        history.apply(search(history.current()).context("no move")?)?;
    }
    rows.add(&history)
}

pub fn run(options: &Options) -> anyhow::Result<ExitCode> {
    let started = Instant::now();
    let interrupt = Interrupt::watch(Duration::from_secs(2), new_file::abandon_all)?;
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
    let mut seeds = fastrand::Rng::with_seed(options.seed);
    let mut left = options.games;
    let mut wave = Vec::new();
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
    let games = options.games;
    let out = options.out.display();
    let rate = games as f64 / started.elapsed().as_secs_f64();
    writeln!(
        io::stdout(),
        "Wrote {games} games, {rows} rows, to {out}: {rate:.0} games a second."
    )?;
    Ok(ExitCode::SUCCESS)
}
