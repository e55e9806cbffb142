//! GGF: `(;`, properties written `NAME[value]`, then `;)`.

pub(crate) mod item;
pub(crate) mod read;
pub(crate) mod write;

use crate::board::{Rules, rules::Goal};
use crate::records::input::scan::{prefix, text_of};

/// Properties that become the PGN tag with the same meaning, so that they survive a conversion.
const SHARED_TAGS: [(&str, &str); 3] = [("PC", "Site"), ("RB", "BlackElo"), ("RW", "WhiteElo")];

/// NBoard refuses a game with a property that it doesn't know, and ignores `CO`. So whatever GGF
/// has no property for goes into a comment: `CO[event=…]`, `CO[result=…]`, `CO[tag:NAME=…]` or
/// `CO[move:NUMBER=…]`.
enum Extension<'a> {
    Event,
    /// The whole result, when `RE` can hold only its margin.
    Result,
    Tag(&'a str),
    /// The comment on this move, counted from 1.
    Move(usize),
}

impl<'a> Extension<'a> {
    fn parse(comment: &'a str) -> Option<(Self, &'a str)> {
        let (key, value) = comment.split_once('=')?;
        let rider = match key.split_once(':') {
            None if key == "event" => Self::Event,
            None if key == "result" => Self::Result,
            Some(("tag", name)) => Self::Tag(name),
            Some(("move", number)) => Self::Move(number.parse().ok()?),
            _ => return None,
        };
        Some((rider, value))
    }
}

/// Returns the rules that a `TY` value, such as `s8r18`, gives, unless no board has them. One without
/// a size takes `size`.
fn rules_of(game_type: &[u8], size: usize) -> Option<Rules> {
    let size_at = game_type.iter().position(u8::is_ascii_digit);
    // The number after `r` belongs to the random start.
    let size_at = size_at.filter(|&at| !matches!(game_type[..at], [.., b'r' | b'R']));
    let size = size_at
        .map_or(Ok(size), |at| text_of(prefix(&game_type[at..], u8::is_ascii_digit)).parse());
    let is_anti = game_type.iter().any(|letter| letter.eq_ignore_ascii_case(&b'a'));
    Rules::new(size.ok()?, if is_anti { Goal::Fewest } else { Goal::Most }).ok()
}

/// Returns the `TY` value that says no more than the rules.
fn plain_type(rules: Rules) -> String {
    format!("{}{}", rules.size(), if rules.goal() == Goal::Fewest { "a" } else { "" })
}
