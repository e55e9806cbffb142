//! A review as notes on a game's moves. A second review replaces our own text, and no other.

use super::{Analysis, Record, words::advice};
use crate::common::review;
use flipside::{AnyBoard, Game};

const SIGNATURE: &str = "Review: ";
const BEST_LINE: &str = ". Best line:";

/// Returns the length of the advice that `text` starts with, if [`advice`] wrote it. Stored
/// games also have an earlier wording.
fn advice_len(text: &str) -> Option<usize> {
    let (advice, _) = text.split_once(BEST_LINE)?;
    match Vec::from_iter(advice.split_whitespace())[..] {
        [_, "loses", _, "discs", "and", "scores", _, "Better", "was", _, "at", _]
        | ["loses", _, "discs:", "it", "is", "worth", _, "and", _, _] => {
            Some(advice.len() + BEST_LINE.len())
        }
        _ => None,
    }
}

/// Returns what follows a line from `position`. Not every such line has a full stop, so it also ends
/// at a word that is no legal move.
fn after_the_line(mut text: &str, mut position: AnyBoard) -> &str {
    while let Some(rest) = text.strip_prefix(' ') {
        let (word, after) =
            rest.split_at(rest.find(|c: char| !c.is_alphanumeric()).unwrap_or(rest.len()));
        let mv = word.parse().ok().filter(|_| word == word.to_lowercase());
        if mv.is_none_or(|mv| position.apply(mv).is_err()) {
            break;
        }
        text = after;
    }
    text.strip_prefix('.').unwrap_or(text)
}

/// Returns the text before and after our review of a move from `position`, if the comment has one.
fn around_our_review(comment: &str, position: AnyBoard) -> Option<[&str; 2]> {
    comment.rmatch_indices(SIGNATURE).find_map(|(at, _)| {
        let review = &comment[at + SIGNATURE.len()..];
        Some([&comment[..at], after_the_line(&review[advice_len(review)?..], position)])
    })
}

/// Gives every placement its value, and each mistake a comment.
pub fn annotated(record: &Record, analysis: &Analysis) -> anyhow::Result<Record> {
    let mut annotated = record.clone();
    for row in review::rows(analysis) {
        let ply = row.found.ply();
        let note = record.note(ply).unwrap_or_default();
        let earlier = note.comment().unwrap_or_default();
        let [before, after] =
            around_our_review(earlier, record.history().positions()[ply]).unwrap_or([earlier, ""]);
        let line = review::spell(row.found.best_line(), usize::MAX);
        let ours =
            row.found.mark().map(|_| format!(" {SIGNATURE}{}{BEST_LINE} {line}.", advice(row)));
        let comment = [before.trim_end(), &ours.unwrap_or_default(), after].concat();
        let note = note.with_evaluation(row.found.value().to_f64()).with_comment(&comment);
        annotated = annotated.with_note(ply, &note)?;
    }
    Ok(annotated)
}
