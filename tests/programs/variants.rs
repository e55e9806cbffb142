//! The programs on the other boards, and for the fewest discs.

use super::*;

#[path = "../common/other_boards.rs"]
mod other_boards;
use other_boards::{PERFECT_6X6, WHOLE_10X10};

fn play(flags: &str, input: &str) -> Run {
    run("othello_cli", &flags.split(' ').collect::<Vec<_>>(), input)
}

/// Puts each move on a line of its own.
fn typed(transcript: &str) -> String {
    transcript
        .chars()
        .flat_map(|c| c.is_alphabetic().then_some('\n').into_iter().chain([c]))
        .skip(1)
        .collect()
}

#[test]
fn whole_games_end_with_the_winner_s_discs_first() {
    for (flags, moves, verdict) in [
        ("--size 6", PERFECT_6X6, "White wins 20-16"),
        ("--size 6 --anti", PERFECT_6X6, "Black wins 16-20"),
        ("--size 10", WHOLE_10X10, "Black wins 78-22"),
        ("--anti", WIPE_OUT, "White wins 0-13"),
    ] {
        let played = play(flags, &typed(moves));
        assert_eq!((played.last_line(), played.transcript()), (verdict, moves));
        assert_eq!(play(&format!("{flags} --moves {moves}"), "").last_line(), verdict);
    }
}

#[test]
fn the_computer_plays_four_by_four_perfectly_under_either_goal() {
    let both = "--size 4 --black computer --white computer --level 10";
    assert!(play(both, "").out.contains("Official score: 3-13"));
    assert!(play(&format!("{both} --anti"), "").out.contains("Official score: 6-10"));
    assert!(play("--size 4", "hint\n").answers()[0].contains("(proven -10), then "));
    assert!(
        play("--size 10 --black computer --white computer --level 3", "")
            .out
            .contains("Game over.")
    );
    assert_eq!(play("--size 6 --white computer", "c2\nundo\n").transcript(), "");
}

#[test]
fn what_is_off_this_board_is_refused_and_nine_nine_may_be_a_square() {
    for (flags, line, cause) in [
        ("--size 6", "g1", "off the board: use a1 to f6"),
        ("--size 6", "7 1", "off the board: use 1 to 6"),
        ("--size 6", "9 9", "Can't pass"),
        ("--size 10", "k1", "off the board: use a1 to j10"),
        ("--size 10", "a11", "off the board"),
        ("--size 10", "9 9", "Can't play i9"),
        ("--size 10", "10\n10", "Can't play j10"),
        ("--size 6", "a0", "off the board: use a1 to f6"),
    ] {
        let played = play(flags, &format!("{line}\n"));
        assert!(matches!(played.answers()[..], [answer] if answer.contains(cause)), "{played:?}");
    }
}

#[test]
fn a_position_gives_its_own_size_and_goal() {
    play("--size 7", "").assert_fails_with("4, 6, 8, 10");
    play("--size 6 --moves g1", "").assert_fails_with("off the board");
    let set_up = run("othello_cli", &["--position", "--OX------------ X anti"], "b1\n");
    assert_eq!(set_up.last_line(), "White wins 0-3");
    assert_eq!(
        play("--size 4 --free-pass --anti", "b1\npass\npass\n").last_line(),
        "White wins 1-4"
    );
    assert_eq!(play("--size 6 --opening random --seed 1", "").transcript().len(), 12);
}

#[test]
fn a_saved_game_loads_on_its_own_board() {
    let folder = Folder::with(&[]);
    for (flags, moves) in
        [("--size 6 --anti", PERFECT_6X6), ("--size 10", WHOLE_10X10), ("--anti", WIPE_OUT)]
    {
        for name in ["game.ggf", "game.sgf"] {
            let saved = folder
                .run(&format!("othello_cli {flags} --moves {moves} --save {name} --force"), "");
            let loaded = folder.run(&format!("othello_cli --size 4 --load {name}"), "");
            assert_eq!((loaded.transcript(), loaded.last_line()), (moves, saved.last_line()));
        }
        folder
            .run(&format!("othello_cli {flags} --save game.pgn"), "")
            .assert_fails_with("PGN can't hold a game of");
    }
}

