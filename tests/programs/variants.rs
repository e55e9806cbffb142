//! The Othello console on the other boards, and for the fewest discs.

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
        ("--size 4", "save game.ggf", "8×8"),
        ("--anti", "analyze", "8×8"),
    ] {
        let played = play(flags, &format!("{line}\n"));
        assert!(matches!(played.answers()[..], [answer] if answer.contains(cause)), "{played:?}");
    }
}

#[test]
fn flags_that_need_the_standard_game_are_refused_with_the_reason() {
    for flags in [
        "--size 6 --load a.ggf",
        "--anti --save a.ggf",
        "--size 10 --opening random",
        "--size 4 --free-pass",
    ] {
        play(flags, "").assert_fails_with("needs the standard game: ");
    }
    play("--size 7", "").assert_fails_with("4, 6, 8, 10");
    play("--size 6 --moves g1", "").assert_fails_with("off the board");
    let set_up = |more: &[&str]| {
        run(
            "othello_cli",
            &[&["--size=4", "--position", "--OX------------ X anti"], more].concat(),
            "b1\n",
        )
    };
    set_up(&[]).assert_fails_with("add --anti");
    assert_eq!(set_up(&["--anti"]).last_line(), "White wins 0-3");
}
