//! What the reviews say of a game and of a move, in any form.

use super::Record;
use crate::common::cells::{self, known};
use crate::common::review;
use flipside::records::RecordedResult;
use flipside::{Game, Player, Variant, board::Rules, othello::NamedOpening};

/// Returns the name of the player of `side`, or else its colour.
pub fn player(record: &Record, side: Player) -> String {
    cells::plain(known(record.player(side)).unwrap_or(review::SIDES[side.index()]))
}

/// Names the players, the occasion, the opening and the result, with no control characters.
pub fn heading(record: &Record) -> [String; 2] {
    let [black, white] = [Player::BLACK, Player::WHITE].map(|side| {
        let colour = review::SIDES[side.index()];
        known(record.player(side)).map_or(colour.to_owned(), |name| format!("{name} ({colour})"))
    });
    let end = record.history().current();
    let empties = end.empty_count();
    let result = match record.result() {
        _ if end.is_over() => format!("Final score {}", RecordedResult::of_board(end)),
        Some(result) => format!("Recorded result {result}, with {empties} squares empty"),
        None => format!("Unfinished, with {empties} squares empty"),
    };
    let rules = (end.rules() != Rules::STANDARD).then(|| end.rules().to_string());
    let opening = NamedOpening::of_game(record.history()).map(NamedOpening::name);
    let occasion =
        [rules.as_deref(), record.event(), record.date(), opening, Some(&result)].map(known);
    let occasion: Vec<_> =
        occasion.into_iter().flatten().map(|part| part.trim_end_matches(['.', '?'])).collect();
    [format!("{black} v {white}"), occasion.join(". ") + "."].map(|line| cells::plain(&line))
}

/// Says what a move lost and what was better, without a last full stop.
pub fn advice(row: review::Row<'_>) -> String {
    format!(
        "{} loses {} discs and scores {}. Better was {}, at {}",
        row.found.played(),
        row.loss(),
        row.lead(row.found.value()),
        row.found.best_move(),
        row.lead(row.found.best_value()),
    )
}
