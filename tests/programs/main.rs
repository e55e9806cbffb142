//! The program `flipside` and the examples, run as a user runs them.

mod agents;
mod analyze;
mod consoles;
mod engines;
mod examples;
mod files;
mod keeping;
mod othello_cli;
mod players;
mod practice;
mod safety;
mod saving;
mod sessions;
#[cfg(target_os = "linux")]
mod terminal;
mod variants;

#[path = "../common/console_model.rs"]
mod console_model;

use std::io::{Read, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::Once;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
const MUST_PASS: &str = "d3c3b3b2f5a3a1c1";
const WIPE_OUT: &str = "d3c3b3d2e1d6d7e3f4";

/// What `flipside` takes first. Any other program is an example.
const COMMANDS: [&str; 12] = [
    "play",
    "records",
    "analyze",
    "solve",
    "arena",
    "engine",
    "book",
    "self-play",
    "train",
    "completions",
    "help",
    "--version",
];

fn command(program: &str, arguments: &[&str]) -> Command {
    static BUILD: Once = Once::new();
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap();
    BUILD.call_once(|| {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["build", "--quiet", "--bins", "--examples", "--target-dir"]).arg(target);
        cargo.current_dir(ROOT);
        cargo.args(cfg!(feature = "serde").then_some("--features=serde"));
        assert!(cargo.status().unwrap().success());
    });
    let is_a_command = COMMANDS.contains(&program);
    let path = if is_a_command { "flipside".into() } else { Path::new("examples").join(program) };
    let mut command = Command::new(target.join("debug").join(path));
    command.args(is_a_command.then_some(program));
    command.args(arguments);
    for colour_setting in ["CI", "CLICOLOR", "CLICOLOR_FORCE", "NO_COLOR"] {
        command.env_remove(colour_setting);
    }
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

#[derive(Debug)]
struct Run {
    code: i32,
    out: String,
    err: String,
}

impl Run {
    fn of(command: &mut Command, input: impl AsRef<[u8]>) -> Self {
        let mut child = command.spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
        // The program may end before it has read everything.
        std::thread::spawn(move || stdin.write_all(&input));
        let output = child.wait_with_output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(!err.contains("panicked"), "{err}");
        Self { code: output.status.code().unwrap(), out, err }
    }

    fn last_line(&self) -> &str {
        assert_eq!(self.code, 0, "{self:?}");
        self.out.lines().last().unwrap()
    }

    /// The lines that were printed between two prompts.
    fn answers(&self) -> Vec<&str> {
        let lines: Vec<_> = self.out.lines().collect();
        let between =
            lines.windows(3).filter(|three| three[0].ends_with("):") && three[2].ends_with("):"));
        between.map(|three| three[1]).collect()
    }

    #[track_caller]
    fn assert_fails_with(&self, cause: &str) {
        assert!(self.code != 0 && self.err.contains(cause), "{self:?}");
    }
}

fn run(program: &str, arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
    Run::of(&mut command(program, arguments), input)
}

/// A folder for programs to run in.
struct Folder(tempfile::TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        files
            .iter()
            .for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
        Self(folder)
    }

    /// `line` is the program and its arguments, split at spaces.
    fn run(&self, line: &str, input: &str) -> Run {
        Run::of(&mut self.command(line), input)
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// Sets up `line`, as [`run`](Self::run) takes it.
    fn command(&self, line: &str) -> Command {
        let words: Vec<_> = line.split(' ').collect();
        let mut command = command(words[0], &words[1..]);
        command.current_dir(&self.0);
        command
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.0.path().join(name)).unwrap()
    }

    fn count_files(&self) -> usize {
        std::fs::read_dir(&self.0).unwrap().count()
    }
}

#[test]
fn every_program_has_help() {
    for program in ["othello_cli", "tictactoe_cli", "connect_four"].iter().chain(&COMMANDS[..10]) {
        let help = run(program, &["--help"], "");
        assert!(help.code == 0 && help.out.contains("Usage:"), "{help:?}");
        assert!(help.out.lines().all(|line| line.chars().count() <= 80), "{}", help.out);
    }
}

#[test]
fn a_closed_output_pipe_ends_a_program_cleanly() {
    for program in ["othello_cli", "tictactoe_cli", "connect_four"] {
        let mut child = command(program, &[]).spawn().unwrap();
        drop(child.stdout.take());
        let _ = child.stdin.take().unwrap().write_all(b"help\nhelp\n");
        let mut complaints = String::new();
        child.stderr.take().unwrap().read_to_string(&mut complaints).unwrap();
        assert_eq!((child.wait().unwrap().code(), complaints.as_str()), (Some(0), ""));
    }
}

#[test]
fn the_program_lists_its_commands_and_has_a_version_and_completions() {
    let help = run("help", &[], "").out;
    assert!(
        COMMANDS[..10].iter().all(|command| help.contains(&format!("\n  {command} "))),
        "{help}"
    );
    assert_eq!(
        run("--version", &[], "").last_line(),
        concat!("flipside ", env!("CARGO_PKG_VERSION"))
    );
    assert!(run("completions", &["bash"], "").out.contains("--free-pass"));
}

#[test]
fn othello_cli_is_the_same_as_play() {
    let [example, command] = ["othello_cli", "play"]
        .map(|program| run(program, &["--white=computer", "--seed=1"], "f5\nhelp\n").out);
    assert!(example == command && example.contains("White plays"), "{example}");
}
