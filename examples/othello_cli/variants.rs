//! The other boards, and anti-Othello.

use crate::common::levels::{self, Level};
use crate::rules::{MOST_NODES, Place, Rules, Standing};
use flipside::othello::DiscHooks;
use flipside::reversi::{Move, Square, evaluate};
use flipside::search::{Agent, AlphaBeta, Limits, Report};
use flipside::{History, Othello, Player, Reversi};

pub const NOT_STANDARD: &str =
    "records, openings and reviews are of 8×8 Othello for the most discs";

/// The search for any game has no solver, so its perfect play starts no earlier than this.
const MOST_SOLVED: u32 = 12;

fn alpha_beta<const N: usize>(seed: u64) -> impl Agent<Reversi<N>> {
    AlphaBeta::new(DiscHooks::new(evaluate)).with_seed(seed)
}

struct AtLevel {
    level: u8,
    seed: u64,
}

impl<const N: usize> Agent<Reversi<N>> for AtLevel {
    fn search(&mut self, game: &Reversi<N>, limits: &Limits) -> Report<Move<N>> {
        let (mut agent, limits) = (alpha_beta(self.seed), limits.clone().with_nodes(MOST_NODES));
        match game.empty_squares().len() as u32 <= levels::perfect_from(self.level).min(MOST_SOLVED)
        {
            true => agent.search(game, &limits),
            false => Level::of(agent, self.level, self.seed).search(game, &limits),
        }
    }
}

impl<const N: usize> Rules for Reversi<N> {
    const SIZE: usize = N;
    const PASS: Move<N> = Move::Pass;
    const QUICKLY_SOLVED: u32 = MOST_SOLVED;

    fn placement((x, y): Place) -> Move<N> {
        Square::from_coords(x, y).map_or(Move::Pass, Move::Place)
    }

    fn disc_at(&self, place: Place) -> Option<Player> {
        self.disc_at(Self::placement(place).square()?)
    }

    fn diagram(&self) -> String {
        self.diagram().to_string()
    }

    fn standing(&self) -> Standing {
        let sides = [Player::BLACK, Player::WHITE];
        Standing {
            discs: sides.map(|side| self.raw_score().of(side)),
            official: self.official_score().to_string(),
            leader: sides.into_iter().find(|&side| self.margin(side) > 0),
        }
    }

    fn set_up(&self) -> Option<String> {
        (*self != Self::new().with_goal(self.goal())).then(|| self.to_string())
    }

    fn transcript(history: &History<Self>) -> String {
        history.transcript()
    }

    fn standard(_: &History<Self>) -> anyhow::Result<History<Othello>> {
        anyhow::bail!(NOT_STANDARD)
    }

    fn at_level(level: u8, seed: u64) -> Box<dyn Agent<Self>> {
        Box::new(AtLevel { level, seed })
    }

    fn strongest(seed: Option<u64>) -> Box<dyn Agent<Self>> {
        Box::new(alpha_beta(seed.unwrap_or_default()))
    }
}
