//! NBoard's protocol. The caller's thread reads, keeps the game and answers `ping`; another thinks.
//!
//! A `ping` cancels every request before it. A request's output is written only if, under the
//! output's lock, it is still wanted. So nothing of it can follow the `pong`.

mod game;
mod thinking;

use super::Server;
use super::lines::{self, Line, first_word};
use crate::search::{Agent, CancelToken, Limits};
use crate::{ParseError, Variant, board::Rules};
use game::TimedGame;
use std::io::{self, BufRead, Write};
use std::sync::{Mutex, PoisonError, mpsc};
use std::{panic::resume_unwind, thread};
use thinking::{Job, Request};

/// As much as a program's main thread has, and more.
const THINKING_STACK: usize = 16 << 20;
const NO_GAME: &str = "the last game that was set was refused";

/// Keeps its first failure, after which it writes nothing.
struct Output<W> {
    writer: Mutex<io::Result<W>>,
    failed: CancelToken,
}

impl<W: Write> Output<W> {
    fn say_unless(&self, is_unwanted: impl FnOnce() -> bool, line: &str) {
        // Any other character can end NBoard's reader for good.
        let line = line.replace('…', "...").replace(|c: char| !matches!(c, ' '..='~'), "?") + "\n";
        let mut output = self.writer.lock().unwrap_or_else(PoisonError::into_inner);
        if let Ok(writer) = &mut *output
            && !is_unwanted()
            && let Err(error) = writer.write_all(line.as_bytes()).and_then(|()| writer.flush())
        {
            *output = Err(error);
            self.failed.cancel();
        }
    }
}

enum Action<G: Variant> {
    Nothing,
    Say(String),
    Think(Job<G>),
    Quit,
}

struct Session<G: Variant> {
    /// For a game that doesn't give its own.
    rules: Rules,
    name: String,
    default_limits: Limits,
    stops_at_depth: bool,
    /// `None` if the last one was refused: the game before it is not the one on the screen.
    game: Option<TimedGame<G>>,
    depth: Option<u32>,
    /// Shared by the requests since the last `ping`.
    wanted: CancelToken,
}

pub(super) fn serve<G: Variant>(
    server: &mut Server<impl Agent<G> + Send, G>,
    mut input: impl BufRead,
    output: impl Write + Send,
) -> io::Result<()> {
    let output = Output { writer: Mutex::new(Ok(output)), failed: CancelToken::new() };
    let mut session = Session {
        rules: server.start.rules(),
        name: server.name.clone(),
        default_limits: server
            .default_limits
            .and(&Limits::new().with_cancel(output.failed.clone())),
        stops_at_depth: server.agent.stops_at_depth(),
        game: Some(TimedGame::new(server.start)),
        depth: None,
        wanted: CancelToken::new(),
    };
    let (jobs, queue) = mpsc::channel::<Job<G>>();
    let think = || {
        for job in queue.into_iter().filter(|job| !job.wanted.is_cancelled()) {
            job.run(&mut server.agent, |line| {
                output.say_unless(|| job.wanted.is_cancelled(), line)
            });
        }
    };
    thread::scope(|scope| {
        let thinker =
            thread::Builder::new().stack_size(THINKING_STACK).spawn_scoped(scope, think)?;
        let mut converse = || {
            while !output.failed.is_cancelled() && !thinker.is_finished() {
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
    output.writer.into_inner().unwrap_or_else(PoisonError::into_inner).map(drop)
}

fn count(text: &str) -> Result<u32, String> {
    let count = text.parse().ok().filter(|&count| count > 0);
    count.ok_or_else(|| ParseError::unexpected(text, "a whole number from 1").to_string())
}

impl<G: Variant> Session<G> {
    fn read(&mut self, line: &Line) -> Action<G> {
        let text = line.text.as_str();
        let (word, rest) = first_word(text);
        let (command, argument) = match (word, first_word(rest)) {
            ("set", ("game", argument)) => ("set game", argument),
            ("set", ("depth", argument)) => ("set depth", argument),
            _ => (word, rest),
        };
        self.game.take_if(|_| command == "set game");
        if line.is_too_long {
            return Action::Say(format!("status Ignored a command: {}", lines::TOO_LONG));
        }
        // Only a known command is refused, so its name is safe to show.
        self.obey(command, argument)
            .unwrap_or_else(|cause| Action::Say(format!("status Ignored {command}: {cause}")))
    }

    fn obey(&mut self, command: &str, argument: &str) -> Result<Action<G>, String> {
        match command {
            "nboard" => return Ok(Action::Say(format!("set myname {}", self.name))),
            "ping" => {
                let number: i64 = argument
                    .parse()
                    .map_err(|_| ParseError::unexpected(argument, "a whole number").to_string())?;
                std::mem::take(&mut self.wanted).cancel();
                return Ok(Action::Say(format!("pong {number}")));
            }
            "go" => return self.job(Request::Go, 1),
            "hint" => return self.job(Request::Hint, count(argument)?),
            "analyze" => return self.job(Request::Analyze, 1),
            "learn" => return Ok(Action::Say("learned".to_owned())),
            "quit" => return Ok(Action::Quit),
            "set game" => self.game = Some(TimedGame::from_ggf(argument, self.rules)?),
            "set depth" => self.depth = Some(count(argument)?),
            "move" => self.game.as_mut().ok_or(NO_GAME)?.play(argument)?,
            _ => {}
        }
        Ok(Action::Nothing)
    }

    fn job(&self, request: Request, lines: u32) -> Result<Action<G>, String> {
        let game = self.game.as_ref().ok_or(NO_GAME)?;
        let clock = game.clock().filter(|_| request == Request::Go);
        let wanted = self.wanted.clone();
        let mut asked = Limits::new().with_lines(lines as usize).with_cancel(wanted.clone());
        asked = self.depth.into_iter().fold(asked, Limits::with_depth);
        asked =
            clock.into_iter().fold(asked, |asked, (left, more)| asked.with_game_clock(left, more));
        let limits = match clock.is_some() || self.depth.is_some() && self.stops_at_depth {
            true => asked.and(&self.default_limits.unbounded()),
            false => asked.and(&self.default_limits),
        };
        Ok(Action::Think(Job { request, game: game.history.clone(), limits, wanted }))
    }
}
