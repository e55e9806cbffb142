//! A move as people type it: `d3`, `D 3` or `4 3`.

use flipside::board::{AnyMove, Point, Rules};
use flipside::console::{Input, Number};
use flipside::othello::MoveError;

/// This number twice is a pass, on a board that has no such square.
pub const PASS_NUMBER: usize = 9;

pub fn typed_move(input: &Input, rules: Rules) -> Result<AnyMove, String> {
    let size = rules.size();
    let square = match input.text().split_whitespace().collect::<Vec<_>>()[..] {
        [column, row] if matches!(column.as_bytes(), [b'a'..=b'z']) => [column, row].concat(),
        _ => input.text().to_owned(),
    };
    if let Ok(mv) = square.parse() {
        return Ok(mv);
    }
    let off_the_board =
        || format!("Can't play {}: {}.", input.quoted(), MoveError::OffTheBoard(size as u8));
    if let [b'a'..=b'z', digits @ ..] = square.as_bytes()
        && !digits.is_empty()
        && digits.iter().all(u8::is_ascii_digit)
    {
        return Err(off_the_board());
    }
    if input.numbers().is_none() {
        return Err(format!("{} is not a move: type one like d3 or 4 3, or help.", input.quoted()));
    }
    let [x, y] = input.exactly("a square like d3, or two numbers, x y")?;
    if [x, y].map(Number::value) == [Some(PASS_NUMBER); 2] && size < PASS_NUMBER {
        return Ok(AnyMove::Pass);
    }
    let point = Point::new(x.within(1..=size)? - 1, y.within(1..=size)? - 1);
    point.map(AnyMove::from).ok_or_else(off_the_board)
}
