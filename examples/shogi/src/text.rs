//! Moves as USI writes them: `7g7f`, `8h2b+`, `P*5e` and `win`.

use crate::{Move, Shogi, sfen};
use flipside::{Game, Notation};
use shogi_core::Move::{Drop, Normal};
use shogi_core::{Piece, Square, ToUsi};
use std::fmt::Display;

pub fn square_name(square: Square) -> String {
    square.to_usi_owned()
}

/// A rank may be a number too, as in Japanese notation.
fn square(file: u8, rank: u8) -> Option<Square> {
    let first = if rank.is_ascii_digit() { b'0' } else { b'a' - 1 };
    Square::new(file.checked_sub(b'0')?, rank.checked_sub(first)?)
}

impl Notation for Shogi {
    type TextError = String;

    fn move_text(&self, mv: Move) -> impl Display {
        match mv {
            Move::Play(mv) => mv.to_usi_owned(),
            Move::Declare => "win".to_owned(),
        }
    }

    fn parse_move(&self, text: &str) -> Result<Move, String> {
        let read = |text: &[u8]| {
            Some(match *text {
                [b'w', b'i', b'n'] => Move::Declare,
                [letter, b'*', file, rank] => {
                    let piece = Piece::new(
                        sfen::piece_of(letter.into())?.piece_kind(),
                        self.position().side_to_move(),
                    );
                    Move::Play(Drop { piece, to: square(file, rank)? })
                }
                [file, rank, to_file, to_rank] | [file, rank, to_file, to_rank, b'+'] => {
                    Move::Play(Normal {
                        from: square(file, rank)?,
                        to: square(to_file, to_rank)?,
                        promote: text.len() == 5,
                    })
                }
                _ => return None,
            })
        };
        let mv = read(text.replace([' ', '-'], "").to_lowercase().as_bytes());
        mv.ok_or_else(|| {
            "write one like 7g7f; 8h2b+ promotes, P*5e drops, and win declares".to_owned()
        })
    }

    fn position_text(&self) -> impl Display {
        sfen::write(self.position())
    }

    /// Also reads what USI sends: `startpos` or an SFEN, and then any `moves`.
    fn parse_position(text: &str) -> Result<Self, String> {
        let words = Vec::from_iter(text.split_whitespace().skip_while(|&word| word == "position"));
        let (start, moves) =
            words.split_at(words.iter().take_while(|&&word| word != "moves").count());
        let mut game = match start {
            ["startpos"] => Self::default(),
            _ => sfen::read(&start.join(" "))?.into(),
        };
        for (number, word) in moves.iter().enumerate().skip(1) {
            let played = game
                .parse_move(word)
                .and_then(|mv| game.apply(mv).map_err(|cause| cause.to_string()));
            played.map_err(|cause| format!("move {number} ({}): {cause}", word.escape_debug()))?;
        }
        Ok(game)
    }
}
