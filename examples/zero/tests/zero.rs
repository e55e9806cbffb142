//! Tiny runs of the program.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

fn folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let _ = std::fs::remove_dir_all(&folder);
    folder
}

fn run(folder: &Path, flags: &str, input: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_zero"));
    command.arg("--out").arg(folder).args(flags.split(' '));
    let mut program = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let _ = program.stdin.take().unwrap().write_all(input.as_bytes());
    program.wait_with_output().unwrap()
}

fn said(output: Output) -> String {
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn each_game_trains_goes_on_and_can_be_played() {
    let folder = folder("trained");
    for (game, name, first_move) in [
        ("--tictactoe", "tictactoe", "4"),
        ("--size=6", "othello-6", "c2"),
        ("--size=8", "othello-8", "f5"),
    ] {
        let train = || {
            let shown = said(run(&folder, &format!("{game} --minutes=0.0001 --games=2"), ""));
            assert!(
                shown.lines().last().unwrap().starts_with("Score against Monte Carlo search: "),
                "{shown}"
            );
            (shown, std::fs::read(folder.join(name).with_extension("safetensors")).unwrap())
        };
        let (first, second) = (train(), train());
        assert!(second.0.starts_with("Going on with") && first.1 != second.1);
        assert!(!first.0.contains("samples") && second.0.contains("samples to go on from"));
        assert!(!second.0.contains(" 0 samples"));
        assert!(
            std::fs::read_to_string(folder.join(name).with_extension("svg"))
                .unwrap()
                .contains("<polyline")
        );
        assert!(
            said(run(&folder, &format!("{game} --play"), &format!("{first_move}\n")))
                .contains(" plays ")
        );
    }
    assert!(said(run(&folder, "--tictactoe --judge", "")).contains("% trained"));
}

#[test]
fn weights_that_are_missing_or_damaged_are_named_and_left_alone() {
    let folder = folder("damaged");
    let complaint = |flags| String::from_utf8(run(&folder, flags, "").stderr).unwrap();
    assert!(complaint("--play").contains("train it first"));
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder.join("othello-6.safetensors"), "not weights").unwrap();
    assert!(complaint("--minutes=1").contains("can't read"));
    assert_eq!(std::fs::read(folder.join("othello-6.safetensors")).unwrap(), b"not weights");
}
