//! A small network that learns a game from nothing, by playing itself.

mod curve;
mod files;
mod network;
mod strength;
mod training;

use anyhow::Context;
use clap::Parser;
use flipside::{ActionSpace, Notation, Player, Reversi, Symmetric, TicTacToe, console::Console};
use serde::{Serialize, de::DeserializeOwned};
use std::io::{self, Write};
use std::{env, hash::Hash, path::PathBuf, process};
use {files::Files, network::Net};

trait Stored: Serialize + DeserializeOwned + Send + Sync {}

impl<T: Serialize + DeserializeOwned + Send + Sync> Stored for T {}

/// All that a game needs to be learned here. Its two planes must be square.
trait Lesson:
    ActionSpace<Move: Stored> + Symmetric + Notation + Default + Ord + Hash + Stored + 'static
{
    /// How many random plies begin each game of a match.
    const OPENING_PLIES: usize;
    const SIDES: [&str; 2] = ["Black", "White"];

    fn draw(&self) -> String;
}

impl<const N: usize> Lesson for Reversi<N> {
    const OPENING_PLIES: usize = 5;

    fn draw(&self) -> String {
        self.diagram().to_string()
    }
}

impl Lesson for TicTacToe {
    const OPENING_PLIES: usize = 2;
    const SIDES: [&str; 2] = ["O", "X"];

    fn draw(&self) -> String {
        format!("{}\nThe cells are 0 to 8, by rows.", self.diagram())
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Side {
    #[value(alias = "black", alias = "o")]
    First,
    #[value(alias = "white", alias = "x")]
    Second,
}

/// Learns Othello or tic-tac-toe from nothing, by self-play with Gumbel search.
///
/// The weights are saved after every round and the samples at each measure, and a run goes on from
/// those that it finds. Its strength is its score, with 32 simulations a move, against Monte Carlo search with 1,000 playouts.
#[derive(Parser)]
#[command(name = "zero", max_term_width = 80)]
struct Options {
    /// How long to train
    #[arg(long, default_value_t = 5.0, value_parser = minutes)]
    minutes: f64,
    /// Where the first weights, the games and the openings come from
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The folder for the weights, the samples and the learning curve
    #[arg(long, value_name = "DIR", default_value = "net")]
    out: PathBuf,
    /// The side of the Othello board
    #[arg(long, default_value = "6", value_parser = ["4", "6", "8", "10"])]
    size: String,
    /// Learn tic-tac-toe instead
    #[arg(long, conflicts_with = "size")]
    tictactoe: bool,
    /// How many games the last match has
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::builder::RangedU64ValueParser::<usize>::new().range(2..=100_000))]
    games: usize,
    /// How many threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Play the network at the console, as this side, instead of training
    #[arg(long, value_name = "SIDE", num_args = 0..=1, default_missing_value = "first", ignore_case = true)]
    play: Option<Side>,
    /// Check the network's moves against the exact solver, instead of training
    #[arg(long, conflicts_with = "play")]
    judge: bool,
}

fn minutes(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|&minutes| minutes > 0.0 && minutes < 1e6)
        .ok_or("not a number above 0, such as 0.5")
}

impl Options {
    fn threads(&self) -> usize {
        self.threads.map_or_else(
            || std::thread::available_parallelism().map_or(1, usize::from),
            usize::from,
        )
    }
}

fn run<G: Lesson>(name: &str, options: &Options) -> anyhow::Result<()> {
    let files = Files::new(&options.out, name);
    let saved = files.read_net::<G>()?;
    let untrained = Net::new::<G>(options.seed)?;
    let path = files.weights();
    if options.play.is_none() && !options.judge {
        let verb = if saved.is_some() { "Going on with" } else { "Training" };
        writeln!(io::stdout(), "{verb} {}, with its curve beside it.", path.display())?;
        return training::train::<G>(saved.unwrap_or(untrained), &files, options);
    }

    let net = saved.with_context(|| format!("there is no {}: train it first", path.display()))?;
    let Some(side) = options.play else {
        let [before, after] = [untrained, net].map(|net| strength::keeps_the_result::<G>(&net));
        return Ok(writeln!(
            io::stdout(),
            "Moves that keep the solver's result: {before:.1}% untrained, {after:.1}% trained"
        )?);
    };
    let adviser = net.clone();
    let mut console = Console::new(G::default(), G::draw)
        .with_sides(G::SIDES)
        .with_computer(if matches!(side, Side::First) { Player::Two } else { Player::One })
        .with_agent(move |_| strength::at_its_best(&adviser))
        .with_opponent(move |_| strength::at_its_best(&net));
    Ok(console.run(io::stdin().lock(), io::stdout())?)
}

/// So small a network is several times as fast with a thread for each task as with all threads on each
/// product, and with memory that is kept between batches. candle and glibc hear that only this way.
fn restart_with_settings() -> io::Result<()> {
    if env::var_os("RAYON_NUM_THREADS").is_some() {
        return Ok(());
    }
    let mut again = process::Command::new(env::current_exe()?);
    again.args(env::args_os().skip(1)).env("RAYON_NUM_THREADS", "1");
    again.envs(["MALLOC_MMAP_THRESHOLD_", "MALLOC_TRIM_THRESHOLD_"].map(|name| (name, "33554432")));
    #[cfg(unix)]
    return Err(std::os::unix::process::CommandExt::exec(&mut again));
    #[cfg(not(unix))]
    process::exit(again.status()?.code().unwrap_or(1))
}

fn main() -> anyhow::Result<()> {
    let options = Options::parse();
    restart_with_settings()?;
    match options.size.as_str() {
        _ if options.tictactoe => run::<TicTacToe>("tictactoe", &options),
        "4" => run::<Reversi<4>>("othello-4", &options),
        "6" => run::<Reversi<6>>("othello-6", &options),
        "8" => run::<Reversi<8>>("othello-8", &options),
        _ => run::<Reversi<10>>("othello-10", &options),
    }
}
