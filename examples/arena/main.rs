//! Pits two Othello agents against each other.

#[path = "../common"]
mod common {
    pub mod agents;
    pub mod exit;
    #[allow(dead_code, reason = "only its lines are read here")]
    pub mod input;
    pub mod interrupt;
    pub mod levels;
    pub mod name_lists;
    pub mod names;
    pub mod new_file;
    pub mod new_games;
    pub mod openings;
    pub mod progress;
    pub mod seconds;
    pub mod threads;
}
mod entrant;
mod outsider;
mod process;

use anyhow::{Context, ensure};
use clap::Parser;
use common::{
    agents, exit,
    interrupt::Interrupt,
    new_file,
    new_games::{self, NewGames},
    openings, progress, seconds,
    threads::Threads,
};
use entrant::Entrant;
use flipside::records::{Format, Record, RecordedResult, WthorNames};
use flipside::search::{Match, MatchGame};
use flipside::{Game, Othello, Player};
use std::io::{self, Write};
use std::time::Duration;
use std::{ops::ControlFlow, path::PathBuf, process::ExitCode};

/// Plays a match of Othello from varied, balanced openings, each with both colours.
///
/// Ctrl-C finishes the openings that were begun, and reports on those.
#[derive(Parser)]
#[command(name = "arena", max_term_width = 80, after_help = format!("An agent is {}. An outside engine is gtp:COMMAND, in quotes if it has arguments.", agents::NAMES))]
struct Options {
    /// The agent that the result is counted for
    first: Entrant,
    /// Its opponent
    second: Entrant,
    /// How many games to play: an even number
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(2..=1_000_000))]
    games: u32,
    /// One seed gives the same games, unless an agent plays by the clock
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    threads: Threads,
    /// An outside engine that takes longer than this to answer loses that game
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = seconds::parse)]
    timeout: Duration,
    /// Write the games to this .ggf, .pgn, .wtb or .txt file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Let saving overwrite a file
    #[arg(long)]
    force: bool,
}

fn record(game: &MatchGame<Othello>, options: &Options) -> Record {
    let record = Record::new(game.history().clone())
        .with_player(game.first_side(), options.first.to_string())
        .with_player(game.first_side().opponent(), options.second.to_string());
    let format = options.save.as_deref().and_then(Format::from_path);
    let record = openings::tagged_as_dealt(record, format);
    let end = game.history().current();
    match game.forfeit() {
        Some(_) => {
            record.with_result(RecordedResult::new(&format!("{:+}:r", margin(game, Player::BLACK))))
        }
        None => record.with_result(end.official_score()),
    }
}

/// A forfeit counts as every disc.
fn margin(game: &MatchGame<Othello>, side: Player) -> i32 {
    match game.forfeit() {
        Some(_) => 64 * i32::from(game.outcome().reward(side)),
        None => game.history().current().official_score().margin(side),
    }
}

fn save(mut output: NewGames, mut records: impl Iterator<Item = Record>) -> anyhow::Result<()> {
    records.try_for_each(|record| output.write(&record))?;
    output.commit().map(|losses| losses.lines(false).for_each(exit::warn))
}

fn run(options: &Options) -> anyhow::Result<ExitCode> {
    let Options { ref first, ref second, games, seed, timeout, .. } = *options;
    ensure!(games % 2 == 0, "--games must be even, since each opening is played with both colours");
    let interrupt = Interrupt::watch(Duration::from_secs(60), || {
        process::end_all();
        new_file::abandon_all();
    })?;
    first.check().and_then(|()| second.check())?;
    let output = options.save.as_deref().map(|path| {
        let format = new_games::format_of(path)?;
        ensure!(format != Format::Obf, "--save: OBF holds positions, and can't hold games");
        NewGames::create(path, options.force, WthorNames::new())
    });
    let output = output.transpose()?;

    let bar = progress::bar((games / 2).into(), "{pos}/{len} openings");
    let openings =
        openings::balanced(seed).take(games as usize / 2).take_while(|_| interrupt.check().is_ok());
    let contest = Match::from_histories(bar.wrap_iter(openings))
        .with_seed(seed)
        .with_threads(options.threads.count());
    drop(bar);
    let bar = progress::bar(games.into(), "{pos}/{len} games");
    interrupt.check()?;
    let result = contest.play_with_progress(
        |seed| first.make(seed, timeout),
        |seed| second.make(seed, timeout),
        |_| {
            bar.inc(1);
            if interrupt.check().is_ok() {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        },
    );
    drop(bar);

    let mut margins = 0;
    for (number, game) in (1..).zip(result.games()) {
        let end = game.history().current();
        margins += margin(game, game.first_side());
        if let Some(forfeit) = game.forfeit() {
            let loser = if end.turn() == game.first_side() { first } else { second };
            exit::warn(format_args!("game {number}: {loser} loses, since {forfeit}"));
        }
    }
    let played = result.games().len();
    let saved = output.map_or(Ok(()), |output| {
        save(output, result.games().iter().map(|game| record(game, options)))
    });
    let margin = f64::from(margins) / played as f64;
    let said = writeln!(
        io::stdout(),
        "{first} v {second}, {played} games: {result}, {margin:+.1} discs a game"
    );
    saved.context("the games were not saved")?;
    if played < games as usize {
        return Ok(exit::INTERRUPTED.into());
    }
    Ok(said.map(|()| ExitCode::SUCCESS)?)
}

fn main() -> ExitCode {
    exit::code(run(&Options::parse()))
}
