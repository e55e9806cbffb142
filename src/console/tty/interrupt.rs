use crate::search::Limits;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;
use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::{process::ExitCode, thread, time::Duration};

/// How often a thread that can't be woken by a signal looks for one.
pub(super) const POLL: Duration = Duration::from_millis(50);
/// The shell's code for a program that Ctrl-C has ended.
const INTERRUPTED: u8 = 130;

/// Notices Ctrl-C, `kill` and a closed terminal, so that a program can stop its search and save its
/// work on the way out. Clones notice the same signals.
///
/// ```no_run
/// use flipside::{Othello, console::Interrupt, search::Mcts};
/// use std::time::Duration;
///
/// let interrupt = Interrupt::watch(Duration::from_secs(5), || {})?;
/// let report = Mcts::new(1).search(&Othello::new(), &interrupt.limits()); // until Ctrl-C
/// println!("{:?}", report.best_move());
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Interrupt {
    ctrl_c: Arc<AtomicBool>,
    /// `kill`, or a closed terminal.
    ended: Arc<AtomicBool>,
}

/// Tells whether the program was started under `nohup`, which a handler for SIGHUP would defeat.
/// Only Linux reports that. Elsewhere, we assume `nohup` if the output is not a terminal.
#[cfg(unix)]
fn ignores_hang_up() -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status
        .lines()
        .find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    ignored.map_or_else(|| !io::IsTerminal::is_terminal(&io::stdout()), |signals| signals & 1 == 1)
}

impl Interrupt {
    /// Handles the signals for the rest of the process's life. If the process is still running
    /// `patience` after a signal, as when it waits for a pipe, this calls `clean_up` and exits with
    /// 130.
    ///
    /// # Errors
    ///
    /// Fails if the system refuses a handler or a thread.
    pub fn watch(patience: Duration, clean_up: fn()) -> io::Result<Self> {
        let interrupt = Self { ctrl_c: Arc::default(), ended: Arc::default() };
        flag::register(SIGINT, Arc::clone(&interrupt.ctrl_c))?;
        flag::register(SIGTERM, Arc::clone(&interrupt.ended))?;
        #[cfg(unix)]
        {
            if !ignores_hang_up() {
                flag::register(signal_hook::consts::SIGHUP, Arc::clone(&interrupt.ended))?;
            }
            // Left alone, a limit on file size kills the program instead of failing the write.
            flag::register(signal_hook::consts::SIGXFSZ, Arc::default())?;
        }
        let watched = interrupt.clone();
        thread::Builder::new().spawn(move || {
            let mut waited = Duration::ZERO;
            while waited <= patience {
                thread::sleep(POLL);
                waited = if watched.is_raised() { waited + POLL } else { Duration::ZERO };
            }
            clean_up();
            // On its own thread, since the output may be what the process is waiting for.
            let _ = thread::Builder::new().spawn(super::modes::restore);
            thread::sleep(POLL);
            let _ = writeln!(io::stderr(), "error: interrupted");
            std::process::exit(INTERRUPTED.into());
        })?;
        Ok(interrupt)
    }

    /// Tells whether a signal has come.
    #[must_use]
    pub fn is_raised(&self) -> bool {
        self.ctrl_c.load(Relaxed) || self.ended.load(Relaxed)
    }

    /// Returns limits that stop a search at a signal.
    #[must_use]
    pub fn limits(&self) -> Limits {
        let interrupt = self.clone();
        Limits::new().with_stop(move || interrupt.is_raised())
    }

    /// Forgets a Ctrl-C that was meant for one piece of work alone. Other signals stay raised.
    pub fn resume(&self) {
        self.ctrl_c.store(false, Relaxed);
    }

    /// Returns 130 after a signal, as shells expect, and success otherwise.
    #[must_use]
    pub fn exit_code(&self) -> ExitCode {
        if self.is_raised() { INTERRUPTED.into() } else { ExitCode::SUCCESS }
    }

    /// While a line is edited, Ctrl-C is a key and no signal comes.
    pub(super) fn press_ctrl_c(&self) {
        self.ctrl_c.store(true, Relaxed);
    }
}
