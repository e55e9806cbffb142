//! A child process, and lines to and from it. Every wait has a time limit.

use super::ClientError;
use crate::protocol::lines;
use crate::search::{Limits, thread_pool::lock};
use std::io::{self, BufReader, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

/// How long a program gets to end by itself.
const EXIT_GRACE: Duration = Duration::from_millis(500);
/// How often a wait returns, so that its caller can check for a stop.
const POLL: Duration = Duration::from_millis(10);
/// A program that is this far over its clock has lost anyway.
const PAST_THE_CLOCK: Duration = Duration::from_secs(1);

type Program = Arc<Mutex<Child>>;

/// The programs that are running, or `None` once no more may start.
static RUNNING: Mutex<Option<Vec<Program>>> = Mutex::new(Some(Vec::new()));

/// On Unix each program leads its own process group, so this also ends what it has started. The
/// standard library can't signal a group, and we use no `unsafe` here, so a shell does it.
fn kill(program: &Program) {
    let mut child = lock(program);
    if cfg!(unix) {
        let mut kill = Command::new("/bin/sh");
        let _ = kill
            .args(["-c", &format!("kill -s KILL -- -{}", child.id())])
            .stdin(Stdio::null())
            .stderr(Stdio::null())
            .status();
    }
    let _ = child.kill();
}

/// Ends every client's engine, and lets no more start. It is for a program that is about to exit
/// without dropping its clients, as on Ctrl-C, which on Unix doesn't reach the engines.
///
/// ```no_run
/// flipside::protocol::end_all_engines();
/// std::process::exit(130);
/// ```
pub fn end_all_engines() {
    let mut running = lock(&RUNNING);
    running.take().iter().flatten().for_each(kill);
}

pub(in crate::protocol) struct Process {
    program: Program,
    /// `None` once the program is ended.
    input: Option<Sender<String>>,
    output: Receiver<String>,
    timeout: Duration,
    /// The last command, when it was sent, and how long its answer may take.
    command: String,
    sent: Instant,
    allowed: Duration,
}

impl Process {
    pub(super) fn start(mut command: Command, timeout: Duration) -> Result<Self, ClientError> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let program = command.get_program().display().to_string();
        Self::spawn(&mut command, timeout).map_err(|cause| ClientError::Start { program, cause })
    }

    fn spawn(command: &mut Command, timeout: Duration) -> io::Result<Self> {
        let (program, pipes) = {
            let mut running = lock(&RUNNING);
            let running = running.as_mut().ok_or(io::ErrorKind::Interrupted)?;
            let mut child = command.spawn()?;
            let pipes = child.stdin.take().zip(child.stdout.take());
            let program = Arc::new(Mutex::new(child));
            running.push(Arc::clone(&program));
            (program, pipes)
        };
        let (input, commands) = mpsc::channel::<String>();
        let (answers, output) = mpsc::sync_channel(0);
        let command = String::new();
        let sent = Instant::now();
        let process =
            Self { program, input: Some(input), output, timeout, command, sent, allowed: timeout };

        let (mut stdin, stdout) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
        thread::Builder::new()
            .spawn(move || commands.iter().try_for_each(|line| stdin.write_all(line.as_bytes())))?;
        thread::Builder::new().spawn(move || {
            let mut stdout = BufReader::new(stdout);
            let lines = std::iter::from_fn(|| lines::read(&mut stdout).ok()?);
            lines.filter(|line| !line.is_too_long).try_for_each(|line| answers.send(line.text))
        })?;
        Ok(process)
    }

    /// This can't fail: a program that has exited is noticed when its output ends.
    pub(in crate::protocol) fn send(&mut self, command: &str) {
        self.command = command.replace(char::is_control, " ");
        (self.sent, self.allowed) = (Instant::now(), self.timeout);
        let _ = self.input.as_ref().map(|input| input.send(format!("{}\n", self.command)));
    }

    /// Gives the last command the time that `limits` give a search.
    pub(in crate::protocol) fn allow(&mut self, limits: &Limits) {
        let by_time = limits.time().map(|time| time.saturating_add(self.timeout));
        let by_clock = limits
            .game_clock()
            .map(|(left, more)| left.saturating_add(more).saturating_add(PAST_THE_CLOCK));
        self.allowed = by_time.into_iter().chain(by_clock).min().unwrap_or(self.timeout);
    }

    /// Returns the next line, or `None` if there is none for the moment.
    pub(in crate::protocol) fn receive(&mut self) -> Result<Option<String>, ClientError> {
        let Some(left) = self.allowed.checked_sub(self.sent.elapsed()) else {
            return Err(ClientError::Silent {
                command: self.command.clone(),
                waited: self.allowed,
            });
        };
        match self.output.recv_timeout(left.min(POLL)) {
            Ok(line) => Ok(Some(line)),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => {
                let status =
                    self.end().map_or_else(|error| error.to_string(), |status| status.to_string());
                Err(ClientError::Ended { command: self.command.clone(), status })
            }
        }
    }

    /// Skips all lines up to `wanted`, since programs print banners and their thoughts.
    pub(in crate::protocol) fn wait_for(&mut self, wanted: &str) -> Result<(), ClientError> {
        while self.receive()?.is_none_or(|line| line != wanted) {}
        Ok(())
    }

    fn end(&mut self) -> io::Result<ExitStatus> {
        if let Some(input) = self.input.take() {
            let _ = input.send("quit\n".to_owned());
            let started = Instant::now();
            drop(input);
            while EXIT_GRACE
                .checked_sub(started.elapsed())
                .is_some_and(|left| self.output.recv_timeout(left).is_ok())
            {}
            // Before the wait, so that the process id can't have been reused.
            kill(&self.program);
            if let Some(running) = &mut *lock(&RUNNING) {
                running.retain(|other| !Arc::ptr_eq(other, &self.program));
            }
        }
        lock(&self.program).wait()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.end();
    }
}
