//! What the games' text forms share, and the text of players and outcomes.

use crate::{Grid, Outcome, Player};
use core::{fmt, str::FromStr};

/// Text that is not a square, move, position, player, outcome or level. The message says why and where.
///
/// ```
/// # use flipside::othello::Move;
/// assert_eq!("i9".parse::<Move>().unwrap_err().to_string(), "`i9` is off the board: use a1 to h8");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct ParseError(Fault);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Fault {
    #[error("`{found}` is not {expected}")]
    Unexpected { found: Excerpt, expected: &'static str },
    #[error("`{found}` is off the board: use a1 to {}", .grid.last_name())]
    OffTheBoard { found: Excerpt, grid: Grid },
    #[error("square {number} of the position is {found:?}, which is not X, O or -")]
    Mark { number: usize, found: char },
    #[error(
        "the position has {found} squares and needs {expected}, then a space and X or O to move"
    )]
    Length { found: usize, expected: usize },
    #[error("the position needs a space and the side to move, X or O, after its squares")]
    NoTurn,
    #[error("{0}")]
    Unreachable(&'static str),
}

impl ParseError {
    pub(crate) fn unexpected(found: &str, expected: &'static str) -> Self {
        Self(Fault::Unexpected { found: Excerpt::new(found), expected })
    }

    pub(crate) fn off_the_board(found: &str, size: u8) -> Self {
        Self::off_the_grid(found, Grid::new(size, size))
    }

    pub(super) fn off_the_grid(found: &str, grid: Grid) -> Self {
        Self(Fault::OffTheBoard { found: Excerpt::new(found), grid })
    }

    pub(crate) fn unreachable(reason: &'static str) -> Self {
        Self(Fault::Unreachable(reason))
    }
}

/// Returns the start of a message of a user's game, which may quote any input, as safe to print.
#[cfg(feature = "std")]
pub(crate) fn printable(message: &str) -> String {
    message.chars().filter(|c| !c.is_control()).take(200).collect()
}

/// The start of some input, safe to print and held without an allocator.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Excerpt {
    bytes: [u8; Self::CAPACITY],
    len: u8,
}

impl Excerpt {
    const CAPACITY: usize = 23;

    pub(crate) fn new(text: &str) -> Self {
        const MORE: char = '…';
        let mut excerpt = Self { bytes: [0; Self::CAPACITY], len: 0 };
        for c in text.chars() {
            let c = if c.is_control() { '?' } else { c };
            if usize::from(excerpt.len) + c.len_utf8() + MORE.len_utf8() > Self::CAPACITY {
                excerpt.push(MORE);
                break;
            }
            excerpt.push(c);
        }
        excerpt
    }

    fn push(&mut self, c: char) {
        self.len += c.encode_utf8(&mut self.bytes[self.len.into()..]).len() as u8;
    }

    pub(crate) fn as_str(&self) -> &str {
        str::from_utf8(&self.bytes[..self.len.into()]).unwrap_or_default()
    }
}

impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl fmt::Debug for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

/// The one-line form of a position: its squares as `X`, `O` or `-`, a space, and the side to move.
pub(crate) struct PositionText {
    pub(crate) squares: usize,
    /// The side that is written `X`.
    pub(crate) x: Player,
}

impl PositionText {
    pub(crate) fn letter(&self, player: Player) -> char {
        if player == self.x { 'X' } else { 'O' }
    }

    fn player(&self, letter: char) -> Option<Player> {
        match letter {
            'X' | 'x' => Some(self.x),
            'O' | 'o' => Some(self.x.opponent()),
            _ => None,
        }
    }

    pub(crate) fn write(
        &self,
        f: &mut fmt::Formatter<'_>,
        owners: impl Iterator<Item = Option<Player>>,
        turn: Player,
    ) -> fmt::Result {
        // One write costs a fraction of a write for each square.
        let mut text = [b' '; u128::BITS as usize + 2];
        let marks = [Player::One, Player::Two].map(|player| self.letter(player) as u8);
        for (mark, owner) in text.iter_mut().zip(owners) {
            *mark = owner.map_or(b'-', |player| marks[player.index()]);
        }
        text[self.squares + 1] = marks[turn.index()];
        f.write_str(str::from_utf8(&text[..self.squares + 2]).map_err(|_| fmt::Error)?)
    }

    /// Returns each side's squares as bits, by [`Player::index`], and the side to move.
    pub(crate) fn parse(&self, text: &str) -> Result<([u128; 2], Player), ParseError> {
        let text = text.trim();
        let (board, turn) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let found = board.chars().count();
        if found != self.squares {
            return Err(ParseError(Fault::Length { found, expected: self.squares }));
        }
        let mut bits = [0; 2];
        for (index, found) in board.chars().enumerate() {
            match self.player(found) {
                Some(player) => bits[player.index()] |= 1 << index,
                None if found == '-' => {}
                None => return Err(ParseError(Fault::Mark { number: index + 1, found })),
            }
        }
        match turn.trim_start() {
            "" => Err(ParseError(Fault::NoTurn)),
            turn => (turn.parse().ok())
                .and_then(|letter| self.player(letter))
                .map(|turn| (bits, turn))
                .ok_or_else(|| ParseError::unexpected(turn, "a side to move (X or O)")),
        }
    }
}

impl Player {
    fn name(self) -> &'static str {
        match self {
            Self::One => "one",
            Self::Two => "two",
        }
    }
}

impl Outcome {
    fn name(self) -> &'static str {
        match self {
            Self::Win(Player::One) => "one wins",
            Self::Win(Player::Two) => "two wins",
            Self::Draw => "draw",
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Player {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        [Self::One, Self::Two]
            .into_iter()
            .find(|player| player.name().eq_ignore_ascii_case(text.trim()))
            .ok_or_else(|| ParseError::unexpected(text, "a player (one or two)"))
    }
}

impl FromStr for Outcome {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        [Self::Win(Player::One), Self::Win(Player::Two), Self::Draw]
            .into_iter()
            .find(|outcome| outcome.name().eq_ignore_ascii_case(text.trim()))
            .ok_or_else(|| ParseError::unexpected(text, "an outcome (one wins, two wins or draw)"))
    }
}
