//! NBoard's protocol. The caller's thread reads, keeps the game and answers `ping`; another thinks.
//!
//! A `ping` cancels every search before it. A request's output is written only if, under the
//! output's lock, it is still wanted. So nothing of it can follow the `pong`.

mod game;
mod thinking;

use super::Server;
use super::conversation::{Action, Listener, Output};
use super::lines::{self, Line, first_word};
use crate::search::{Agent, CancelToken, Limits};
use crate::{ParseError, Variant, board::Rules};
use game::TimedGame;
use std::io::{self, BufRead, Write};
use thinking::{Job, Request};

const NO_GAME: &str = "the last game that was set was refused";

struct Session<G: Variant> {
    /// The rules for a game that doesn't state its own.
    rules: Rules,
    name: String,
    default_limits: Limits,
    stops_at_depth: bool,
    /// `None` if the last `set game` was refused, since the game before it is not the one on
    /// NBoard's screen.
    game: Option<TimedGame<G>>,
    depth: Option<u32>,
    /// Shared by the requests since the last `ping`.
    wanted: CancelToken,
}

pub(super) fn serve<G: Variant>(
    server: &mut Server<impl Agent<G> + Send, G>,
    input: impl BufRead,
    output: impl Write + Send,
) -> io::Result<()> {
    // Any other character can crash NBoard's reader.
    let output = Output::new(output, |line| {
        line.replace('…', "...").replace(|c: char| !matches!(c, ' '..='~'), "?")
    });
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
    let think = |job: Job<G>, output: &Output<_>| {
        if !job.wanted.is_cancelled() {
            job.run(&mut server.agent, |line| {
                output.say_unless(|| job.wanted.is_cancelled(), line)
            });
        }
    };
    output.converse(input, &mut session, think)
}

fn count(text: &str) -> Result<u32, String> {
    let count = text.parse().ok().filter(|&count| count > 0);
    count.ok_or_else(|| ParseError::unexpected(text, "a whole number from 1").to_string())
}

impl<G: Variant> Listener for Session<G> {
    type Job = Job<G>;

    fn stop_listening(&mut self, _has_quit: bool) {
        std::mem::take(&mut self.wanted).cancel();
    }

    fn read(&mut self, line: &Line) -> Action<Job<G>> {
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
        self.run_command(command, argument)
            .unwrap_or_else(|cause| Action::Say(format!("status Ignored {command}: {cause}")))
    }
}

impl<G: Variant> Session<G> {
    fn run_command(&mut self, command: &str, argument: &str) -> Result<Action<Job<G>>, String> {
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
            "learn" => return self.job(Request::Learn, 1),
            "quit" => return Ok(Action::Quit),
            "set game" => self.game = Some(TimedGame::from_ggf(argument, self.rules)?),
            "set depth" => self.depth = Some(count(argument)?),
            "move" => self.game.as_mut().ok_or(NO_GAME)?.play(argument)?,
            _ => {}
        }
        Ok(Action::Nothing)
    }

    fn job(&self, request: Request, lines: u32) -> Result<Action<Job<G>>, String> {
        let game = self.game.as_ref().ok_or(NO_GAME)?;
        let clock = game.clock().filter(|_| request == Request::Go);
        // `learn` must not be cancelled by the next `ping`.
        let wanted =
            if request == Request::Learn { CancelToken::new() } else { self.wanted.clone() };
        let mut asked = Limits::new().with_lines(lines as usize).with_cancel(wanted.clone());
        if let Some(depth) = self.depth {
            asked = asked.with_depth(depth);
        }
        if let Some((left, increment)) = clock {
            asked = asked.with_game_clock(left, increment);
        }
        let limits = match clock.is_some() || self.depth.is_some() && self.stops_at_depth {
            true => asked.and(&self.default_limits.unbounded()),
            false => asked.and(&self.default_limits),
        };
        Ok(Action::Think(Job { request, game: game.history.clone(), limits, wanted }))
    }
}
