//! Computer players for any [`Game`](crate::Game).
//!
//! [`AlphaBeta`] needs an evaluation, [`Mcts`] needs none, and [`Puct`] takes a network's policy and
//! value. All ask whose turn it is at every ply, and give a legal move unless the game is over. As
//! [`Agent`]s they stop at the first of their [`Limits`], and can meet in a [`Match`].
//!
//! ```
//! use flipside::TicTacToe;
//! use flipside::search::{AlphaBeta, Limits, Value};
//!
//! let report = AlphaBeta::new(|_: &TicTacToe| 0).search(&TicTacToe::new(), &Limits::new());
//! assert_eq!(report.value(), Value::Draw);
//! ```

mod agent;
mod alpha_beta;
mod cancel;
mod limits;
mod matches;
mod mcts;
pub(crate) mod memory;
pub(crate) mod meter;
mod puct;
mod report;
mod tree;
mod value;

pub use agent::{Agent, Limited, Progress, RandomAgent};
pub use alpha_beta::{AlphaBeta, Hooks};
pub use cancel::CancelToken;
pub use limits::Limits;
pub use matches::{Elo, Forfeit, Match, MatchGame, MatchResult};
pub use mcts::Mcts;
pub use puct::{AnswerError, Forest, Puct, PuctAgent};
pub use report::{Line, Report, Withdrawal};
pub use value::Value;
