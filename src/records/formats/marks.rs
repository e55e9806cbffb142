//! The marks that people write for discs and sides.

use crate::board::{Point, Rules};
use crate::{AnyBoard, Player, Variant};
use std::ops::Range;

const TWO_BLACKS: &str = "the position has both X and *, so it isn't clear which are Black's discs";
const NO_SIDE: &str = "the position has no side to move: put X or O after its squares";

const MARK: u8 = 1;
const BLACK: u8 = 2;
const WHITE: u8 = 4;
const SEPARATOR: u8 = 8;

/// The class of each Latin-1 character. A table is faster than branches, which a board's marks
/// would mispredict.
static KINDS: [u8; 256] = {
    let (mut kinds, mut byte) = ([0; 256], 0);
    while byte < kinds.len() {
        kinds[byte] = match byte as u8 as char {
            'X' | 'x' | 'B' | 'b' | '*' => MARK | BLACK,
            'O' | 'o' | 'W' | 'w' => MARK | WHITE,
            '-' | '.' | '_' | '·' => MARK,
            '"' | '%' | '(' | ')' | ',' | '/' | ':' | ';' | '=' | '[' | ']' | '|' => SEPARATOR,
            other if other.is_whitespace() => SEPARATOR,
            _ => 0,
        };
        byte += 1;
    }
    kinds
};

#[inline(always)]
fn kind(c: char) -> u8 {
    KINDS.get(c as usize).copied().unwrap_or_else(|| SEPARATOR * u8::from(c.is_whitespace()))
}

#[inline(always)]
pub(super) fn is_mark(c: char) -> bool {
    kind(c) & MARK != 0
}

/// Tells whether `c` can stand between a board's rows, or between the board and what is beside it.
#[inline(always)]
pub(super) fn is_separator(c: char) -> bool {
    kind(c) == SEPARATOR
}

/// Finds a board's squares: one long run of marks, or many of one length. It is loose enough that a
/// damaged board is reported, and not skipped as a title.
pub(crate) fn find_board(text: &str, rules: Rules) -> Option<Range<usize>> {
    if text.bytes().filter(|&c| is_mark(c.into())).count() < 16 {
        return None;
    }
    let width = |run: &str| {
        let (all, good) = run.chars().fold((0, 0), |n, c| (n.0 + 1, n.1 + usize::from(is_mark(c))));
        if 4 * good >= 3 * all { all } else { 0 }
    };
    let offset = |run: &str| run.as_ptr().addr() - text.as_ptr().addr();
    let mut runs = text.split(is_separator).filter(|run| !run.is_empty()).peekable();
    while let Some(first) = runs.next() {
        let row = width(first);
        let mut squares = row;
        let mut last = first;
        let full = if row == 10 { 100 } else { 64 };
        while let Some(run) = runs.next_if(|run| (1..full).contains(&squares) && width(run) == row)
        {
            (squares, last) = (squares + row, run);
        }
        let board = offset(first)..offset(last) + last.len();
        let has = |side| text[board.clone()].chars().any(|mark| side_of(mark) == Some(side));
        let touches_a_side = squares == rules.area() + 1 && last.ends_with(char::is_alphabetic);
        let has_a_side = touches_a_side || runs.peek().is_some_and(|run| side_named(run).is_some());
        // Sixteen dashes are more often a horizontal line than a board.
        let is_a_board =
            squares >= rules.area().min(32) || row == 16 && text[board.end..].contains(';');
        let is_long = is_a_board || row >= 16;
        if is_a_board && has_a_side || is_long && has(Player::BLACK) && has(Player::WHITE) {
            return Some(board);
        }
    }
    None
}

#[inline(always)]
pub(crate) fn side_of(mark: char) -> Option<Player> {
    [None, Some(Player::BLACK), Some(Player::WHITE), None]
        [usize::from(kind(mark) & (BLACK | WHITE)) / 2]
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

/// Makes a position of its marks, by rows from a1, or says what is wrong with them.
pub(crate) fn position(
    marks: &[char],
    turn: Option<Player>,
    rules: Rules,
) -> Result<AnyBoard, String> {
    let has = |letter: char| {
        marks.iter().fold(false, |has, mark| has | mark.eq_ignore_ascii_case(&letter))
    };
    let len = marks.len();
    let area = rules.area();
    match marks.iter().zip(1..).find(|(mark, _)| !is_mark(**mark)) {
        Some((mark, nth)) => Err(format!("square {nth} is {mark:?}, which is not X, O or -")),
        None if len != area => {
            Err(format!("the position has {len} squares and needs {area}, then the side to move"))
        }
        None if has('*') && has('X') => Err(TWO_BLACKS.to_owned()),
        None => Ok(()),
    }?;
    // Beside `B`, as in our console, `*` marks a legal move.
    let hint = if has('B') { '*' } else { ' ' };
    let disc_on = |point: Point| {
        let mark = marks[point.x() + rules.size() * point.y()];
        side_of(if mark == hint { '-' } else { mark })
    };
    AnyBoard::set_up(rules, turn.ok_or(NO_SIDE)?, disc_on).map_err(|cause| cause.to_string())
}
