//! Computer players for any [`Game`](crate::Game).
//!
//! [`AlphaBeta`] needs an evaluation, and [`Mcts`] needs none. Both ask whose turn it is at every
//! ply, stop at the first of their [`Limits`], and give a legal move unless the game is over.
//!
//! ```
//! use flipside::TicTacToe;
//! use flipside::search::{AlphaBeta, Limits, Value};
//!
//! let report = AlphaBeta::new(|_: &TicTacToe| 0).search(&TicTacToe::new(), &Limits::new());
//! assert_eq!(report.value(), Value::Draw);
//! ```

mod alpha_beta;
mod limits;
mod mcts;
pub(crate) mod meter;
mod report;

pub use alpha_beta::AlphaBeta;
pub use limits::{CancelToken, Limits};
pub use mcts::Mcts;
pub use report::{Report, Value};
