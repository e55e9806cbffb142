//! Opponents of graded strength.

use super::{Agent, Limits, Progress, RandomAgent, Report, agent::forward_to};
use crate::{Game, ParseError, game::random::Rng};
use std::{fmt, ops::ControlFlow, str::FromStr, time::Duration};

/// For each level: its depth, its playouts, its nodes, and the percentage of its moves that are
/// random. The manual gives each level's score against the one below.
///
/// In a large game the nodes run out first, so each level has twice those of the one below, or more.
const LEVELS: [(u32, u64, u64, u32); 10] = [
    (1, 10, 10_000, 65),
    (1, 30, 20_000, 25),
    (1, 100, 50_000, 0),
    (2, 300, 125_000, 0),
    (4, 1_000, 300_000, 0),
    (6, 3_000, 600_000, 0),
    (8, 10_000, 1_250_000, 0),
    (10, 30_000, 2_500_000, 0),
    (13, 100_000, 5_000_000, 0),
    (16, 300_000, 10_000_000, 0),
];

/// How well a computer plays, from 1 to 10. The default is 5. As text, its number.
///
/// ```
/// # use flipside::search::Level;
/// assert_eq!("10".parse(), Ok(Level::TOP));
/// assert_eq!(Level::new(4).map(Level::depth), Some(2));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

impl Level {
    /// The strongest level.
    pub const TOP: Self = Self(LEVELS.len() as u8);

    /// Returns the level with this number, if it is from 1 to 10.
    #[must_use]
    pub const fn new(number: u8) -> Option<Self> {
        if number >= 1 && number <= Self::TOP.0 { Some(Self(number)) } else { None }
    }

    /// Returns its number.
    #[must_use]
    pub const fn number(self) -> u8 {
        self.0
    }

    /// Returns how many plies it looks ahead.
    #[must_use]
    pub const fn depth(self) -> u32 {
        LEVELS[self.index()].0
    }

    /// Returns limits with its depth, its playouts and its nodes: 300,000 nodes at the default level, and
    /// ten million at the top.
    #[must_use]
    pub fn limits(self) -> Limits {
        let (depth, playouts, nodes, _) = LEVELS[self.index()];
        Limits::new().with_depth(depth).with_playouts(playouts).with_nodes(nodes)
    }

    pub(crate) const fn index(self) -> usize {
        self.0 as usize - 1
    }

    /// Returns a random move, as often as the level plays one. A request for several lines is
    /// analysis and not play, so it never gets one.
    pub(crate) fn random_move<G: Game>(
        self,
        rng: &mut Rng,
        game: &G,
        limits: &Limits,
    ) -> Option<Report<G::Move>> {
        let lapses = limits.lines() == 1 && rng.below(100) < LEVELS[self.index()].3;
        (lapses && !game.is_over()).then(|| RandomAgent::new(rng.0).search(game, limits))
    }
}

impl Default for Level {
    fn default() -> Self {
        Self(5)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Level {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        (text.trim().parse().ok().and_then(Self::new))
            .ok_or_else(|| ParseError::unexpected(text, "a level (1 to 10)"))
    }
}

/// Any agent, weakened to a [`Level`]: it keeps to that level's limits, and at levels 1 and 2 it
/// plays some moves at random. For Othello's engine, use its `with_level` instead, which weakens
/// its endgame too.
///
/// ```
/// use flipside::search::{AlphaBeta, AtLevel, Level, Match};
/// use flipside::TicTacToe;
///
/// let at = |level| move |seed| AtLevel::new(AlphaBeta::new(|_: &TicTacToe| 0), level, seed);
/// let result = Match::new([TicTacToe::new(); 10]).play(at(Level::TOP), at("1".parse()?));
/// assert!(result.wins() > 0 && result.losses() == 0);
/// # Ok::<(), flipside::ParseError>(())
/// ```
#[derive(Clone, Debug)]
pub struct AtLevel<A> {
    agent: A,
    level: Level,
    rng: Rng,
}

impl<A> AtLevel<A> {
    /// Makes `agent` play at `level`. The random moves come from `seed`.
    #[must_use]
    pub fn new(agent: A, level: Level, seed: u64) -> Self {
        Self { agent, level, rng: Rng::new(seed, 1) }
    }
}

impl<G: Game, A: Agent<G>> Agent<G> for AtLevel<A> {
    fn search(&mut self, game: &G, limits: &Limits) -> Report<G::Move> {
        self.search_with_progress(game, limits, &mut |_| ControlFlow::Continue(()))
    }

    fn search_with_progress(
        &mut self,
        game: &G,
        limits: &Limits,
        progress: &mut Progress<'_, G::Move>,
    ) -> Report<G::Move> {
        self.level.random_move(&mut self.rng, game, limits).unwrap_or_else(|| {
            self.agent.search_with_progress(game, &self.level.limits().and(limits), progress)
        })
    }

    forward_to!(|at_level| at_level.agent);

    fn game_clock(&self) -> Option<(Duration, Duration)> {
        self.agent.game_clock()
    }
}
