//! The console of the program `flipside`, and what it shares with the other commands. Those are in the
//! binary, so that `cargo run --example othello_cli` doesn't wait for them.
//!
//! This is no API for other crates: use `flipside` itself.

pub mod common;
pub mod play;
