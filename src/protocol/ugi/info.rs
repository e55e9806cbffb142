//! The `info` lines of a search.

use super::dialect::Words;
use super::position::{read_legal, spell};
use crate::Notation;
use crate::search::{Line, Report, Value};
use std::time::Duration;

/// Returns an `info` line for each of the report's lines.
pub(super) fn write<G: Notation>(
    words: &Words,
    game: &G,
    report: &Report<G::Move>,
    spent: Duration,
) -> Vec<String> {
    let depth = report.depth();
    let nodes = report.nodes();
    let time = spent.as_millis();
    let speed = u128::from(nodes) * 1_000_000 / spent.as_micros().max(1);
    let write_line = |(rank, line): (usize, &Line<G::Move>)| {
        let length = line.moves().len().div_ceil(words.plies_in_a_move);
        let score = match (line.margin(), line.value()) {
            (Some(margin), _) => format!("cp {}", 100 * i64::from(margin)),
            (None, Value::Estimate(estimate)) => format!("cp {estimate}"),
            (None, Value::Draw) => "cp 0".to_owned(),
            (None, Value::Win) => format!("mate {length}"),
            (None, Value::Loss) => format!("mate -{length}"),
        };
        let words = line.moves().iter().scan(game.clone(), |game, &mv| {
            let word = spell(game, mv).ok()?;
            game.apply(mv).ok().map(|()| word)
        });
        let moves = Vec::from_iter(words).join(" ");
        format!(
            "info depth {depth} multipv {rank} score {score} time {time} nodes {nodes} nps {speed} pv {moves}"
        )
    };
    (1..).zip(report.lines()).map(write_line).collect()
}

/// Returns the line for a finished game. A mate in no moves is a loss, so a win has a sign.
pub(super) fn write_finished(value: Value) -> &'static str {
    match value {
        Value::Loss => "info depth 0 score mate 0",
        Value::Win => "info depth 0 score mate +0",
        _ => "info depth 0 score cp 0",
    }
}

/// Reads what follows `info`, if it is about the best line. Only the line's legal moves are kept.
pub(super) fn read<G: Notation>(game: &G, text: &str) -> Option<Report<G::Move>> {
    let words = text.split_whitespace().take_while(|&word| word != "string");
    let after = |name: &'static str| words.clone().skip_while(move |&word| word != name).skip(1);
    let number = |name| after(name).next()?.parse::<i64>().ok();
    if number("multipv").is_some_and(|rank| rank > 1) {
        return None;
    }
    let value = match (number("mate"), number("cp")) {
        (Some(1..), _) => Value::Win,
        (None, _) if after("mate").next() == Some("+") => Value::Win,
        (None, _) if after("mate").next() == Some("-") => Value::Loss,
        (Some(_), _) => Value::Loss,
        (None, estimate) => {
            Value::Estimate(estimate.unwrap_or(0).clamp(i32::MIN.into(), i32::MAX.into()) as i32)
        }
    };
    let mut moves = after("pv").scan(game.clone(), |game, word| {
        let (mv, next) = read_legal(game, word).ok()?;
        *game = next;
        Some(mv)
    });
    let count = |name| number(name).unwrap_or(0).unsigned_abs();
    let report = Report::new(Line::new(moves.next()?, value).followed_by(moves));
    Some(
        report.with_depth(count("depth").try_into().unwrap_or(u32::MAX)).with_nodes(count("nodes")),
    )
}
