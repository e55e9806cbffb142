//! The examples that are short enough to copy.

use super::*;

#[test]
fn each_is_one_file_of_at_most_60_lines() {
    for name in ["first_game", "own_game", "thinking_bot", "count_openings"] {
        let path = format!("{ROOT}/examples/{name}.rs");
        let source = std::fs::read_to_string(path).unwrap();
        assert!(source.lines().count() <= 60, "{name}");
        let mut imports = source.lines().filter_map(|line| line.strip_prefix("use "));
        assert!(
            imports.all(|path| path.starts_with("std") || path.starts_with("flipside")),
            "{name}"
        );
    }
}

#[test]
fn first_game_plays_both_games_to_the_end() {
    let played = run("first_game", &[], "0\n0\nx\n3\n1\n4\n2\n");
    assert!(played.out.contains("can't be played") && played.out.contains("not a move"));
    assert_eq!(played.last_line(), "O wins");
    let moves = "d3 c3 b3 d2 e1 d6 d7 e3 f4".replace(' ', "\n");
    assert_eq!(run("first_game", &["othello"], moves).last_line(), "Black wins");
}

#[test]
fn own_game_is_won_by_the_side_that_can_win() {
    assert_eq!(run("own_game", &[], "").last_line(), "Player one took the last stone, and wins.");
}

#[test]
fn thinking_bot_moves_when_it_is_cancelled() {
    assert_eq!(run("thinking_bot", &[], "").out.matches("The bot plays").count(), 2);
}

#[test]
fn count_openings_counts_past_a_bad_game() {
    let folder = Folder::with(&[("games.txt", "f5d6c3d3c4\nf5f5\nf5d6c3d3c4\nResult: 40-24\n")]);
    let counted = folder.run("count_openings games.txt", "");
    assert_eq!(counted.last_line(), "      2      1      0  Tiger");
    assert!(counted.err.starts_with("Skipped game 2"), "{counted:?}");
}
