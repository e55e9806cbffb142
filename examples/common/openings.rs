//! Varied Othello openings that favour neither side.

use flipside::records::{Format, Record};
use flipside::search::{Limits, Value};
use flipside::{Game, History, Othello, Symmetric, othello::Engine};
use std::collections::HashSet;

pub const PLIES: usize = 8;
const JUDGING_DEPTH: u32 = 6;
/// The largest lead that counts as even, in hundredths of a disc.
const EVEN: i32 = 200;
/// Well below the number of even openings, so that new ones stay easy to find.
const MOST_REMEMBERED: usize = 2500;

/// Says that a game starts with one of these openings, where `format` has a place for that. Eight
/// moves that are drawn by lot are known as XOT.
#[allow(dead_code, reason = "the benchmark saves no games")]
pub fn tagged_as_dealt(record: Record, format: Option<Format>) -> Record {
    match format {
        Some(Format::Ggf | Format::Pgn) => record.with_tag("Variant", "xot"),
        _ => record,
    }
}

/// Yields random openings. Among the first 2,500, no two are the same position turned another way.
pub fn balanced(seed: u64) -> impl Iterator<Item = History<Othello>> {
    let (mut dice, mut seen) = (fastrand::Rng::with_seed(seed), HashSet::new());
    let random = move || {
        let mut opening = History::new(Othello::new());
        for _ in 0..PLIES {
            opening.apply(dice.choice(opening.current().legal_moves())?).ok()?;
        }
        Some(opening)
    };
    std::iter::repeat_with(random).flatten().filter(move |opening| {
        if seen.len() == MOST_REMEMBERED {
            seen.clear();
        }
        let value = Engine::new()
            .search(opening.current(), &Limits::new().with_depth(JUDGING_DEPTH))
            .value();
        matches!(value, Value::Estimate(lead) if lead.abs() <= EVEN)
            && seen.insert(opening.current().canonical().0)
    })
}
