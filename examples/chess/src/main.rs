//! Chess in the library's console, or as a UCI engine.

mod front;

use anyhow::anyhow;
use chess::{Chess, PlayingOn, Tactics, Unclaimed};
use clap::Parser;
use flipside::console::{Console, Seat};
use flipside::protocol::{Dialect, Server};
use flipside::search::{AlphaBeta, Limited, Limits};
use flipside::{Notation, perft};
use front::Chessboard;
use std::io::{self, Write};
use std::process::ExitCode;

/// How far each level looks ahead.
const DEPTHS: [u32; 5] = [1, 2, 4, 7, 10];

/// Plays chess.
///
/// A move is like e4, Nf3, O-O or e8=Q, or like e2e4. The commands are undo, redo, goto N, hint, go,
/// help and quit.
#[derive(Parser)]
#[command(name = "chess", max_term_width = 80)]
struct Options {
    /// Who plays White: human or computer
    #[arg(long, value_name = "WHO", default_value = "human")]
    white: Seat,
    /// Who plays Black: human or computer
    #[arg(long, value_name = "WHO", default_value = "human")]
    black: Seat,
    /// How well the computer plays, from 1 to 5
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..=5))]
    level: u8,
    /// Make the computer's choices repeatable [default: they vary]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many threads the computer searches on
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: u16,
    /// Start from this position, as FEN or EPD in quotes
    #[arg(long)]
    fen: Option<String>,
    /// Print the perft counts from depth 1 to this, instead of playing
    #[arg(long, value_name = "DEPTH")]
    perft: Option<u32>,
    /// Play for another program, in UCI on standard input and output
    #[arg(long, conflicts_with_all = ["white", "black", "level", "fen", "perft"])]
    uci: bool,
}

fn start<G: Notation + Default>(options: &Options) -> anyhow::Result<G> {
    options
        .fen
        .as_deref()
        .map_or(Ok(G::default()), G::parse_position)
        .map_err(|cause| anyhow!("--fen: {cause}"))
}

fn run(options: &Options) -> anyhow::Result<ExitCode> {
    let threads = options.threads.into();
    let search = move |seed| AlphaBeta::new(Tactics).with_seed(seed).with_threads(threads);
    if options.uci {
        let engine = PlayingOn(search(options.seed.unwrap_or(0)));
        Server::for_board("flipside-chess", engine, Unclaimed::default()).speak(
            Dialect::Uci,
            io::stdin().lock(),
            io::stdout(),
        )?;
    } else if let Some(deepest) = options.perft {
        let start: Unclaimed = start(options)?;
        (1..=deepest)
            .try_for_each(|depth| writeln!(io::stdout(), "{depth} {}", perft(&start, depth)))?;
    } else {
        let limits = Limits::new().with_depth(DEPTHS[usize::from(options.level) - 1]);
        let mut game =
            Console::new(start::<Chess>(options)?, Chessboard::new([options.white, options.black]))
                .with_sides(["White", "Black"])
                .with_seats([options.white, options.black])
                .with_agent(search)
                .with_opponent(move |seed| Limited::new(search(seed), limits.clone()));
        if let Some(seed) = options.seed {
            game = game.with_seed(seed);
        }
        return Ok(game.run_in_terminal()?);
    }
    Ok(ExitCode::SUCCESS)
}

fn main() -> anyhow::Result<ExitCode> {
    match run(&Options::parse()) {
        // A reader that closes the pipe has all it wants.
        Err(error)
            if error.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::BrokenPipe) =>
        {
            Ok(ExitCode::SUCCESS)
        }
        ended => ended,
    }
}
