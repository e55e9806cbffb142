//! What can be typed at the Othello console.

use crate::common::front::{Front, HINT_TIME, Request};
use crate::common::input::{self, Number};
use crate::common::{interrupt::Interrupt, progress, review};
use crate::saving::{self, Saver};
use crate::{drawing, rules::Rules};
use flipside::History;
use flipside::othello::{Analysis, Engine, MoveError};
use flipside::search::{Agent, Limited, Limits, Report};
use std::{marker::PhantomData, ops::ControlFlow, time::Duration};

/// A review looks this far ahead and is exact from this many empty squares, which takes a few
/// seconds in a debug build.
const REVIEW_DEPTH: u32 = 10;
const REVIEW_EMPTIES: u32 = 18;
/// This number twice is a pass, on a board that has no such square.
const PASS_NUMBER: usize = 9;

pub struct OthelloFront<G> {
    pub saver: Saver,
    /// The computer's time for a move, which then stands in for its level.
    time: Option<Duration>,
    interrupt: Interrupt,
    /// A number that was typed alone, and waits for its y.
    x: Option<String>,
    rules: PhantomData<G>,
}

impl<G: Rules> OthelloFront<G> {
    pub fn new(saver: Saver, time: Option<Duration>, interrupt: Interrupt) -> Self {
        Self { saver, time, interrupt, x: None, rules: PhantomData }
    }

    fn analyze(&self, history: &History<G>) -> Result<String, String> {
        let game = G::standard(history).map_err(|cause| format!("Can't analyze: {cause}."))?;
        if game.moves().iter().all(|mv| mv.square().is_none()) {
            return Err("There is no move to analyze.".to_owned());
        }
        let bar = progress::bar(game.moves().len() as u64, "{pos}/{len} moves");
        let (mut engine, limits) = (
            Engine::new().with_solver_empties(REVIEW_EMPTIES),
            self.interrupt.limits().with_depth(REVIEW_DEPTH),
        );
        let analysis = self.interrupt.confined_to(|| {
            Analysis::after_dealt(
                self.saver.dealt_plies(&game),
                &game,
                &mut engine,
                &limits,
                |_| {
                    bar.inc(1);
                    ControlFlow::Continue(())
                },
            )
        });
        if analysis.moves().len() < game.moves().len() {
            return Err("The analysis was stopped.".to_owned());
        }
        let reach = format!(
            "This review looks {REVIEW_DEPTH} plies ahead; the analyze program looks further."
        );
        Ok(format!("{}\n{reach}", review::text(&analysis)))
    }

    fn save(&mut self, arguments: &str, history: &History<G>) -> Result<String, String> {
        let forced = arguments.strip_prefix("--force ").or(arguments.strip_suffix(" --force"));
        let path = forced.unwrap_or(arguments).trim().trim_matches(['"', '\'']);
        if path.is_empty() {
            return Err("Name the file, as in: save game.ggf".to_owned());
        }
        self.saver
            .save(history, &saving::at_home(path), forced.is_some())
            .map_err(|error| format!("Not saved: {error:#}"))
    }

    fn coordinates(&mut self, text: &str) -> Result<Request<G>, String> {
        let found = input::numbers(text).map_err(|_| {
            let is_square_like = matches!(text.as_bytes(), [b'a'..=b'z', b'0'..=b'9', ..] if text[1..].bytes().all(|c| c.is_ascii_digit()));
            let cause = match is_square_like {
                true => format!("is off the board: use a1 to {}", G::placement((G::SIZE - 1, G::SIZE - 1))),
                false => "is not a move: type one like d3 or 4 3, or help".to_owned(),
            };
            format!("{} {cause}.", input::quote(text))
        })?;
        if let [lone] = found[..] {
            if lone.value().is_none_or(|value| value > PASS_NUMBER) {
                lone.within(1..=G::SIZE)?;
            }
            return match self.x.take() {
                Some(x) => self.coordinates(&format!("{x} {text}")),
                None => {
                    self.x = lone.value().map(|x| x.to_string());
                    Ok(Request::Handled(None))
                }
            };
        }
        let [x, y] = input::exactly(text, "a square like d3, or two numbers, x y")?;
        self.x = None;
        Ok(match [x, y].map(Number::value) {
            [Some(0), Some(0)] => Request::Stop,
            [Some(PASS_NUMBER), Some(PASS_NUMBER)] if G::SIZE < PASS_NUMBER => {
                Request::Play(G::PASS)
            }
            _ => Request::Play(G::placement((
                x.within(1..=G::SIZE)? - 1,
                y.within(1..=G::SIZE)? - 1,
            ))),
        })
    }
}

