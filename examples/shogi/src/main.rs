//! Shogi in the library's console, or as a USI engine.

use anyhow::anyhow;
use clap::Parser;
use flipside::console::{Console, Seat};
use flipside::protocol::{Dialect, Server};
use flipside::search::{AlphaBeta, Level};
use flipside::{Notation, perft};
use shogi::{Shogi, Tactics};
use std::io::{self, Write};
use std::process::ExitCode;

/// Plays shogi. Black moves first, from the bottom.
///
/// A move is like 7g7f; 8h2b+ promotes, P*5e drops, and win declares a win by the king's entry. The
/// commands are undo, redo, goto N, moves, hint, go, help and quit.
#[derive(Parser)]
#[command(name = "shogi", max_term_width = 80)]
struct Options {
    /// Who plays Black: human or computer
    #[arg(long, value_name = "WHO", default_value = "human")]
    black: Seat,
    /// Who plays White: human or computer
    #[arg(long, value_name = "WHO", default_value = "human")]
    white: Seat,
    /// How well the computer plays, from 1 to 10
    #[arg(long, default_value_t)]
    level: Level,
    /// Start from this position, in quotes: an SFEN or startpos, and then any moves, as in USI
    #[arg(long)]
    sfen: Option<String>,
    /// Draw the pieces in kanji
    #[arg(long)]
    kanji: bool,
    /// Make the computer's choices repeatable [default: they vary]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many threads the computer searches on
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: u16,
    /// Play for another program, in USI on standard input and output
    #[arg(long, conflicts_with_all = ["black", "white", "level", "sfen", "perft"])]
    usi: bool,
    /// Print the perft counts from depth 1 to this, instead of playing
    #[arg(long, value_name = "DEPTH")]
    perft: Option<u32>,
}

fn run(options: &Options) -> anyhow::Result<ExitCode> {
    let start = options.sfen.as_deref().map_or(Ok(Shogi::default()), Shogi::parse_position);
    let start = start.map_err(|cause| anyhow!("--sfen: {cause}"))?;
    let threads = options.threads.into();
    let search = move |seed| AlphaBeta::new(Tactics).with_seed(seed).with_threads(threads);
    if options.usi {
        Server::for_board("flipside-shogi", search(options.seed.unwrap_or(0)), start).speak(
            Dialect::Usi,
            io::stdin().lock(),
            io::stdout(),
        )?;
    } else if let Some(deepest) = options.perft {
        (1..=deepest)
            .try_for_each(|depth| writeln!(io::stdout(), "{depth} {}", perft(&start, depth)))?;
    } else {
        let mut game =
            Console::new(start, if options.kanji { shogi::in_kanji } else { shogi::in_letters })
                .with_sides(["Black", "White"])
                .with_seats([options.black, options.white])
                .with_agent(search)
                .with_level(options.level);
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
