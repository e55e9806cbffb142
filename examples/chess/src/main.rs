//! Chess in the library's console.

#[path = "../../common"]
mod common {
    pub mod console;
    pub mod exit;
    pub mod interrupt;
    pub mod prompt;
}

use anyhow::anyhow;
use chess::{Chess, Tactics};
use clap::Parser;
use common::console::{self, Computer, PATIENCE, Seat};
use common::{exit, interrupt::Interrupt};
use cozy_chess::{Color, File, Rank, Square};
use flipside::search::{AlphaBeta, Limited, Limits};
use flipside::{Notation, console::Console, perft};
use std::io::{self, Write};
use std::process::ExitCode;

/// How far each level looks ahead.
const DEPTHS: [u32; 5] = [1, 2, 4, 7, 10];

/// Plays chess.
///
/// A move is like e2e4; e1g1 castles and e7e8q promotes. The commands are undo, redo, goto N, hint,
/// go, help and quit.
#[derive(Parser)]
#[command(name = "chess", max_term_width = 80)]
struct Options {
    /// Who plays White
    #[arg(long, value_name = "WHO", default_value = "human", ignore_case = true)]
    white: Seat,
    /// Who plays Black
    #[arg(long, value_name = "WHO", default_value = "human", ignore_case = true)]
    black: Seat,
    #[command(flatten)]
    computer: Computer,
    /// Start from this position, in quotes
    #[arg(long)]
    fen: Option<String>,
    /// Print the perft counts from depth 1 to this, instead of playing
    #[arg(long, value_name = "DEPTH")]
    perft: Option<u32>,
}

fn chessboard(game: &Chess) -> String {
    let (board, mut text) = (game.board(), String::new());
    for rank in Rank::ALL.into_iter().rev() {
        text.push(rank.into());
        for square in File::ALL.map(|file| Square::new(file, rank)) {
            let letter = board.piece_on(square).map_or('.', char::from);
            let is_white = board.color_on(square) == Some(Color::White);
            text.extend([' ', if is_white { letter.to_ascii_uppercase() } else { letter }]);
        }
        text.push('\n');
    }
    text + "  a b c d e f g h" + if board.checkers().is_empty() { "" } else { "\nCheck." }
}

fn run(options: &Options) -> anyhow::Result<ExitCode> {
    let start = options.fen.as_deref().map(Chess::parse_position).transpose();
    let start = start.map_err(|cause| anyhow!("--fen: {cause}"))?.unwrap_or_default();
    let Some(deepest) = options.perft else {
        let search = |seed| AlphaBeta::new(Tactics).with_seed(seed);
        let limits = Limits::new().with_depth(DEPTHS[usize::from(options.computer.level()) - 1]);
        let game = Console::new(start, chessboard)
            .with_sides(["White", "Black"])
            .with_agent(search)
            .with_opponent(move |seed| Limited::new(search(seed), limits.clone()));
        let mut game = options.computer.seated(game, [options.white, options.black]);
        return Ok(console::play(&mut game, &Interrupt::watch(PATIENCE, || {})?)?);
    };
    (1..=deepest)
        .try_for_each(|depth| writeln!(io::stdout(), "{depth} {}", perft(&start, depth)))?;
    Ok(ExitCode::SUCCESS)
}

fn main() -> ExitCode {
    exit::code(run(&Options::parse()))
}
