//! A game at a prompt, for two people or against the computer, over any reader and writer.
//!
//! A game needs only its [moves as text](crate::MoveText), and a way to draw its board.
//!
//! ```
//! use flipside::{Player, TicTacToe, console::Console};
//!
//! let mut console = Console::new(TicTacToe::new(), TicTacToe::diagram)
//!     .with_sides(["O", "X"])
//!     .with_computer(Player::CROSS);
//! let mut shown = Vec::new();
//! console.run("4\nquit\n".as_bytes(), &mut shown)?; // or stdin().lock() and stdout()
//! assert!(String::from_utf8(shown)?.contains("X plays "));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Front`] changes how a game looks and is typed, and adds commands. The feature `terminal` adds
//! `Console::run_in_terminal`, with line editing and Ctrl-C, and a `Screen` that keeps the board in
//! place and takes clicks. For anything else, write a [`Terminal`].

mod commands;
mod front;
mod input;
mod lines;
mod picture;
mod seat;
mod session;
mod setup;
mod terminal;
#[cfg(all(feature = "terminal", not(target_family = "wasm")))]
mod tty;
mod turns;

pub use front::{Front, Request};
pub use input::{Input, Number};
pub use lines::Lines;
pub use picture::Picture;
pub use seat::Seat;
pub use session::{Conclusion, Session};
pub use setup::Console;
pub use terminal::Terminal;
#[cfg(all(feature = "terminal", not(target_family = "wasm")))]
pub use tty::{Interrupt, Prompt, Screen};
