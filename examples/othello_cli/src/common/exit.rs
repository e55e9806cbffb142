//! How a program reports trouble and ends.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{
    fmt::Display,
    io::{self, Write},
    process::ExitCode,
};

/// The shell's code for a program that Ctrl-C has ended.
pub const INTERRUPTED: u8 = 130;

static HAS_FAILED: AtomicBool = AtomicBool::new(false);
static HELD_WARNINGS: Mutex<Option<Vec<String>>> = Mutex::new(None);

/// The error of a program that a signal has stopped.
#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub struct Interrupted;

/// Writes a line to standard error. Unlike `eprintln!`, it survives a closed one.
pub fn warn(message: impl Display) {
    match &mut *held_warnings() {
        Some(held) => held.push(message.to_string()),
        None => _ = writeln!(io::stderr(), "{message}"),
    }
}

fn held_warnings() -> MutexGuard<'static, Option<Vec<String>>> {
    HELD_WARNINGS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Keeps any warnings until `work` is done, since a full screen would paint over them.
pub fn with_warnings_held<T>(work: impl FnOnce() -> T) -> T {
    *held_warnings() = Some(Vec::new());
    let result = work();
    let held = held_warnings().take();
    held.into_iter().flatten().for_each(warn);
    result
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
