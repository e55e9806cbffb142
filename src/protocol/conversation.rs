//! A server that listens while it thinks: the caller's thread reads and answers, and another searches.

use super::lines::{self, Line};
use crate::search::{CancelToken, thread_pool::lock};
use std::io::{self, BufRead, Write};
use std::sync::{Mutex, PoisonError, mpsc, mpsc::TrySendError};
use std::{panic::resume_unwind, thread};

/// At least as much stack as a program's main thread has.
const THINKING_STACK: usize = 16 << 20;
/// With so many jobs waiting, the next line is read only once there is room.
const MOST_JOBS: usize = 4096;

pub(super) enum Action<J> {
    Nothing,
    Say(String),
    Think(J),
    Quit,
}

pub(super) trait Listener {
    type Job: Send;

    fn read(&mut self, line: &Line) -> Action<Self::Job>;

    /// Cancels the jobs that shouldn't be waited for. This is called at `quit`, at the end of the
    /// input, and when the queue is full.
    fn stop_listening(&mut self, has_quit: bool);
}

/// The server's output. It keeps its first failure, and writes nothing after that.
pub(super) struct Output<W> {
    writer: Mutex<io::Result<W>>,
    /// Makes a text fit to be one line of the protocol.
    clean: fn(&str) -> String,
    pub(super) failed: CancelToken,
}

impl<W: Write + Send> Output<W> {
    pub(super) fn new(writer: W, clean: fn(&str) -> String) -> Self {
        Self { writer: Mutex::new(Ok(writer)), clean, failed: CancelToken::new() }
    }

    pub(super) fn say(&self, line: &str) {
        self.say_unless(|| false, line);
    }

    /// Writes the line unless `is_unwanted`, which is called under the output's lock.
    pub(super) fn say_unless(&self, is_unwanted: impl FnOnce() -> bool, line: &str) {
        let line = (self.clean)(line) + "\n";
        let mut output = lock(&self.writer);
        if let Ok(writer) = &mut *output
            && !is_unwanted()
            && let Err(error) = writer.write_all(line.as_bytes()).and_then(|()| writer.flush())
        {
            *output = Err(error);
            self.failed.cancel();
        }
    }

    /// Gives `listener` each line of `input`, and `think` each of its jobs in turn.
    pub(super) fn converse<L: Listener>(
        self,
        mut input: impl BufRead,
        listener: &mut L,
        mut think: impl FnMut(L::Job, &Self) + Send,
    ) -> io::Result<()> {
        let (jobs, queue) = mpsc::sync_channel::<Box<L::Job>>(MOST_JOBS);
        let think = || queue.into_iter().for_each(|job| think(*job, &self));
        thread::scope(|scope| {
            let thinker =
                thread::Builder::new().stack_size(THINKING_STACK).spawn_scoped(scope, think)?;
            let mut listen = || {
                while !self.failed.is_cancelled() && !thinker.is_finished() {
                    let Some(line) = lines::read(&mut input)? else { return Ok(false) };
                    match listener.read(&line) {
                        Action::Nothing => {}
                        Action::Say(text) => text.lines().for_each(|line| self.say(line)),
                        Action::Think(job) => {
                            if let Err(TrySendError::Full(job)) = jobs.try_send(Box::new(job)) {
                                listener.stop_listening(false);
                                let _ = jobs.send(job);
                            }
                        }
                        Action::Quit => break,
                    }
                }
                io::Result::Ok(true)
            };
            let has_quit = listen();
            listener.stop_listening(!matches!(has_quit, Ok(false)));
            drop(jobs);
            thinker.join().unwrap_or_else(|panic| resume_unwind(panic));
            has_quit
        })?;
        self.writer.into_inner().unwrap_or_else(PoisonError::into_inner).map(drop)
    }
}
