//! Writes random Othello games as arrays for a learning system.

#[path = "../common"]
mod common {
    pub mod exit;
    pub mod interrupt;
    pub mod new_file;
    pub mod progress;
}
mod npy;

use anyhow::Context;
use clap::Parser;
use common::{exit, interrupt::Interrupt, new_file::NewFile, progress};
use flipside::{ActionSpace, Game, History, Othello};
use rayon::prelude::*;
use std::io::{self, Write};
use std::{fs, path::PathBuf, process::ExitCode, time::Instant};

/// Each array's file, element type and shape of one row, in the order of [`Rows`].
const ARRAYS: [(&str, &str, &[usize]); 4] = [
    ("observations.npy", "|u1", &Othello::OBSERVATION_SHAPE),
    ("masks.npy", "|b1", &[Othello::ACTIONS]),
    ("actions.npy", "|u1", &[]),
    ("results.npy", "|i1", &[]),
];
const GAMES_PER_TASK: usize = 32;
/// One wave is written while the next is played, so two are in memory.
const GAMES_PER_WAVE: u64 = 2048;

/// Plays uniformly random Othello games and writes every ply as a row of four NumPy arrays:
/// observations.npy, masks.npy, actions.npy and results.npy. They take about 12 kB for each game.
#[derive(Parser)]
#[command(name = "self_play")]
struct Options {
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 1000)]
    games: u64,
    /// One seed gives the same files, on any number of threads
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The folder for the arrays; it is made if need be
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// How many threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Overwrite arrays that are already in DIR
    #[arg(long)]
    force: bool,
}

type Rows = [Vec<u8>; 4];

fn append_zeros(bytes: &mut Vec<u8>, len: usize) -> &mut [u8] {
    let start = bytes.len();
    bytes.resize(start + len, 0);
    &mut bytes[start..]
}

/// Each game has its own seed, so the threads can't affect it.
fn play(seeds: &[u64]) -> anyhow::Result<Rows> {
    let mut rows = ARRAYS.map(|(_, _, shape)| {
        Vec::with_capacity(64 * seeds.len() * shape.iter().product::<usize>())
    });
    let [observations, masks, actions, results] = &mut rows;
    for &seed in seeds {
        let (mut history, mut dice) =
            (History::new(Othello::new()), fastrand::Rng::with_seed(seed));
        let outcome = loop {
            if let Some(outcome) = history.current().outcome() {
                break outcome;
            }
            let mut moves = history.current().legal_moves();
            history
                .apply(moves.nth(dice.u32(..moves.len() as u32) as usize).context("no move")?)?;
        };
        for (game, &mv) in history.positions().iter().zip(history.moves()) {
            game.write_observation(append_zeros(observations, Othello::OBSERVATION_LEN))?;
            game.write_mask(append_zeros(masks, Othello::ACTIONS))?;
            actions.push(Othello::move_to_action(mv) as u8);
            results.push(outcome.reward(game.turn()) as u8);
        }
    }
    Ok(rows)
}

fn write(arrays: &mut [npy::Array], wave: &[Rows]) -> io::Result<()> {
    wave.iter().try_for_each(|rows| {
        arrays.iter_mut().zip(rows).try_for_each(|(array, bytes)| array.append(bytes))
    })
}

fn run(options: &Options) -> anyhow::Result<ExitCode> {
    let (started, interrupt) = (Instant::now(), Interrupt::watch()?);
    let cannot_write = || format!("can't write in {}", options.out.display());
    rayon::ThreadPoolBuilder::new()
        .num_threads(options.threads.map_or(0, usize::from))
        .build_global()?;
    fs::create_dir_all(&options.out).with_context(cannot_write)?;
    let mut arrays = Vec::new();
    for (name, element, shape) in ARRAYS {
        let output = NewFile::create(&options.out.join(name), options.force)?;
        arrays.push(npy::Array::new(output, element, shape).with_context(cannot_write)?);
    }

    let bar = progress::bar(options.games, "{pos}/{len} games");
    let (mut seeds, mut left, mut wave) =
        (fastrand::Rng::with_seed(options.seed), options.games, Vec::new());
    while left > 0 || !wave.is_empty() {
        let games = left.min(GAMES_PER_WAVE);
        let seeds: Vec<u64> = (0..games).map(|_| seeds.u64(..)).collect();
        let (written, played) = rayon::join(
            || write(&mut arrays, &wave),
            || seeds.par_chunks(GAMES_PER_TASK).map(play).collect::<anyhow::Result<_>>(),
        );
        written.with_context(cannot_write)?;
        interrupt.check()?;
        (wave, left) = (played?, left - games);
        bar.inc(games);
    }
    // All four are whole before any is given its name.
    arrays.iter().try_for_each(npy::Array::finish).with_context(cannot_write)?;
    let rows = arrays[0].rows();
    arrays.into_iter().try_for_each(|array| array.output.commit())?;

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
