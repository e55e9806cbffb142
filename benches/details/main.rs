//! The rest of the crate, mostly beside its own plain loops. Compare rows within a group:
//! `cargo bench --bench details -- NAME`.

mod batch;
#[path = "../common/games.rs"]
mod games;
mod records;
mod reversi;
mod search;
mod self_play;
mod tictactoe;
#[path = "../common/walks.rs"]
mod walks;

fn main() {
    println!("back end: {}", flipside::othello::backend());
    divan::main();
}
