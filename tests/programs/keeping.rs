//! Work that is interrupted, repeated or done twice at once loses nothing.

use super::*;
use flipside::Player;
use flipside::records::{Reader, Record};

const RESIGNED: &str = "(;GM[2]PB[Ann]PW[Bob]EV[Final]RE[B+R];B[f5](;W[d6]C[sharp];B[c3])(;W[f6]))";

fn games(folder: &Folder, name: &str) -> Vec<Record> {
    Reader::new(&folder.read(name)[..]).unwrap().map(Result::unwrap).collect()
}

fn lines(game: &Record) -> Vec<String> {
    game.tree().line_ends().map(|end| end.history().transcript()).collect()
}

/// Returns the games that are saved over a game that White resigned.
fn after_loading(flags: &str, commands: &str) -> (Run, Vec<Record>) {
    let folder = Folder::with(&[("g.sgf", RESIGNED)]);
    let played = folder.run(
        &format!("othello_cli --load g.sgf --save g.sgf --force{flags}"),
        &commands.replace(", ", "\n"),
    );
    let saved = games(&folder, "g.sgf");
    assert_eq!((saved[0].player(Player::WHITE), saved[0].event()), (Some("Bob"), Some("Final")));
    assert_eq!(saved[0].result().unwrap().as_str(), "B+R");
    (played, saved)
}

#[test]
fn undo_in_a_variation_takes_only_its_own_move() {
    let folder = Folder::with(&[]);
    let opening = "f5\nd6\nc3\nd3\nc4\n";
    folder.run("othello_cli --save a.sgf", &format!("{opening}goto 1\nf6\nundo\nundo\nd3\n"));
    assert_eq!(lines(&games(&folder, "a.sgf")[0]), ["f5d6c3d3c4", "d3"]);
    folder.run("othello_cli --save b.sgf", &format!("{opening}goto 0\ne6\nundo\nnew\nd3\nquit\n"));
    assert_eq!(
        Vec::from_iter(games(&folder, "b.sgf").iter().flat_map(lines)),
        ["f5d6c3d3c4", "d3"]
    );
}

#[test]
fn a_game_with_a_result_is_over_until_undo_and_then_goes_on_in_a_variation() {
    let (played, saved) = after_loading(" --white computer", "d3");
    assert_eq!((played.last_line(), saved), ("Black wins by resignation", after_loading("", "").1));
    assert_eq!(played.answers(), ["The game was resigned; undo takes that back."]);
    assert_eq!(lines(&after_loading("", "undo, d3, c4").1[0]), ["f5d6c3", "f5d6c3d3c4", "f5f6"]);
}

#[test]
fn a_promoted_line_is_of_the_same_game() {
    let saved = &after_loading("", "line 2, promote").1[0];
    assert_eq!(lines(saved), ["f5f6", "f5d6c3"]);
    let tree = saved.tree();
    assert!(
        tree.line_ends()
            .last()
            .unwrap()
            .note()
            .comment()
            .unwrap()
            .ends_with("with the result B+R.")
    );
}

#[test]
fn a_resignation_in_a_variation_is_a_note() {
    let tree = after_loading("", "line 2, resign").1[0].tree();
    assert_eq!(tree.line_ends().last().unwrap().note().comment(), Some("Black resigned here."));
}

#[test]
fn an_adjourned_game_goes_on() {
    let folder = Folder::with(&[("g.ggf", "(;GM[Othello]PB[Ann]RE[+0.00:l]B[F5];)")]);
    folder.run("othello_cli --load g.ggf --save g.ggf --force", "d6\nresign\n");
    let [game] = &games(&folder, "g.ggf")[..] else { panic!() };
    assert_eq!(
        (game.player(Player::BLACK), game.result().unwrap().as_str()),
        (Some("Ann"), "-64:r")
    );
    assert!(game.note(0).unwrap().comment().unwrap().contains("+0.00:l"));
}

#[test]
fn a_second_review_keeps_what_was_typed_after_the_first() {
    let folder = Folder::with(&[("game.ggf", analyze::ENDING)]);
    folder.run("analyze game.ggf --out once.sgf", "").last_line();
    let once = folder.text("once.sgf");
    let comment = |name| games(&folder, name)[0].note(0).unwrap().comment().unwrap().to_owned();
    let ours = comment("once.sgf");
    // The best line of an older review has no full stop.
    for (earlier, typed) in
        [(&ours[..], " d2 was my idea"), (ours.trim_end_matches('.'), "\nd2 was my idea")]
    {
        std::fs::write(
            folder.0.path().join("typed.sgf"),
            once.replace(&ours, &format!("{earlier}{typed}")),
        )
        .unwrap();
        folder.run("analyze typed.sgf --out twice.sgf --force", "").last_line();
        assert_eq!(comment("twice.sgf"), format!("{ours}{typed}"));
    }
}

