//! The programs take what players paste, and lose nothing.

use super::*;

#[test]
fn every_program_reads_standard_input_and_pasted_text() {
    let pasted = "Moves: d3;c3;b3\nd2 e1 d6 d7 e3";
    assert!(run("records", &["list", "-"], pasted).last_line().contains(&WIPE_OUT[..16]));
    assert!(run("solve", &["-"], pasted).last_line().contains("f4   +64"));
    assert!(run("solve", &[pasted], "").last_line().contains("f4   +64"));
    assert_eq!(
        run("othello_cli", &["--load", "-"], pasted).last_line(),
        run("othello_cli", &["--moves", pasted], "").last_line()
    );
    let position = format!("{:.<64}\nblack", "..WB");
    assert_eq!(
        run("othello_cli", &["--position", &position, "--moves", "1. B1"], "").last_line(),
        "Black wins 3-0"
    );
    for (argument, cause) in [
        ("absent.obf", "can't open"),
        ("no/such", "can't open"),
        ("f5f5", "occupied"),
        ("hello", "unknown format"),
        (&position[..65], "no side to move"),
    ] {
        run("solve", &[argument], "").assert_fails_with(cause);
    }
}

#[test]
fn an_encoding_can_be_named() {
    // The second byte of 表 is a backslash.
    let pgn = b"[Black \"\x95\x5c\"]\n1. f5 *";
    assert!(
        run("records", &["show", "--encoding", "shift_jis", "-"], pgn)
            .out
            .starts_with("Black: 表\n")
    );
    run("records", &["list", "--encoding", "runic", "-"], pgn).assert_fails_with("not an encoding");
    for program in [
        &["records", "list"][..],
        &["records", "show"],
        &["analyze"],
        &["solve"],
        &["othello_cli", "--load"],
    ] {
        let refused = run(program[0], &[&program[1..], &["-"]].concat(), pgn);
        refused.assert_fails_with("line 1: the text is not UTF-8");
        refused.assert_fails_with("--encoding windows-1252 or --encoding shift_jis");
    }
    let marked: Vec<_> =
        "\u{feff}[Black \"表\"]\n1. f5".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(run("records", &["show", "-"], marked).out.starts_with("Black: 表\n"));
    run("records", &["list", "-"], [b"\xef\xbb\xbf", &pgn[..]].concat())
        .assert_fails_with("not UTF-8");
}

#[test]
fn names_survive_wthor_and_later_files_add_to_the_lists() {
    let folder =
        Folder::with(&[("a.ggf", "(;PB[Zoé]B[F5];)"), ("b.ggf", "(;PB[new]PW[Zoé]B[F5];)")]);
    assert_eq!(folder.run("records convert a.ggf a.wtb", "").code, 0);
    std::fs::rename(folder.0.path().join("WTHOR.JOU"), folder.0.path().join("wth.jou")).unwrap();
    assert_eq!(folder.run("records convert b.ggf b.wtb", "").code, 0);
    assert!(folder.run("records show a.wtb", "").out.starts_with("Black: Zoé\n"));
    assert!(folder.run("records show b.wtb", "").out.starts_with("Black: new\nWhite: Zoé\n"));

    for list in ["wth.jou", "WTHOR.TRN"] {
        std::fs::remove_file(folder.0.path().join(list)).unwrap();
    }
    assert_eq!(folder.run("records convert b.ggf c.wtb", "").code, 0);
    assert!(folder.run("records show c.wtb", "").out.starts_with("Black: new\nWhite: Zoé\n"));
    assert!(
        folder.run("records show a.wtb", "").out.contains("WthorBlack: 1\n"),
        "it stays unknown"
    );
}

#[test]
fn the_input_is_not_overwritten_with_fewer_games() {
    let games = "f5d6\nc4c3\nf5f5\n";
    let folder = Folder::with(&[("db.txt", games)]);
    folder
        .run("othello_cli --load db.txt --save ./db.txt --force", "")
        .assert_fails_with("other games");
    assert!(
        folder.run("othello_cli --load db.txt --game 2", "save --force db.txt\n").answers()[0]
            .contains("other games")
    );
    folder.run("records convert db.txt db.txt --force", "").assert_fails_with("would lose 1 game");
    assert_eq!(folder.read("db.txt"), games.as_bytes());

    let games = "[Event \"a\"]\n1. f5 d6 *\n\n[Event \"b\"]\n1. f5 f5 *\n";
    let folder = Folder::with(&[("m.pgn", games)]);
    for line in ["analyze - --out", "othello_cli --load - --save", "records convert -"] {
        folder.run(&format!("{line} m.pgn --force"), games).assert_fails_with("other games");
    }
    assert_eq!(folder.text("m.pgn"), games);
}