#[test]
fn a_perfect_game_of_six_by_six_is_reviewed_as_one() {
    let folder = Folder::with(&[]);
    let review = folder.run(
        &format!("analyze {PERFECT_6X6} --size 6 --depth 2 --exact 10 --tsv --out r.html"),
        "",
    );
    let proven: Vec<_> = review
        .out
        .lines()
        .map(|row| row.split('\t').collect::<Vec<_>>())
        .filter(|row| row[7] == "true")
        .collect();
    assert_eq!(proven.len(), 10);
    assert!(
        proven
            .iter()
            .all(|row| row[6] == "0" && row[3] == if row[1] == "black" { "-4" } else { "4" })
    );
    assert!(folder.text("r.html").contains("6×6 Othello"));
    let long = folder.run(&format!("analyze {WHOLE_10X10} --size 10 --depth 1 --exact 4"), "");
    assert!(
        long.last_line().contains("proven")
            && long.out.lines().all(|line| line.chars().count() <= 80)
    );
    folder.run(&format!("analyze {PERFECT_6X6}"), "").assert_fails_with("add --size");
    assert!(play("--size 4", "b1\nc1\nanalyze\n").out.contains("All values are proven"));
}

#[test]
fn solve_takes_the_size_from_the_position_and_the_goal_from_a_flag() {
    for (flags, score) in [(&[][..], " -10 "), (&["--anti"], " +4 ")] {
        let solved = run("solve", &[&["-----OX--XO----- X"], flags].concat(), "");
        assert!(solved.last_line().contains(score), "{solved:?}");
    }
}

#[test]
fn matches_arrays_and_conversions_keep_to_their_board() {
    let folder = Folder::with(&[("standard.ggf", "(;GM[Othello]TY[8]B[F5];)\n")]);
    let played = folder.run("arena level:4 random --size 6 --anti --games 4 --save six.ggf", "");
    assert!(played.last_line().contains("4 games"));
    assert!(folder.run("records show six.ggf 4", "").out.contains("Game: 6×6 anti-Othello"));
    folder
        .run("arena random random --size 6 --save six.wtb", "")
        .assert_fails_with("WTHOR can't hold");

    folder.run("records arrays six.ggf --out real", "").last_line();
    folder.run("self-play --size 10 --games 2 --agent mcts:5 --out own", "").last_line();
    for (file, shape) in
        [("real/observations", ", 2, 6, 6"), ("real/masks", ", 37"), ("own/visits", ", 101")]
    {
        assert!(
            String::from_utf8_lossy(&folder.read(&format!("{file}.npy"))[..128]).contains(shape),
            "{file}"
        );
    }

    let mixed = folder.text("six.ggf") + &folder.text("standard.ggf");
    folder
        .run("records convert - mixed.txt", &mixed)
        .assert_fails_with("left out game 4: a transcript list can't hold");
    assert_eq!(folder.text("mixed.txt"), "f5\n");
}

#[cfg(unix)]
#[test]
fn the_engine_plays_another_size_over_gtp() {
    let engine = command("engine", &[]).get_program().to_string_lossy().into_owned();
    let outside = format!("gtp:'{engine}' engine gtp --level 4 --anti");
    let played = run("arena", &[&outside, "random", "--games=2", "--size=6", "--anti"], "");
    assert!(played.last_line().contains("2 games") && played.err.is_empty(), "{played:?}");
}

#[test]
fn solve_takes_a_small_board_s_start_when_it_is_given_no_position() {
    let solved = run("solve", &["--size=4"], "");
    assert!(solved.code == 0 && solved.out.contains("-10"), "{solved:?}");
}
