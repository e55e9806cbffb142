//! The turn-taking that every console shares. It knows a game only through `Game` and `Front`.

use super::input::{Lines, normalise};
use super::interrupt::{self, Interrupt};
use flipside::search::{Agent, Limits};
use flipside::{Game, History, Outcome, Player};
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

/// Far more than it takes to stop the computer and save a game.
pub const PATIENCE: Duration = Duration::from_secs(10);

const COMMANDS: &str = "  undo     take back your last move
  redo     play it again
  hint     ask the computer for a move
  help     show this
  quit     stop the game";

type Move<F> = <<F as Front>::Game as Game>::Move;

/// Who plays a side.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Seat {
    #[value(alias = "person")]
    Human,
    Computer,
}

#[derive(clap::Args)]
pub struct Computer<const TOP_LEVEL: u8 = 5, const DEFAULT_LEVEL: u8 = 3> {
    #[arg(long, help = format!("How well the computer plays, from 1 to {TOP_LEVEL}"))]
    #[arg(default_value_t = DEFAULT_LEVEL, value_parser = clap::value_parser!(u8).range(1..=TOP_LEVEL.into()))]
    level: u8,
    /// Make the computer's choices repeatable [default: they vary]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

/// What a line of input asks for.
#[allow(dead_code, reason = "not every game has every kind of request")]
pub enum Request<M> {
    Play(M),
    Stop,
    /// Nothing for the console to do but say this, if anything.
    Handled(Option<String>),
}

/// How one game looks and is typed.
pub trait Front {
    type Game: Game;
    /// The sides' names, by `Player::index`.
    const SIDES: [&str; 2];

    /// The lines of `help` that are this game's own.
    fn help(&self) -> String;

    fn draw(&self, history: &History<Self::Game>) -> String;

    /// What to type, in a few words.
    fn question(&self) -> String;

    /// Reads a line that is no shared command, or says in one line what is wrong with it.
    fn understand(
        &mut self,
        line: &str,
        history: &History<Self::Game>,
    ) -> Result<Request<Move<Self>>, String>;

    /// The move as a person would type it.
    fn spell(mv: Move<Self>) -> String;

    /// The computer, for one move.
    fn agent(&self, level: u8, seed: u64) -> impl Agent<Self::Game>;

    /// A move that is played without asking, and why.
    fn forced(_game: &Self::Game) -> Option<(Move<Self>, &str)> {
        None
    }

    fn refusal(mv: Move<Self>, cause: &<Self::Game as Game>::Error) -> String {
        format!("Can't play {}: {cause}.", Self::spell(mv))
    }

    /// Drops any half-typed move, because the position has changed.
    fn forget_input(&mut self) {}

    /// The last lines of the output.
    fn verdict(&self, history: &History<Self::Game>) -> String {
        match history.current().outcome() {
            Some(Outcome::Win(player)) => format!("{} wins", Self::SIDES[player.index()]),
            Some(Outcome::Draw) => "Draw".to_owned(),
            None => "Stopped before the end".to_owned(),
        }
    }
}

pub struct Console<F: Front> {
    pub front: F,
    pub history: History<F::Game>,
    /// Ask for commands even though the game is over, until a new move is played.
    pub reviewing: bool,
    interrupt: Interrupt,
    seats: [Seat; 2],
    level: u8,
    seed: u64,
}

/// A line, or why it can't be used, unless the input has failed.
type Line = io::Result<Result<String, String>>;

/// Reads on a thread of its own, since a read can't be given up at a signal.
fn lines_of_input() -> Receiver<Line> {
    let (sender, receiver) = mpsc::sync_channel(0);
    std::thread::spawn(move || {
        let mut lines = Lines::new(io::stdin().lock());
        while lines.next().transpose().is_some_and(|line| sender.send(line).is_ok()) {}
    });
    receiver
}

enum Next {
    Draw,
    Ask(Option<String>),
    Stop,
}

impl<F: Front> Console<F> {
    pub fn new<const TOP_LEVEL: u8, const DEFAULT_LEVEL: u8>(
        front: F,
        history: History<F::Game>,
        seats: [Seat; 2],
        computer: &Computer<TOP_LEVEL, DEFAULT_LEVEL>,
        interrupt: Interrupt,
    ) -> Self {
        let seed = computer.seed.unwrap_or_else(|| fastrand::u64(..));
        Self { front, history, reviewing: false, interrupt, seats, level: computer.level, seed }
    }

