//! Fast, checked rules for two-player board games.
//!
//! One trait, [`Game`], is implemented by [`Othello`], [`Reversi`] and [`TicTacToe`] on bitboards. All
//! are `Copy` and never allocate, and Othello picks the fastest code for the processor at run time.
//!
//! ```
//! use flipside::{Game, Othello, Player, othello::MoveError};
//!
//! let mut game = Othello::from_transcript("f5 d6 c3")?;
//! assert_eq!(game.apply("d4".parse()?), Err(MoveError::Occupied));
//! while let Some(mv) = game.legal_moves().next() {
//!     game.apply(mv)?;
//! }
//! assert!(game.outcome().is_some());
//! println!("{}\nBlack has {} discs", game.diagram(), game.discs(Player::BLACK).len());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Where things are
//!
//! | To | Use |
//! |---|---|
//! | play by the rules | [`Game`], [`othello`], [`tictactoe`] |
//! | play Othello on 4×4, 6×6 or 10×10, or for the fewest discs | [`Reversi`], [`AnyBoard`], [`Variant`] |
//! | undo and redo, or keep variations | [`History`], [`Tree`] |
//! | open and save Othello files | [`records`] |
//! | feed a learning system | [`ActionSpace`], [`Symmetric`], [`othello::Batch`], [`playouts`] |
//! | train a network by self-play | [`search::SelfPlay`], [`search::Rule`], [`search::ReplayBuffer`] |
//! | get a computer player | [`search`], [`search::Level`], [`othello::Engine`] |
//! | search with your own evaluation or network | [`search::AlphaBeta`], [`search::Hooks`], [`search::Puct`] |
//! | compare two players | [`search::Agent`], [`search::Match`], [`search::Sprt`], [`search::RoundRobin`] |
//! | solve a game, or an endgame of Othello | [`search::Solver`], [`othello::Solver`] |
//! | prepare an opening, or find games | [`othello::Book`], [`othello::NamedOpening`], [`records::GameIndex`] |
//! | review a game, or draw one | [`othello::Analysis`], [`othello::Svg`] |
//! | speak UGI, UCI, USI, GTP or NBoard's protocol | [`protocol`] |
//! | add a game of your own, and play it | [`Game`], [`Bits`], [`Grid`], [`conformance`], [`MoveText`], [`Notation`], [`console`] |
//! | hold games of different kinds in one map | [`TextGame`] |
//!
//! # Features
//!
//! All but `terminal` and `serde` are on by default. With none, the rules, text, symmetries, perft and playouts
//! need no allocator.
//!
//! | Feature | Adds |
//! |---|---|
//! | `std` | histories, trees, the checker, batches, pictures, and the choice of vector code at run time |
//! | `search` | [`search`] |
//! | `engine` | Othello's engine, solver, book and reviews, with 2.8 MB of weights |
//! | `records` | [`records`] |
//! | `ugi` | UGI, UCI and USI in [`protocol`], which needs `search` |
//! | `protocol` | the rest of [`protocol`], which needs `engine` and `records` |
//! | `console` | [`console`], which needs `search` |
//! | `terminal` | a screen, the mouse, line editing and Ctrl-C for the console, on `crossterm` |
//! | `serde` | stored forms of the values that the other features bring |
#![cfg_attr(not(any(feature = "std", test)), no_std)]
#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(feature = "std")]
mod batch;
pub mod board;
#[cfg(feature = "console")]
pub mod console;
#[cfg(feature = "engine")]
mod engine;
mod game;
pub mod othello;
#[cfg(feature = "ugi")]
pub mod protocol;
#[cfg(feature = "records")]
pub mod records;
pub mod reversi;
#[cfg(feature = "search")]
pub mod search;
#[cfg(feature = "serde")]
mod serde;
pub mod tictactoe;

#[cfg(feature = "std")]
pub use batch::{Batch, LaneBatch, StepError};
pub use board::variant::Variant;
pub use game::{
    ActionSpace, Bits, Game, Grid, IllegalMove, IndexError, LengthError, Notation, Outcome,
    ParseError, Perspective, Player, Scored, Symmetric, Symmetry, Tally, perft, playouts,
};
#[cfg(feature = "std")]
pub use game::{
    History, MoveText, Node, NodeId, Note, TextGame, TextGameError, Trail, Tree, TreeError,
    conformance,
};
pub use othello::rules::Othello;
pub use reversi::{any::AnyBoard, rules::Reversi};
pub use tictactoe::rules::TicTacToe;

#[cfg(all(doctest, feature = "default"))]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/adding-a-game.md")]
#[doc = include_str!("../docs/analysis.md")]
#[doc = include_str!("../docs/boards.md")]
#[doc = include_str!("../docs/book.md")]
#[doc = include_str!("../docs/matches.md")]
#[doc = include_str!("../docs/protocols.md")]
#[doc = include_str!("../docs/records.md")]
#[doc = include_str!("../docs/search.md")]
#[doc = include_str!("../docs/self-play.md")]
#[doc = include_str!("../docs/variations.md")]
struct Manual;
