//! A house rule as a `Game` of its own, so that the library's rules stay the official ones.

use flipside::othello::{Move, MoveError};
use flipside::{Game, Othello, Outcome, Player};

/// Othello in which either side may pass at will, and two passes running end the game.
#[derive(Clone, Copy, Debug)]
pub struct FreePass {
    pub board: Othello,
    passes_running: u8,
}

impl From<Othello> for FreePass {
    fn from(board: Othello) -> Self {
        Self { board, passes_running: 0 }
    }
}

impl Game for FreePass {
    type Move = Move;
    type Moves = std::vec::IntoIter<Move>;
    type Error = MoveError;

    fn turn(&self) -> Player {
        self.board.turn()
    }

    fn legal_moves(&self) -> Self::Moves {
        let moves = self.board.legal_squares().iter().map(Move::Place).chain([Move::Pass]);
        if self.is_over() { Vec::new() } else { moves.collect() }.into_iter()
    }

    fn apply(&mut self, mv: Move) -> Result<(), MoveError> {
        *self = match mv {
            _ if self.is_over() => return Err(MoveError::GameOver),
            Move::Place(_) => self.board.after(mv)?.into(),
            Move::Pass => Self {
                board: self.board.with_turn(self.turn().opponent()),
                passes_running: self.passes_running + 1,
            },
        };
        Ok(())
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.passes_running == 2 || self.board.is_over()).then(|| self.board.raw_score().outcome())
    }
}
