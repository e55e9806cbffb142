//! The marks that people write for discs and sides.

use crate::othello::{Bitboard, Square};
use crate::{Othello, Player};

const NO_SIDE: &str = "the position has no side to move: put X or O after its squares";

pub(super) fn is_mark(c: char) -> bool {
    side_of(c).is_some() || "-._·".contains(c)
}

pub(super) fn side_of(mark: char) -> Option<Player> {
    match mark.to_ascii_uppercase() {
        'X' | '*' | 'B' => Some(Player::BLACK),
        'O' | 'W' => Some(Player::WHITE),
        _ => None,
    }
}

/// Returns the side that a mark or a colour's name stands for.
pub(super) fn side_named(word: &str) -> Option<Player> {
    let names = [("black", Player::BLACK), ("white", Player::WHITE)];
    let by_name = names.into_iter().find(|(name, _)| word.eq_ignore_ascii_case(name));
    by_name.map(|(_, side)| side).or_else(|| side_of(word.parse().ok()?))
}

/// Returns the side that `text` names alone, or says is to move: `White to move`, `Turn 2: White`.
pub(super) fn side_to_move(text: &str) -> Option<Player> {
    let text = text.to_lowercase().replace("'s", "");
    let words: Vec<_> = text
        .split(|c: char| !c.is_alphabetic() && c != '*')
        .filter(|word| !word.is_empty())
        .collect();
    let before = words.windows(3).find_map(|three| {
        side_named(three[0]).filter(|_| matches!(three[1..], ["to", "move" | "play"]))
    });
    let beside = || {
        words.windows(2).find_map(|two| match *two {
            ["turn" | "move" | "side", side] | [side, "turn"] => side_named(side),
            _ => None,
        })
    };
    let alone = || {
        words
            .first()
            .filter(|_| words.len() == 1 && !text.contains(|c: char| c.is_ascii_digit()))
            .and_then(|word| side_named(word))
    };
    before.or_else(beside).or_else(alone)
}

/// Makes a position of 64 marks from a1 to h8, or says what is wrong with them.
pub(super) fn position(marks: &[char], turn: Option<Player>) -> Result<Othello, String> {
    if marks.len() != Square::ALL.len() {
        return Err(format!(
            "the position has {} squares and needs 64, then the side to move",
            marks.len()
        ));
    }
    let has = |letter| marks.iter().any(|mark| mark.eq_ignore_ascii_case(&letter));
    // Beside `B`, as in our console, `*` marks a legal move. Beside `X` it might be either.
    let star_is_empty = has('B');
    if has('*') && has('X') {
        return Err(
            "the position has both X and *, so it isn't clear which are Black's discs".to_owned()
        );
    }
    let mut discs = [Bitboard::EMPTY; 2];
    for (square, &mark) in Square::ALL.into_iter().zip(marks) {
        if !is_mark(mark) {
            return Err(format!(
                "square {} of the position is {mark:?}, which is not X, O or -",
                square.index() + 1
            ));
        }
        if let Some(side) = side_of(mark).filter(|_| mark != '*' || !star_is_empty) {
            discs[side.index()] |= square.into();
        }
    }
    Othello::from_discs(discs[0], discs[1], turn.ok_or(NO_SIDE)?).map_err(|cause| cause.to_string())
}
