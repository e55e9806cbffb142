//! Pits two Othello agents against each other.

#[path = "../common"]
mod common {
    pub mod agents;
    pub mod board;
    pub mod dealt;
    pub mod exit;
    pub mod interrupt;
    pub mod name_lists;
    pub mod names;
    pub mod new_file;
    pub mod new_games;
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
    agents,
    board::{Board, on_its_own_type},
    dealt, exit,
    interrupt::Interrupt,
    new_file,
    new_games::{self, NewGames},
    progress, seconds,
    threads::Threads,
};
use entrant::Entrant;
use flipside::records::{Format, Record, RecordedResult, Writer, WthorNames};
use flipside::search::{Match, MatchGame};
use flipside::{ActionSpace, AnyBoard, History, Player, Variant, othello::balanced_openings};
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
    board: Board,
    #[command(flatten)]
    threads: Threads,
    /// An outside engine that takes longer than this to answer loses that game
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = seconds::parse)]
    timeout: Duration,
    /// Write the games to this .ggf, .sgf, .pgn, .wtb or .txt file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Let saving overwrite a file
    #[arg(long)]
    force: bool,
}

fn record<G: Variant>(game: &MatchGame<G>, options: &Options) -> Record<G> {
    let record = Record::from_history(game.history().clone())
        .with_player(game.first_side(), options.first.to_string())
        .with_player(game.first_side().opponent(), options.second.to_string());
    let format = options.save.as_deref().and_then(Format::from_path);
    let record = dealt::tagged(record, game.opening_plies(), format);
    let end = game.history().current();
    match game.forfeit() {
        Some(_) => {
            record.with_result(RecordedResult::new(&format!("{:+}:r", margin(game, Player::BLACK))))
        }
        None => record.with_result(RecordedResult::of_board(end)),
    }
}

/// A forfeit counts as every disc.
fn margin(game: &MatchGame<impl Variant>, side: Player) -> i32 {
    match game.forfeit() {
        Some(_) => game.history().start().max_margin() * i32::from(game.outcome().reward(side)),
        None => game.history().current().margin(side),
    }
}

fn save<G: Variant>(
    mut output: NewGames,
    mut records: impl Iterator<Item = Record<G>>,
) -> anyhow::Result<()> {
    records.try_for_each(|record| output.write(&record))?;
    output.commit().map(|losses| losses.lines(false).for_each(exit::warn))
}

fn run<G: Variant + ActionSpace>(
    start: G,
    evaluate: fn(&G) -> i32,
    options: &Options,
) -> anyhow::Result<ExitCode> {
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
        let sample = Record::from_history(History::new(start));
        Writer::seekable(io::empty(), format)?.write(&sample).context("--save")?;
        NewGames::create(path, options.force, WthorNames::new())
    });
    let output = output.transpose()?;

    let bar = progress::bar((games / 2).into(), "{pos}/{len} openings");
    let openings = balanced_openings(start, seed)
        .take(games as usize / 2)
        .take_while(|_| interrupt.check().is_ok());
    let contest = Match::from_histories(bar.wrap_iter(openings))
        .with_seed(seed)
        .with_threads(options.threads.count());
    drop(bar);
    let bar = progress::bar(games.into(), "{pos}/{len} games");
    interrupt.check()?;
    let result = contest.play_with_progress(
        |seed| first.make(start, evaluate, seed, timeout),
        |seed| second.make(start, evaluate, seed, timeout),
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
    let options = Options::parse();
    let start = AnyBoard::new(options.board.rules());
    exit::code(on_its_own_type!(start, |start, evaluate| run(start, evaluate, &options)))
}
