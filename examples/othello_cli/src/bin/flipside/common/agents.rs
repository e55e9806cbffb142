//! Othello agents by name.

use super::seconds;
use flipside::othello::{DiscHooks, Engine};
use flipside::search::{
    Agent, AlphaBeta, Level, Limited, Limits, Mcts, Puct, PuctAgent, RandomAgent, Rule,
};
use flipside::{ActionSpace, Variant};
use std::{fmt, str::FromStr, time::Duration};

pub const NAMES: &str = "random, level:1 to level:10, time:SECONDS, depth:PLIES, alphabeta:PLIES, mcts:PLAYOUTS, puct:SIMULATIONS or gumbel:SIMULATIONS";

/// The lead, in hundredths of a disc, that PUCT takes for three quarters of a win.
const CLEAR_LEAD: f32 = 1000.0;

#[derive(Clone, Copy)]
pub enum AgentName {
    Random,
    Level(Level),
    Time(Duration),
    Depth(u32),
    AlphaBeta(u32),
    Mcts(u32),
    Puct(u32),
    Gumbel(u32),
}

/// Stands in for a network: the board's evaluation, and policies left at zero, which count as equal.
pub fn network<G>(evaluate: fn(&G) -> i32) -> impl FnMut(&[G], &mut [f32], &mut [f32]) {
    move |leaves, _, values| {
        for (value, leaf) in values.iter_mut().zip(leaves) {
            *value = (evaluate(leaf) as f32 / CLEAR_LEAD).tanh();
        }
    }
}

impl AgentName {
    pub fn make<G: Variant + ActionSpace>(
        self,
        start: G,
        evaluate: fn(&G) -> i32,
        seed: u64,
    ) -> Box<dyn Agent<G>> {
        let limits = Limits::new();
        let engine = || Engine::for_board().with_seed(seed);
        let by_rule = |rule: Rule| {
            Box::new(PuctAgent::new(
                Puct::new(start, seed).with_rule(rule.without_noise()),
                1,
                network(evaluate),
            ))
        };
        match self {
            Self::Random => Box::new(RandomAgent::new(seed)),
            Self::Level(level) => Box::new(engine().with_level(level)),
            Self::Time(time) => Box::new(Limited::new(engine(), limits.with_time(time))),
            Self::Depth(plies) => Box::new(Limited::new(engine(), limits.with_depth(plies))),
            Self::AlphaBeta(plies) => Box::new(Limited::new(
                AlphaBeta::new(DiscHooks::new(evaluate)).with_seed(seed),
                limits.with_depth(plies),
            )),
            Self::Mcts(playouts) => {
                Box::new(Limited::new(Mcts::new(seed), limits.with_playouts(playouts.into())))
            }
            Self::Puct(simulations) => by_rule(Rule::puct(simulations)),
            Self::Gumbel(simulations) => by_rule(Rule::gumbel(simulations)),
        }
    }
}

impl FromStr for AgentName {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim().to_lowercase();
        let (kind, amount) = text.split_once(':').unwrap_or((&text, ""));
        let count = |most: u32| {
            let count = amount.parse().ok().filter(|count| (1..=most).contains(count));
            count.ok_or_else(|| format!("{kind} needs a colon and a number from 1 to {most}"))
        };
        Ok(match kind {
            "random" if amount.is_empty() => Self::Random,
            "level" => Self::Level(
                Level::new(count(Level::TOP.number().into())? as u8).unwrap_or_default(),
            ),
            "time" => Self::Time(seconds::parse(amount)?),
            "depth" => Self::Depth(count(60)?),
            "alphabeta" => Self::AlphaBeta(count(60)?),
            "mcts" => Self::Mcts(count(1_000_000_000)?),
            "puct" => Self::Puct(count(1_000_000_000)?),
            "gumbel" => Self::Gumbel(count(1_000_000_000)?),
            _ => return Err(format!("an agent is {NAMES}")),
        })
    }
}

impl fmt::Display for AgentName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Random => f.write_str("random"),
            Self::Level(level) => write!(f, "level:{level}"),
            Self::Time(time) => write!(f, "time:{}", time.as_secs_f64()),
            Self::Depth(plies) => write!(f, "depth:{plies}"),
            Self::AlphaBeta(plies) => write!(f, "alphabeta:{plies}"),
            Self::Mcts(playouts) => write!(f, "mcts:{playouts}"),
            Self::Puct(simulations) => write!(f, "puct:{simulations}"),
            Self::Gumbel(simulations) => write!(f, "gumbel:{simulations}"),
        }
    }
}
