//! Pits Othello agents against each other.

mod entrant;
mod games;

use crate::common::{
    agents,
    board::{Board, on_its_own_type},
    exit,
    interrupt::{Check, Interrupt},
    new_file,
    new_games::{self, NewGames},
    progress, seconds,
    threads::Threads,
};
use anyhow::{Context, ensure};
use entrant::Entrant;
use flipside::records::{Format, Record, Writer, WthorNames};
use flipside::search::{Limits, Match, RoundRobin, Sprt, Verdict};
use flipside::{ActionSpace, AnyBoard, History, Variant, othello::balanced_openings, protocol};
use games::Meeting;
use std::io::{self, Write};
use std::ops::ControlFlow::{self, Break, Continue};
use std::{path::PathBuf, process::ExitCode, time::Duration};

const DEFAULT_GAMES: u32 = 100;
/// A test that needs more openings reuses these, with new seeds.
const SPRT_OPENINGS: u32 = 2000;

/// Plays a match of Othello from varied, balanced openings, each with both colours. Three or more
/// agents play a round robin, and get ratings.
///
/// Ctrl-C finishes the pairs of games that have begun, and reports the result so far.
#[derive(clap::Args)]
#[command(after_help = format!("An agent is {}. An outside engine is gtp:COMMAND or ugi:COMMAND, in quotes if it has arguments.", agents::NAMES))]
pub struct Options {
    /// From 2 to 32 agents. With two, the result is counted for the first
    #[arg(value_name = "AGENT", required = true, num_args = 2..=32)]
    entrants: Vec<Entrant>,
    /// How many games each two agents play: an even number [default: 100, or with --sprt as many as
    /// it takes]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(2..=1_000_000))]
    games: Option<u32>,
    /// Play until a sequential test decides between two Elo leads for the first agent, such as 0,10
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Give each side this many seconds for a game, with an optional increment, as in 10+0.1
    #[arg(long, value_name = "SECONDS", value_parser = clock)]
    clock: Option<Limits>,
    /// One seed gives the same games, unless an agent plays by the clock
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    board: Board,
    #[command(flatten)]
    threads: Threads,
    /// Without --clock, an outside engine that takes longer than this to answer loses that game
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = seconds::parse)]
    timeout: Duration,
    /// Write the games to this .ggf, .sgf, .pgn, .wtb or .txt file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Let saving overwrite a file
    #[arg(long)]
    force: bool,
}

fn clock(text: &str) -> Result<Limits, &'static str> {
    let (time, increment) = text.split_once('+').unwrap_or((text, "0"));
    Ok(Limits::new().with_game_clock(seconds::parse(time)?, seconds::parse(increment)?))
}

fn open_output<G: Variant>(start: G, options: &Options) -> anyhow::Result<Option<NewGames>> {
    let Some(path) = &options.save else { return Ok(None) };
    let format = new_games::format_of(path)?;
    ensure!(format != Format::Obf, "--save: OBF holds positions, and can't hold games");
    let sample = Record::from_history(History::new(start));
    Writer::seekable(io::empty(), format)?.write(&sample).context("--save")?;
    NewGames::create(path, options.force, WthorNames::new()).map(Some)
}

fn set_up<G: Variant>(
    start: G,
    options: &Options,
    interrupt: &Interrupt,
) -> anyhow::Result<Match<G>> {
    let count = match options.sprt {
        Some(_) => options.games.map_or(SPRT_OPENINGS, |games| SPRT_OPENINGS.min(games / 2)),
        None => options.games.unwrap_or(DEFAULT_GAMES) / 2,
    };
    let bar = progress::bar(count.into(), "{pos}/{len} openings");
    let openings = balanced_openings(start, options.seed)
        .take(count as usize)
        .take_while(|_| interrupt.check().is_ok());
    let mut contest = Match::from_histories(bar.wrap_iter(openings))
        .with_seed(options.seed)
        .with_threads(options.threads.count())
        .with_limits(options.clock.clone().unwrap_or_default());
    interrupt.check()?;
    if let Some(games) = options.games {
        contest = contest.with_max_pairs(games as usize / 2);
    }
    if let Some(test) = options.sprt {
        contest = contest.with_sprt(test);
    }
    Ok(contest)
}

