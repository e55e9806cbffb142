//! The `position` command, and moves as words.

use super::dialect::Words;
use crate::protocol::lines::{first_word, quoted};
use crate::{History, Notation};

/// Returns a move's text, or says why the protocol can't carry it.
pub(super) fn spell<G: Notation>(game: &G, mv: G::Move) -> Result<String, String> {
    let text = game.move_text(mv).to_string();
    match text.is_empty() || text.contains(char::is_whitespace) {
        true => Err(format!("a move must be one word, and {} is not", quoted(&text))),
        false => Ok(text),
    }
}

pub(super) fn read_legal<G: Notation>(game: &G, word: &str) -> Result<(G::Move, G), String> {
    let mv = game.parse_move(word).map_err(|cause| cause.to_string())?;
    Ok((mv, game.after(mv).map_err(|cause| cause.to_string())?))
}

/// `start` is the position that the other end calls `startpos`, if that is known.
pub(super) fn write<G: Notation>(
    words: &Words,
    start: Option<&G>,
    game: &History<G>,
) -> Result<String, String> {
    let from = game.start().position_text().to_string();
    let mut text = match start.is_some_and(|start| start.position_text().to_string() == from) {
        true => "position startpos".to_owned(),
        false => format!("position {} {from}", words.position),
    };
    for (ply, (position, &mv)) in game.positions().iter().zip(game.moves()).enumerate() {
        text += if ply == 0 { " moves " } else { " " };
        text += &spell(position, mv)?;
    }
    Ok(text)
}

/// Reads what follows `position`.
pub(super) fn read<G: Notation>(
    words: &Words,
    start: &G,
    text: &str,
) -> Result<History<G>, String> {
    let is_alone = |&(at, word): &(usize, &str)| {
        text[..at].ends_with(char::is_whitespace) && first_word(&text[at..]).0 == word
    };
    let (from, moves) =
        text.split_at(text.match_indices("moves").find(is_alone).map_or(text.len(), |(at, _)| at));
    let mut game = History::new(match first_word(from.trim_end()) {
        ("startpos", "") => start.clone(),
        (word, position) if word == words.position => {
            G::parse_position(position).map_err(|cause| cause.to_string())?
        }
        _ => {
            return Err(format!(
                "it needs startpos, or {} and a position, and then any moves after the word moves",
                words.position
            ));
        }
    });
    for (number, word) in moves.split_whitespace().enumerate().skip(1) {
        let mv = game.current().parse_move(word).map_err(|cause| cause.to_string());
        mv.and_then(|mv| game.apply(mv).map_err(|cause| cause.to_string()))
            .map_err(|cause| format!("move {number} ({}): {cause}", quoted(word)))?;
    }
    Ok(game)
}
