//! The console's input and output.

use super::{lines::Lines, picture::Picture};
use crate::search::Limits;
use std::io::{self, BufRead, Write};

/// The screen and the keyboard of a [`Console`](super::Console). Implement it for input and output
/// of your own, and give it to [`run_on`](super::Console::run_on). The feature `terminal` has one
/// for a real terminal.
///
/// ```
/// use flipside::console::{Console, Terminal};
/// use flipside::TicTacToe;
/// use std::io;
///
/// struct Script(Vec<&'static str>, Vec<u8>);
///
/// impl Terminal for Script {
///     fn screen(&mut self) -> &mut dyn io::Write {
///         &mut self.1
///     }
///
///     fn ask(&mut self, _question: &str) -> io::Result<Option<String>> {
///         Ok(self.0.pop().map(str::to_owned))
///     }
/// }
///
/// let mut script = Script(vec!["2", "4", "1", "3", "0"], Vec::new());
/// Console::new(TicTacToe::new(), TicTacToe::to_string).run_on(&mut script)?;
/// assert!(script.1.ends_with(b"Player one wins\n"));
/// # Ok::<(), io::Error>(())
/// ```
pub trait Terminal {
    /// Returns where the boards and the messages are written.
    fn screen(&mut self) -> &mut dyn Write;

    /// Shows `question`, and returns the line that is typed. `None` stops the game.
    ///
    /// # Errors
    ///
    /// An error of the kind `InvalidData` is shown, and the question is asked again. Any other ends
    /// the console.
    fn ask(&mut self, question: &str) -> io::Result<Option<String>>;

    /// Shows a board as [drawn](super::Front::draw). By default it is written after an empty line.
    ///
    /// # Errors
    ///
    /// Passes on a failure of the output.
    fn show_board(&mut self, board: &str) -> io::Result<()> {
        writeln!(self.screen(), "\n{board}")
    }

    /// Takes the board's [pictures](super::Front::pictures), to show instead if it keeps the board in
    /// place. If it [is interactive](Self::is_interactive), it gets them before each board and each
    /// question.
    fn set_pictures(&mut self, _pictures: Vec<Picture>) {}

    /// Tells whether a person is watching. If so, the console says when the computer is thinking,
    /// and a finished game waits for a command. The default is `false`.
    fn is_interactive(&self) -> bool {
        false
    }

    /// Returns limits that are [stopped](Limits::is_stopped) once the person interrupts. That ends a
    /// search, and then the game.
    fn interruption(&self) -> Limits {
        Limits::new()
    }

    /// Forgets an interruption that was only meant to cut a hint short.
    fn resume(&mut self) {}
}

pub(super) struct Plain<R: BufRead, W> {
    pub(super) lines: Lines<R>,
    pub(super) output: W,
}

impl<R: BufRead, W: Write> Terminal for Plain<R, W> {
    fn screen(&mut self) -> &mut dyn Write {
        &mut self.output
    }

    fn ask(&mut self, question: &str) -> io::Result<Option<String>> {
        writeln!(self.output, "{question}")?;
        self.output.flush()?;
        self.lines.next().transpose()
    }
}
