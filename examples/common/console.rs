//! The turn-taking that every console shares. It knows a game only through `Game` and `Front`.

use super::front::{Front, Move, Request};
use super::input::{self, normalise};
use super::prompt::{Prompt, is_interactive};
use super::{exit, interrupt::Interrupt};
use flipside::search::{Agent, Limits, Report};
use flipside::{Game, History, Player};
use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

/// Far more than it takes to stop the computer and save a game.
pub const PATIENCE: Duration = Duration::from_secs(10);

const GAME_OVER: &str = "The game is over.";
const COMMANDS: &str = "  undo     take back your last move
  redo     play it again
  goto N   show the position after move N; 0 is the start
  hint     ask the computer for a move
  go       let the computer play this move
  help     show this
  quit     stop the game";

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

impl<const TOP_LEVEL: u8, const DEFAULT_LEVEL: u8> Computer<TOP_LEVEL, DEFAULT_LEVEL> {
    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(|| fastrand::u64(..))
    }

    pub fn level(&self) -> u8 {
        self.level
    }
}

pub struct Console<F: Front> {
    pub front: F,
    /// Its current position is the one that is shown.
    history: History<F::Game>,
    /// How many plies the game has. After `goto`, that can be more than are shown.
    plies: usize,
    /// Ask for commands even if the game is over or the computer is to move, until a new move is
    /// played.
    pub reviewing: bool,
    interrupt: Interrupt,
    seats: [Seat; 2],
    level: u8,
    seed: u64,
}