impl<G: Rules> Front for OthelloFront<G> {
    type Game = G;
    const SIDES: [&str; 2] = review::SIDES;
    const AFTERWARDS: &str = "analyze, undo, save FILE, help or quit";

    fn help(&self) -> String {
        let (size, also) = (G::SIZE, if G::SIZE < PASS_NUMBER { " (also 9 9)" } else { "" });
        format!(
            "  d3       place a disc in column d of row 3
  x y      the same, with numbers from 1 to {size}; they may be on separate lines
  pass     pass{also}, with --free-pass; a forced pass is played for you
  0 0      stop, and score the game as it stands
  scores   show each legal move's value on the board
  analyze  review the game so far
  save [--force] FILE
           write the game as .ggf, .pgn, .wtb or .txt"
        )
    }

    fn draw(&self, history: &History<G>) -> String {
        drawing::turn(history)
    }

    fn question(&self) -> String {
        self.x.as_ref().map_or("a square, x y, or help".to_owned(), |x| format!("x is {x}; now y"))
    }

    fn understand(&mut self, line: &str, history: &History<G>) -> Result<Request<G>, String> {
        // A file's name must keep its case and its characters.
        let (word, rest) = line.trim().split_once(char::is_whitespace).unwrap_or((line, ""));
        if input::normalise(word) == "save" {
            return self.save(rest.trim(), history).map(|message| Request::Handled(Some(message)));
        }
        let text = input::normalise(line);
        match text.as_str() {
            "scores" => return Ok(Request::Scores(drawing::scores)),
            "analyze" | "analyse" => {
                return self.analyze(history).map(|review| Request::Handled(Some(review)));
            }
            _ => {}
        }
        // People who think of a column and a row type `F 5`.
        let square = match text.split_whitespace().collect::<Vec<_>>()[..] {
            [column, row] if matches!(column.as_bytes(), [b'a'..=b'z']) => [column, row].concat(),
            _ => text,
        };
        let Ok(mv) = square.parse() else { return self.coordinates(&square) };
        self.x = None;
        Ok(Request::Play(mv))
    }

    fn spell(mv: G::Move) -> String {
        mv.to_string()
    }

    fn agent(&self, level: u8, seed: u64) -> impl Agent<G> {
        match self.time {
            Some(time) => {
                Box::new(Limited::new(G::strongest(Some(seed)), Limits::new().with_time(time)))
            }
            None => G::at_level(level, seed),
        }
    }

    fn adviser(&self) -> impl Agent<G> {
        G::strongest(None)
    }

    /// An easy ending is proven even on a slow or a busy machine.
    fn hint_limits(game: &G) -> Limits {
        match G::places().filter(|&place| game.disc_at(place).is_none()).count() as u32 {
            empties if empties <= G::QUICKLY_SOLVED => Limits::new(),
            _ => Limits::new().with_time(HINT_TIME),
        }
    }

    fn hint(_: G::Move, report: &Report<G::Move>) -> String {
        drawing::hint(report)
    }

    fn forced(game: &G) -> Option<(G::Move, &str)> {
        game.must_pass().then_some((G::PASS, "has no legal move and must pass"))
    }

    fn refusal(mv: G::Move, cause: &MoveError) -> String {
        match cause {
            MoveError::PlacementExists => {
                "Can't pass while a placement exists; on 8×8, --free-pass allows it.".to_owned()
            }
            _ => format!("Can't play {mv}: {cause}."),
        }
    }

    fn forget_input(&mut self) {
        self.x = None;
    }

    fn verdict(&self, history: &History<G>) -> String {
        drawing::ending(history)
    }
}
