//! WTHOR: a header, then 68 bytes for each game.

pub(crate) mod header;
pub(crate) mod names;
pub(crate) mod read;
pub(crate) mod write;

const GAME_LEN: usize = 68;
/// Three numbers of two bytes and two scores come before the moves.
const MOVES_AT: usize = 8;

/// The tags that keep a game's three numbers when no name is known for them, in the file's order.
const NUMBER_TAGS: [&str; 3] = ["WthorTournament", "WthorBlack", "WthorWhite"];
/// Black's score with perfect play from the position with [`THEORETICAL_EMPTIES`] empty squares.
const THEORETICAL_SCORE: &str = "TheoreticalScore";
const THEORETICAL_EMPTIES: &str = "TheoreticalEmpties";
