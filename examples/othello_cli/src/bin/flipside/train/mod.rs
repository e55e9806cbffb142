//! Learns the weights of the Othello evaluation from seeded self-play.

mod calibration;
mod errors;
mod fit;
mod games;

use crate::common::{
    interrupt::Interrupt,
    new_file::{self, NewFile},
    progress,
    threads::Threads,
};
use anyhow::Context;
use errors::Effort;
use flipside::othello::{Prediction, Weights};
use games::{Sample, Strength};
use rayon::prelude::*;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{fs, process::ExitCode, time::Duration};

/// Each round plays this share of the games, in thousandths, with the weights of the round before.
const ROUNDS: [(u64, Strength); 7] = [
    (5, Strength { depth: 1, solver_empties: 10, foresight: 1.0 }),
    (10, Strength { depth: 2, solver_empties: 12, foresight: 0.9 }),
    (25, Strength { depth: 4, solver_empties: 12, foresight: 0.9 }),
    (60, Strength { depth: 4, solver_empties: 14, foresight: 0.8 }),
    (140, Strength { depth: 4, solver_empties: 14, foresight: 0.75 }),
    (340, Strength { depth: 6, solver_empties: 14, foresight: 0.7 }),
    (420, Strength { depth: 6, solver_empties: 14, foresight: 0.7 }),
];
/// The one round that also learns from the games of the round before, which were as well played.
const REUSING_ROUND: usize = 6;
/// How many positions of each stage the last round's weights are calibrated on.
const CALIBRATION_POSITIONS: usize = 2000;
const GAMES_PER_CHECKPOINT: u64 = 10_000;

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
    #[arg(long, value_name = "N", default_value_t = 700_000, value_parser = clap::value_parser!(u64).range(100..=100_000_000))]
    games: u64,
    /// The seed for the random moves
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The folder for the checkpoints, from which a stopped run resumes; it takes about 1 kB for
    /// each game [default: flipside-train in the temporary folder]
    #[arg(long, value_name = "DIR")]
    checkpoints: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
    /// Overwrite FILE if it exists
    #[arg(long)]
    force: bool,
}

fn write(path: &Path, bytes: &[u8], force: bool) -> anyhow::Result<()> {
    let output = NewFile::create(path, force)?;
    output.file().write_all(bytes).with_context(|| format!("can't write {}", path.display()))?;
    output.commit()
}

/// Reads the checkpoint at `path`, or makes it.
fn checkpoint(
    path: &Path,
    make: impl FnOnce() -> anyhow::Result<Vec<u8>>,
) -> anyhow::Result<Vec<u8>> {
    if path.exists() {
        return fs::read(path).with_context(|| format!("can't read {}", path.display()));
    }
    let bytes = make()?;
    write(path, &bytes, true).map(|()| bytes)
}

/// Returns the mean distance of the estimates from the labels, in discs.
fn mean_error(weights: &Weights, samples: &[Sample]) -> f32 {
    let error = |sample: &Sample| {
        (weights.evaluate(&sample.position()) as f32 / 100.0 - sample.label).abs()
    };
    samples.iter().map(error).sum::<f32>() / samples.len() as f32
}

/// Fits the stages from the end of the game backwards, and then measures the searches' errors.
fn learn(
    samples: &[Vec<Sample>],
    unseen: &[Sample],
    effort: Effort,
    is_last: bool,
) -> anyhow::Result<Vec<u8>> {
    let images = Weights::mirror_terms();
    let bar = progress::bar(Weights::STAGES as u64, "{pos}/{len} stages");
    let samples: Vec<_> = samples.iter().map(Vec::as_slice).collect();
    let (mut learned, mut weights) = (Weights::zero(), vec![0.0; Weights::STAGE_LEN]);
    // Until the errors are known, the largest keeps ProbCut from skipping much.
    Prediction::all().for_each(|case| learned.set_errors(case, f32::INFINITY, f32::INFINITY));
    for stage in 0..Weights::STAGES {
        weights = fit::stage(stage, &samples, &weights, &images);
        learned.set_stage(stage, &weights)?;
        if is_last {
            let games = games::some_of(unseen, CALIBRATION_POSITIONS, |empties| {
                Weights::stage_of(empties) == stage
            });
            learned.set_stage(stage, &calibration::corrected(&weights, &learned, &games))?;
        }
        bar.inc(1);
    }
    Ok(errors::measure(&learned, unseen, effort).as_bytes().to_vec())
}

pub fn run(options: &Options) -> anyhow::Result<ExitCode> {
    // The checkpoints keep the work, so there is nothing to wait for.
    Interrupt::watch(Duration::ZERO, new_file::abandon_all)?;
    drop(NewFile::create(&options.out, options.force)?);
    rayon::ThreadPoolBuilder::new().num_threads(options.threads.count()).build_global()?;
    let folder =
        options.checkpoints.clone().unwrap_or_else(|| std::env::temp_dir().join("flipside-train"));
    let folder = folder.join(format!("{}-games-seed-{}", options.games, options.seed));
    fs::create_dir_all(&folder).with_context(|| format!("can't write in {}", folder.display()))?;
    writeln!(io::stdout(), "Checkpoints are in {}.", folder.display())?;

    let mut weights = Weights::zero();
    let mut samples = Vec::new();
    let mut seeds = fastrand::Rng::with_seed(options.seed);
    for (round, (share, strength)) in ROUNDS.into_iter().enumerate() {
        let games = (options.games * share).div_ceil(1000);
        let bar = progress::bar(games, &format!("round {}: {{pos}}/{{len}} games", round + 1));
        let mut play = |name: &str, games: u64| {
            let seeds: Vec<_> = (0..games).map(|_| seeds.u64(..)).collect();
            let played =
                seeds.par_iter().flat_map_iter(|&seed| games::play(&weights, strength, seed));
            let bytes = checkpoint(&folder.join(format!("round-{round}-{name}")), || {
                Ok(played.flat_map_iter(Sample::to_bytes).collect())
            })?;
            bar.inc(games);
            anyhow::Ok(bytes.as_chunks().0.iter().map(Sample::from_bytes).collect::<Vec<_>>())
        };
        if round != REUSING_ROUND {
            samples.clear();
        }
        let unseen = play("unseen", (games / 50).clamp(10, 2000))?;
        for first in (0..games).step_by(GAMES_PER_CHECKPOINT as usize) {
            samples.push(play(&format!("from-{first}"), GAMES_PER_CHECKPOINT.min(games - first))?);
        }
        drop(bar);

        let is_last = round + 1 == ROUNDS.len();
        let effort = match is_last && options.games >= 10_000 {
            true => Effort { positions: 150, depth: 9, empties: 20 },
            false => Effort { positions: 100, depth: 6, empties: 16 },
        };
        let path = folder.join(format!("round-{round}-weights"));
        let file = checkpoint(&path, || learn(&samples, &unseen, effort, is_last))?;
        let damaged = || {
            format!("{} is damaged or from another evaluation: remove its folder", path.display())
        };
        weights = Weights::from_bytes(&file).with_context(damaged)?;
        writeln!(
            io::stdout(),
            "Round {} of {}: {games} games; off by {:.2} discs on the labels of unseen games.",
            round + 1,
            ROUNDS.len(),
            mean_error(&weights, &unseen)
        )?;
    }
    write(&options.out, weights.as_bytes(), options.force)?;
    writeln!(io::stdout(), "Wrote {}.", options.out.display())?;
    Ok(ExitCode::SUCCESS)
}
