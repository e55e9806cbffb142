//! The computer player.

use super::table::Table;
use crate::common::board::on_its_own_type;
use flipside::othello::{Book, Engine};
use flipside::search::{Agent, AlphaBeta, AtLevel, Level, Limited, Limits, Report};
use flipside::{Game, board::AnyMove};
use std::{fmt, time::Duration};

/// A bonus of ten discs, so that the computer plays on rather than pass for an early draw.
const OPTIMISM: i32 = 1000;

/// How well the computer plays.
#[derive(Clone, Copy)]
pub enum Strength {
    Level(Level),
    /// For each move.
    Time(Duration),
}

impl Strength {
    pub fn opponent(self, seed: u64, book: Book) -> Limited<Opponent> {
        let (level, limits) = match self {
            Self::Level(level) => (Some(level), Limits::new()),
            Self::Time(time) => (None, Limits::new().with_time(time)),
        };
        Limited::new(Opponent { level, seed: Some(seed), book }, limits)
    }
}

impl fmt::Display for Strength {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Level(level) => write!(f, "level {level}"),
            Self::Time(time) => write!(f, "{}s", time.as_secs_f64()),
        }
    }
}

/// Without a level it is at its strongest, and without a seed it always takes the move that looks best.
pub struct Opponent {
    pub level: Option<Level>,
    pub seed: Option<u64>,
    pub book: Book,
}

impl Agent<Table> for Opponent {
    fn search(&mut self, root: &Table, limits: &Limits) -> Report<AnyMove> {
        if !root.has_free_pass() {
            let mut engine = Engine::for_board().with_book(self.book.clone());
            if let Some(seed) = self.seed {
                engine = engine.with_seed(seed);
            }
            if let Some(level) = self.level {
                engine = engine.with_level(level);
            }
            return engine.search(&root.board, limits);
        }
        // The engine knows only the official rules, so this is the search for any game. Optimism
        // would spoil the values of advice, which has no seed.
        let (hope, seed) = self.seed.map_or((0, 0), |seed| (OPTIMISM, seed));
        let hopeful = |game: &Table| {
            let optimism = if game.turn() == root.turn() { hope } else { -hope };
            optimism + on_its_own_type!(&game.board, |board, evaluate| evaluate(board))
        };
        let mut search = AlphaBeta::new(hopeful).with_seed(seed);
        match self.level {
            Some(level) => AtLevel::new(search, level, seed).search(root, limits),
            None => search.search(root, limits),
        }
    }
}
