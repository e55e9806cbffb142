//! A board's size, and what wins on it.

use super::Point;
use crate::ParseError;
use core::{fmt, str::FromStr};

/// What wins a game.
///
/// As text, `most` or `fewest`.
///
/// ```
/// # use flipside::reversi::Goal;
/// assert_eq!("fewest".parse(), Ok(Goal::Fewest));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Goal {
    /// The most discs, as in Othello.
    #[default]
    Most,
    /// The fewest discs: anti-Othello.
    Fewest,
}

impl Goal {
    /// Returns what a lead in discs is worth.
    #[inline]
    pub(crate) fn worth_of(self, lead: i32) -> i32 {
        if self == Self::Most { lead } else { -lead }
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::Most { "most" } else { "fewest" })
    }
}

impl FromStr for Goal {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let is = |name: &str| text.trim().eq_ignore_ascii_case(name);
        let goal = is("most").then_some(Self::Most).or(is("fewest").then_some(Self::Fewest));
        goal.ok_or_else(|| ParseError::unexpected(text, "a goal (most or fewest)"))
    }
}

/// The size of a board and the goal of its game. The default is the standard game.
///
/// ```
/// # use flipside::{board::Rules, reversi::Goal};
/// assert_eq!(Rules::new(6, Goal::Fewest)?.to_string(), "6×6 anti-Othello");
/// assert!(Rules::new(7, Goal::Most).is_err());
/// # Ok::<(), flipside::board::RulesError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    size: u8,
    goal: Goal,
}

/// Why there is no board with some rules.
///
/// ```
/// # use flipside::{Othello, Reversi, reversi::Goal};
/// let refusal = Othello::try_from(Reversi::<8>::new().with_goal(Goal::Fewest)).unwrap_err();
/// assert_eq!(refusal.to_string(), "this type of board can't hold 8×8 anti-Othello");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// No board has this size.
    #[error("a board's size is 4, 6, 8 or 10, and not {0}")]
    Size(usize),
    /// The board type can't hold these rules: it has another size, or only the other goal.
    #[error("this type of board can't hold {0}")]
    WrongType(Rules),
}

impl Rules {
    /// 8×8, for the most discs.
    pub const STANDARD: Self = Self::of(8, Goal::Most);
    /// The sizes that a board can have.
    pub const SIZES: [usize; 4] = [4, 6, 8, 10];

    /// Returns the rules of a board with sides of `size`.
    ///
    /// # Errors
    ///
    /// Refuses a size that isn't among [`SIZES`](Self::SIZES).
    pub fn new(size: usize, goal: Goal) -> Result<Self, RulesError> {
        Self::SIZES.contains(&size).then(|| Self::of(size, goal)).ok_or(RulesError::Size(size))
    }

    /// `size` is among the sizes.
    #[inline]
    pub(crate) const fn of(size: usize, goal: Goal) -> Self {
        Self { size: size as u8, goal }
    }

    /// Returns the same size with another goal.
    #[must_use]
    pub const fn with_goal(self, goal: Goal) -> Self {
        Self { goal, ..self }
    }

    /// Returns the length of a side.
    #[inline]
    #[must_use]
    pub const fn size(self) -> usize {
        self.size as usize
    }

    /// Returns the number of squares.
    #[inline]
    #[must_use]
    pub const fn area(self) -> usize {
        self.size() * self.size()
    }

    /// Returns what wins.
    #[inline]
    #[must_use]
    pub const fn goal(self) -> Goal {
        self.goal
    }

    /// Tells whether `point` is on the board.
    #[inline]
    #[must_use]
    pub const fn contains(self, point: Point) -> bool {
        point.x() < self.size() && point.y() < self.size()
    }

    /// Yields every square, by rows from a1.
    pub fn points(self) -> impl Iterator<Item = Point> + Clone {
        (0..self.size()).flat_map(move |y| (0..self.size()).map(move |x| Point::at(x, y)))
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::STANDARD
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let anti = if self.goal == Goal::Fewest { "anti-" } else { "" };
        write!(f, "{0}×{0} {anti}Othello", self.size)
    }
}
