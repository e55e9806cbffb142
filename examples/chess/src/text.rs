//! Moves as UCI writes them, and positions as FEN.

use crate::Chess;
use cozy_chess::{Board, Move};
use flipside::Notation;
use std::fmt::Display;

impl Notation for Chess {
    type TextError = String;

    fn move_text(&self, mv: Move) -> impl Display {
        mv
    }

    fn parse_move(&self, text: &str) -> Result<Move, String> {
        let text = text.replace([' ', '-', '='], "");
        // cozy-chess passes over what it can't read at the end, so the move must print as it was typed.
        let mv = text.parse::<Move>().ok().filter(|mv| mv.to_string() == text);
        mv.ok_or_else(|| "write one like e2e4; e1g1 castles, and e7e8q promotes".to_owned())
    }

    fn position_text(&self) -> impl Display {
        self.board()
    }

    fn parse_position(text: &str) -> Result<Self, String> {
        let fen = text.split_whitespace().collect::<Vec<_>>().join(" ");
        fen.parse::<Board>().map(Self::from).map_err(|cause| cause.to_string())
    }
}
