//! What the console knows of a game beyond its rules.

use super::{input::Input, picture::Picture, session::Conclusion, session::Session};
use crate::game::text::printable;
use crate::search::{Limits, Report};
use crate::{Game, History, MoveText, Tree};
use std::{fmt::Display, time::Duration};

/// What a line of input asks for, as [`Front::understand`] reads it.
///
/// ```
/// # use flipside::{TicTacToe, console::Request};
/// let greeting = Request::<TicTacToe>::Say("Good luck!".to_owned());
/// ```
#[derive(Debug)]
#[non_exhaustive]
pub enum Request<G: Game> {
    /// Play this move, if it is legal.
    Play(G::Move),
    /// Stop the game.
    Stop,
    /// Have the computer value every move, and show what this function makes of its report.
    Scores(fn(&G, &Report<G::Move>) -> String),
    /// Show this, and ask again.
    Say(String),
    /// Ask again, as for the second half of a move.
    AskAgain,
    /// End the game as a loss for the side to move. `undo` takes that back.
    Resign,
    /// Leave this game, and go on from the end of the main line of another.
    Restart(Tree<G>),
}

/// How a game is drawn and typed: the console's front end. Only `draw` is required, so a function
/// that draws a position is a `Front` too.
///
/// ```
/// use flipside::console::{Console, Front, Input, Request, Session};
/// use flipside::{History, TicTacToe, tictactoe::Cell};
///
/// struct Keypad;
///
/// impl Front<TicTacToe> for Keypad {
///     fn draw(&self, history: &History<TicTacToe>) -> String {
///         history.current().diagram().to_string()
///     }
///
///     fn understand(&mut self, input: &Input, _: &Session<TicTacToe>) -> Result<Request<TicTacToe>, String> {
///         let [key] = input.exactly("a key from 1 to 9")?;
///         Ok(Request::Play(Cell::ALL[key.within(1..=9)? - 1]))
///     }
///
///     fn spell(&self, _: &TicTacToe, cell: Cell) -> String {
///         (cell.index() + 1).to_string()
///     }
/// }
///
/// let mut console = Console::new(TicTacToe::new(), Keypad);
/// console.run("9\n".as_bytes(), std::io::sink())?;
/// assert_eq!(console.session().game().moves(), [Cell::ALL[8]]);
/// # Ok::<(), std::io::Error>(())
/// ```
pub trait Front<G: MoveText> {
    /// Draws the history's current position, with no line end after it.
    fn draw(&self, history: &History<G>) -> String;

    /// Draws the same at some sizes, the largest first, for a terminal that keeps the board in place.
    /// It shows the first that fits, or else what `draw` gives.
    fn pictures(&self, _history: &History<G>) -> Vec<Picture> {
        Vec::new()
    }

    /// Returns the lines of `help` that are this game's own.
    fn help(&self) -> String {
        "  MOVE     play that move".to_owned()
    }

    /// Returns the prompt: a few words on what to type in this position.
    fn question(&self, game: &G) -> String {
        if game.is_over() { "undo, goto N, help or quit" } else { "a move, moves, or help" }
            .to_owned()
    }

    /// Reads a line that is none of the console's commands. By default it is a move's
    /// [text](MoveText), in either case unless that [matters](MoveText::IS_CASE_SENSITIVE).
    ///
    /// # Errors
    ///
    /// Returns one line that says what is wrong. The player is then asked again.
    fn understand(&mut self, input: &Input, session: &Session<G>) -> Result<Request<G>, String> {
        let game = session.position();
        let read = |text: &String| game.read_move(text).ok();
        let readings = input.readings(G::IS_CASE_SENSITIVE);
        readings.iter().find_map(read).map(Request::Play).ok_or_else(|| {
            let cause = game
                .read_move(if G::IS_CASE_SENSITIVE { &readings[1] } else { input.text() })
                .err()
                .map(|cause| cause.to_string());
            let cause = printable(&cause.unwrap_or_default());
            format!("{} is not a move ({cause}). Type moves or help.", input.quoted())
        })
    }

    /// Writes a move of `game` as a person would type it.
    fn spell(&self, game: &G, mv: G::Move) -> String {
        game.write_move(mv).to_string()
    }

    /// Explains why a move can't be played.
    fn refusal(&self, game: &G, mv: G::Move, cause: &G::Error) -> String {
        format!("Can't play {}: {cause}.", self.spell(game, mv))
    }

    /// Returns a move to play without asking, such as a forced pass, and the words to print after
    /// the side's name. Such a move has no number.
    fn forced(&self, _game: &G) -> Option<(G::Move, String)> {
        None
    }

    /// Returns the result of the game that the console begins with, if it has one, as a game from a
    /// file may. This is called at the start, and after each [`Request::Restart`]. Such a game is
    /// over until `undo`, and any moves past its end become a variation.
    fn conclusion(&self) -> Option<Conclusion> {
        None
    }

    /// Returns how long a hint may take: a second, by default.
    fn hint_limits(&self, _game: &G) -> Limits {
        Limits::new().with_time(Duration::from_secs(1))
    }

    /// Words a hint. `best` is the report's move.
    fn hint(&self, game: &G, best: G::Move, _report: &Report<G::Move>) -> String {
        self.spell(game, best)
    }

    /// Sees the report behind each hint and each [`Request::Scores`], to show it in the pictures.
    fn note_advice(&mut self, _game: &G, _report: &Report<G::Move>) {}

    /// Returns a request to carry out unasked, whenever a board has been drawn for a person to move.
    /// Only [`Request::Say`] and [`Request::Scores`] count.
    fn standing_request(&self, _game: &G) -> Option<Request<G>> {
        None
    }

    /// Returns something to say about a move that a person has just played in `game`.
    fn comment(&mut self, _game: &G, _mv: G::Move) -> Option<String> {
        None
    }

    /// Drops any half-typed move, because the position has changed.
    fn forget_input(&mut self) {}

    /// Returns the last lines of the output, if they say more than who won.
    fn verdict(&self, _game: &History<G>) -> Option<String> {
        None
    }

    /// The same as [`verdict`](Self::verdict), for a game that the side to move has resigned.
    fn resignation(&self, _game: &History<G>) -> Option<String> {
        None
    }
}

impl<G: MoveText, F: Fn(&G) -> D, D: Display> Front<G> for F {
    fn draw(&self, history: &History<G>) -> String {
        self(history.current()).to_string()
    }
}