fn standing(test: Sprt, pairs: [u64; 5]) -> String {
    let (lower, upper) = test.bounds();
    format!("LLR {:+.2} ({lower:+.2} to {upper:+.2})", test.llr(pairs))
}

fn verdict<G: Variant>(
    test: Sprt,
    Meeting { entrants: [first, _], result }: &Meeting<G>,
) -> String {
    let meaning = match result.verdict() {
        Some(Verdict::H1) => format!("H1 accepted: {first} passes"),
        Some(Verdict::H0) => format!("H0 accepted: {first} fails"),
        None => "undecided".to_owned(),
    };
    format!("SPRT {test}: {}, {meaning}", standing(test, result.pairs()))
}

fn run_on<G: Variant + ActionSpace>(
    start: G,
    evaluate: fn(&G) -> i32,
    options: &Options,
) -> anyhow::Result<ExitCode> {
    let Options { ref entrants, games, sprt, timeout, .. } = *options;
    ensure!(
        games.is_none_or(|games| games % 2 == 0),
        "--games must be even, since each opening is played with both colours"
    );
    ensure!(
        sprt.is_none() || entrants.len() == 2,
        "--sprt compares two agents, but {} were given",
        entrants.len()
    );
    let interrupt = Interrupt::watch(Duration::from_secs(60), || {
        protocol::end_all_engines();
        new_file::abandon_all();
    })?;
    entrants.iter().try_for_each(Entrant::check)?;
    let output = open_output(start, options)?;
    let contest = set_up(start, options, &interrupt)?;

    let matches = (entrants.len() * (entrants.len() - 1) / 2) as u64;
    let units = if sprt.is_some() { "{pos} games, {msg}" } else { "{pos}/{len} games" };
    let bar = progress::bar(matches * u64::from(games.unwrap_or(DEFAULT_GAMES)), units);
    let count = || -> ControlFlow<()> {
        bar.inc(1);
        if interrupt.check().is_ok() { Continue(()) } else { Break(()) }
    };
    let maker = |nth: usize| move |seed| entrants[nth].make(start, evaluate, seed, timeout);
    let (result, standings);
    let (meetings, last_words) = if let [first, second] = &entrants[..] {
        result = contest.play_with_pairs(maker(0), maker(1), |_, pairs| {
            if let Some(test) = sprt {
                bar.set_message(standing(test, pairs));
            }
            count()
        });
        let meeting = Meeting { entrants: [first, second], result: &result };
        let verdict = sprt.map(|test| verdict(test, &meeting));
        (vec![meeting], verdict)
    } else {
        let mut event = RoundRobin::new(contest);
        for (nth, entrant) in entrants.iter().enumerate() {
            event = event.with_agent(entrant.to_string(), maker(nth));
        }
        standings = event.play_with_progress(|_| count());
        let meetings = standings
            .matches()
            .iter()
            .map(|(agents, result)| Meeting { entrants: agents.map(|nth| &entrants[nth]), result });
        (meetings.collect(), Some(format!("\n{standings}")))
    };
    drop(bar);

    games::tell_forfeits(&meetings);
    let format = options.save.as_deref().and_then(Format::from_path);
    let saved = output.map_or(Ok(()), |output| games::save(output, format, &meetings));
    let mut lines = meetings.iter().map(Meeting::summary).chain(last_words);
    let said = lines.try_for_each(|line| writeln!(io::stdout(), "{line}"));
    saved.context("the games were not saved")?;
    if interrupt.check().is_err() {
        return Ok(exit::INTERRUPTED.into());
    }
    Ok(said.map(|()| ExitCode::SUCCESS)?)
}

pub fn run(options: &Options) -> anyhow::Result<ExitCode> {
    let start = AnyBoard::new(options.board.rules());
    on_its_own_type!(start, |start, evaluate| run_on(start, evaluate, options))
}
