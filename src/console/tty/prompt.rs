use super::editor::{Edited, Editor};
use super::interrupt::{Interrupt, POLL};
use super::{inline, modes};
use crate::console::{front::Front, lines::Lines, setup::Console, terminal::Terminal};
use crate::{MoveText, search::Limits};
use crossterm::terminal::enable_raw_mode;
use std::io::{self, BufReader, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::{fmt, process::ExitCode, time::Duration};

/// Far more than it takes to stop the computer.
const PATIENCE: Duration = Duration::from_secs(10);

/// A line, unless the input has ended.
type Answer = io::Result<Option<String>>;

/// Standard input as a [`Terminal`], with line editing, a history and Ctrl-C. From a pipe, or on a
/// terminal that can't edit, it reads plain lines.
///
/// [`Console::run_in_terminal`] uses one. Make your own to save the game afterwards, or to filter
/// colours out of the output.
///
/// ```no_run
/// use flipside::console::{Console, Interrupt, Prompt};
/// use flipside::Othello;
///
/// let interrupt = Interrupt::watch(std::time::Duration::from_secs(10), || {})?;
/// let mut console = Console::new(Othello::new(), |game: &Othello| game.diagram().to_string());
/// console.run_on(&mut Prompt::new(&interrupt, std::io::stdout()))?;
/// std::fs::write("game.txt", console.session().game().transcript())?;
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Prompt<W> {
    screen: W,
    interrupt: Interrupt,
    is_interactive: bool,
    can_edit: bool,
    /// Lines are read on a thread of their own, since a blocked read can't be cancelled at a
    /// signal.
    prompts: Sender<String>,
    answers: Receiver<Answer>,
}

/// Puts the terminal back when it is dropped, even by a panic.
struct RawMode;

impl Drop for RawMode {
    fn drop(&mut self) {
        modes::restore();
    }
}

impl<W: Write> Prompt<W> {
    /// `screen` is standard output, or a writer that leads there.
    ///
    /// # Panics
    ///
    /// Panics if no thread can be started.
    pub fn new(interrupt: &Interrupt, screen: W) -> Self {
        let is_interactive = modes::is_interactive();
        let can_edit = modes::can_move_the_cursor();
        let (prompts, asked) = mpsc::channel::<String>();
        let (answered, answers) = mpsc::channel();
        let pressed = interrupt.clone();
        std::thread::spawn(move || {
            let mut editor = Editor::default();
            let mut lines = Lines::new(BufReader::new(io::stdin()));
            let mut read = |prompt: String| match can_edit
                .then(|| inline::edit(&mut editor, &prompt))
                .transpose()?
            {
                None => lines.next().transpose(),
                Some(Edited::Line(line)) => Ok(Some(line)),
                Some(Edited::EndOfInput) => Ok(None),
                Some(Edited::CtrlC) => {
                    pressed.press_ctrl_c();
                    Ok(None)
                }
            };
            asked.into_iter().try_for_each(|prompt| answered.send(read(prompt)))
        });
        Self { screen, interrupt: interrupt.clone(), is_interactive, can_edit, prompts, answers }
    }

    fn read(&mut self, prompt: String) -> Answer {
        if self.interrupt.is_raised() || self.prompts.send(prompt).is_err() {
            return Ok(None);
        }
        loop {
            match self.answers.recv_timeout(POLL) {
                Err(RecvTimeoutError::Timeout) if !self.interrupt.is_raised() => {}
                answer => return answer.unwrap_or(Ok(None)),
            }
        }
    }
}

impl<W: Write> Terminal for Prompt<W> {
    fn screen(&mut self) -> &mut dyn Write {
        &mut self.screen
    }

    /// Gives `None` at the end of the input or at a signal.
    fn ask(&mut self, question: &str) -> Answer {
        let raw_mode = self.can_edit.then(|| enable_raw_mode().map(|()| RawMode)).transpose()?;
        let prompt = format!("{question}{}", if self.is_interactive { ' ' } else { '\n' });
        self.screen.write_all(prompt.as_bytes())?;
        self.screen.flush()?;
        let answer = self.read(prompt);
        drop(raw_mode);
        if self.can_edit || self.is_interactive && matches!(answer, Ok(None)) {
            writeln!(self.screen)?;
        }
        answer
    }

    fn is_interactive(&self) -> bool {
        self.is_interactive
    }

    fn interruption(&self) -> Limits {
        self.interrupt.limits()
    }

    fn resume(&mut self) {
        self.interrupt.resume();
    }
}

impl<W> fmt::Debug for Prompt<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Prompt")
            .field("is_interactive", &self.is_interactive)
            .finish_non_exhaustive()
    }
}

impl<G: MoveText, F: Front<G>> Console<G, F> {
    /// The same as [`run`](Self::run) on standard input and output, with line editing and Ctrl-C.
    /// It returns the code for `main` to exit with.
    ///
    /// It takes the process's signals over, as [`Interrupt::watch`] does, so call it once.
    ///
    /// # Errors
    ///
    /// The same as those of `run`, except that a closed output is no failure.
    ///
    /// ```no_run
    /// use flipside::{Othello, console::Console};
    ///
    /// fn main() -> std::io::Result<std::process::ExitCode> {
    ///     Console::new(Othello::new(), |game: &Othello| game.diagram().to_string()).run_in_terminal()
    /// }
    /// ```
    pub fn run_in_terminal(&mut self) -> io::Result<ExitCode> {
        let interrupt = Interrupt::watch(PATIENCE, || {})?;
        match self.run_on(&mut Prompt::new(&interrupt, io::stdout())) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error),
            _ => Ok(interrupt.exit_code()),
        }
    }
}