#[test]
fn a_closed_pipe_hides_no_other_failure() {
    let folder = Folder::with(&[("bad.txt", "f5d6\nf5f5\n"), ("cut.ggf", "(;B[F5];)(;B[")]);
    for line in ["records convert bad.txt a.pgn", "records show bad.txt 2", "records list cut.ggf"]
    {
        let closed = std::io::pipe().unwrap().1;
        let output = folder.command(line).stdout(closed).output().unwrap();
        assert!(output.status.code() == Some(1) && !output.stderr.is_empty(), "{line}: {output:?}");
    }
}

#[cfg(unix)]
mod unix {
    use super::*;
    use std::io::{BufRead, BufReader};
    use std::process::Child;

    fn signal(child: &Child, name: &str) {
        assert!(
            Command::new("sh")
                .args(["-c", &format!("kill -{name} {}", child.id())])
                .status()
                .unwrap()
                .success()
        );
    }

    /// Under `nohup`, the programs ignore SIGHUP as the tests do.
    fn signals() -> Vec<&'static str> {
        let survives = Command::new("sh").args(["-c", "kill -HUP $$"]).status().unwrap().success();
        ["INT", "TERM", "HUP"][..if survives { 2 } else { 3 }].to_vec()
    }

    #[test]
    fn a_signal_saves_the_game_and_prints_its_transcript() {
        for name in signals() {
            let folder = Folder::with(&[]);
            let mut child = command("othello_cli", &["--save", "game.txt"])
                .current_dir(&folder.0)
                .spawn()
                .unwrap();
            let mut input = child.stdin.take().unwrap();
            input.write_all(b"f5\n").unwrap();
            let mut lines =
                BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
            assert!(lines.any(|line| line.starts_with("White to move")));
            signal(&child, name);
            assert!(lines.filter(|line| line == "Transcript: f5").count() == 1);
            assert_eq!(
                (child.wait().unwrap().code(), folder.read("game.txt")),
                (Some(130), b"f5\n".to_vec())
            );
        }
    }

    #[test]
    fn signals_leave_the_old_file_and_no_other_whether_the_pipe_ends_or_not() {
        for (name, pipe_ends) in signals().into_iter().zip([true, false, false]) {
            let folder = Folder::with(&[("old.txt", "keep me")]);
            let mut child = command("records", &["convert", "-", "old.txt", "--force"])
                .current_dir(&folder.0)
                .spawn()
                .unwrap();
            let mut input = child.stdin.take();
            input.as_mut().unwrap().write_all(&b"f5d6\n".repeat(9)).unwrap();
            while folder.count_files() < 2 {
                std::thread::yield_now();
            }
            signal(&child, name);
            signal(&child, name);
            input.take_if(|_| pipe_ends);
            assert_eq!(child.wait().unwrap().code(), Some(130));
            assert_eq!((folder.read("old.txt"), folder.count_files()), (b"keep me".to_vec(), 1));
        }
    }

    #[test]
    fn ctrl_c_gives_130_and_leaves_nothing() {
        for line in [
            "self-play --games 100000000 --out .",
            "analyze f5d6c3 --no-book --depth 60 --out a.pgn",
        ] {
            let folder = Folder::with(&[]);
            let mut child = folder.command(line).spawn().unwrap();
            while folder.count_files() == 0 {
                std::thread::yield_now();
            }
            signal(&child, "INT");
            assert_eq!((child.wait().unwrap().code(), folder.count_files()), (Some(130), 0));
        }
    }

    #[test]
    fn a_match_that_cannot_be_saved_fails_even_with_its_output_closed() {
        let (folder, arena) = (Folder::with(&[]), command("arena", &[]).get_program().to_owned());
        let mut full_disk = Command::new("sh");
        full_disk
            .args(["-c", "ulimit -f 0; exec $0 arena random random --games 2 --save z.pgn"])
            .arg(arena);
        let closed = std::io::pipe().unwrap().1;
        let output = full_disk.current_dir(&folder.0).stdout(closed).output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert!(String::from_utf8(output.stderr).unwrap().contains("not saved"));
    }

    #[test]
    fn forcing_follows_a_link_that_dangles() {
        let folder = Folder::with(&[("games", "f5d6\n")]);
        std::os::unix::fs::symlink("target.txt", folder.0.path().join("link.txt")).unwrap();
        assert_eq!(folder.run("records convert games link.txt --force", "").code, 0);
        assert!(
            folder.read("target.txt") == b"f5d6\n" && folder.0.path().join("link.txt").is_symlink()
        );
    }
}
