//! Turns Ctrl-C, a closed terminal and `kill` into an error, so that a program can put its files in
//! order on the way out.

use super::exit;
use anyhow::Context;
use flipside::search::Limits;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{io, thread};

/// How often a thread that can't be woken by a signal looks for one.
const POLL: Duration = Duration::from_millis(50);

#[derive(Clone, Default)]
pub struct Interrupt {
    ctrl_c: Arc<AtomicBool>,
    /// `kill`, or a closed terminal.
    ended: Arc<AtomicBool>,
}

/// Tells whether the program was started under `nohup`, whose choice a handler would undo. Only
/// Linux says so; elsewhere, `nohup` shows in that the output is no terminal.
#[cfg(unix)]
fn ignores_hang_up() -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status
        .lines()
        .find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    ignored.map_or_else(|| !io::IsTerminal::is_terminal(&io::stdout()), |signals| signals & 1 == 1)
}

/// Keeps SIGINT from this thread. A line editor takes that signal over while it reads, and notices
/// only one that comes to its own thread.
fn leave_to_other_threads() {
    #[cfg(unix)]
    let _ = nix::sys::signal::SigSet::from(nix::sys::signal::SIGINT).thread_block();
}

impl Interrupt {
    /// If the program is still there `patience` after a signal, as when it waits for a pipe, it is
    /// ended after a call to `clean_up`.
    pub fn watch(patience: Duration, clean_up: fn()) -> io::Result<Self> {
        let interrupt = Self::default();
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
        thread::spawn(move || {
            leave_to_other_threads();
            let mut waited = Duration::ZERO;
            while waited <= patience {
                thread::sleep(POLL);
                waited = if watched.is_raised() { waited + POLL } else { Duration::ZERO };
            }
            clean_up();
            exit::warn("error: interrupted");
            std::process::exit(exit::INTERRUPTED.into());
        });
        Ok(interrupt)
    }

    /// Returns the flags of Ctrl-C and of the other signals, for a console's prompt.
    #[allow(dead_code, reason = "only the consoles have one")]
    pub fn flags(&self) -> [Arc<AtomicBool>; 2] {
        [&self.ctrl_c, &self.ended].map(Arc::clone)
    }

    /// Lets the program go on after a Ctrl-C that was for one piece of work alone.
    #[allow(dead_code, reason = "only the consoles go on")]
    pub fn forget_ctrl_c(&self) {
        self.ctrl_c.store(false, Ordering::Relaxed);
    }

    pub fn is_raised(&self) -> bool {
        self.ctrl_c.load(Ordering::Relaxed) || self.ended.load(Ordering::Relaxed)
    }

    /// Returns limits that stop a search at a signal.
    #[allow(dead_code, reason = "not every program searches")]
    pub fn limits(&self) -> Limits {
        let interrupt = self.clone();
        Limits::new().with_stop(move || interrupt.is_raised())
    }

    #[allow(dead_code, reason = "the consoles stop their game instead")]
    pub fn check(&self) -> anyhow::Result<()> {
        if self.is_raised() {
            Err(exit::Interrupted).context("nothing was written")
        } else {
            Ok(())
        }
    }
}
