//! An agent as an engine. Every `go` gets one `bestmove`, in order, so that a runner never waits
//! in vain.

use super::{dialect::Words, go, info, position};
use crate::protocol::conversation::{Action, Listener, Output};
use crate::protocol::lines::{self, Line, first_word, quoted};
use crate::protocol::{Server, answer::legal_line};
use crate::search::{Agent, CancelToken, Limits, Report, Withdrawal};
use crate::{History, Notation, Outcome, Player};
use std::io::{self, BufRead, Write};
use std::{ops::ControlFlow, sync::mpsc};

const MOST_LINES: usize = 256;
const NO_GAME: &str = "the last position that was set was refused";

struct Task<G: Notation> {
    game: History<G>,
    limits: Limits,
    /// If the move must wait for `stop`, this hangs up then.
    waiting: Option<mpsc::Receiver<()>>,
}

struct Session<G: Notation> {
    words: &'static Words,
    identity: String,
    start: G,
    default_limits: Limits,
    stops_at_depth: bool,
    lines: usize,
    /// `None` if the last one was refused: the one before it is not the runner's.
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
        identity: format!("{} {}", server.name, server.version),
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
    output.converse(input, &mut session, |task, output| {
        let word =
            task.and_then(|task| think(words, &mut server.agent, task, |line| output.say(line)));
        let word = word.unwrap_or_else(|cause| {
            output.say(&format!("info string No move: {cause}"));
            words.no_move.to_owned()
        });
        output.say(&format!("bestmove {word}"));
    })
}

/// Returns what follows `bestmove`.
fn think<G: Notation>(
    words: &Words,
    agent: &mut impl Agent<G>,
    task: Task<G>,
    say: impl Fn(&str),
) -> Result<String, String> {
    let (position, limits) = (task.game.current(), &task.limits);
    if position.is_over() {
        return Err("the game is over".to_owned());
    }
    let (started, mut shown) = (limits.now(), None);
    let mut show = |report: &Report<G::Move>| {
        if shown.as_ref() != Some(report) {
            let spent =
                limits.now().unwrap_or_default().saturating_sub(started.unwrap_or_default());
            info::write(words, position, report, spent).iter().for_each(|line| say(line));
            shown = Some(report.clone());
        }
        ControlFlow::Continue(())
    };
    agent.follow(&task.game);
    let report = agent.search_with_progress(position, limits, &mut show);
    let _ = show(&report);
    let _ = task.waiting.map(|stop| stop.recv());
    match report.withdrawal() {
        Some(Withdrawal::Resignation) => Ok(words.resignation.to_owned()),
        _ => position::spell(position, legal_line(&report, position)?.first_move()),
    }
}

/// Keeps a message that may quote a game's own text on its line.
fn notice(command: &str, cause: &str) -> String {
    format!("info string Ignored {command}: {}", cause.replace(char::is_control, " "))
}

impl<G: Notation<Move: Send> + Send> Listener for Session<G> {
    type Job = Result<Task<G>, String>;

    /// A script that ends its input still gets the searches that end by themselves.
    fn end(&mut self, has_quit: bool) {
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
            "go" => return Action::Think(rest.and_then(|rest| self.task(rest))),
            "query" => {
                let refuse = |cause: String| notice(command, &cause) + "\nresponse none";
                let answer = rest.and_then(|rest| self.answer(rest));
                return Action::Say(answer.map_or_else(refuse, |word| format!("response {word}")));
            }
            "isready" => return Action::Say("readyok".to_owned()),
            "quit" => return Action::Quit,
            // It doesn't offer to ponder, so a move at once will do.
            "stop" | "ponderhit" | "gameover" => {
                self.stop_searches();
                Ok(())
            }
            "position" => {
                self.game = None;
                rest.and_then(|rest| position::read(self.words, &self.start, rest))
                    .map(|game| self.game = Some(game))
            }
            "setoption" => rest.and_then(|rest| self.set_option(rest)),
            _ if command == self.words.greeting => return Action::Say(self.greeting()),
            _ if command == self.words.new_game => {
                self.game = Some(History::new(self.start.clone()));
                Ok(())
            }
            "" | "debug" => Ok(()),
            _ => return Action::Say(notice(&quoted(command), "there is no such command")),
        };
        done.map_or_else(|cause| Action::Say(notice(command, &cause)), |()| Action::Nothing)
    }
}

impl<G: Notation> Session<G> {
    fn greeting(&self) -> String {
        let option = format!("option name MultiPV type spin default 1 min 1 max {MOST_LINES}");
        format!("id name {}\nid author unknown\n{option}\n{}ok", self.identity, self.words.greeting)
    }

    fn stop_searches(&mut self) {
        std::mem::take(&mut self.stop).cancel();
        self.waiting.clear();
    }

    fn set_option(&mut self, text: &str) -> Result<(), String> {
        let words = Vec::from_iter(text.split_whitespace());
        let lines = match words[..] {
            ["name", name, "value", value] if name.eq_ignore_ascii_case("MultiPV") => {
                value.parse().ok()
            }
            // Every USI program sends these, unasked.
            ["name", "USI_Hash" | "USI_Ponder", ..] => return Ok(()),
            _ => None,
        };
        let lines = lines.filter(|lines| (1..=MOST_LINES).contains(lines));
        self.lines = lines.ok_or(format!("the only option is MultiPV, from 1 to {MOST_LINES}"))?;
        Ok(())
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

    fn task(&mut self, text: &str) -> Result<Task<G>, String> {
        let game = self.game.clone().ok_or(NO_GAME)?;
        let go::Go { limits, is_infinite } = go::read(self.words, game.current().turn(), text)?;
        let needs_no_more = is_infinite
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
        let (stop, waiting) = is_infinite.then(mpsc::channel).unzip();
        self.waiting.extend(stop);
        Ok(Task { game, limits, waiting })
    }
}
