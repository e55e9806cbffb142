//! The game at the table. A house rule is a `Game` of its own, so that the library's rules stay the
//! official ones.

use flipside::board::{AnyMove, BoardMove};
use flipside::othello::MoveError;
use flipside::{AnyBoard, Game, Notation, Outcome, ParseError, Player, Scored, Variant};
use std::fmt::Display;

/// Othello on any board. Under the house rule, either side may pass at will, and two passes running
/// end the game.
#[derive(Clone, Copy, Debug)]
pub struct Table {
    pub board: AnyBoard,
    /// `None` under the official rules.
    passes_in_a_row: Option<u8>,
}

impl Table {
    pub fn new(board: AnyBoard, has_free_pass: bool) -> Self {
        Self { board, passes_in_a_row: has_free_pass.then_some(0) }
    }

    pub fn has_free_pass(&self) -> bool {
        self.passes_in_a_row.is_some()
    }

    /// Returns the side that would win if the game ended now.
    pub fn leader(&self) -> Option<Player> {
        [Player::BLACK, Player::WHITE].into_iter().find(|&side| self.board.margin(side) > 0)
    }
}

impl Game for Table {
    type Move = AnyMove;
    type Moves = std::vec::IntoIter<AnyMove>;
    type Error = MoveError;

    fn turn(&self) -> Player {
        self.board.turn()
    }

    fn legal_moves(&self) -> Self::Moves {
        let free_pass = (self.has_free_pass() && !self.board.must_pass()).then_some(AnyMove::PASS);
        let moves = self.board.legal_moves().chain(free_pass);
        if self.is_over() { Vec::new() } else { moves.collect() }.into_iter()
    }

    fn apply(&mut self, mv: AnyMove) -> Result<(), MoveError> {
        *self = match (mv, self.passes_in_a_row) {
            _ if self.is_over() => return Err(MoveError::GameOver),
            (AnyMove::Pass, Some(passes)) => Self {
                board: self.board.with_turn(self.turn().opponent()),
                passes_in_a_row: Some(passes + 1),
            },
            _ => Self::new(self.board.after(mv)?, self.has_free_pass()),
        };
        Ok(())
    }

    fn outcome(&self) -> Option<Outcome> {
        let is_over = self.passes_in_a_row == Some(2) || self.board.is_over();
        is_over.then(|| self.leader().map_or(Outcome::Draw, Outcome::Win))
    }
}

/// A position is its board, which says nothing of the house rule.
impl Notation for Table {
    type TextError = ParseError;

    fn move_text(&self, mv: AnyMove) -> impl Display {
        mv
    }

    fn parse_move(&self, text: &str) -> Result<AnyMove, ParseError> {
        text.parse()
    }

    fn position_text(&self) -> impl Display {
        self.board
    }

    fn parse_position(text: &str) -> Result<Self, ParseError> {
        text.parse().map(|board| Self::new(board, false))
    }
}
