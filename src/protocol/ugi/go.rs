//! The `go` command.

use super::{dialect::Words, position::read_legal};
use crate::protocol::{LEAST_CLOCK, lines::quoted};
use crate::{Notation, Player, search::Limits};
use std::time::Duration;

/// Tells whether the move is not to be given before `stop`.
pub(super) fn is_infinite(text: &str) -> bool {
    text.split_whitespace().any(|word| matches!(word, "infinite" | "ponder"))
}

/// Returns the legal moves among the words after `searchmoves`.
pub(super) fn search_moves<G: Notation>(game: &G, text: &str) -> Vec<G::Move> {
    let words = text.split_whitespace().skip_while(|&word| word != "searchmoves").skip(1);
    let listed = words.take_while(|word| !KEYWORDS.contains(word));
    listed.filter_map(|word| Some(read_legal(game, word).ok()?.0)).collect()
}

const KEYWORDS: [&str; 16] = [
    "p1time",
    "p2time",
    "p1inc",
    "p2inc",
    "wtime",
    "btime",
    "winc",
    "binc",
    "byoyomi",
    "movestogo",
    "movetime",
    "depth",
    "nodes",
    "mate",
    "infinite",
    "ponder",
];

/// The main time is assumed to last for this many moves, as the searches assume.
const MOVES_LEFT: u32 = 25;

/// Returns the time for a move that has a byoyomi `period` beyond the time that is `left`, less
/// some for the answer to arrive.
fn with_byoyomi(left: Duration, period: Duration) -> Duration {
    let spare =
        (period / 10).clamp(Duration::from_millis(50), Duration::from_secs(1)).min(period / 2);
    left / MOVES_LEFT + period - spare
}

/// Reads what follows `go`, for the side to move. Words that it doesn't know are skipped.
pub(super) fn read(words: &Words, turn: Player, text: &str) -> Result<Limits, String> {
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
    let [time, increment] = words.clocks[turn.index()];
    let mut limits = Limits::new();
    let millis = |name| Ok::<_, String>(number(name)?.map(Duration::from_millis));
    let increment = millis(increment)?.unwrap_or_default();
    let period = millis("byoyomi")?.filter(|period| !period.is_zero());
    let advance = if words.has_increment_first { increment } else { Duration::ZERO };
    let left = millis(time)?.map(|left| left.saturating_add(advance).max(LEAST_CLOCK));
    limits = match (left, period, number("movestogo")?) {
        (left, Some(period), _) => limits.with_time(with_byoyomi(left.unwrap_or_default(), period)),
        (Some(left), _, Some(moves @ 1..1000)) => {
            limits.with_time((left / (moves as u32 + 1) + increment).min(left / 2))
        }
        (Some(left), ..) => limits.with_game_clock(left, increment),
        (None, ..) => limits,
    };
    if let Some(time) = millis("movetime")? {
        limits = limits.and(&Limits::new().with_time(time));
    }
    if let Some(nodes) = number("nodes")? {
        limits = limits.with_nodes(nodes);
    }
    if let Some(depth) = number("depth")? {
        limits = limits.with_depth(depth.try_into().unwrap_or(u32::MAX));
    }
    Ok(limits)
}

/// An agent is told only its own clock, so both sides get that one.
pub(super) fn write(words: &Words, limits: &Limits) -> String {
    let mut text = "go".to_owned();
    if let Some((left, increment)) = limits.game_clock() {
        let [[time_1, increment_1], [time_2, increment_2]] = words.clocks;
        let left = left.as_millis();
        let increment = increment.as_millis();
        text += &format!(
            " {time_1} {left} {time_2} {left} {increment_1} {increment} {increment_2} {increment}"
        );
    }
    // USI has no word for a cap on one move within a game's clock.
    let time =
        limits.time().filter(|_| limits.game_clock().is_none() || !words.move_time.contains(' '));
    text.extend(time.map(|time| format!(" {} {}", words.move_time, time.as_millis().max(1))));
    text.extend(limits.depth().map(|depth| format!(" depth {depth}")));
    text.extend(limits.nodes().map(|nodes| format!(" nodes {nodes}")));
    text
}
