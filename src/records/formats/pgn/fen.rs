//! A set-up start as Edax writes it: `8/8/8/3pP3/3Pp3/8/8/8 b`, from row 8 up to row 1.

use crate::othello::{Bitboard, Square};
use crate::{Othello, Player};

pub(super) fn position(fen: &str) -> Option<Othello> {
    let mut fields = fen.split_whitespace();
    let rows: Vec<_> = fields.next()?.rsplit('/').collect();
    let mut discs = [Bitboard::EMPTY; 2];
    for (y, row) in <[&str; 8]>::try_from(rows).ok()?.into_iter().enumerate() {
        let mut x = 0;
        for mark in row.chars() {
            match mark {
                'p' | 'P' => discs[usize::from(mark == 'P')] |= Square::from_coords(x, y)?.into(),
                _ => x += mark.to_digit(9)?.checked_sub(1)? as usize,
            }
            x += 1;
        }
        if x != 8 {
            return None;
        }
    }
    let turn = match fields.next()? {
        "b" => Player::BLACK,
        "w" => Player::WHITE,
        _ => return None,
    };
    Othello::from_discs(discs[0], discs[1], turn).ok()
}