#[test]
fn an_input_is_not_replaced_if_any_of_it_was_skipped() {
    for (name, game) in [("u.txt", "f5d6c3\n"), ("u.pgn", "[Event \"ab\"]\n1. f5 *\n")] {
        let folder = Folder::with(&[]);
        let wide =
            format!("\u{feff}{game}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
        let joined = [&wide, game.repeat(2).as_bytes()].concat();
        std::fs::write(folder.0.path().join(name), &joined).unwrap();
        for line in ["records convert @ @", "othello_cli --load @ --save @"] {
            folder
                .run(&format!("{} --force", line.replace('@', name)), "")
                .assert_fails_with("would be lost");
            assert_eq!(folder.read(name), joined);
        }
        let copied = folder.run(&format!("records convert {name} copy.ggf"), "");
        assert!(copied.err.contains("skipped the text after the last game"), "{copied:?}");
    }
}

#[test]
fn a_player_s_moves_are_explored_without_those_of_the_opponents() {
    let pgn = "[Black \"Ann\"]\n[White \"Bob\"]\n1. f5 d6 *\n\n[Black \"Bob\"]\n[White \"Ann\"]\n1. f5 f6 *\n";
    for (player, reply) in [("ann", "f6"), ("bob", "d6")] {
        let table =
            run("records", &["explore", "-", "--player", player, "--moves", "f5", "--tsv"], pgn)
                .out;
        assert_eq!(
            Vec::from_iter(table.lines().skip(1).map(|row| &row[..4])),
            [format!("{reply}\t1")]
        );
    }
}

#[cfg(unix)]
mod unix {
    use super::*;
    use flipside::othello::Book;
    use nix::sys::signal::{Signal, kill};
    use nix::unistd::Pid;
    use std::fs::{self, File};

    #[test]
    fn a_last_learn_is_obeyed_though_nobody_reads_the_answer() {
        let folder = Folder::with(&[]);
        let (commands, mut input) = std::io::pipe().unwrap();
        let moves: String =
            ["F5", "F6", "E6", "F4", "G7", "H8"].map(|mv| format!("move {mv}\n")).concat();
        write!(input, "nboard 2\n{moves}learn\nquit\n").unwrap();
        let closed = std::io::pipe().unwrap().1;
        let status = folder
            .command("engine nboard --book mine.book")
            .stdin(commands)
            .stdout(closed)
            .output()
            .unwrap()
            .status;
        assert!(
            status.success()
                && Book::from_bytes(&folder.read("mine.book")).unwrap().len()
                    > Book::shipped().len()
        );
    }

    /// The kernel lists a process that waits for a lock with an arrow.
    #[cfg(target_os = "linux")]
    #[test]
    fn a_book_behind_a_link_is_locked_where_it_really_is() {
        let (home, away) = (Folder::with(&[]), Folder::with(&[("a.txt", "f5d6\n")]));
        std::os::unix::fs::symlink(
            home.0.path().join("real.book"),
            away.0.path().join("link.book"),
        )
        .unwrap();
        let lock = File::open(&home.0).unwrap();
        lock.lock().unwrap();
        let mut adding = away.command("book add link.book a.txt --depth 1").spawn().unwrap();
        let pid = format!(" {} ", adding.id());
        while !fs::read_to_string("/proc/locks")
            .unwrap()
            .lines()
            .any(|line| line.contains("->") && line.contains(&pid))
        {
            assert!(adding.try_wait().unwrap().is_none(), "it didn't wait for the lock");
            std::thread::yield_now();
        }
        lock.unlock().unwrap();
        assert!(
            adding.wait().unwrap().success()
                && Book::from_bytes(&home.read("real.book")).unwrap().len() == 3
        );
    }

    #[test]
    fn ctrl_c_keeps_the_finished_reviews_but_not_in_the_place_of_the_input() {
        // The second review would never end, and takes memory as soon as it has begun.
        let games_text = format!("{}(;GM[Othello]B[F5]W[D6];)\n", analyze::ENDING);
        for out in ["out.ggf", "in.ggf"] {
            let folder = Folder::with(&[("in.ggf", &games_text)]);
            let line = format!(
                "analyze in.ggf --game all --threads 1 --depth 60 --no-book --force --out {out}"
            );
            let child = folder.command(&line).spawn().unwrap();
            let megabytes = || {
                let listed = Command::new("ps")
                    .args(["-o", "rss=", "-p", &child.id().to_string()])
                    .output()
                    .unwrap();
                String::from_utf8(listed.stdout).unwrap().trim().parse::<u64>().unwrap() / 1024
            };
            while megabytes() < 40 {}
            kill(Pid::from_raw(child.id() as i32), Signal::SIGINT).unwrap();
            assert_eq!(child.wait_with_output().unwrap().status.code(), Some(130));
            assert_eq!(folder.text("in.ggf"), games_text);
            assert!(
                out == "in.ggf"
                    || games(&folder, out)[0].note(0).unwrap().evaluation() == Some(-4.0)
            );
        }
    }

    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[test]
    fn a_file_system_that_cannot_sync_still_gets_the_file() {
        let shim = "#[no_mangle] pub extern \"C\" fn fsync(_: i32) -> i32 {
            extern \"C\" { fn __errno_location() -> *mut i32; }
            unsafe { *__errno_location() = std::env::var(\"ERRNO\").unwrap().parse().unwrap() };
            -1
        }";
        let folder = Folder::with(&[("shim.rs", shim), ("a.txt", "f5d6\n")]);
        let rustc = Command::new("rustc")
            .args(["--crate-type=cdylib", "shim.rs"])
            .current_dir(&folder.0)
            .status();
        assert!(rustc.unwrap().success());
        for (errno, is_saved) in
            [(nix::errno::Errno::EIO, false), (nix::errno::Errno::ENOTSUP, true)]
        {
            let mut convert = folder.command("records convert a.txt b.txt");
            convert
                .env("LD_PRELOAD", folder.0.path().join("libshim.so"))
                .env("ERRNO", (errno as i32).to_string());
            assert_eq!(
                (Run::of(&mut convert, "").code == 0, folder.0.path().join("b.txt").exists()),
                (is_saved, is_saved)
            );
        }
    }
}
