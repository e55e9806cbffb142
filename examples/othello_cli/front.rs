//! What can be typed at the Othello console.

use crate::common::console::{Front, Request};
use crate::common::input::{self, Number};
use crate::{drawing, rules::Rules, saving::Saver};
use flipside::othello::{Move, MoveError, Square};
use flipside::{History, search::Agent};
use std::{marker::PhantomData, path::Path, time::Duration};

const HELP: &str = "  d3       place a disc in column d of row 3
  x y      the same with the column as a number from 1 to 8; x and y may be on separate lines
  pass     pass (also 9 9); a forced pass is played for you, and any other needs --free-pass
  0 0      stop, and score the game as it stands
  save [--force] FILE
           write the game as .ggf, .pgn, .wtb or .txt";

pub struct OthelloFront<G> {
    pub saver: Saver,
    /// The computer's time for a move, which then stands in for its level.
    time: Option<Duration>,
    in_colour: bool,
    /// A number that was typed alone, and waits for its y.
    x: Option<String>,
    rules: PhantomData<G>,
}

impl<G: Rules> OthelloFront<G> {
    pub fn new(saver: Saver, time: Option<Duration>) -> Self {
        let in_colour =
            anstream::AutoStream::choice(&std::io::stdout()) != anstream::ColorChoice::Never;
        Self { saver, time, in_colour, x: None, rules: PhantomData }
    }

    fn save(&mut self, arguments: &str, history: &History<G>) -> Result<String, String> {
        let forced = arguments.strip_prefix("--force ").or(arguments.strip_suffix(" --force"));
        let path = forced.unwrap_or(arguments).trim().trim_matches(['"', '\'']);
        if path.is_empty() {
            return Err("Name the file, as in: save game.ggf".to_owned());
        }
        self.saver
            .save(history, Path::new(path), forced.is_some())
            .map_err(|error| format!("Not saved: {error:#}"))
    }

    fn coordinates(&mut self, text: &str) -> Result<Request<Move>, String> {
        let found = input::numbers(text).map_err(|_| {
            let is_square_like = matches!(text.as_bytes(), [b'a'..=b'z', b'0'..=b'9', ..] if text[1..].bytes().all(|c| c.is_ascii_digit()));
            let cause = if is_square_like { "is off the board: use a1 to h8" } else { "is not a move: type one like d3 or 4 3, or help" };
            format!("{} {cause}.", input::quote(text))
        })?;
        if let [lone] = found[..] {
            if lone.value().is_none_or(|value| value > 9) {
                lone.within(1..=8)?;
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
            [Some(9), Some(9)] => Request::Play(Move::Pass),
            _ => {
                Request::Play(Square::ALL[x.within(1..=8)? - 1 + 8 * (y.within(1..=8)? - 1)].into())
            }
        })
    }
}

impl<G: Rules> Front for OthelloFront<G> {
    type Game = G;
    const SIDES: [&str; 2] = drawing::SIDES;

    fn help(&self) -> String {
        HELP.to_owned()
    }

    fn draw(&self, history: &History<G>) -> String {
        drawing::turn(history, self.in_colour)
    }

    fn question(&self) -> String {
        self.x.as_ref().map_or("a square, x y, or help".to_owned(), |x| format!("x is {x}; now y"))
    }

    fn understand(&mut self, line: &str, history: &History<G>) -> Result<Request<Move>, String> {
        // A file's name must keep its case and its characters.
        let (word, rest) = line.trim().split_once(char::is_whitespace).unwrap_or((line, ""));
        if input::normalise(word) == "save" {
            return self.save(rest.trim(), history).map(|message| Request::Handled(Some(message)));
        }
        let text = input::normalise(line);
        let Ok(mv) = text.parse() else { return self.coordinates(&text) };
        self.x = None;
        Ok(Request::Play(mv))
    }

    fn spell(mv: Move) -> String {
        mv.to_string()
    }

    fn agent(&self, level: u8, seed: u64) -> impl Agent<G> {
        self.time.map_or_else(|| G::at_level(level, seed), |time| G::by_the_clock(time, seed))
    }

    fn forced(game: &G) -> Option<(Move, &str)> {
        game.legal_moves()
            .eq([Move::Pass])
            .then_some((Move::Pass, "has no legal move and must pass"))
    }

    fn refusal(mv: Move, cause: &MoveError) -> String {
        match cause {
            MoveError::PlacementExists => {
                "Can't pass while a placement exists; start with --free-pass to allow it."
                    .to_owned()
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
