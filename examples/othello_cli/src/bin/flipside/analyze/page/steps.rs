//! What the page's script shows at each step. None of it is a user's text.

use crate::analyze::{Reviewed, reviewer::Reviewer, words};
use crate::common::progress;
use crate::common::review::{self, Row};
use flipside::records::RecordedResult;
use flipside::{AnyBoard, Game, Player, Variant, board::AnyMove};
use serde_json::{Value, json};

/// `row` is the placement that comes next, if one does.
fn step(position: &AnyBoard, row: Option<Row<'_>>, reviewer: &mut Reviewer<'_>) -> Value {
    let moves = reviewer.value_moves(position, row.map(|row| row.found));
    let side = review::SIDES[position.turn().index()];
    let values = moves
        .iter()
        .map(|found| (found.mv.to_string(), review::lead(found.value, found.is_exact).into()));
    let caption = match row {
        Some(row) if row.found.best_move() == row.found.played() => format!(
            "{}. {side} plays {}, which scores {}.",
            row.number,
            row.found.played(),
            row.lead(row.found.value())
        ),
        Some(row) => format!(
            "{}. {side} plays {}{}. {}.",
            row.number,
            row.found.played(),
            row.mark(),
            words::advice(row)
        ),
        None if position.is_over() => {
            format!("The game is over: {}.", RecordedResult::of_board(position))
        }
        None => format!("The record ends with {side} to move."),
    };
    let line = row.map_or_else(
        || Vec::from_iter(moves.first().map(|best| best.mv)),
        |row| row.found.best_line().to_vec(),
    );
    json!({
        "squares": position.to_string()[..position.rules().area()],
        "blackMoves": position.turn() == Player::BLACK,
        "values": Value::Object(values.collect()),
        "played": row.map(|row| row.found.played().to_string()),
        "mark": row.map_or(String::new(), Row::mark),
        "line": Vec::from_iter(line.iter().map(AnyMove::to_string)),
        "caption": caption,
    })
}

/// Returns a step for the position before each placement, and one for the end.
pub fn json(Reviewed { record, analysis, .. }: &Reviewed, reviewer: &mut Reviewer<'_>) -> Value {
    let history = record.history();
    let rows = Vec::from_iter(review::rows(analysis));
    let end = history.current().after(AnyMove::Pass).unwrap_or(*history.current());
    let places = rows
        .iter()
        .map(|&row| (history.positions()[row.found.ply()], Some(row)))
        .chain([(end, None)]);
    let bar = progress::bar(rows.len() as u64 + 1, "{pos}/{len} boards");
    // From the end, so that the engine's transposition table helps with the earlier positions.
    let mut steps = Vec::from_iter(
        bar.wrap_iter(places.rev()).map(|(position, row)| step(&position, row, reviewer)),
    );
    steps.reverse();
    steps.into()
}
