//! Rounds in which all threads but one play, while that one learns from the rounds before.

use crate::curve::Point;
use crate::network::{Learner, Net};
use crate::{Files, Lesson, Options, strength};
use anyhow::Context;
use flipside::search::{Openings, ReplayBuffer, Rule, SelfPlay};
use std::io::{self, Write};
use std::{thread, time::Instant};

const SIMULATIONS: u32 = 16;
/// For each thread that plays.
const ROUND_GAMES: usize = 256;
const REPLAY: u32 = 100_000;
const BATCH: usize = 256;
/// How often each sample is learned from, on average.
const REUSE: usize = 3;
/// It falls in a straight line from this to 0.
const RATE: f64 = 0.004;
/// The score is measured this often in a run, in a short match.
const MEASURES: f64 = 8.0;
const SHORT_MATCH: usize = 40;

pub fn train<G: Lesson>(mut net: Net, files: &Files, options: &Options) -> anyhow::Result<()> {
    let mut points = files.read_curve()?;
    let started = Instant::now();
    let threads = options.threads();
    let before = points.last().copied().unwrap_or_default();
    // A run that goes on must not play the same games again.
    let mut seeds = fastrand::Rng::with_seed(options.seed ^ ((before.games as u64) << 32));
    let player = |_| {
        // Random moves, on up to a third of the board, lead where its own play would never go.
        let openings = (seeds.u64(..u64::MAX / 2)..).filter_map(|seed| {
            Openings::new(G::default(), seed as usize % (G::ACTIONS / 3 + 1), seed).next()
        });
        SelfPlay::new(G::default(), Rule::gumbel(SIMULATIONS), seeds.u64(..))
            .with_openings(openings)
    };
    let mut players = Vec::from_iter((1..threads.max(2)).map(player));
    let mut learner = Learner::new(&net)?;
    let saved = files.read_samples()?;
    if let Some(samples) = &saved {
        writeln!(io::stdout(), "It has {} samples to go on from.", samples.len())?;
    }
    let mut replay = saved.unwrap_or(ReplayBuffer::new(REPLAY, seeds.u64(..))).with_symmetries();
    let mut steps = 0;
    let mut games = before.games;
    let mut measures = 0.0;
    for rounds in 0.. {
        let minutes = started.elapsed().as_secs_f64() / 60.0;
        // The first round only plays, so even the shortest run has two.
        let is_over = minutes >= options.minutes && rounds >= 2;
        let progress = if is_over { 1.0 } else { (minutes / options.minutes).min(0.99) };
        if progress * MEASURES >= measures {
            let length = if is_over { options.games } else { SHORT_MATCH.min(options.games) };
            let result = strength::against_mcts::<G>(&net, length, threads, seeds.u64(..))?;
            let point = Point {
                minutes: before.minutes + minutes,
                games,
                score: strength::percent(&result),
            };
            points.push(point);
            files.write_curve(&points)?;
            files.write_samples(&replay)?;
            writeln!(io::stdout(), "{:5.1} minutes, {games:6} games: {result}", point.minutes)?;
            measures = (progress * MEASURES).floor() + 1.0;
            if is_over {
                writeln!(io::stdout(), "Score against Monte Carlo search: {:.1}%", point.score)?;
                break;
            }
        }

        let samples = thread::scope(|scope| {
            let playing = players
                .iter_mut()
                .map(|player| scope.spawn(|| player.play(ROUND_GAMES, &mut net.clone())));
            let playing = Vec::from_iter(playing);
            for _ in 0..steps {
                learner.step::<G>(replay.draw(BATCH)?, RATE * (1.0 - progress))?;
            }
            let played = playing
                .into_iter()
                .map(|thread| Ok(thread.join().ok().context("self-play has failed")??));
            played.collect::<anyhow::Result<Vec<_>>>()
        })?;
        let count: usize = samples.iter().map(Vec::len).sum();
        // One learner can't keep up with many players, and should not hold them up.
        (steps, games) =
            (REUSE * count / players.len() / BATCH, games + ROUND_GAMES * players.len());
        replay.extend(samples.into_iter().flatten());
        net = learner.snapshot()?;
        files.write_net(&net)?;
    }
    Ok(())
}
