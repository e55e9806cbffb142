//! Chess in the shared console.

#[path = "../../common"]
mod common {
    pub mod console;
    pub mod exit;
    pub mod front;
    pub mod input;
    pub mod interrupt;
    pub mod prompt;
}

use anyhow::anyhow;
use chess::{Chess, Tactics};
use clap::Parser;
use common::console::{Computer, Console, PATIENCE, Seat};
use common::front::{Front, Request};
use common::{exit, input, interrupt::Interrupt};
use cozy_chess::{Board, Color, File, Move, Rank, Square};
use flipside::search::{Agent, AlphaBeta, Limited, Limits};
use flipside::{History, perft};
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

struct Chessboard;

impl Front for Chessboard {
    type Game = Chess;
    const SIDES: [&str; 2] = ["White", "Black"];

    fn help(&self) -> String {
        "  e2e4     move from e2 to e4; e1g1 castles, and e7e8q promotes".to_owned()
    }

    fn draw(&self, history: &History<Chess>) -> String {
        let (board, mut text) = (history.current().board(), String::new());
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

    fn question(&self) -> String {
        "a move like e2e4, or help".to_owned()
    }

    fn understand(&mut self, line: &str, _: &History<Chess>) -> Result<Request<Chess>, String> {
        let text = input::normalise(line).replace([' ', '-', '='], "");
        // cozy-chess passes over what it can't read at the end, so the move must print as it was typed.
        let mv = text.parse::<Move>().ok().filter(|mv| mv.to_string() == text);
        mv.map(Request::Play).ok_or_else(|| {
            format!("{} is not a move: type one like e2e4, or help.", input::quote(line.trim()))
        })
    }

    fn spell(mv: Move) -> String {
        mv.to_string()
    }

    fn agent(&self, level: u8, seed: u64) -> impl Agent<Chess> {
        Limited::new(
            AlphaBeta::new(Tactics).with_seed(seed),
            Limits::new().with_depth(DEPTHS[usize::from(level) - 1]),
        )
    }

    fn adviser(&self) -> impl Agent<Chess> {
        AlphaBeta::new(Tactics)
    }
}

fn run(options: &Options) -> anyhow::Result<ExitCode> {
    let board = options
        .fen
        .as_deref()
        .map(|fen| fen.split_whitespace().collect::<Vec<_>>().join(" ").parse::<Board>());
    let start = Chess::from(
        board.transpose().map_err(|cause| anyhow!("--fen: {cause}"))?.unwrap_or_default(),
    );
    let Some(deepest) = options.perft else {
        let (seats, interrupt) =
            ([options.white, options.black], Interrupt::watch(PATIENCE, || {})?);
        return Ok(Console::new(
            Chessboard,
            History::new(start),
            seats,
            &options.computer,
            interrupt,
        )
        .run()?);
    };
    (1..=deepest)
        .try_for_each(|depth| writeln!(io::stdout(), "{depth} {}", perft(&start, depth)))?;
    Ok(ExitCode::SUCCESS)
}

fn main() -> ExitCode {
    exit::code(run(&Options::parse()))
}
