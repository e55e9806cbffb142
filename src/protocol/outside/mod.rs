//! Another program as an agent. It runs until its first failure, which is then remembered.

mod process;

pub(super) use process::Process;
pub use process::end_all_engines;

use crate::search::{Report, Withdrawal};
use std::{io, process::Command, time::Duration};

/// Why an outside engine can't play.
///
/// ```
/// # use flipside::{TicTacToe, protocol::{ClientError, UgiClient}};
/// # use std::{process::Command, time::Duration};
/// let client = UgiClient::<TicTacToe>::new(Command::new("./no-such-engine"), Duration::from_secs(1));
/// assert!(matches!(client.failure(), Some(ClientError::Start { .. })));
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ClientError {
    /// There is no such program, or it can't be run.
    #[error("can't start {program}: {cause}")]
    Start {
        /// Its name.
        program: String,
        /// What the system said.
        cause: io::Error,
    },
    /// It closed its output.
    #[error("it ended ({status}) instead of answering `{command}`")]
    Ended {
        /// The last command that it was sent.
        command: String,
        /// Its exit status.
        status: String,
    },
    /// It took too long.
    #[error("it gave no answer to `{command}` in {waited:?}")]
    Silent {
        /// The last command that it was sent.
        command: String,
        /// How long it had.
        waited: Duration,
    },
    /// It answered a command with an error.
    #[error("it refused `{command}`: {cause}")]
    Refused {
        /// The command.
        command: String,
        /// The start of its answer.
        cause: String,
    },
    /// It chose something that is not a legal move.
    #[error("it played {text}: {cause}")]
    BadMove {
        /// The start of its answer.
        text: String,
        /// Why the game refused that.
        cause: String,
    },
    /// The protocol has no way to tell it the position.
    #[error("it can't be told the position: {0}")]
    Unsayable(String),
}

pub(super) struct Outside(Result<Process, ClientError>);

impl Outside {
    pub(super) fn start(command: Command, timeout: Duration) -> Self {
        Self(Process::start(command, timeout))
    }

    pub(super) fn failure(&self) -> Option<&ClientError> {
        self.0.as_ref().err()
    }

    /// Runs `exchange`, unless the program has failed. If it fails now, it is ended.
    pub(super) fn talk<T>(
        &mut self,
        exchange: impl FnOnce(&mut Process) -> Result<T, ClientError>,
    ) -> Option<T> {
        exchange(self.0.as_mut().ok()?).map_err(|failure| self.0 = Err(failure)).ok()
    }

    pub(super) fn report<M: Copy>(
        &mut self,
        search: impl FnOnce(&mut Process) -> Result<Report<M>, ClientError>,
    ) -> Report<M> {
        self.talk(search).unwrap_or_else(|| {
            let cause = self.failure().map(ToString::to_string).unwrap_or_default();
            Report::of_withdrawal(Withdrawal::Failure(cause.replace(char::is_control, " ")))
        })
    }
}
