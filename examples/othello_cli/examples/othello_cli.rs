//! Othello in a terminal: the same as `flipside play`.

use clap::Parser;
use flipside_cli::{common::exit, play};

#[derive(Parser)]
#[command(name = "othello_cli", version, max_term_width = 80)]
struct Program {
    #[command(flatten)]
    options: play::Options,
}

fn main() -> std::process::ExitCode {
    exit::code(play::run(Program::parse().options))
}
