//! The console on a terminal.

use super::*;
use nix::sys::signal::{SIGINT, SIGTERM, kill};
use nix::sys::termios::{LocalFlags, tcgetattr};
use rustix::termios::{Winsize, tcsetwinsize};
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

const ENTER_FULL_SCREEN: &str = "\x1b[?1049h";
const LEAVE_FULL_SCREEN: &str = "\x1b[?1049l";
/// Each frame that waits for input ends by showing the cursor.
const READY: &str = "\x1b[?25h";

fn size(columns: u16, rows: u16) -> Winsize {
    Winsize { ws_col: columns, ws_row: rows, ws_xpixel: 0, ws_ypixel: 0 }
}

/// A click with the left button, in a column and a row that count from 0.
fn click(column: usize, row: usize) -> String {
    let place = format!("\x1b[<0;{};{}", column + 1, row + 1);
    format!("{place}M{place}m")
}

/// Returns the rows of the last frame in some output, without their colours.
fn last_frame(shown: &str) -> Vec<String> {
    let mut rows = Vec::<String>::new();
    for piece in shown.rsplit("\x1b[?25l").next().unwrap().split("\x1b[").skip(1) {
        let (code, text) =
            piece.split_at(piece.find(|c: char| c.is_ascii_alphabetic()).unwrap() + 1);
        rows.extend(code.ends_with(";1H").then(String::new));
        rows.last_mut().unwrap().push_str(text);
    }
    rows
}

impl Terminal {
    fn run(command: Command) -> Self {
        Self::of_kind("xterm", command)
    }

    fn of_kind(kind: &str, program: Command) -> Self {
        let pair = nix::pty::openpty(None, None).unwrap();
        let (sender, shown) = channel();
        let (keyboard, device) = (File::from(pair.master), pair.slave);
        tcsetwinsize(&device, size(80, 24)).unwrap();
        let screen = BufReader::new(keyboard.try_clone().unwrap());
        std::thread::spawn(move || {
            screen.bytes().map_while(Result::ok).try_for_each(|byte| sender.send(byte))
        });
        // The program takes its size from its controlling terminal, which must be this one.
        let mut command = Command::new("setsid");
        command.arg("--ctty").arg(program.get_program()).args(program.get_args());
        for (name, value) in program.get_envs() {
            match value {
                Some(value) => command.env(name, value),
                None => command.env_remove(name),
            };
        }
        command
            .current_dir(program.get_current_dir().unwrap_or(Path::new(".")))
            .env("TERM", kind)
            .stdin(device.try_clone().unwrap())
            .stdout(device.try_clone().unwrap())
            .stderr(device.try_clone().unwrap());
        Self { keyboard, shown, device, program: command.spawn().unwrap() }
    }

    fn echoes(&self) -> bool {
        tcgetattr(&self.device).unwrap().local_flags.contains(LocalFlags::ECHO)
    }

    /// Types `keys`, and returns the first frame that has `awaited` and waits for input.
    fn frame_after(&mut self, keys: &str, awaited: &str) -> Vec<String> {
        let mut frame = last_frame(&self.type_until(keys, READY));
        while !frame.iter().any(|row| row.contains(awaited)) {
            frame = last_frame(&self.type_until("", READY));
        }
        frame
    }

