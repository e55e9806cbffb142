//! Who takes part in a match.

use crate::common::agents::AgentName;
use flipside::protocol::{ClientError, GtpClient, UgiClient};
use flipside::{ActionSpace, Othello, Variant, board::Rules, search::Agent};
use std::{fmt, process::Command, str::FromStr, time::Duration};

#[derive(Clone)]
pub enum Entrant {
    Ours(AgentName),
    /// A program and its arguments.
    Gtp(Vec<String>),
    Ugi(Vec<String>),
}

fn command(words: &[String]) -> Command {
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]);
    command
}

impl Entrant {
    /// Fails if there is no such program, which is a mistyped command and not a lost match.
    pub fn check(&self) -> anyhow::Result<()> {
        let (Self::Gtp(words) | Self::Ugi(words)) = self else { return Ok(()) };
        // This client only starts the program, whatever that speaks.
        match GtpClient::<Othello>::new(command(words), Duration::ZERO).failure() {
            Some(failure @ ClientError::Start { .. }) => anyhow::bail!("{failure}"),
            _ => Ok(()),
        }
    }

    pub fn make<G: Variant + ActionSpace>(
        &self,
        start: G,
        evaluate: fn(&G) -> i32,
        seed: u64,
        timeout: Duration,
    ) -> Box<dyn Agent<G>> {
        match self {
            Self::Ours(name) => name.make(start, evaluate, seed),
            Self::Gtp(words) => Box::new(GtpClient::new(command(words), timeout)),
            Self::Ugi(words) => {
                // UGI has no word for another board, so that is sent as a position.
                let client = UgiClient::new(command(words), timeout);
                let is_standard = start.rules() == Rules::STANDARD;
                Box::new(if is_standard { client.with_startpos(start) } else { client })
            }
        }
    }
}

/// Splits a command as this platform does: on Windows a backslash is part of a path.
fn split(command: &str) -> Option<Vec<String>> {
    #[cfg(windows)]
    return Some(winsplit::split(command));
    #[cfg(not(windows))]
    shlex::split(command)
}

impl FromStr for Entrant {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (kind, command) = text.trim().split_once(':').unwrap_or_default();
        let outside = match kind.to_lowercase().as_str() {
            "gtp" => Self::Gtp,
            "ugi" => Self::Ugi,
            _ => {
                let explain =
                    |cause| format!("{cause}; an outside engine is gtp:COMMAND or ugi:COMMAND");
                return text.parse().map(Self::Ours).map_err(explain);
            }
        };
        match split(command) {
            Some(words) if !words.is_empty() => Ok(outside(words)),
            Some(_) => Err(format!("{kind} needs a command after its colon")),
            None => Err("the command has a quote that is never closed".to_owned()),
        }
    }
}

impl fmt::Display for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (kind, words) = match self {
            Self::Ours(name) => return name.fmt(f),
            Self::Gtp(words) => ("gtp", words),
            Self::Ugi(words) => ("ugi", words),
        };
        write!(f, "{kind}:{}", words.join(" ").replace(char::is_control, " "))
    }
}
