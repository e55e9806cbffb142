//! The marks that people write for discs and sides.

use crate::othello::{Bitboard, Square};
use crate::{Othello, Player};
use std::ops::Range;

const TWO_BLACKS: &str = "the position has both X and *, so it isn't clear which are Black's discs";
const NO_SIDE: &str = "the position has no side to move: put X or O after its squares";

pub(super) fn is_mark(c: char) -> bool {
    side_of(c).is_some() || "-._·".contains(c)
}

/// Tells whether `c` can stand between a board's rows, or between the board and what is beside it.
pub(super) fn is_separator(c: char) -> bool {
    c.is_whitespace() || ";,:=\"'/|%()[]".contains(c)
}

/// Finds a board's squares: one long run of marks, or many of one length. It is loose enough that a
/// damaged board is reported, and not skipped as a title.
pub(crate) fn find_board(text: &str) -> Option<Range<usize>> {
    let width = |run: &str| {
        let (all, good) = (run.chars().count(), run.chars().filter(|&c| is_mark(c)).count());
        if 4 * good >= 3 * all { all } else { 0 }
    };
    let offset = |run: &str| run.as_ptr().addr() - text.as_ptr().addr();
    let mut runs = text.split(is_separator).filter(|run| !run.is_empty()).peekable();
    while let Some(first) = runs.next() {
        let (row, mut squares, mut last) = (width(first), width(first), first);
        while let Some(run) = runs.next_if(|run| (1..64).contains(&squares) && width(run) == row) {
            (squares, last) = (squares + row, run);
        }
        let board = offset(first)..offset(last) + last.len();
        let has = |side| text[board.clone()].chars().any(|mark| side_of(mark) == Some(side));
        let touches_a_side = squares == 65 && last.ends_with(char::is_alphabetic);
        let has_a_side = touches_a_side || runs.peek().is_some_and(|run| side_named(run).is_some());
        let is_long = squares >= 32 || row >= 16;
        if squares >= 32 && has_a_side || is_long && has(Player::BLACK) && has(Player::WHITE) {
            return Some(board);
        }
    }
    None
}

pub(crate) fn side_of(mark: char) -> Option<Player> {
    match mark.to_ascii_uppercase() {
        'X' | '*' | 'B' => Some(Player::BLACK),
        'O' | 'W' => Some(Player::WHITE),
        _ => None,
    }
}

/// Returns the side that a mark or a colour's name stands for.
pub(crate) fn side_named(word: &str) -> Option<Player> {
    let names = [("black", Player::BLACK), ("white", Player::WHITE)];
    let by_name = names.into_iter().find(|(name, _)| word.eq_ignore_ascii_case(name));
    by_name.map(|(_, side)| side).or_else(|| side_of(word.parse().ok()?))
}

/// Returns the side that `text` names alone, or says is to move: `White to move`, `Turn 2: White`.
pub(super) fn side_to_move(text: &str) -> Option<Player> {
    let text = text.to_lowercase().replace("'s", "");
    let words = text.split(|c: char| !c.is_alphabetic() && c != '*');
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    let is_alone = words.len() == 1 && !text.contains(|c: char| c.is_ascii_digit());
    let before = words.windows(3).filter(|three| matches!(three[1..], ["to", "move" | "play"]));
    let beside = words.windows(2).filter_map(|two| match *two {
        ["turn" | "move" | "side", side] | [side, "turn"] => Some(side),
        _ => None,
    });
    let alone = words.first().copied().filter(|_| is_alone);
    before.map(|three| three[0]).chain(beside).chain(alone).find_map(side_named)
}

/// Makes a position of 64 marks from a1 to h8, or says what is wrong with them.
pub(crate) fn position(marks: &[char], turn: Option<Player>) -> Result<Othello, String> {
    let has = |letter| marks.iter().any(|mark| mark.eq_ignore_ascii_case(&letter));
    match (marks.len(), marks.iter().zip(1..).find(|(mark, _)| !is_mark(**mark))) {
        (_, Some((mark, nth))) => Err(format!("square {nth} is {mark:?}, which is not X, O or -")),
        (64, _) if has('*') && has('X') => Err(TWO_BLACKS.to_owned()),
        (64, _) => Ok(()),
        (len, _) => {
            Err(format!("the position has {len} squares and needs 64, then the side to move"))
        }
    }?;
    // Beside `B`, as in our console, `*` marks a legal move.
    let (mut discs, star_is_empty) = ([Bitboard::EMPTY; 2], has('B'));
    for (square, &mark) in Square::ALL.into_iter().zip(marks) {
        if let Some(side) = side_of(mark).filter(|_| mark != '*' || !star_is_empty) {
            discs[side.index()] |= square.into();
        }
    }
    Othello::from_discs(discs[0], discs[1], turn.ok_or(NO_SIDE)?).map_err(|cause| cause.to_string())
}
