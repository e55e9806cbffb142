//! Another program, spoken to in GTP.

use anyhow::{Context, anyhow, bail};
use flipside::console::{Input, Lines};
use std::io::{self, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// How long a program gets to end by itself.
const FAREWELL: Duration = Duration::from_millis(500);

/// The ids of the programs that are running.
fn running() -> MutexGuard<'static, Vec<u32>> {
    static IDS: Mutex<Vec<u32>> = Mutex::new(Vec::new());
    IDS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Each program leads a group of its own, so this also ends what it has started.
#[cfg(unix)]
fn end_group(id: u32) {
    let _ = nix::sys::signal::killpg(
        nix::unistd::Pid::from_raw(id.cast_signed()),
        nix::sys::signal::SIGKILL,
    );
}

#[cfg(not(unix))]
fn end_group(_: u32) {}

/// Ends every program, for an arena that is about to exit, and keeps it from starting more.
pub fn end_all() {
    let running = running();
    running.iter().copied().for_each(end_group);
    std::mem::forget(running);
}

pub struct Process {
    child: Child,
    lines: Receiver<String>,
    timeout: Duration,
}

impl Process {
    /// `words` are the program and its arguments. Each answer may take up to `timeout`.
    pub fn start(words: &[String], timeout: Duration) -> anyhow::Result<Self> {
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut running = running();
        let mut child = command.spawn().with_context(|| format!("can't start {}", words[0]))?;
        running.push(child.id());

        let output = Lines::new(BufReader::new(child.stdout.take().context("it has no output")?));
        let (sender, lines) = mpsc::sync_channel(0);
        std::thread::spawn(move || {
            // A line that is too long or no text can't be an answer.
            let lines = output.filter(|line| {
                !line.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::InvalidData)
            });
            lines.map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Ok(Self { child, lines, timeout })
    }

    /// Returns the first line of the answer. Lines before it are passed over, since some programs
    /// print a banner or their thoughts.
    pub fn ask(&mut self, command: &str) -> anyhow::Result<String> {
        // A program that has gone shows in its output, with any last words.
        let _ = self
            .child
            .stdin
            .as_ref()
            .map(|mut input| input.write_all(format!("{command}\n").as_bytes()));
        let started = Instant::now();
        loop {
            let left = self.timeout.checked_sub(started.elapsed()).ok_or(RecvTimeoutError::Timeout);
            match left.and_then(|left| self.lines.recv_timeout(left)) {
                Ok(line) => match line.split_at_checked(1) {
                    Some(("=", answer)) => return Ok(answer.trim().to_owned()),
                    Some(("?", cause)) => {
                        bail!("it refused `{command}`: {}", Input::new(cause).quoted())
                    }
                    _ => {}
                },
                Err(RecvTimeoutError::Timeout) => {
                    bail!("it gave no answer to `{command}` in {:?}", self.timeout)
                }
                Err(RecvTimeoutError::Disconnected) => {
                    let status = self
                        .end()
                        .map_or_else(|error| error.to_string(), |status| status.to_string());
                    return Err(anyhow!("it ended ({status}) instead of answering `{command}`"));
                }
            }
        }
    }

    fn end(&mut self) -> io::Result<std::process::ExitStatus> {
        if let Some(mut input) = self.child.stdin.take() {
            let _ = input.write_all(b"quit\n");
            drop(input);
            let started = Instant::now();
            while FAREWELL
                .checked_sub(started.elapsed())
                .is_some_and(|left| self.lines.recv_timeout(left).is_ok())
            {}
            // Before the wait, while the id can't belong to another.
            end_group(self.child.id());
            running().retain(|&id| id != self.child.id());
            let _ = self.child.kill();
        }
        self.child.wait()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.end();
    }
}
