//! Plugs a line editor, colour and signals into the library's console. From a pipe, it reads plainly.

use super::interrupt::{self, Interrupt};
use flipside::console::{Lines, Terminal};
use flipside::search::Limits;
#[cfg(unix)]
use nix::sys::termios;
use rustyline::{Config, DefaultEditor, error::ReadlineError};
use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};

/// A line, unless the input has ended.
type Answer = io::Result<Option<String>>;

pub fn is_interactive() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

/// Reads on a thread of its own, since a read can't be given up at a signal.
pub struct Prompt {
    /// Not locked: a line editor prints from its own thread on a terminal that can't edit.
    screen: anstream::Stdout,
    questions: Sender<String>,
    answers: Receiver<Answer>,
    interrupt: Interrupt,
    /// The terminal's settings, for when a signal ends the program in the middle of an edit.
    #[cfg(unix)]
    settings: Option<termios::Termios>,
}

fn edit(editor: &mut DefaultEditor, question: &str, interrupt: &Interrupt) -> Answer {
    match editor.readline(question) {
        Ok(line) => Ok(Some(line)),
        Err(ReadlineError::Eof) => Ok(None),
        Err(ReadlineError::Interrupted) => {
            interrupt.raise();
            Ok(None)
        }
        Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
            Err(io::Error::new(error.kind(), "That line is not valid UTF-8 text."))
        }
        Err(error) => Err(io::Error::other(error)),
    }
}

impl Prompt {
    pub fn new(interrupt: Interrupt) -> io::Result<Self> {
        let ((questions, asked), (answered, answers)) =
            (mpsc::channel::<String>(), mpsc::channel());
        let config = Config::builder().auto_add_history(true).bracketed_paste(false).build();
        let editor = is_interactive().then(|| DefaultEditor::with_config(config));
        let (mut editor, watched) =
            (editor.transpose().map_err(io::Error::other)?, interrupt.clone());
        std::thread::spawn(move || {
            let mut lines = Lines::new(io::BufReader::new(io::stdin()));
            asked.into_iter().try_for_each(|question| {
                answered.send(match &mut editor {
                    Some(editor) => edit(editor, &format!("{question} "), &watched),
                    None => lines.next().transpose(),
                })
            })
        });
        if is_interactive() {
            interrupt::leave_to_other_threads();
        }
        Ok(Self {
            screen: anstream::stdout(),
            questions,
            answers,
            interrupt,
            #[cfg(unix)]
            settings: termios::tcgetattr(io::stdin()).ok(),
        })
    }

    fn abandon_the_edit(&mut self) -> io::Result<()> {
        #[cfg(unix)]
        if let Some(settings) = self.settings.as_ref().filter(|_| is_interactive()) {
            let _ = termios::tcsetattr(io::stdin(), termios::SetArg::TCSANOW, settings);
        }
        if is_interactive() { writeln!(self.screen) } else { Ok(()) }
    }
}

impl Terminal for Prompt {
    fn screen(&mut self) -> &mut dyn Write {
        &mut self.screen
    }

    /// Gives `None` at the end of the input or at a signal.
    fn ask(&mut self, question: &str) -> Answer {
        if !is_interactive() {
            writeln!(self.screen, "{question}")?;
        }
        self.screen.flush()?;
        if self.interrupt.is_raised() || self.questions.send(question.to_owned()).is_err() {
            return Ok(None);
        }
        loop {
            match self.answers.recv_timeout(interrupt::POLL) {
                Err(RecvTimeoutError::Timeout) if !self.interrupt.is_raised() => {}
                Ok(answer) => return answer,
                Err(_) => return self.abandon_the_edit().map(|()| None),
            }
        }
    }

    fn is_interactive(&self) -> bool {
        is_interactive()
    }

    fn interruption(&self) -> Limits {
        self.interrupt.limits()
    }

    fn resume(&mut self) {
        self.interrupt.forget_ctrl_c();
    }
}
