//! What the console needs of the official rules and of the house rule alike.

use crate::common::levels::{self, Level};
use crate::free_pass::FreePass;
use flipside::othello::{Engine, Move, MoveError, evaluate};
use flipside::search::{Agent, AlphaBeta, Limited, Limits, Report};
use flipside::{Game, Othello};
use std::time::Duration;

/// Ten discs' worth, so that the computer plays on rather than pass for an early draw.
const OPTIMISM: i32 = 1000;
/// Without selectivity, the depths of the top levels would take minutes.
const FREE_PASS_NODES: u64 = 10_000_000;

pub trait Rules: Game<Move = Move, Error = MoveError> + From<Othello> {
    fn board(&self) -> &Othello;

    fn at_level(level: u8, seed: u64) -> Box<dyn Agent<Self>>;

    fn by_the_clock(time: Duration, seed: u64) -> Box<dyn Agent<Self>>;
}

impl Rules for Othello {
    fn board(&self) -> &Othello {
        self
    }

    fn at_level(level: u8, seed: u64) -> Box<dyn Agent<Self>> {
        Box::new(levels::engine(level, seed))
    }

    fn by_the_clock(time: Duration, seed: u64) -> Box<dyn Agent<Self>> {
        Box::new(Limited::new(Engine::new().with_seed(seed), Limits::new().with_time(time)))
    }
}

/// The engine knows only the official rules, so this is the search for any game.
struct FreePassAgent {
    seed: u64,
}

impl Agent<FreePass> for FreePassAgent {
    fn search(&mut self, root: &FreePass, limits: &Limits) -> Report<Move> {
        let optimism =
            |game: &FreePass| if game.turn() == root.turn() { OPTIMISM } else { -OPTIMISM };
        AlphaBeta::new(|game: &FreePass| evaluate(&game.board) + optimism(game))
            .with_seed(self.seed)
            .search(root, limits)
    }
}

impl Rules for FreePass {
    fn board(&self) -> &Othello {
        &self.board
    }

    fn at_level(level: u8, seed: u64) -> Box<dyn Agent<Self>> {
        Box::new(Limited::new(
            Level::of(FreePassAgent { seed }, level, seed),
            Limits::new().with_nodes(FREE_PASS_NODES),
        ))
    }

    fn by_the_clock(time: Duration, seed: u64) -> Box<dyn Agent<Self>> {
        Box::new(Limited::new(FreePassAgent { seed }, Limits::new().with_time(time)))
    }
}
