//! Taking turns, until the game ends or is stopped.

use super::commands::{Next, think};
use super::front::{Front, Request};
use super::session::Conclusion;
use super::terminal::{Plain, Terminal};
use super::{input::Input, lines, lines::Lines, setup::Console};
use crate::search::Limits;
use crate::{History, MoveText, Outcome};
use std::io::{self, BufRead, Write};

impl<G: MoveText, F: Front<G>> Console<G, F> {
    /// Plays until the game or the input ends, or until `quit`. The last line says how the game stands.
    ///
    /// # Errors
    ///
    /// Passes on a failure of the input or the output, and fails if the computer plays an illegal
    /// move. What was played is still in the [`session`](Self::session).
    pub fn run(&mut self, input: impl BufRead, output: impl Write) -> io::Result<()> {
        self.run_on(&mut Plain { lines: Lines::new(input), output })
    }

    /// The same as [`run`](Self::run), on a terminal of your own.
    ///
    /// # Errors
    ///
    /// The same as those of `run`.
    pub fn run_on(&mut self, terminal: &mut dyn Terminal) -> io::Result<()> {
        self.players = [None, None];
        let has_said_the_verdict = loop {
            let game = self.session.position();
            if let Some((mv, reason)) = self.front.forced(game) {
                writeln!(terminal.screen(), "{} {reason}.", self.mover())?;
                self.session.play(mv).map_err(io::Error::other)?;
                continue;
            }
            let history = self.session.history();
            let is_over = self.session.shows_the_end();
            self.send_pictures(terminal);
            terminal.show_board(&self.front.draw(&history))?;
            let says_the_verdict = is_over && terminal.is_interactive();
            if says_the_verdict {
                writeln!(
                    terminal.screen(),
                    "{}",
                    self.verdict(&history, self.session.shown_conclusion())
                )?;
            }
            let next = match is_over {
                _ if self.is_reviewing => self.prompt_for_a_move(terminal)?,
                true if !terminal.is_interactive() => Next::Stop,
                false if self.plays_itself(game) => Next::Think,
                _ => self.prompt_for_a_move(terminal)?,
            };
            match next {
                Next::Think if !self.play_for_the_computer(terminal)? => break false,
                Next::SayAndDraw(message) => writeln!(terminal.screen(), "{message}")?,
                Next::Stop => break says_the_verdict,
                _ => {}
            }
        };
        if !has_said_the_verdict {
            writeln!(terminal.screen(), "{}", self.last_verdict())?;
        }
        terminal.screen().flush()
    }

    /// Plays the computer's move if it has the turn, and tells whether it did.
    fn play_for_the_computer(&mut self, terminal: &mut dyn Terminal) -> io::Result<bool> {
        let report = self.ask_the_computer(|agent, history| {
            agent.follow(history);
            think(agent, history.current(), &Limits::new(), terminal)
        });
        let game = self.session.position();
        let side = self.mover();
        if let Some(withdrawal) = report.withdrawal() {
            writeln!(terminal.screen(), "{side} stops: {withdrawal}.")?;
        }
        let Some(mv) = report.best_move().filter(|_| !terminal.interruption().is_stopped()) else {
            return Ok(false);
        };
        writeln!(terminal.screen(), "{side} plays {}.", self.front.spell(game, mv))?;
        self.play(mv).map(|()| true).map_err(io::Error::other)
    }

    /// Prompts until a line is a move, or a command that changes the game.
    fn prompt_for_a_move(&mut self, terminal: &mut dyn Terminal) -> io::Result<Next> {
        let standing = self.front.standing_request(self.session.position());
        if let Some(request @ (Request::Say(_) | Request::Scores(_))) = standing
            && !self.session.shows_the_end()
            && let Ok(Next::Say(message)) | Err(message) = self.carry_out(request, terminal)
        {
            writeln!(terminal.screen(), "{message}")?;
        }
        loop {
            self.send_pictures(terminal);
            let game = self.session.position();
            let side = self.mover();
            let conclusion = self.session.shown_conclusion();
            let question = match game.is_over() {
                _ if conclusion == Some(Conclusion::Resignation) => {
                    format!("{side} has resigned (undo, help or quit):")
                }
                false if conclusion.is_some() => {
                    "The game ended here (undo, help or quit):".to_owned()
                }
                true => format!("The game is over ({}):", self.front.question(game)),
                false if self.plays_itself(game) => {
                    format!("{side} to move (go lets the computer play on):")
                }
                false => format!("{side} to move ({}):", self.front.question(game)),
            };
            let line = terminal.ask(&question).transpose();
            let Some(line) = line else { return Ok(Next::Stop) };
            let obeyed = match line
                .and_then(|line| lines::check_length(line.as_bytes()).map(|()| line))
            {
                Ok(line) => self.run_command(&Input::new(&line), terminal),
                Err(error) if error.kind() == io::ErrorKind::InvalidData => Err(error.to_string()),
                Err(error) => return Err(error),
            };
            match obeyed {
                Ok(Next::AskAgain) => {}
                Ok(Next::Say(message)) | Err(message) => writeln!(terminal.screen(), "{message}")?,
                Ok(next) => {
                    self.front.forget_input();
                    return Ok(next);
                }
            }
        }
    }

    fn send_pictures(&self, terminal: &mut dyn Terminal) {
        if terminal.is_interactive() {
            terminal.set_pictures(self.front.pictures(&self.session.history()));
        }
    }

    fn mover(&self) -> &str {
        &self.sides[self.session.position().turn().index()]
    }

    /// Says how the current line stands at its end.
    pub(super) fn last_verdict(&self) -> String {
        self.verdict(&self.session.game(), self.session.last_conclusion())
    }

    fn verdict(&self, game: &History<G>, conclusion: Option<Conclusion>) -> String {
        if conclusion == Some(Conclusion::Resignation) {
            let winner = &self.sides[game.current().turn().opponent().index()];
            return self
                .front
                .resignation(game)
                .unwrap_or_else(|| format!("{winner} wins by resignation"));
        }
        self.front.verdict(game).unwrap_or_else(|| match game.current().outcome() {
            Some(Outcome::Win(side)) => format!("{} wins", self.sides[side.index()]),
            Some(Outcome::Draw) => "Draw".to_owned(),
            None => "Stopped before the end".to_owned(),
        })
    }
}
