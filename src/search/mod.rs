//! Computer players for any [`Game`](crate::Game).
//!
//! Every search asks whose turn it is at each ply, so turns need not alternate. It stops at the first
//! of its [`Limits`], and reports a legal move unless the game is over.
//!
//! ```
//! use flipside::TicTacToe;
//! use flipside::search::{AlphaBeta, Limits, Value};
//!
//! let report = AlphaBeta::new(|_: &TicTacToe| 0).search(&TicTacToe::new(), &Limits::new());
//! assert_eq!(report.value(), Value::Draw);
//! ```
//!
//! | Job | Items |
//! |---|---|
//! | Play with nothing but the rules | [`Mcts`], [`RandomAgent`] |
//! | Play with your evaluation | [`AlphaBeta`], [`Hooks`], [`MarginHooks`], [`key_of`], [`Threaded`] |
//! | Prove who wins | [`Solver`] |
//! | Start and stop a search | [`Agent`], [`Limits`], [`Budget`], [`CancelToken`], [`Progress`], [`Limited`], [`Resource`] |
//! | Read its result | [`Report`], [`Line`], [`Value`], [`Withdrawal`] |
//! | Make it weaker | [`Level`], [`AtLevel`] |
//! | Play a match | [`Match`], [`Openings`], [`MatchResult`], [`MatchGame`], [`Forfeit`], [`Elo`] |
//! | Test a change, or rate several agents | [`Sprt`], [`Verdict`], [`ErrorRateError`], [`RoundRobin`], [`Standings`], [`Rating`] |
//! | Play with your network | [`Puct`], [`PuctAgent`], [`Rule`], [`Forest`], [`Network`], [`NetworkError`], [`AnswerError`] |
//! | Train your network | [`SelfPlay`], [`Sample`], [`ReplayBuffer`], [`TrainingBatch`] |

mod agent;
pub(crate) mod alpha_beta;
mod budget;
mod cancel;
mod hooks;
mod key;
mod level;
mod limits;
pub(crate) mod margin_hooks;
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
pub(crate) mod thread_pool;
mod threaded;
mod tree;
mod value;

pub use agent::{Agent, Limited, Progress, RandomAgent, Resource};
pub use alpha_beta::AlphaBeta;
pub use budget::Budget;
pub use cancel::CancelToken;
pub use hooks::Hooks;
pub use key::key_of;
pub use level::{AtLevel, Level};
pub use limits::Limits;
pub use margin_hooks::MarginHooks;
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
