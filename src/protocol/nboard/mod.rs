//! NBoard's protocol. The caller's thread reads, keeps the game and answers `ping`; another thinks.
//!
//! A `ping` cancels every request before it. A request's output is written only if, under the
//! output's lock, it is still wanted. So nothing of it can follow the `pong`.

mod game;
mod thinking;

use super::Server;
use super::lines::{self, Line, first_word};
use crate::search::{Agent, CancelToken, Limits};
use crate::{Othello, ParseError};
use game::TimedGame;
use std::io::{self, BufRead, Write};
use std::sync::{Mutex, MutexGuard, PoisonError, mpsc};
use std::{panic::resume_unwind, thread};
use thinking::{Job, Request};

/// As much as a program's main thread has, and more.
const THINKING_STACK: usize = 16 << 20;

/// Keeps its first failure, after which it writes nothing.
struct Output<W>(Mutex<io::Result<W>>);

impl<W: Write> Output<W> {
    fn lock(&self) -> MutexGuard<'_, io::Result<W>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn say_unless(&self, is_unwanted: impl FnOnce() -> bool, line: &str) {
        let mut output = self.lock();
        if let Ok(writer) = &mut *output
            && !is_unwanted()
            && let Err(error) =
                writer.write_all(format!("{line}\n").as_bytes()).and_then(|()| writer.flush())
        {
            *output = Err(error);
        }
    }
}

enum Action {
    Nothing,
    Say(String),
    Think(Job),
    Quit,
}

struct Session {
    name: String,
    default_limits: Limits,
    game: TimedGame,
    depth: Option<u32>,
    /// Shared by the requests since the last `ping`.
    wanted: CancelToken,
}

pub(super) fn serve(
    server: &mut Server<impl Agent<Othello> + Send>,
    mut input: impl BufRead,
    output: impl Write + Send,
) -> io::Result<()> {
    let mut session = Session {
        name: server.name.clone(),
        default_limits: server.default_limits.clone(),
        game: TimedGame::default(),
        depth: None,
        wanted: CancelToken::new(),
    };
    let (output, (jobs, queue)) = (Output(Mutex::new(Ok(output))), mpsc::channel::<Job>());
    let think = || {
        for job in queue.into_iter().filter(|job| !job.limits.is_stopped()) {
            job.run(&mut server.agent, |line| output.say_unless(|| job.limits.is_stopped(), line));
        }
    };
    thread::scope(|scope| {
        let thinker =
            thread::Builder::new().stack_size(THINKING_STACK).spawn_scoped(scope, think)?;
        let mut converse = || {
            while output.lock().is_ok() && !thinker.is_finished() {
                match lines::read(&mut input)?.map_or(Action::Quit, |line| session.read(&line)) {
                    Action::Nothing => {}
                    Action::Say(line) => output.say_unless(|| false, &line),
                    Action::Think(job) => _ = jobs.send(job),
                    Action::Quit => break,
                }
            }
            io::Result::Ok(())
        };
        let conversed = converse();
        session.wanted.cancel();
        drop(jobs);
        thinker.join().unwrap_or_else(|panic| resume_unwind(panic));
        conversed
    })?;
    output.0.into_inner().unwrap_or_else(PoisonError::into_inner).map(drop)
}

fn count(text: &str) -> Result<u32, String> {
    let count = text.parse().ok().filter(|&count| count > 0);
    count.ok_or_else(|| ParseError::unexpected(text, "a whole number from 1").to_string())
}

impl Session {
    fn read(&mut self, line: &Line) -> Action {
        let text = line.text.as_str();
        let (word, rest) = first_word(text);
        let (command, argument) = match (word, first_word(rest)) {
            ("set", ("game", argument)) => ("set game", argument),
            ("set", ("depth", argument)) => ("set depth", argument),
            _ => (word, rest),
        };
        if line.is_too_long {
            return Action::Say(format!("status Ignored a command: {}", lines::TOO_LONG));
        }
        // Only a known command is refused, so its name is safe to show.
        self.obey(command, argument)
            .unwrap_or_else(|cause| Action::Say(format!("status Ignored {command}: {cause}")))
    }

    fn obey(&mut self, command: &str, argument: &str) -> Result<Action, String> {
        match command {
            "nboard" => return Ok(Action::Say(format!("set myname {}", self.name))),
            "ping" => {
                let number: i64 = argument
                    .parse()
                    .map_err(|_| ParseError::unexpected(argument, "a whole number").to_string())?;
                std::mem::take(&mut self.wanted).cancel();
                return Ok(Action::Say(format!("pong {number}")));
            }
            "go" => return Ok(self.job(Request::Go, 1)),
            "hint" => return Ok(self.job(Request::Hint, count(argument)?)),
            "analyze" => return Ok(self.job(Request::Analyze, 1)),
            "learn" => return Ok(Action::Say("learned".to_owned())),
            "quit" => return Ok(Action::Quit),
            "set game" => self.game = TimedGame::from_ggf(argument)?,
            "set depth" => self.depth = Some(count(argument)?),
            "move" => self.game.play(argument)?,
            _ => {}
        }
        Ok(Action::Nothing)
    }

    fn job(&self, request: Request, lines: u32) -> Action {
        let clock = self.game.clock().filter(|_| request == Request::Go);
        let limits = match (self.depth, clock) {
            (None, None) => self.default_limits.clone(),
            (Some(depth), _) => Limits::new().with_depth(depth),
            (None, Some(_)) => Limits::new(),
        };
        let limits = clock
            .into_iter()
            .fold(limits, |limits, (left, increment)| limits.with_game_clock(left, increment));
        let limits = limits.with_lines(lines as usize).with_cancel(self.wanted.clone());
        Action::Think(Job { request, game: self.game.history.clone(), limits })
    }
}
