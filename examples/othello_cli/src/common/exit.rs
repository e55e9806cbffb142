//! How a program reports trouble and ends.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::{
    fmt::Display,
    io::{self, Write},
    process::ExitCode,
};

/// The shell's code for a program that Ctrl-C has ended.
pub const INTERRUPTED: u8 = 130;

static HAS_FAILED: AtomicBool = AtomicBool::new(false);

/// The error of a program that a signal has stopped.
#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub struct Interrupted;

/// Writes a line to standard error. Unlike `eprintln!`, it survives a closed one.
pub fn warn(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// Makes the exit code 1 however the program goes on, even if its output is closed.
pub fn fail() {
    HAS_FAILED.store(true, Relaxed);
}

/// A reader that closes the pipe, as `head` does, has all it wants: that alone is no failure.
pub fn code(result: anyhow::Result<ExitCode>) -> ExitCode {
    let is_closed_pipe = |error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe;
    let code = result.unwrap_or_else(|error| {
        if error.downcast_ref().is_some_and(is_closed_pipe) {
            return ExitCode::SUCCESS;
        }
        warn(format_args!("error: {error:#}"));
        if error.is::<Interrupted>() { INTERRUPTED.into() } else { ExitCode::FAILURE }
    });
    if code == ExitCode::SUCCESS && HAS_FAILED.load(Relaxed) { ExitCode::FAILURE } else { code }
}
