//! The shared console, through tic-tac-toe and Connect Four.

use super::*;

const O_WINS: &str = "1 1\n0 2\n2 2\n2 0\n0 0\n";

fn tictactoe(input: impl AsRef<[u8]>) -> Run {
    run("tictactoe_cli", &[], input)
}

#[test]
fn a_finished_game_ends_with_its_board_and_result() {
    let ending =
        "    0 1 2\n  +-------+\n0 | O _ X |\n1 | _ O _ |\n2 | X _ O |\n  +-------+\nO wins\n";
    assert!(tictactoe(O_WINS).out.ends_with(ending));
    assert_eq!(tictactoe("0 0\n0 1\n1 0\n1 1\n2 2\n2 1\n").last_line(), "X wins");
    assert_eq!(tictactoe("0 0\n1 0\n2 0\n1 1\n0 1\n2 1\n1 2\n0 2\n2 2").last_line(), "Draw");
    for unfinished in ["", "1 1\nQUIT\n0 0\n"] {
        assert_eq!(tictactoe(unfinished).last_line(), "Stopped before the end");
    }
}

#[test]
fn input_may_be_untidy() {
    let untidy = "\u{feff}  1   1 \r\n０\u{3000}２\r\n2,2\r\t2\t0\n０、０";
    assert_eq!(tictactoe(untidy).out, tictactoe(O_WINS).out);
}

#[test]
fn bad_input_gets_one_line_and_does_not_cost_the_turn() {
    for (line, cause) in [
        (&b"a b"[..], "`a` is not a number"),
        (b"1", "Too few numbers"),
        (b"1 2 0", "Too many numbers"),
        (b"3 0", "`3` is off the board"),
        (b"-1 2", "`-1` is off the board"),
        (b"0 184467440737095516160000000000", "off the board"),
        (b"1 1", "already taken"),
        (b"\xff\xfe", "UTF-8"),
        (&[b'1'; 1 << 20], "too long"),
        (b"redo", "no move to redo"),
    ] {
        let played = tictactoe([b"1 1\n", line, &O_WINS.as_bytes()[3..]].concat());
        assert!(matches!(played.answers()[..], [answer] if answer.contains(cause)), "{played:?}");
        assert_eq!(played.last_line(), "O wins");
    }
}

#[test]
fn undo_and_redo_step_through_the_game() {
    let played = tictactoe("undo\n1 1\n0 0\nUndo\nundo\nredo\nhelp\n0 2\n2 2\n2 0\n0 0\n");
    assert_eq!(
        (played.answers(), played.last_line()),
        (vec!["There is no move to undo."], "O wins")
    );
    assert!(played.out.contains("take back your last move"));
}

#[test]
fn the_computer_plays_either_side_and_hints() {
    let both = |seed: &str| {
        run(
            "tictactoe_cli",
            &["--nought=computer", "--cross=computer", "--level=5", "--seed", seed],
            "",
        )
    };
    assert_eq!(both("1").last_line(), "Draw");
    assert_eq!(both("1").out, both("1").out);
    assert_ne!(both("1").out, both("2").out);
    assert_eq!(tictactoe("1 1\n0 2\n2 2\n2 0\nhint\n").answers(), ["Hint: 0 0"]);
    let opened = run("tictactoe_cli", &["--nought", "computer"], "undo\n");
    assert_eq!(opened.answers(), ["There is no move to undo."]);
    run("tictactoe_cli", &["--level", "6"], "").assert_fails_with("--level");
}

#[test]
fn connect_four_gets_perft_the_checker_undo_and_the_computer() {
    let counts = "1 7\n2 49\n3 343\n4 2401\n5 16807\n6 117649\n7 823536\n8 5673234\n";
    assert_eq!(run("connect_four", &["--perft", "8"], "").out, counts);
    assert_eq!(run("connect_four", &["--check"], "").last_line(), "Every law holds.");
    let played = run("connect_four", &[], "1\n2\n1\n2\n1\n1\nundo\n8\n2\nhint\n1\n");
    assert_eq!(
        played.answers(),
        ["`8` is not a move (the columns are 1 to 7). Type moves or help.", "Hint: 1"]
    );
    assert_eq!(played.last_line(), "Red wins");
}

#[test]
fn a_package_outside_the_checkout_makes_a_new_game_and_plays_it_in_under_100_lines() {
    let (manifest, source) =
        (include_str!("../new_game/Cargo.toml"), include_str!("../new_game/nim.rs"));
    assert!(manifest.lines().chain(source.lines()).count() < 100);
    let manifest = manifest.replace("\"../..\"", &format!("{ROOT:?}"));
    let lock = include_str!("../../Cargo.lock");
    let folder =
        Folder::with(&[("Cargo.toml", &manifest), ("Cargo.lock", lock), ("nim.rs", source)]);
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .args(["run", "--quiet", "--offline", "--target-dir"])
        .arg(Path::new(env!("CARGO_TARGET_TMPDIR")).join("new-game"));
    cargo
        .current_dir(&folder.0)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());

    // Whoever leaves a multiple of four wins.
    let lost = Run::of(&mut cargo, "7\nhint\n1\n1\n1\n");
    assert_eq!(lost.answers(), ["Can't play 7: take one to three of the stones.", "Hint: 2"]);
    assert_eq!(lost.last_line(), "Player two wins");
    assert_eq!(Run::of(&mut cargo, "2\ngo\ngo\n").last_line(), "Player one wins");
}
