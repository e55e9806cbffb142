//! GGF: `(;`, properties written `NAME[value]`, then `;)`.

pub(crate) mod read;
pub(crate) mod write;

/// Properties that become the PGN tag with the same meaning, so that they survive a conversion.
const SHARED_TAGS: [(&str, &str); 3] = [("PC", "Site"), ("RB", "BlackElo"), ("RW", "WhiteElo")];

/// NBoard refuses a game with a property that it doesn't know, and ignores `CO`. So what GGF has no
/// property for goes there, as `CO[event=…]`, `CO[result=…]`, `CO[tag:NAME=…]` or `CO[move:NUMBER=…]`.
enum Rider<'a> {
    Event,
    /// The whole result, of which `RE` has the margin.
    Result,
    Tag(&'a str),
    /// The comment on this move, counted from 1.
    Move(usize),
}

impl<'a> Rider<'a> {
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

/// Tells whether a `TY` value, such as `s8r18`, is the standard game on 8×8.
fn has_standard_rules(game_type: &[u8]) -> bool {
    let size_at = game_type.iter().position(u8::is_ascii_digit);
    // The number after `r` belongs to the random start.
    let size_at = size_at.filter(|&at| !matches!(game_type[..at], [.., b'r' | b'R']));
    size_at.is_none_or(|at| {
        crate::records::input::scan::prefix(&game_type[at..], u8::is_ascii_digit) == b"8"
    }) && !game_type.iter().any(|letter| letter.eq_ignore_ascii_case(&b'a'))
}