enum Next {
    Draw,
    Think,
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
        let (level, seed, plies) = (computer.level(), computer.seed(), history.moves().len());
        Self { front, history, plies, reviewing: false, interrupt, seats, level, seed }
    }

    /// Returns the game to its end, whichever position is shown.
    pub fn whole_game(&self) -> History<F::Game> {
        let mut whole = self.history.clone();
        while whole.moves().len() < self.plies && whole.redo().is_some() {}
        whole
    }

    /// Plays on standard input and output until it is stopped, by a command or a signal. From a
    /// pipe, the end of the game stops it too.
    pub fn run(&mut self) -> io::Result<ExitCode> {
        // Not locked: a line editor prints from its own thread on a terminal that can't edit.
        let (prompt, out) = (Prompt::new(self.interrupt.clone())?, &mut anstream::stdout());
        let has_said_the_verdict = loop {
            let side = self.name(self.game().turn());
            if let Some((mv, reason)) = F::forced(self.game()) {
                writeln!(out, "{side} {reason}.")?;
                self.follow(mv).map_err(io::Error::other)?;
                continue;
            }
            writeln!(out, "\n{}", self.front.draw(&self.history))?;
            let says_the_verdict = self.game().is_over() && is_interactive();
            if says_the_verdict {
                writeln!(out, "{}", self.front.verdict(&self.history))?;
            }
            let next = match self.game().is_over() {
                _ if self.reviewing => self.converse(&prompt, out)?,
                true if !is_interactive() => Next::Stop,
                false if self.is_automatic() => Next::Think,
                _ => self.converse(&prompt, out)?,
            };
            match next {
                Next::Think => {
                    let agent = self.front.agent(self.level, self.seed_now());
                    let mv = self.think(agent, Limits::new()).best_move();
                    let Some(mv) = mv.filter(|_| !self.interrupt.is_raised()) else { break false };
                    writeln!(out, "{side} plays {}.", F::spell(mv))?;
                    self.play(mv).map_err(io::Error::other)?;
                }
                Next::Stop => break says_the_verdict,
                _ => {}
            }
        };
        if !has_said_the_verdict {
            writeln!(out, "{}", self.front.verdict(&self.whole_game()))?;
        }
        Ok(if self.interrupt.is_raised() { exit::INTERRUPTED.into() } else { ExitCode::SUCCESS })
    }

    /// Asks until there is more to do than ask again.
    fn converse(&mut self, prompt: &Prompt, out: &mut impl Write) -> io::Result<Next> {
        loop {
            let side = self.name(self.game().turn());
            let question = match self.game().is_over() {
                true => format!("The game is over ({}):", F::AFTERWARDS),
                false if self.is_automatic() => {
                    format!("{side} to move (go lets the computer play on):")
                }
                false => format!("{side} to move ({}):", self.front.question()),
            };
            let Some(line) = prompt.ask(question, out)? else { return Ok(Next::Stop) };
            match line.and_then(|line| self.obey(&line)) {
                Ok(Next::Ask(None)) => {}
                Ok(Next::Ask(Some(message))) | Err(message) => writeln!(out, "{message}")?,
                Ok(next) => {
                    self.front.forget_input();
                    return Ok(next);
                }
            }
        }
    }

    fn obey(&mut self, line: &str) -> Result<Next, String> {
        let text = normalise(line);
        Ok(match text.as_str() {
            "quit" | "exit" | "q" => Next::Stop,
            "help" | "?" => Next::Ask(Some(format!("{}\n{COMMANDS}", self.front.help()))),
            "hint" => {
                let report = self.advice(1)?;
                Next::Ask(
                    report.best_move().map(|best| format!("Hint: {}", F::hint(best, &report))),
                )
            }
            "go" if self.game().is_over() => return Err(GAME_OVER.to_owned()),
            "go" => Next::Think,
            "undo" => self.undo()?,
            "redo" => self.redo()?,
            _ if text.starts_with("goto") => self.go_to(&text["goto".len()..])?,
            _ => match self.front.understand(line, &self.whole_game())? {
                Request::Stop => Next::Stop,
                Request::Handled(message) => Next::Ask(message),
                Request::Scores(draw) => {
                    Next::Ask(Some(draw(self.game(), &self.advice(usize::MAX)?)))
                }
                Request::Play(mv) => {
                    self.play(mv).map(|()| Next::Draw).map_err(|cause| F::refusal(mv, &cause))?
                }
            },
        })
    }

    fn play(&mut self, mv: Move<F>) -> Result<(), <F::Game as Game>::Error> {
        self.follow(mv).map(|()| self.reviewing = self.is_looking_back())
    }

    /// The move that comes next anyway keeps all those after it. Any other ends the game there.
    fn follow(&mut self, mv: Move<F>) -> Result<(), <F::Game as Game>::Error> {
        if self.history.undone_moves().first() == Some(&mv) {
            self.history.redo();
            self.keep_what_is_shown();
        } else {
            self.history.apply(mv)?;
            self.plies = self.history.moves().len();
        }
        Ok(())
    }

    fn keep_what_is_shown(&mut self) {
        self.plies = self.plies.max(self.history.moves().len());
    }

    fn is_looking_back(&self) -> bool {
        self.history.moves().len() < self.plies
    }

    /// Moves that were played without asking, such as Othello's passes, have no number.
    fn go_to(&mut self, text: &str) -> Result<Next, String> {
        let [number] = input::exactly(text, "goto and the number of a move")?;
        let mut whole = self.history.clone();
        while whole.redo().is_some() {}
        let is_chosen = |&ply: &usize| ply == 0 || F::forced(&whole.positions()[ply - 1]).is_none();
        let plies: Vec<_> = (0..=whole.moves().len()).filter(is_chosen).collect();
        let went = number.value().and_then(|number| self.history.go_to(*plies.get(number)?).ok());
        went.ok_or_else(|| format!("There is no such move: use 0 to {}.", plies.len() - 1))?;
        self.reviewing = true;
        self.keep_what_is_shown();
        Ok(Next::Draw)
    }

    /// Goes back to the last position in which a person chose. That takes the moves back, unless an
    /// earlier position was being looked at.
    fn undo(&mut self) -> Result<Next, &'static str> {
        let earlier = self.history.positions().iter().rev().skip(1);
        let plies = earlier.map(|game| self.plays_itself(game)).position(|automatic| !automatic);
        let takes_back = !self.is_looking_back();
        for _ in 0..=plies.ok_or("There is no move to undo.")? {
            self.history.undo();
            self.plies -= usize::from(takes_back);
        }
        Ok(Next::Draw)
    }

    fn redo(&mut self) -> Result<Next, &'static str> {
        self.history.redo().ok_or("There is no move to redo.")?;
        while self.is_automatic() && self.history.redo().is_some() {}
        self.keep_what_is_shown();
        Ok(Next::Draw)
    }

    /// It depends on the ply alone, so hints and undoing don't change the computer's play.
    fn seed_now(&self) -> u64 {
        fastrand::Rng::with_seed(self.seed).u64(..).wrapping_add(self.history.moves().len() as u64)
    }

    /// Returns a report with at least one line.
    fn advice(&self, lines: usize) -> Result<Report<Move<F>>, &'static str> {
        let limits = F::hint_limits(self.game()).with_lines(lines);
        let report = self.interrupt.confined_to(|| self.think(self.front.adviser(), limits));
        if report.lines().is_empty() { Err(GAME_OVER) } else { Ok(report) }
    }

    fn think(&self, mut agent: impl Agent<F::Game>, limits: Limits) -> Report<Move<F>> {
        const SIGN: &str = "Thinking...";
        let show = |text: String| {
            if is_interactive() {
                let _ = write!(io::stdout(), "{text}").and_then(|()| io::stdout().flush());
            }
        };
        show(SIGN.to_owned());
        let report = agent.search(self.game(), &limits.and(&self.interrupt.limits()));
        show(format!("\r{}\r", " ".repeat(SIGN.len())));
        report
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
