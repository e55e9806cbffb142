//! Plugs a line editor, colour and signals into the library's console. From a pipe, it reads plainly.

use flipside::console::{Lines, Terminal};
use flipside::search::Limits;
#[cfg(unix)]
use nix::sys::termios;
use rustyline::{Config, DefaultEditor, error::ReadlineError};
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::{process::ExitCode, sync::Arc, time::Duration};

/// How often a wait for a line looks for a signal.
const POLL: Duration = Duration::from_millis(50);

/// A line, unless the input has ended.
type Answer = io::Result<Option<String>>;

/// Set at Ctrl-C, and at a signal that is to end the program whatever it is doing.
type Signals = [Arc<AtomicBool>; 2];

fn is_raised(signals: &Signals) -> bool {
    signals.iter().any(|signal| signal.load(Relaxed))
}

pub fn is_interactive() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

/// Reads on a thread of its own, since a read can't be given up at a signal.
pub struct Prompt {
    /// Not locked: a line editor prints from its own thread on a terminal that can't edit.
    screen: anstream::Stdout,
    questions: Sender<String>,
    answers: Receiver<Answer>,
    signals: Signals,
    /// The terminal's settings, for when a signal ends the program in the middle of an edit.
    #[cfg(unix)]
    settings: Option<termios::Termios>,
}

fn edit(editor: &mut DefaultEditor, question: &str, ctrl_c: &AtomicBool) -> Answer {
    match editor.readline(question) {
        Ok(line) => Ok(Some(line)),
        Err(ReadlineError::Eof) => Ok(None),
        Err(ReadlineError::Interrupted) => {
            // The editor reads it as a key, and no signal comes.
            ctrl_c.store(true, Relaxed);
            Ok(None)
        }
        Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
            Err(io::Error::new(error.kind(), "That line is not valid UTF-8 text."))
        }
        Err(error) => Err(io::Error::other(error)),
    }
}

impl Prompt {
    /// For a program that has nothing to save: Ctrl-C cuts a hint short, or stops the game.
    #[allow(dead_code, reason = "other programs watch more signals")]
    pub fn with_ctrl_c() -> io::Result<Self> {
        let signals = Signals::default();
        signal_hook::flag::register(signal_hook::consts::SIGINT, Arc::clone(&signals[0]))?;
        Self::new(signals)
    }

    /// After a signal, this is the shell's code for a program that Ctrl-C has ended.
    pub fn exit_code(&self) -> ExitCode {
        if is_raised(&self.signals) { ExitCode::from(130) } else { ExitCode::SUCCESS }
    }

    pub fn new(signals: Signals) -> io::Result<Self> {
        let ((questions, asked), (answered, answers)) =
            (mpsc::channel::<String>(), mpsc::channel());
        let config = Config::builder().auto_add_history(true).bracketed_paste(false).build();
        let editor = is_interactive().then(|| DefaultEditor::with_config(config));
        let (mut editor, watched) =
            (editor.transpose().map_err(io::Error::other)?, Arc::clone(&signals[0]));
        std::thread::spawn(move || {
            let mut lines = Lines::new(io::BufReader::new(io::stdin()));
            asked.into_iter().try_for_each(|question| {
                answered.send(match &mut editor {
                    Some(editor) => edit(editor, &format!("{question} "), &watched),
                    None => lines.next().transpose(),
                })
            })
        });
        // The editor takes SIGINT over while it reads, and notices only one that comes to its own thread.
        #[cfg(unix)]
        if is_interactive() {
            nix::sys::signal::SigSet::from(nix::sys::signal::SIGINT).thread_block()?;
        }
        Ok(Self {
            screen: anstream::stdout(),
            questions,
            answers,
            signals,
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
        if is_raised(&self.signals) || self.questions.send(question.to_owned()).is_err() {
            return Ok(None);
        }
        loop {
            match self.answers.recv_timeout(POLL) {
                Err(RecvTimeoutError::Timeout) if !is_raised(&self.signals) => {}
                Ok(answer) => return answer,
                Err(_) => return self.abandon_the_edit().map(|()| None),
            }
        }
    }

    fn is_interactive(&self) -> bool {
        is_interactive()
    }

    fn interruption(&self) -> Limits {
        let signals = self.signals.clone();
        Limits::new().with_stop(move || is_raised(&signals))
    }

    fn resume(&mut self) {
        self.signals[0].store(false, Relaxed);
    }
}
