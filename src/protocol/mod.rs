//! Engine protocols: UGI for any game that has a notation, UCI for chess, USI for shogi, and GTP
//! and NBoard's protocol for Othello. The first three need only the feature `ugi`.
//!
//! A [`Server`] puts any [`Agent`] into a GUI or a match runner. A [`UgiClient`] or a [`GtpClient`]
//! makes an outside engine an agent.
//!
//! ```no_run
//! use flipside::{protocol::Server, search::Mcts};
//! use std::io::{Result, stdin, stdout};
//!
//! fn main() -> Result<()> {
//!     Server::new("my-bot", Mcts::new(1)).ugi(stdin().lock(), stdout())
//! }
//! ```
//!
//! A line that is malformed, illegal or longer than 64 KiB leaves the game as it was. After a
//! `set game` that is refused, NBoard's requests are refused too until another is accepted.

mod answer;
mod conversation;
#[cfg(feature = "protocol")]
mod gtp;
mod lines;
#[cfg(feature = "protocol")]
mod nboard;
mod outside;
mod ugi;

#[cfg(feature = "protocol")]
pub use gtp::GtpClient;
pub use outside::{ClientError, end_all_engines};
pub use ugi::{Dialect, UgiClient};

use crate::search::{Agent, Limits};
use crate::{Game, Notation, Othello};
use std::io::{self, BufRead, Write};
use std::time::Duration;

/// The least time that a clock counts as, even if it has run out: a hurried move is better than a
/// blind one.
const LEAST_CLOCK: Duration = Duration::from_millis(20);

/// An agent with a name, ready to be driven by another program.
///
/// ```
/// use flipside::{AnyBoard, othello::Engine, protocol::Server};
///
/// let (commands, mut replies) = ("boardsize 4\nplay b b1\ngenmove w\n", Vec::new());
/// Server::for_board("bot", Engine::for_board(), AnyBoard::default()).gtp(commands.as_bytes(), &mut replies)?;
/// assert_eq!(replies, b"= \n\n= \n\n= a1\n\n");
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Server<A, G = Othello> {
    start: G,
    agent: A,
    name: String,
    version: String,
    default_limits: Limits,
}

impl<A: Agent<Othello>> Server<A> {
    /// Returns a server for `agent`. The name is shown as one word, with `_` for any space.
    #[must_use]
    pub fn new(name: &str, agent: A) -> Self {
        Self::for_board(name, agent, Othello::new())
    }
}

impl<A: Agent<G>, G: Game> Server<A, G> {
    /// The same as [`new`](Server::new), for any game. Games begin at `start`. On an Othello board
    /// they keep its goal, and the other program may ask for any other size that the type can hold.
    #[must_use]
    pub fn for_board(name: &str, agent: A, start: G) -> Self {
        let default_limits = Limits::new().with_time(Duration::from_secs(1));
        Self { start, agent, name: one_word(name), version: String::new(), default_limits }
    }

    /// Sets the version that all but NBoard's protocol show.
    #[must_use]
    pub fn with_version(self, version: &str) -> Self {
        Self { version: one_word(version), ..self }
    }

    /// Sets the limits for a search when the other program gives no clock, and no depth that the
    /// agent [stops at](Agent::stops_at_depth). The default is one second.
    ///
    /// The [clock](Limits::with_clock), cancel token and stop function of these limits apply to
    /// every search. For other limits that always apply, use [`Limited`](crate::search::Limited).
    #[must_use]
    pub fn with_default_limits(self, default_limits: Limits) -> Self {
        Self { default_limits, ..self }
    }

    /// Speaks UGI until `quit` or the end of the input. `quit` stops a search, while the end of the
    /// input lets a search with a limit finish. The agent thinks on a thread of its own, so
    /// `isready` and `stop` are answered at once.
    ///
    /// A command that is refused gets an `info string` with the cause. A `go` that has no move gets
    /// `bestmove none`, as it does after a `position` that was refused.
    ///
    /// # Errors
    ///
    /// Passes on a failure of the input or the output, or to start the thread.
    ///
    /// ```
    /// use flipside::{TicTacToe, protocol::Server, search::Mcts};
    ///
    /// let (commands, mut replies) = ("position startpos moves 0 3 1 4\ngo nodes 5000\n", Vec::new());
    /// Server::for_board("bot", Mcts::new(1), TicTacToe::new()).ugi(commands.as_bytes(), &mut replies)?;
    /// assert!(replies.ends_with(b"bestmove 2\n"));
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn ugi(&mut self, input: impl BufRead, output: impl Write + Send) -> io::Result<()>
    where
        A: Send,
        G: Notation<Move: Send> + Send,
    {
        self.speak(Dialect::Ugi, input, output)
    }

    /// The same as [`ugi`](Self::ugi), in UCI or USI. The game's [`Notation`] must be the
    /// protocol's: FEN and `e2e4`, or SFEN and `7g7f`.
    ///
    /// # Errors
    ///
    /// The same as those of `ugi`.
    pub fn speak(
        &mut self,
        dialect: Dialect,
        input: impl BufRead,
        output: impl Write + Send,
    ) -> io::Result<()>
    where
        A: Send,
        G: Notation<Move: Send> + Send,
    {
        ugi::serve(self, dialect.words(), input, output)
    }
}

#[cfg(feature = "protocol")]
impl<A: Agent<G>, G: crate::Variant> Server<A, G> {
    /// Speaks GTP, version 2, until `quit` or the end of the input. Every command is answered, in
    /// order.
    ///
    /// # Errors
    ///
    /// Passes on a failure of the input or the output.
    ///
    /// ```
    /// use flipside::{protocol::Server, search::RandomAgent};
    ///
    /// let mut replies = Vec::new();
    /// Server::new("dice", RandomAgent::new(1)).gtp("name\n7 play b a1\n".as_bytes(), &mut replies)?;
    /// assert_eq!(replies, b"= dice\n\n?7 illegal move: a disc there flips nothing\n\n");
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn gtp(&mut self, input: impl BufRead, output: impl Write) -> io::Result<()> {
        gtp::serve(self, input, output)
    }

    /// Speaks NBoard's protocol, version 2, until `quit` or the end of the input, either of which
    /// stops a search. So does a failure of the output, which is returned at the next line of input.
    ///
    /// The agent thinks on a thread of its own, so a `ping` is answered at once. Its next search
    /// starts sooner if it looks at [`Limits::is_stopped`], as this crate's agents do. Its values are
    /// shown as [`Discs::of_line`](crate::othello::Discs::of_line) reads them.
    ///
    /// # Errors
    ///
    /// Passes on a failure of the input or the output, or to start the thread.
    pub fn nboard(&mut self, input: impl BufRead, output: impl Write + Send) -> io::Result<()>
    where
        A: Send,
    {
        nboard::serve(self, input, output)
    }
}

fn one_word(text: &str) -> String {
    text.trim().replace(|c: char| c.is_whitespace() || c.is_control(), "_")
}
