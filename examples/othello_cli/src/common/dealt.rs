//! Random openings that the players were given.

use flipside::records::{Format, Record};
use flipside::{Variant, board::Rules};

const XOT_PLIES: usize = 8;

/// Says that the first `plies` were dealt, where `format` has a place for that. Eight such moves of
/// the standard game are known as XOT.
pub fn tagged<G: Variant>(record: Record<G>, plies: usize, format: Option<Format>) -> Record<G> {
    let is_xot = plies == XOT_PLIES && record.start().rules() == Rules::STANDARD;
    match format {
        Some(Format::Ggf | Format::Pgn | Format::Sgf) if is_xot && record.dealt_plies() == 0 => {
            record.with_tag("Variant", "xot")
        }
        _ => record,
    }
}
