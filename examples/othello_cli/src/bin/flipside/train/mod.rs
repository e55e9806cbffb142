//! Learns the weights of the Othello evaluation from seeded self-play.

mod calibration;
mod checkpoints;
mod errors;
mod fit;
mod games;
mod schedule;

use crate::common::{
    interrupt::Interrupt,
    new_file::{self, NewFile},
    progress,
    threads::Threads,
};
use anyhow::Context;
use checkpoints::{Checkpoints, State};
use errors::Effort;
use fit::Learner;
use flipside::othello::{Prediction, Weights};
use games::{Sample, Strength};
use rayon::prelude::*;
use schedule::Schedule;
use std::io::{self, Write};
use std::{fs, path::PathBuf, process::ExitCode, time::Duration};

const QUICK: Effort = Effort { positions: 100, depth: 6, empties: 14 };
const THOROUGH: Effort = Effort { positions: 300, depth: 10, empties: 20 };
/// How many positions of each stage the weights are calibrated on.
const CALIBRATION_POSITIONS: usize = 3000;

/// Learns the weights of the Othello evaluation from seeded self-play, and writes them as one file.
///
/// The same options give the same bytes on any number of threads. To use the file, give it to
/// `flipside engine --weights`, or to `Weights::from_bytes`.
#[derive(clap::Args)]
pub struct Options {
    /// The file for the weights
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// How many games to play in all
    #[arg(long, value_name = "N", default_value_t = 3_000_000, value_parser = clap::value_parser!(u64).range(100..=100_000_000))]
    games: u64,
    /// The seed for the random moves
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The folder for the checkpoints, from which a stopped run resumes; it takes about 400 bytes
    /// for each game [default: flipside-train in the temporary folder]
    #[arg(long, value_name = "DIR")]
    checkpoints: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
    /// Overwrite FILE if it exists
    #[arg(long)]
    force: bool,
}

/// Returns the mean distance of the estimates from the labels, in discs.
fn mean_error(weights: &Weights, samples: &[Sample]) -> f32 {
    let error = |sample: &Sample| {
        (weights.evaluate(&sample.position()) as f32 / 100.0 - sample.label).abs()
    };
    samples.iter().map(error).sum::<f32>() / samples.len() as f32
}

fn play(weights: &Weights, strength: Strength, games: u64, seed: u64) -> Vec<Sample> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let seeds = Vec::from_iter((0..games).map(|_| rng.u64(..)));
    seeds.par_iter().flat_map_iter(|&seed| games::play(weights, strength, seed)).collect()
}

/// Plays and fits the rounds that `state` has left.
fn learn(state: &mut State, schedule: &Schedule, checkpoints: &Checkpoints) -> anyhow::Result<()> {
    let replayed = schedule.replayed(state.round).map(|round| checkpoints.games(round));
    let mut replay = replayed.collect::<anyhow::Result<Vec<_>>>()?;
    let bar = progress::bar(schedule.rounds().into(), "{pos}/{len} rounds");
    for round in state.round..schedule.rounds() {
        bar.set_position(round.into());
        let weights = state.weights()?;
        let seed = schedule.seed(round);
        let strength = schedule.strength(round);
        // The fit is sequential, so that it gives the same numbers on any number of threads. The
        // other threads play meanwhile, with the weights from before it.
        let ((), samples) = rayon::join(
            || state.learner.fit(&replay, schedule.steps(&replay), schedule.pace(round), seed),
            || strength.map(|strength| play(&weights, strength, schedule.games_per_round(), seed)),
        );
        if let Some(samples) = samples {
            if schedule.is_milestone(round) {
                state.errors = errors::measure(&weights, &samples, QUICK);
                let games = schedule.games_per_round() * u64::from(round + 1);
                let error = mean_error(&weights, &samples);
                let line =
                    format!("{games} games: off by {error:.2} discs on the labels of new games.");
                bar.suspend(|| writeln!(io::stdout(), "{line}"))?;
            }
            checkpoints.save_games(round, &samples)?;
            replay.push(samples);
        }
        state.round += 1;
        checkpoints.save(state)?;
        for dropped in schedule.replayed(round).start..schedule.replayed(state.round).start {
            replay.remove(0);
            checkpoints.remove_games(dropped)?;
        }
    }
    Ok(())
}

/// Calibrates the network and measures its errors, on games that the fit hasn't seen.
fn finish(state: &mut State, schedule: &Schedule) -> anyhow::Result<Weights> {
    writeln!(io::stdout(), "Calibrating.")?;
    let games = schedule.games_per_round();
    let seed = schedule.seed(schedule.rounds());
    let unseen = play(&state.weights()?, schedule::STRONGEST, games.min(5000), seed);
    let positions = CALIBRATION_POSITIONS.min(games as usize);
    calibration::calibrate(&mut state.learner.network, &state.errors, &unseen, positions)?;
    let effort = if positions == CALIBRATION_POSITIONS { THOROUGH } else { QUICK };
    state.errors = errors::measure(&state.weights()?, &unseen, effort);
    state.weights()
}

pub fn run(options: &Options) -> anyhow::Result<ExitCode> {
    // The checkpoints keep the work, so there is nothing to wait for.
    Interrupt::watch(Duration::ZERO, new_file::abandon_all)?;
    drop(NewFile::create(&options.out, options.force)?);
    rayon::ThreadPoolBuilder::new().num_threads(options.threads.count()).build_global()?;
    let folder =
        options.checkpoints.clone().unwrap_or_else(|| std::env::temp_dir().join("flipside-train"));
    let folder = folder.join(format!("network-{}-games-seed-{}", options.games, options.seed));
    fs::create_dir_all(&folder).with_context(|| format!("can't write in {}", folder.display()))?;
    writeln!(io::stdout(), "Checkpoints are in {}.", folder.display())?;

    let checkpoints = Checkpoints(folder);
    let schedule = Schedule::new(options.games, options.seed);
    // Until the errors are known, the largest keeps ProbCut from skipping much.
    let errors = vec![[f32::INFINITY; 2]; Prediction::all().count()];
    let mut state = State { round: 0, learner: Learner::new(options.seed), errors };
    checkpoints.resume(&mut state)?;
    learn(&mut state, &schedule, &checkpoints)?;
    let weights = finish(&mut state, &schedule)?;
    checkpoints::write(&options.out, weights.as_bytes(), options.force)?;
    writeln!(io::stdout(), "Wrote {}.", options.out.display())?;
    Ok(ExitCode::SUCCESS)
}
