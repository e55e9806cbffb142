//! Moves as UCI writes them, and positions as FEN.

use crate::{Rules, algebraic};
use cozy_chess::{Board, Color, File, Move, get_king_moves};
use flipside::Notation;
use std::fmt::Display;

fn castles_as_usual(board: &Board, side: Color) -> bool {
    let rights = board.castle_rights(side);
    let rooks = [(rights.short, File::H), (rights.long, File::A)];
    rooks.into_iter().all(|(rook, usual)| {
        rook.is_none_or(|rook| rook == usual && board.king(side).file() == File::E)
    })
}

/// Returns what follows an opcode in a line of EPD.
fn operand<'a>(line: &'a str, opcode: &str) -> Option<&'a str> {
    let outside_quotes = line.split('"').step_by(2);
    let words =
        outside_quotes.flat_map(|part| part.split([' ', ';']).filter(|word| !word.is_empty()));
    words.skip_while(|&word| word != opcode).nth(1)
}

impl<const DRAWS: bool> Notation for Rules<DRAWS> {
    type TextError = String;

    const CASE_MATTERS: bool = true;

    fn move_text(&self, mv: Move) -> impl Display {
        mv
    }

    /// Also reads standard algebraic notation.
    fn parse_move(&self, text: &str) -> Result<Move, String> {
        let squares = text.replace([' ', '-', '='], "").to_lowercase();
        // cozy-chess passes over what it can't read at the end, so the move must print as it was typed.
        let mv = squares.parse::<Move>().ok().filter(|mv| mv.to_string() == squares);
        // `B1d3` is a bishop's move, and `B1C3` is in capitals throughout.
        let names_a_bishop = text.starts_with('B') && text.contains(char::is_lowercase);
        match mv {
            Some(mv) if names_a_bishop => algebraic::read(self, text).or(Ok(mv)),
            Some(mv) => Ok(mv),
            None => algebraic::read(self, text),
        }
    }

    fn position_text(&self) -> impl Display {
        self.board()
    }

    /// The two counters may be left out. In EPD, operations such as `bm e4;` stand in their place.
    fn parse_position(text: &str) -> Result<Self, String> {
        let mut fields = Vec::from_iter(text.split_whitespace());
        let is_an_opcode =
            |field: &&str| field.starts_with(|c: char| c.is_ascii_alphabetic() || c == ';');
        if let Some(counters) =
            fields.iter().skip(4).position(is_an_opcode).filter(|_| text.contains(';'))
        {
            fields.truncate(4 + counters);
            if counters == 0 {
                fields.extend([
                    operand(text, "hmvc").unwrap_or("0"),
                    operand(text, "fmvn").unwrap_or("1"),
                ]);
            }
        }
        fields.iter_mut().for_each(|field| *field = field.trim_end_matches(';'));
        if !(4..=6).contains(&fields.len()) {
            return Err(format!("a FEN has four to six fields, and this has {}", fields.len()));
        }
        let counter = |nth: usize| fields.get(nth).map_or(Ok(0), |field| field.parse::<u16>());
        let (quiet, number) = counter(4)
            .ok()
            .zip(counter(5).ok())
            .ok_or("a FEN's last two fields are whole numbers")?;
        let fen = format!("{} {} {}", fields[..4].join(" "), quiet.min(100), number.max(1));
        let board = fen.parse::<Board>().map_err(|cause| cause.to_string())?;
        if get_king_moves(board.king(Color::White)).has(board.king(Color::Black)) {
            return Err("the kings touch".to_owned());
        }
        if !Color::ALL.into_iter().all(|side| castles_as_usual(&board, side)) {
            return Err("its castling is that of Chess960, which is not played here".to_owned());
        }
        Ok(board.into())
    }
}
