//! Computer players for any [`Game`](crate::Game).
//!
//! [`AlphaBeta`] needs an evaluation, [`Mcts`] needs none, and [`Puct`] takes a network's policy and
//! value. [`Solver`] proves who wins. All ask whose turn it is at every ply, and give a legal move
//! unless the game is over. As [`Agent`]s they stop at the first of their [`Limits`], and can meet in
//! a [`Match`], which an [`Sprt`] can end, or in a [`RoundRobin`]. [`SelfPlay`] gives the
//! samples from which a network learns.
//!
//! ```
//! use flipside::TicTacToe;
//! use flipside::search::{AlphaBeta, Limits, Value};
//!
//! let report = AlphaBeta::new(|_: &TicTacToe| 0).search(&TicTacToe::new(), &Limits::new());
//! assert_eq!(report.value(), Value::Draw);
//! ```

mod agent;
pub(crate) mod alpha_beta;
mod cancel;
pub(crate) mod disc_hooks;
mod hooks;
mod key;
mod level;
mod limits;
mod matches;
mod mcts;
pub(crate) mod memory;
pub(crate) mod meter;
mod openings;
mod puct;
mod report;
mod self_play;
#[cfg(feature = "serde")]
mod serde;
pub(crate) mod solver;
pub(crate) mod team;
mod threaded;
mod tree;
mod value;

pub use agent::{Agent, Limited, Progress, RandomAgent, Resource};
pub use alpha_beta::AlphaBeta;
pub use cancel::CancelToken;
pub use hooks::Hooks;
pub use level::{AtLevel, Level};
pub use limits::Limits;
pub use matches::{
    Elo, ErrorRateError, Forfeit, Match, MatchGame, MatchResult, Rating, RoundRobin, Sprt,
    Standings, Verdict,
};
pub use mcts::Mcts;
pub use openings::Openings;
pub use puct::{AnswerError, Forest, Network, NetworkError, Puct, PuctAgent, Rule};
pub use report::{Line, Report, Withdrawal};
pub use self_play::{ReplayBuffer, Sample, SelfPlay, TrainingBatch};
pub use solver::Solver;
pub use threaded::Threaded;
pub use value::Value;
