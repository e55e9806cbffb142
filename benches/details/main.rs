//! The crate beside magpie 0.12 and beside its own plain loops. Compare rows within a group.

mod batch;
#[path = "../common/games.rs"]
mod games;
mod othello;
mod peer;
mod records;
mod reversi;
mod search;
mod self_play;
mod tictactoe;

fn main() {
    println!("back end: {}", flipside::othello::backend());
    divan::main();
}
