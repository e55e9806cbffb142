//! Whole timed games against a UCI program: `cargo run --release --example rival -- stockfish`.

use chess::{Chess, Tactics};
use flipside::protocol::{Dialect, UgiClient};
use flipside::search::{AlphaBeta, Forfeit, Limits, Match, Withdrawal};
use std::{process::Command, time::Duration};

fn main() -> anyhow::Result<()> {
    let words = Vec::from_iter(std::env::args().skip(1));
    anyhow::ensure!(!words.is_empty(), "name the other program, with any arguments");
    let rival = |_| {
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]);
        UgiClient::speaking(Dialect::Uci, command, Duration::from_secs(30))
            .with_startpos(Chess::default())
    };
    let clock = Limits::new().with_game_clock(Duration::from_secs(3), Duration::from_millis(50));
    let contest =
        Match::new([Chess::default(), Chess::default()]).with_limits(clock).with_max_plies(400);
    let result = contest.play(|seed| AlphaBeta::new(Tactics).with_seed(seed), rival);
    println!("{result}");
    let mut faults = result.games().iter().filter_map(|game| game.forfeit());
    match faults.find(|&forfeit| *forfeit != Forfeit::Withdrawal(Withdrawal::Resignation)) {
        Some(fault) => anyhow::bail!("a game was forfeited: {fault}"),
        None => Ok(()),
    }
}
