//! An agent as an engine. Every `go` gets one `bestmove`, in order, so that a runner never waits
//! in vain.

use super::options::{self, Setting};
use super::thinking::{Job, Task};
use super::{dialect::Words, go, position};
use crate::protocol::Server;
use crate::protocol::conversation::{Action, Listener, Output};
use crate::protocol::lines::{self, Line, first_word, quoted};
use crate::search::{Agent, CancelToken, Limits};
use crate::{History, Notation, Outcome, Player};
use std::io::{self, BufRead, Write};
use std::sync::mpsc;

const NO_GAME: &str = "the last position that was set was refused";

struct Session<G: Notation> {
    words: &'static Words,
    greeting: String,
    start: G,
    default_limits: Limits,
    stops_at_depth: bool,
    lines: usize,
    /// `None` if the last `position` was refused, since the one before it is not the runner's.
    game: Option<History<G>>,
    /// Shared by the searches since the last `stop`.
    stop: CancelToken,
    waiting: Vec<mpsc::Sender<()>>,
}

pub(in crate::protocol) fn serve<G: Notation<Move: Send> + Send>(
    server: &mut Server<impl Agent<G> + Send, G>,
    words: &'static Words,
    input: impl BufRead,
    output: impl Write + Send,
) -> io::Result<()> {
    let output = Output::new(output, |line| line.trim_end().replace(char::is_control, " "));
    let mut session = Session {
        words,
        greeting: format!(
            "id name {} {}\nid author unknown\n{}\n{}ok",
            server.name,
            server.version,
            options::list(words, &server.agent),
            words.greeting
        ),
        start: server.start.clone(),
        default_limits: server
            .default_limits
            .and(&Limits::new().with_cancel(output.failed.clone())),
        stops_at_depth: server.agent.stops_at_depth(),
        lines: 1,
        game: Some(History::new(server.start.clone())),
        stop: CancelToken::new(),
        waiting: Vec::new(),
    };
    output.converse(input, &mut session, |job, output| {
        job.run(words, &mut server.agent, |line| output.say(line));
    })
}

/// Puts a message on one line, since it may quote a game's own text.
fn notice(command: &str, cause: &str) -> String {
    format!("info string Ignored {command}: {}", cause.replace(char::is_control, " "))
}

impl<G: Notation<Move: Send> + Send> Listener for Session<G> {
    type Job = Job<G>;

    /// A script that ends its input still gets the searches that end by themselves.
    fn stop_listening(&mut self, has_quit: bool) {
        if has_quit || !self.waiting.is_empty() {
            self.stop_searches();
        }
    }

    fn read(&mut self, line: &Line) -> Action<Self::Job> {
        let (command, rest) = first_word(&line.text);
        if let (("go", "mate"), Some(answer)) =
            ((command, first_word(rest).0), self.words.no_mate_search)
        {
            return Action::Say(answer.to_owned());
        }
        let rest = if line.is_too_long { Err(lines::TOO_LONG.to_owned()) } else { Ok(rest) };
        let done = match command {
            "go" => {
                let (stop, waiting) = go::is_infinite(&line.text).then(mpsc::channel).unzip();
                self.waiting.extend(stop);
                return Action::Think(Job::Go(rest.and_then(|rest| self.task(rest)), waiting));
            }
            "query" => {
                let refuse = |cause: String| notice(command, &cause) + "\nresponse none";
                let answer = rest.and_then(|rest| self.answer(rest));
                return Action::Say(answer.map_or_else(refuse, |word| format!("response {word}")));
            }
            "isready" => return Action::Say("readyok".to_owned()),
            "quit" => return Action::Quit,
            // The engine doesn't offer to ponder, so it can answer `ponderhit` with a move at once.
            "stop" | "ponderhit" | "gameover" => {
                self.stop_searches();
                Ok(())
            }
            "position" => {
                self.game = None;
                rest.and_then(|rest| position::read(self.words, &self.start, rest))
                    .map(|game| self.game = Some(game))
            }
            "setoption" => match rest.and_then(options::read) {
                Ok(Some(Setting::Resource(resource, amount))) => {
                    return Action::Think(Job::Set(resource, amount));
                }
                Ok(Some(Setting::Lines(lines))) => {
                    self.lines = lines;
                    Ok(())
                }
                ignored => ignored.map(drop),
            },
            _ if command == self.words.greeting => return Action::Say(self.greeting.clone()),
            _ if command == self.words.new_game => {
                self.game = Some(History::new(self.start.clone()));
                return Action::Think(Job::NewGame);
            }
            "" | "debug" => Ok(()),
            _ => return Action::Say(notice(&quoted(command), "there is no such command")),
        };
        done.map_or_else(|cause| Action::Say(notice(command, &cause)), |()| Action::Nothing)
    }
}

impl<G: Notation> Session<G> {
    fn stop_searches(&mut self) {
        std::mem::take(&mut self.stop).cancel();
        self.waiting.clear();
    }

    fn answer(&self, query: &str) -> Result<String, String> {
        let position = self.game.as_ref().ok_or(NO_GAME)?.current();
        Ok(match (query, position.outcome()) {
            ("p1turn", _) => (position.turn() == Player::One).to_string(),
            ("gameover", outcome) => outcome.is_some().to_string(),
            ("result", Some(Outcome::Win(winner))) => format!("p{}win", winner.index() + 1),
            ("result", Some(Outcome::Draw)) => "draw".to_owned(),
            ("result", None) => "none".to_owned(),
            _ => return Err("the queries are p1turn, gameover and result".to_owned()),
        })
    }

    fn task(&self, text: &str) -> Result<Task<G>, String> {
        let game = self.game.as_ref().ok_or(NO_GAME)?;
        let limits = go::read(self.words, game.current().turn(), text)?;
        let needs_no_more = go::is_infinite(text)
            || limits.game_clock().is_some()
            || limits.time().is_some()
            || limits.nodes().is_some()
            || limits.depth().is_some() && self.stops_at_depth;
        let defaults = if needs_no_more {
            self.default_limits.unbounded()
        } else {
            self.default_limits.clone()
        };
        let limits = limits.with_lines(self.lines).with_cancel(self.stop.clone()).and(&defaults);
        let candidates = go::search_moves(game.current(), text);
        Ok(Task { start: game.start().clone(), moves: game.moves().to_vec(), candidates, limits })
    }
}
