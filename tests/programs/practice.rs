//! Puzzles, the coach, named openings, and preparing for an opponent.

use super::*;

/// White's d1 wins, and b1 loses 12 discs against it.
pub const ENDING: &str = "O-X-OOOOXXXOOOOOOXOOOOOOOOXXXXXOOOOXXOOOOOOOXXOO-X-OXOXO---OXXXX O";

const GAMES: &str = r#"[Black "Ann"] [White "Bob"] [Date "2020.01.01"] 1. d3 c3 2. b3 d2 3. e1 d6 4. d7 e3 5. f4 64-0

[Black "Bob"] [White "Ann"] [Date "2022.01.01"] 1. d3 c3 2. b3 b2 3. f5 a3 4. a1 c1 *

[Black "Ann"] [White "Cy"] [Date "2025.01.01"] 1. f5 d6 2. c3 *
"#;

#[test]
fn a_puzzle_takes_one_legal_move_and_says_what_it_lost() {
    let folder = Folder::with(&[("p.obf", &format!("{ENDING};\n").repeat(5))]);
    let run = folder.run("play --puzzles p.obf", "a1\nwhat\n\nhelp\nB 1\nskip\n4 1\nd1\n");
    for text in [
        "Puzzle 1 of 5. Position 1 of p.obf.\n",
        "Puzzle 1 of 5: White to move",
        "Can't play a1: the square is occupied.",
        "`what` is not a move",
        "Puzzle 1. No: b1 loses 12 discs. Best is d1, at ",
        "\nBest line: d1 ",
        "Puzzle 3. Right: d1 is best",
    ] {
        assert!(run.out.contains(text), "{text} in {}", run.out);
    }
    assert_eq!(run.last_line(), "Solved 2 of 3");
}

#[test]
fn a_review_s_puzzles_say_where_they_are_from_and_keep_their_answers() {
    let folder =
        Folder::with(&[("g.pgn", GAMES), ("bad.obf", &format!("{ENDING};\n{};\n", &ENDING[1..]))]);
    assert_eq!(folder.run("analyze g.pgn --depth 4 --puzzles p.obf", "").code, 0);
    let run = folder.run("play --puzzles p.obf", "quit\n");
    assert!(
        run.out.contains(". Game 1 (Ann v Bob), move ") && !run.out.contains("best"),
        "{run:?}"
    );
    assert_eq!(run.last_line(), "Solved 0 of 0");
    folder.run("play --puzzles g.pgn", "").assert_fails_with("has games, not positions");
    folder.run("play --puzzles bad.obf", "").assert_fails_with("line 2");
}

#[test]
fn the_coach_names_the_better_move_and_undo_takes_the_worse_one_back() {
    let coached = |flags: &[&str], typed| run("play", &[&["--coach"], flags].concat(), typed).out;
    let out = coached(&["--position", ENDING, "--black=computer"], "b1\nu\nd1\nquit\n");
    assert!(out.contains("Coach: b1 loses 12 discs. Better was d1; undo takes it back."), "{out}");
    assert!(out.matches("Coach").count() == 1 && out.contains("Transcript: d1"), "{out}");
    let out = coached(&["--opening=tiger"], "f4\nu\ng6\n");
    assert!(out.contains("Coach: g6 leaves the book, and loses about "), "{out}");
    assert!(!out.contains("Coach: f4"), "{out}");
}

#[test]
fn new_goes_back_to_where_the_flags_began() {
    let transcripts = |flags: &[&str]| {
        let out = run("play", flags, "go\nnew\n").out;
        Vec::from_iter(
            out.lines().filter_map(|line| Some(line.strip_prefix("Transcript: ")?.to_owned())),
        )
    };
    assert_eq!(transcripts(&["--opening", "TIGER"])[1], "f5d6c3d3c4");
    assert_eq!(transcripts(&["--opening", "rose birth"])[1], "f5d6c5f4e3c6d3f6e6d7g3c4");
    assert_eq!(transcripts(&["--moves", "f5f6"])[1], "f5f6");
    assert_eq!(run("play", &["--position", ENDING], "d1\nnew\n").out.matches(ENDING).count(), 2);
    let dealt = transcripts(&["--opening", "random", "--seed=1"]);
    assert!(dealt[1].len() == 16 && !dealt[0].starts_with(&dealt[1]));
    run("play", &["--opening", "tigre"], "").assert_fails_with("such as Tiger");
    run("play", &["--opening", "tiger", "--size=6"], "")
        .assert_fails_with("only the standard game");
}

#[test]
fn the_computer_changes_seats_and_the_saved_game_names_who_played() {
    let folder = Folder::with(&[]);
    let run = folder.run("play --save g.pgn", "computer red\nComputer Black\ncomputer off\n");
    assert_eq!(run.answers()[0], "Type computer black, computer white or computer off.");
    assert_eq!(run.out.matches("Black plays").count(), 1);
    assert!(folder.text("g.pgn").contains("[Black \"flipside level 5\"]\n[White \"Human\"]"));
}

#[test]
fn games_are_found_by_colour_and_years_in_a_folder() {
    let folder = Folder::with(&[
        ("a.pgn", GAMES),
        ("b.PGN", GAMES),
        ("notes.md", "f5d6"),
        ("._a.pgn", "\0"),
    ]);
    let found = |flags: &str| folder.run(&format!("records find . {flags}"), "").err;
    for (flags, count) in [
        ("--black ann", 4),
        ("--white ann", 2),
        ("--black ann --white cy", 2),
        ("--year 2020-2024", 4),
        ("--year 2022", 2),
    ] {
        assert_eq!(found(flags), format!("Found {count} of 6 games.\n"), "{flags}");
    }
    assert!(found("--year 2024-2020").contains("the earlier year comes first"));
    assert!(
        folder.run("records explore . --white bob", "").out.contains("Reached in 2 of 2 games")
    );
    folder
        .run("records find . --black ann --out a.pgn --force", "")
        .assert_fails_with("would be lost");
    Folder::with(&[]).run("records find .", "").assert_fails_with("it has no .wtb");
}

#[test]
fn a_review_of_many_games_gives_results_by_colour_and_the_worst_games() {
    let folder = Folder::with(&[("g.pgn", GAMES)]);
    let out = folder.run("analyze g.pgn --player bob --depth 4", "").out;
    for text in [
        "As Black: 0 won, 0 drawn, 0 lost, 1 unfinished.\nAs White: 0 won, 0 drawn, 1 lost.\n",
        "Worst games, by the discs lost:\n  game 1: ",
        " discs, as White against Ann, lost\n",
    ] {
        assert!(out.contains(text), "{text} in {out}");
    }
}

#[test]
fn the_graph_has_both_marks_of_a_blunder_one_above_the_other() {
    let out = run("play", &["--position", ENDING], "b1\nanalyze\n").out;
    assert!(out.contains("2 │█\n       0 │?\n       2 │?\n"), "{out}");
}
