//! The `go` command.

use super::Words;
use crate::protocol::{LEAST_CLOCK, lines::quoted};
use crate::{Player, search::Limits};
use std::time::Duration;

pub(super) struct Go {
    pub(super) limits: Limits,
    /// The move is not to be given before `stop`.
    pub(super) is_infinite: bool,
}

/// Reads what follows `go`, for the side to move. Words that it doesn't know are passed over.
pub(super) fn read(words: &Words, turn: Player, text: &str) -> Result<Go, String> {
    let number = |name: &str| {
        let mut from_name = text.split_whitespace().skip_while(|&word| word != name);
        let value = from_name.next().map(|_| from_name.next().unwrap_or(""));
        // A runner may let a clock go below 0.
        let read = |value: &str| match value.parse::<i128>() {
            Ok(number) => Ok(number.clamp(0, u64::MAX.into()) as u64),
            Err(_) => Err(format!("{name} needs a whole number, and not {}", quoted(value))),
        };
        value.map(read).transpose()
    };
    let ([time, increment], mut limits) = (words.clocks[turn.index()], Limits::new());
    if let Some(left) = number(time)?.map(Duration::from_millis) {
        let increment = Duration::from_millis(number(increment)?.unwrap_or(0));
        limits = limits.with_game_clock(left.max(LEAST_CLOCK), increment);
    }
    limits =
        number("movetime")?.map(Duration::from_millis).into_iter().fold(limits, Limits::with_time);
    limits = number("nodes")?.into_iter().fold(limits, Limits::with_nodes);
    let depth = number("depth")?.map(|depth| depth.try_into().unwrap_or(u32::MAX));
    let is_infinite = text.split_whitespace().any(|word| word == "infinite");
    Ok(Go { limits: depth.into_iter().fold(limits, Limits::with_depth), is_infinite })
}

/// An agent is told only its own clock, so both sides get that one.
pub(super) fn write(words: &Words, limits: &Limits) -> String {
    let mut text = "go".to_owned();
    if let Some((left, increment)) = limits.game_clock() {
        let [[time_1, increment_1], [time_2, increment_2]] = words.clocks;
        let (left, increment) = (left.as_millis(), increment.as_millis());
        text += &format!(
            " {time_1} {left} {time_2} {left} {increment_1} {increment} {increment_2} {increment}"
        );
    }
    text.extend(limits.time().map(|time| format!(" movetime {}", time.as_millis().max(1))));
    text.extend(limits.depth().map(|depth| format!(" depth {depth}")));
    text.extend(limits.nodes().map(|nodes| format!(" nodes {nodes}")));
    text
}
