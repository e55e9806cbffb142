//! The protocols, spoken by the library.

mod gtp;
mod nboard;
mod ugi;

use flipside::othello::{Engine, Move};
use flipside::protocol::Server;
use flipside::search::{Agent, Limits, Report, Withdrawal};
use flipside::{Game, Othello};
use std::sync::mpsc::Sender;
use std::time::Duration;

/// Black must pass after these, and White then has e3 and f6.
const MUST_PASS: [&str; 8] = ["d3", "c3", "b3", "b2", "f5", "a3", "a1", "c1"];
const WIPE_OUT: [&str; 9] = ["d3", "c3", "b3", "d2", "e1", "d6", "d7", "e3", "f4"];

/// Plays the first legal move, and tells what it was asked.
struct Spy(Sender<(Othello, Limits)>);

impl Agent<Othello> for Spy {
    fn search(&mut self, game: &Othello, limits: &Limits) -> Report<Move> {
        let _ = self.0.send((*game, limits.clone()));
        Report::of_move(game.legal_moves().next().unwrap())
    }
}

struct Quitter(Withdrawal);

impl Agent<Othello> for Quitter {
    fn search(&mut self, _: &Othello, _: &Limits) -> Report<Move> {
        Report::of_withdrawal(self.0.clone())
    }
}
