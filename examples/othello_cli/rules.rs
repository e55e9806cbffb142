//! What the console needs of the official rules and of the house rule alike.

use crate::{free_pass::FreePass, levels};
use flipside::othello::{Move, MoveError, evaluate};
use flipside::{Game, Othello, search::AlphaBeta};

/// Ten discs' worth, so that the computer plays on rather than pass for an early draw.
const OPTIMISM: i32 = 1000;

pub trait Rules: Game<Move = Move, Error = MoveError> + From<Othello> {
    fn board(&self) -> &Othello;

    fn choose(&self, level: u8, seed: u64) -> Option<Move>;
}

impl Rules for Othello {
    fn board(&self) -> &Othello {
        self
    }

    fn choose(&self, level: u8, seed: u64) -> Option<Move> {
        levels::choose(self, level, seed)
    }
}

impl Rules for FreePass {
    fn board(&self) -> &Othello {
        &self.board
    }

    /// The solver knows only the official rules, so this is the search for any game all the way.
    fn choose(&self, level: u8, seed: u64) -> Option<Move> {
        let optimism = |game: &Self| if game.turn() == self.turn() { OPTIMISM } else { -OPTIMISM };
        let mut search =
            AlphaBeta::new(|game: &Self| evaluate(&game.board) + optimism(game)).with_seed(seed);
        search.search(self, &levels::limits(level)).best_move()
    }
}
