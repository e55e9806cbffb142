//! What each of Othello's levels means.

use flipside::Game;
use flipside::othello::Engine;
use flipside::search::{Agent, Limits, Progress, RandomAgent, Report};
use std::ops::ControlFlow;

pub const TOP_LEVEL: u8 = 10;

/// By level: the plies that it looks ahead, the empty squares from which it plays perfectly, and
/// how many moves in a hundred it picks at random.
const LEVELS: [(u32, u32, u8); TOP_LEVEL as usize] = [
    (1, 0, 65),
    (1, 0, 25),
    (1, 4, 0),
    (2, 8, 0),
    (4, 12, 0),
    (6, 14, 0),
    (8, 16, 0),
    (10, 18, 0),
    (13, 20, 0),
    (16, 22, 0),
];

/// An agent held to a level.
pub struct Level<A> {
    agent: A,
    limits: Limits,
    lapses: u8,
    dice: fastrand::Rng,
}

impl<A> Level<A> {
    /// `level` is from 1 to [`TOP_LEVEL`].
    pub fn of(agent: A, level: u8, seed: u64) -> Self {
        let (depth, _, lapses) = LEVELS[usize::from(level) - 1];
        Self {
            agent,
            limits: Limits::new().with_depth(depth),
            lapses,
            dice: fastrand::Rng::with_seed(seed),
        }
    }
}

/// Returns the empty squares from which `level` plays perfectly.
pub fn perfect_from(level: u8) -> u32 {
    LEVELS[usize::from(level) - 1].1
}

pub fn held_to(engine: Engine, level: u8, seed: u64) -> Level<Engine> {
    Level::of(engine.with_solver_empties(perfect_from(level)), level, seed)
}

#[allow(dead_code, reason = "one program sets up its own engine")]
pub fn engine(level: u8, seed: u64) -> Level<Engine> {
    held_to(Engine::new().with_seed(seed), level, seed)
}

impl<G: Game, A: Agent<G>> Agent<G> for Level<A> {
    fn search(&mut self, game: &G, limits: &Limits) -> Report<G::Move> {
        self.search_with_progress(game, limits, &mut |_| ControlFlow::Continue(()))
    }

    /// A lapse is a way to play, so a request for several lines gets none.
    fn search_with_progress(
        &mut self,
        game: &G,
        limits: &Limits,
        progress: &mut Progress<'_, G::Move>,
    ) -> Report<G::Move> {
        match limits.lines() == 1 && self.dice.u8(..100) < self.lapses {
            true => RandomAgent::new(self.dice.u64(..)).search(game, limits),
            false => self.agent.search_with_progress(game, &self.limits.and(limits), progress),
        }
    }

    fn stops_at_depth(&self) -> bool {
        self.agent.stops_at_depth()
    }
}
