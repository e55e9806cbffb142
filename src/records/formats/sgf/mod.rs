//! SGF: nodes that start with `;` and have properties written `NAME[value]`, in parentheses that nest.

mod board;
mod date;
pub(crate) mod read;
mod resync;
mod syntax;
pub(crate) mod write;

/// Properties that become the PGN tag with the same meaning, so that they survive a conversion.
const SHARED_TAGS: [(&str, &str); 5] =
    [("PC", "Site"), ("RO", "Round"), ("BR", "BlackElo"), ("WR", "WhiteElo"), ("C", "Comment")];

// SGF lets a program have properties of its own, which others keep or skip.
/// Each value is a tag that SGF has no property for, as `NAME=VALUE`.
const TAGS: &str = "TAGS";
/// The seconds that a move took.
const TOOK: &str = "TOOK";
/// A forced pass that must be written, since it has a note or ends its line. Quarry takes no `B[]`.
const PASS: &str = "PASS";
/// The value of `RU`, the rules, for the fewest discs.
const ANTI: &str = "Anti";

fn names_anti(rules: &str) -> bool {
    rules.to_lowercase().contains("anti")
}
