//! UGI, the protocol for any game, from both ends.

mod client;
mod go;
mod info;
mod position;
mod server;

pub use client::UgiClient;
pub(super) use server::serve;

/// The words in which UGI differs from its kin, chess's UCI and shogi's USI.
struct Words {
    greeting: &'static str,
    new_game: &'static str,
    position: &'static str,
    /// By player: its time and its increment.
    clocks: [[&'static str; 2]; 2],
}

const UGI: Words = Words {
    greeting: "ugi",
    new_game: "uginewgame",
    position: "fen",
    clocks: [["p1time", "p1inc"], ["p2time", "p2inc"]],
};
