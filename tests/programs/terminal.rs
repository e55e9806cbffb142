//! The console on a terminal.

use super::*;
use nix::sys::signal::{SIGINT, SIGTERM, kill};
use nix::sys::termios::{LocalFlags, tcgetattr};
use std::sync::mpsc::{Receiver, channel};
use std::{fs::File, io::BufReader, os::fd::OwnedFd, process::Child, time::Duration};

/// Turns a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(60);

struct Terminal {
    keyboard: File,
    shown: Receiver<u8>,
    /// Held open, so that its settings can be read after the program has gone.
    device: OwnedFd,
    program: Child,
}

impl Terminal {
    fn run(mut command: Command) -> Self {
        let (pair, (sender, shown)) = (nix::pty::openpty(None, None).unwrap(), channel());
        let (keyboard, device) = (File::from(pair.master), pair.slave);
        let screen = BufReader::new(keyboard.try_clone().unwrap());
        std::thread::spawn(move || {
            screen.bytes().map_while(Result::ok).try_for_each(|byte| sender.send(byte))
        });
        command
            .env("TERM", "xterm")
            .stdin(device.try_clone().unwrap())
            .stdout(device.try_clone().unwrap());
        Self { keyboard, shown, device, program: command.spawn().unwrap() }
    }

    /// Types `keys`, and returns what is shown up to `awaited`.
    fn type_until(&mut self, keys: &str, awaited: &str) -> String {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        let mut shown = Vec::new();
        while !shown.ends_with(awaited.as_bytes()) {
            let Ok(byte) = self.shown.recv_timeout(PATIENCE) else {
                self.program.kill().unwrap();
                panic!("no {awaited:?} in {:?}", String::from_utf8_lossy(&shown));
            };
            shown.push(byte);
        }
        String::from_utf8(shown).unwrap()
    }
}

#[test]
fn arrow_keys_edit_and_recall_and_ctrl_c_ends_the_game() {
    let mut othello = command("othello_cli", &["--white=computer"]);
    othello.env("NO_COLOR", "1");
    let mut terminal = Terminal::run(othello);
    terminal.type_until("", "help): ");
    let shown = terminal.type_until("5\x1b[Df\r", "Turn 3");
    assert!(shown.contains("Turned: e5") && shown.contains("Thinking..."), "{shown}");
    terminal.type_until("", "help): ");
    terminal.type_until("\x1b[A\rpasted\r", "Can't play f5");
    terminal.type_until("", "`pasted` is not a move");
    terminal.type_until("", "help): ");
    terminal.type_until("\x03", "Transcript: f5");
    assert_eq!(terminal.program.wait().unwrap().code(), Some(130));
}

#[test]
fn a_signal_in_the_middle_of_an_edit_leaves_the_terminal_as_it_was() {
    for signal in [SIGTERM, SIGINT] {
        let mut terminal = Terminal::run(command("tictactoe_cli", &[]));
        terminal.type_until("", "help): ");
        terminal.type_until("7", "7");
        let echoes = |terminal: &Terminal| {
            tcgetattr(&terminal.device).unwrap().local_flags.contains(LocalFlags::ECHO)
        };
        assert!(!echoes(&terminal));
        // The editor sees a signal only once it is waiting for a key again.
        for _ in 0..3 {
            kill(nix::unistd::Pid::from_raw(terminal.program.id().cast_signed()), signal).unwrap();
            std::thread::sleep(Duration::from_millis(100));
        }
        terminal.type_until("", "Stopped before the end");
        assert!(terminal.program.wait().unwrap().code() == Some(130) && echoes(&terminal));
    }
}

#[test]
fn at_the_end_of_a_game_it_waits_for_a_review() {
    let mut terminal = Terminal::run(command("othello_cli", &["--moves", &WIPE_OUT[..16]]));
    terminal.type_until("", "help): ");
    let shown = terminal.type_until("f4\r", "help or quit): ");
    assert!(shown.contains("Black wins 13-0") && !shown.contains("TRANSCRIPT"), "{shown}");
    terminal.type_until("analyze\r", "White lost");
    terminal.type_until("", "help or quit): ");
    terminal.type_until("quit\r", "quit");
    assert!(terminal.program.wait().unwrap().success());
}

#[test]
fn ctrl_c_during_a_hint_stops_only_the_hint() {
    let mut terminal = Terminal::run(command("othello_cli", &["--no-book"]));
    terminal.type_until("", "help): ");
    terminal.type_until("hint\r", "Thinking...");
    kill(nix::unistd::Pid::from_raw(terminal.program.id().cast_signed()), SIGINT).unwrap();
    terminal.type_until("", "Hint: ");
    terminal.type_until("", "help): ");
    terminal.type_until("f5\r", "help): ");
    terminal.type_until("quit\r", "Transcript: f5");
    assert!(terminal.program.wait().unwrap().success());
}
