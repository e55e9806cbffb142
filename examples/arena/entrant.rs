//! Who takes part in a match.

use crate::common::agents::AgentName;
use crate::outsider::Outsider;
use crate::process::Process;
use flipside::{ActionSpace, Variant, search::Agent};
use std::{fmt, str::FromStr, time::Duration};

#[derive(Clone)]
pub enum Entrant {
    Ours(AgentName),
    /// A program and its arguments.
    Outside(Vec<String>),
}

impl Entrant {
    /// Fails if there is no such program, which is a mistyped command and not a lost match.
    pub fn check(&self) -> anyhow::Result<()> {
        match self {
            Self::Ours(_) => Ok(()),
            Self::Outside(words) => Process::start(words, Duration::ZERO).map(drop),
        }
    }

    pub fn make<G: Variant + ActionSpace>(
        &self,
        start: G,
        evaluate: fn(&G) -> i32,
        seed: u64,
        timeout: Duration,
    ) -> Box<dyn Agent<G> + '_> {
        match self {
            Self::Ours(name) => name.make(start, evaluate, seed),
            Self::Outside(words) => Box::new(Outsider::new(words, timeout, start)),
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
        match text.trim().split_once(':') {
            Some((kind, command)) if kind.eq_ignore_ascii_case("gtp") => match split(command) {
                Some(words) if !words.is_empty() => Ok(Self::Outside(words)),
                Some(_) => Err("gtp needs a command after its colon".to_owned()),
                None => Err("the command has a quote that is never closed".to_owned()),
            },
            _ => text
                .parse()
                .map(Self::Ours)
                .map_err(|cause| format!("{cause}; an outside engine is gtp:COMMAND")),
        }
    }
}

impl fmt::Display for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ours(name) => name.fmt(f),
            Self::Outside(words) => {
                write!(f, "gtp:{}", words.join(" ").replace(char::is_control, " "))
            }
        }
    }
}
