//! How a program reports trouble and ends.

use std::{
    fmt::Display,
    io::{self, Write},
    process::ExitCode,
};

/// Writes a line to standard error. Unlike `eprintln!`, it survives a closed one.
pub fn warn(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// A reader that closes the pipe, as `head` does, has all it wants: that is no failure.
pub fn code(result: anyhow::Result<ExitCode>) -> ExitCode {
    result.unwrap_or_else(|error| match error.downcast_ref::<io::Error>() {
        Some(error) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        _ => {
            warn(format_args!("error: {error:#}"));
            ExitCode::FAILURE
        }
    })
}