    /// Types `keys`, and returns the exit code and what is printed after the full screen.
    fn leave(&mut self, keys: &str, last_words: &str) -> (Option<i32>, String) {
        assert!(
            self.type_until(keys, LEAVE_FULL_SCREEN).contains("\x1b[?1000l"),
            "the mouse is let go"
        );
        let printed = self.type_until("", last_words);
        let code = self.program.wait().unwrap().code();
        assert!(self.echoes());
        (code, printed)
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
fn the_board_stays_in_place_and_takes_clicks_tab_and_a_resize() {
    let mut terminal = Terminal::run(command("othello_cli", &[]));
    let first = terminal.frame_after("", "Click a square");
    assert!(first.len() <= 24 && first.iter().all(|row| row.chars().count() <= 80), "{first:#?}");
    assert!(first.concat().contains("computer white"));
    let place = |frame: &[String], [column, row]: [char; 2]| {
        let row = frame.iter().position(|text| text.starts_with(&format!(" {row} ")));
        click(frame[0].find(column).unwrap(), row.unwrap())
    };
    terminal.frame_after(&place(&first, ['a', '1']), "Can't play a1");
    let second = terminal.frame_after(&place(&first, ['f', '5']), "1. Black f5");
    assert!(second.len() == first.len() && second[1].contains("Black  4"), "{second:#?}");
    terminal.frame_after("\t", "help): f4");
    terminal.frame_after("\t\t\x1b[Z\r", "2. White d6");

    for (columns, rows, mv, awaited) in
        [(100, 40, ['c', '3'], "3. Black c3"), (30, 12, ['d', '3'], "[●]")]
    {
        tcsetwinsize(&terminal.device, size(columns, rows)).unwrap();
        let mut frame = terminal.frame_after("", "help):");
        while frame[0] == first[0] || frame.len() > rows.into() {
            frame = terminal.frame_after("", "help):");
        }
        terminal.frame_after(&place(&frame, mv), awaited);
    }
    let (code, printed) = terminal.leave("\x03", "On the discs so far:");
    assert!(code == Some(130) && printed.contains("Transcript: f5d6c3d3"), "{printed}");
}

#[test]
fn a_long_answer_has_a_page_and_an_empty_line_brings_the_board_back() {
    let mut othello = command("othello_cli", &["--opening=Tiger"]);
    othello.env("NO_COLOR", "1");
    let mut terminal = Terminal::run(othello);
    let shown = terminal.type_until("", READY);
    assert!(shown.starts_with(ENTER_FULL_SCREEN) && !shown.contains(";5;"), "{shown}");
    let board = last_frame(&shown);
    assert!(board[8].contains("[#B#]│<#B#>") && board[4].ends_with("Tiger"), "{board:#?}");
    assert_eq!(terminal.frame_after("help\r", "Space shows more").len(), 24);
    terminal.frame_after(" ", "stop the game");
    assert_eq!(terminal.frame_after("\r", "Tiger")[..18], board[..18]);

    terminal.frame_after("scores on\r", "marks the best move");
    let scored = terminal.frame_after("f4\r", "Final margins for Black");
    assert_eq!(scored[..18].concat().matches('*').count(), 1, "{scored:#?}");
    assert_eq!(terminal.leave("quit\r", "On the discs so far:").0, Some(0));
}

#[test]
fn arrow_keys_edit_and_recall_and_the_computer_can_be_seated() {
    let mut terminal = Terminal::run(command("othello_cli", &["--level=1"]));
    terminal.frame_after("", "help): ");
    terminal.frame_after("5\x1b[Df\r", "White to move");
    terminal.frame_after("\x1b[A\r", "Can't play f5");
    terminal.frame_after("computer white\r", "White plays");
    terminal.frame_after("u\rpasted\r", "`pasted` is not a move");
    let (code, printed) = terminal.leave("\x04", "Draw 2-2");
    assert_eq!(code, Some(0), "{printed}");
}

#[test]
fn a_dumb_terminal_gets_plain_lines() {
    // The last two say that colour is welcome where it can be shown.
    for variable in ["UNUSED", "CI", "CLICOLOR"] {
        let mut othello = command("othello_cli", &[]);
        othello.env(variable, "1");
        let mut terminal = Terminal::of_kind("dumb", othello);
        let shown = terminal.type_until("", "help): ") + &terminal.type_until("f5\n", "help): ");
        assert!(!shown.contains('\x1b'), "{variable}: {shown}");
        assert!(shown.contains("computer white") && shown.contains("Turned: e5"), "{shown}");
        terminal.type_until("\x03", "Transcript: f5");
        assert_eq!(terminal.program.wait().unwrap().code(), Some(130));
    }
}

#[test]
fn a_signal_closes_the_full_screen_and_the_game_is_saved() {
    let folder = Folder::with(&[]);
    let mut terminal = Terminal::run(folder.command("othello_cli --moves f5 --save game.txt"));
    terminal.frame_after("", "help): ");
    kill(nix::unistd::Pid::from_raw(terminal.program.id().cast_signed()), SIGTERM).unwrap();
    assert_eq!(terminal.leave("", "Saved game.txt").0, Some(130));
    assert!(folder.text("game.txt").contains("f5"));
}

#[test]
fn a_puzzle_takes_a_click() {
    let folder = Folder::with(&[("one.obf", &format!("{}\n", practice::ENDING))]);
    let mut terminal = Terminal::run(folder.command("othello_cli --puzzles one.obf"));
    let frame = terminal.frame_after("", "Puzzle 1 of 1: White to move");
    let (code, printed) = terminal.leave(&click(frame[0].find('d').unwrap(), 1), "Solved 1 of 1");
    assert!(code == Some(0) && printed.contains("Right: d1 is best"), "{printed}");
}

#[test]
fn a_signal_in_the_middle_of_an_edit_leaves_the_terminal_as_it_was() {
    for signal in [SIGTERM, SIGINT] {
        let mut terminal = Terminal::run(command("tictactoe_cli", &[]));
        terminal.type_until("", "help): ");
        terminal.type_until("1\x1b[D0 \r", "X to move");
        terminal.type_until("\x1b[A\r", "Can't play 0 1");
        // Until the next prompt, it is the terminal that echoes a key and not the editor.
        terminal.type_until("", "help): ");
        terminal.type_until("7", "7");
        assert!(!terminal.echoes());
        kill(nix::unistd::Pid::from_raw(terminal.program.id().cast_signed()), signal).unwrap();
        terminal.type_until("", "Stopped before the end");
        assert!(terminal.program.wait().unwrap().code() == Some(130) && terminal.echoes());
    }
}

#[test]
fn at_the_end_of_a_game_it_waits_for_a_review() {
    let mut terminal = Terminal::run(command("othello_cli", &["--moves", &WIPE_OUT[..16]]));
    terminal.frame_after("", "help): ");
    assert!(terminal.frame_after("f4\r", "help or quit): ").concat().contains("Black wins 13-0"));
    terminal.frame_after("analyze\r", "better");
    let (code, printed) = terminal.leave("quit\r", "White lost");
    assert!(code == Some(0) && printed.contains("Black wins 13-0"), "{printed}");
}

#[test]
fn ctrl_c_during_a_hint_stops_only_the_hint() {
    let mut terminal = Terminal::run(command("othello_cli", &["--no-book"]));
    terminal.frame_after("", "help): ");
    terminal.type_until("h\r", "Thinking...");
    terminal.frame_after("\x03", "Hint: ");
    terminal.frame_after("f5\r", "White to move");
    assert_eq!(terminal.leave("quit\r", "Transcript: f5").0, Some(0));
}

/// As a program of its own, it opens a screen and panics.
#[test]
fn a_panic_puts_the_terminal_back_before_its_message() {
    const NAME: &str = "terminal::a_panic_puts_the_terminal_back_before_its_message";
    if std::env::var_os("PANICS_ON_A_SCREEN").is_some() {
        let interrupt = flipside::console::Interrupt::watch(PATIENCE, || {}).unwrap();
        let _screen = flipside::console::Screen::open(&interrupt).unwrap();
        panic!("on purpose");
    }
    let mut itself = Command::new(std::env::current_exe().unwrap());
    itself.args(["--exact", NAME, "--nocapture"]).env("PANICS_ON_A_SCREEN", "1");
    assert_eq!(Terminal::run(itself).leave("", "on purpose").0, Some(101));
}