    /// Plays on standard input and output until the game ends or is stopped, by a
    /// command or a signal.
    pub fn run(&mut self) -> io::Result<ExitCode> {
        let (lines, out) = (lines_of_input(), &mut anstream::stdout().lock());
        loop {
            let side = self.name(self.game().turn());
            if let Some((mv, reason)) = F::forced(self.game()) {
                writeln!(out, "{side} {reason}.")?;
                self.history.apply(mv).map_err(io::Error::other)?;
                continue;
            }
            writeln!(out, "\n{}", self.front.draw(&self.history))?;
            if !self.is_automatic() {
                if self.game().is_over() && !self.reviewing || !self.converse(&lines, out)? {
                    break;
                }
            } else {
                let Some(mv) = self.choose().filter(|_| !self.interrupt.is_raised()) else { break };
                writeln!(out, "{side} plays {}.", F::spell(mv))?;
                self.history.apply(mv).map_err(io::Error::other)?;
            }
        }
        writeln!(out, "{}", self.front.verdict(&self.history))?;
        Ok(if self.interrupt.is_raised() { interrupt::EXIT_CODE.into() } else { ExitCode::SUCCESS })
    }

    /// Waits for a line, and gives `None` at the end of the input or at a signal.
    fn next_line(&self, lines: &Receiver<Line>) -> Option<Line> {
        while !self.interrupt.is_raised() {
            match lines.recv_timeout(interrupt::POLL) {
                Err(RecvTimeoutError::Timeout) => {}
                line => return line.ok(),
            }
        }
        None
    }

    /// Asks until the position changes, and returns false if the game is to stop instead.
    fn converse(&mut self, lines: &Receiver<Line>, out: &mut impl Write) -> io::Result<bool> {
        // A terminal echoes the answer and its line end; a pipe doesn't.
        let echoes = io::stdin().is_terminal() && io::stdout().is_terminal();
        loop {
            match self.game().is_over() {
                true => write!(out, "The game is over (undo, or quit):")?,
                false => write!(
                    out,
                    "{} to move ({}):",
                    self.name(self.game().turn()),
                    self.front.question()
                )?,
            }
            write!(out, "{}", if echoes { " " } else { "\n" })?;
            out.flush()?;
            let Some(line) = self.next_line(lines).transpose()? else {
                write!(out, "{}", if echoes { "\n" } else { "" })?;
                return Ok(false);
            };
            match line.and_then(|line| self.obey(&line)) {
                Ok(Next::Ask(None)) => {}
                Ok(Next::Ask(Some(message))) | Err(message) => writeln!(out, "{message}")?,
                Ok(Next::Stop) => return Ok(false),
                Ok(Next::Draw) => {
                    self.front.forget_input();
                    return Ok(true);
                }
            }
        }
    }

    fn obey(&mut self, line: &str) -> Result<Next, String> {
        Ok(match normalise(line).as_str() {
            "quit" | "exit" | "q" => Next::Stop,
            "help" | "?" => Next::Ask(Some(format!("{}\n{COMMANDS}", self.front.help()))),
            "hint" => Next::Ask(Some(format!(
                "Hint: {}",
                F::spell(self.choose().ok_or("The game is over.")?)
            ))),
            "undo" => self.undo()?,
            "redo" => self.redo()?,
            _ => match self.front.understand(line, &self.history)? {
                Request::Stop => Next::Stop,
                Request::Handled(message) => Next::Ask(message),
                Request::Play(mv) => {
                    self.history.apply(mv).map_err(|cause| F::refusal(mv, &cause))?;
                    self.reviewing = false;
                    Next::Draw
                }
            },
        })
    }

    /// Goes back to the last position in which a person chose.
    fn undo(&mut self) -> Result<Next, &'static str> {
        let earlier = self.history.positions().iter().rev().skip(1);
        let plies = earlier.map(|game| self.plays_itself(game)).position(|automatic| !automatic);
        for _ in 0..=plies.ok_or("There is no move to undo.")? {
            self.history.undo();
        }
        Ok(Next::Draw)
    }

    fn redo(&mut self) -> Result<Next, &'static str> {
        self.history.redo().ok_or("There is no move to redo.")?;
        while self.is_automatic() && self.history.redo().is_some() {}
        Ok(Next::Draw)
    }

    /// The seed depends on the ply alone, so hints and undoing don't change the computer's play.
    fn choose(&self) -> Option<Move<F>> {
        let seed = fastrand::Rng::with_seed(self.seed)
            .u64(..)
            .wrapping_add(self.history.moves().len() as u64);
        let interrupt = self.interrupt.clone();
        let limits = Limits::new().with_stop(move || interrupt.is_raised());
        self.front.agent(self.level, seed).search(self.game(), &limits).best_move()
    }

    fn plays_itself(&self, game: &F::Game) -> bool {
        !game.is_over()
            && (F::forced(game).is_some() || self.seats[game.turn().index()] == Seat::Computer)
    }

    fn is_automatic(&self) -> bool {
        self.plays_itself(self.game())
    }

    fn game(&self) -> &F::Game {
        self.history.current()
    }

    fn name(&self, player: Player) -> &'static str {
        F::SIDES[player.index()]
    }
}
