use super::*;

fn othello(arguments: &[&str], input: &str) -> Run {
    run("othello_cli", arguments, input)
}

impl Run {
    pub fn transcript(&self) -> &str {
        self.out.lines().find_map(|line| line.strip_prefix("Transcript: ")).unwrap()
    }
}

#[test]
fn a_turn_shows_the_board_and_the_state() {
    let shown = othello(&[], "f5\n").out;
    for line in [
        "  a b c d e f g h",
        "5 . . . B B B . .",
        "Turn 2: White. Black 4, White 1, 59 empty.",
        "Legal moves: f4 d6 f6",
    ] {
        assert!(shown.lines().any(|found| found == line), "{shown}");
    }
    assert!(!shown.contains('\x1b'));
    let coloured = |name| {
        Run::of(command("othello_cli", &[]).env("CLICOLOR_FORCE", "1").env(name, "1"), "f5\n").out
    };
    assert!(coloured("UNUSED").contains("[●]\x1b"));
    assert_eq!(coloured("NO_COLOR"), shown);
}

#[test]
fn a_move_may_be_typed_in_any_of_its_forms() {
    let played = othello(&[], "D3\n3 3\n2\n3\nｄ２\n５\u{3000}１\n7\n4 6\nd7\r\ne3\nf4\n");
    assert_eq!((played.transcript(), played.last_line()), (WIPE_OUT, "Black wins 13-0"));
    assert!(played.out.contains("\nOfficial score: 64-0"));
}

#[test]
fn a_refused_move_says_why_and_does_not_cost_the_turn() {
    for (line, cause) in [
        ("0 5", "`0` is off the board"),
        ("-1 3", "`-1` is off the board"),
        ("9\n3", "`9` is off the board"),
        ("123456789012345678901234567890", "off the board"),
        ("i1", "off the board"),
        ("a10", "off the board"),
        ("1 2 3", "Too many"),
        ("hello", "not a move"),
        ("d4", "occupied"),
        ("a1", "flips nothing"),
        ("pass", "--free-pass"),
        ("9\n9", "--free-pass"),
    ] {
        let played = othello(&[], &format!("{line}\nf5\n"));
        assert!(matches!(played.answers()[..], [answer] if answer.contains(cause)), "{played:?}");
        assert_eq!(played.transcript(), "f5");
    }
}

#[test]
fn stopping_scores_the_game_as_it_stands() {
    for stop in ["0 0\nd6\n", "0\n0\nd6\n", "quit\nd6\n", "4\n", ""] {
        assert_eq!(othello(&[], &format!("f5\n{stop}")).last_line(), "Black wins 4-1");
    }
    assert_eq!(othello(&[], "").last_line(), "Draw 2-2");
    assert_eq!(
        othello(&["--position", &format!("XOO{:->63}", " X")], "").last_line(),
        "White wins 2-1"
    );
}

#[test]
fn a_forced_pass_is_played_and_undo_steps_over_it() {
    let start = ["--moves", &MUST_PASS[..14]];
    let passed = othello(&start, "c1\ne3\n");
    assert!(
        passed.out.contains("Black has no legal move and must pass.")
            && passed.out.contains("Black passed.")
    );
    assert_eq!(passed.transcript(), format!("{MUST_PASS}e3"));
    assert_eq!(othello(&start, "c1\nundo\n").transcript(), start[1]);
    assert_eq!(
        othello(&start, "c1\ne3\nundo\nundo\nredo\nredo\n").transcript(),
        passed.transcript()
    );
}

#[test]
fn the_house_rule_allows_passes_and_its_transcript_replays() {
    let played = othello(&["--free-pass"], "4 3\n3 3\n3 4\n9 9\n3 2\n9 9\n6 5\n");
    assert_eq!(played.last_line(), "Black wins 9-0");
    assert_eq!(
        othello(&["--free-pass", "--moves", played.transcript()], "").last_line(),
        "Black wins 9-0"
    );
    othello(&["--moves", played.transcript()], "").assert_fails_with("move 4 (pa)");
    assert_eq!(othello(&["--free-pass"], "pass\npass\nf5\n").transcript(), "papa");
}

#[test]
fn a_position_that_starts_with_dashes_is_not_a_flag() {
    let position = format!("--OX{:->62}", " X");
    assert_eq!(othello(&["--position", &position], "b1\n").last_line(), "Black wins 3-0");
    othello(&["--position", &position[1..]], "").assert_fails_with("63 squares");
    othello(&["--moves", "d3d4"], "").assert_fails_with("move 2 (d4): the square is occupied");
}

#[test]
fn the_computer_repeats_a_seeded_game_and_undo_returns_to_the_person() {
    for rules in [&[][..], &["--free-pass"]] {
        let game = |seed: &[&str]| {
            othello(
                &[&["--black=computer", "--white=computer", "--level=2"], rules, seed].concat(),
                "",
            )
            .out
        };
        assert!(game(&["--seed=1"]).contains("Game over."));
        assert_eq!(game(&["--seed=1"]), game(&["--seed=1"]));
        assert!((0..20).any(|_| game(&[]) != game(&[])));
    }
    let against = |input| othello(&["--white=computer", "--seed=1"], input).transcript().to_owned();
    assert_eq!(against("f5\nundo\n"), "");
    assert_eq!(against("hint\nf5\nundo\nredo\n"), against("f5\n"));
    assert_eq!(against("f5\n").len(), 4);
}

#[test]
fn a_saved_game_loads_with_its_history() {
    let folder = Folder::with(&[]);
    for name in ["Game.ggf", "Game.pgn", "Game.wtb", "Game.txt"] {
        let saved =
            folder.run(&format!("othello_cli --moves {MUST_PASS}"), &format!("SAVE {name}\n"));
        assert_eq!(
            folder.run(&format!("othello_cli --load {name}"), "").out.lines().last(),
            Some(saved.last_line())
        );
        assert_eq!(
            folder.run(&format!("othello_cli --load {name}"), "undo\n").transcript(),
            &MUST_PASS[..14]
        );
    }
    assert_eq!(folder.count_files(), 6, "WTHOR has two lists");
}

#[test]
fn a_finished_game_that_is_loaded_can_be_stepped_through() {
    let folder = Folder::with(&[("games.txt", &format!("f5d6\n{WIPE_OUT}\nf5f5\n"))]);
    let stepped =
        folder.run("othello_cli --load games.txt --game 2", "a1\nundo\nredo\nundo\nundo\n");
    assert_eq!(
        (stepped.answers(), stepped.transcript()),
        (vec!["Can't play a1: the game is over."], &WIPE_OUT[..14])
    );
    folder
        .run("othello_cli --load games.txt --game 3", "")
        .assert_fails_with("game 3, line 3: move 2");
    folder.run("othello_cli --load games.txt --game 4", "").assert_fails_with("it has 3");
}

#[test]
fn saving_takes_care() {
    let folder = Folder::with(&[("old.txt", "keep me")]);
    folder.run("othello_cli --save old.txt", "").assert_fails_with("--force");
    folder.run("othello_cli --save game.doc", "").assert_fails_with(".ggf");
    folder.run("othello_cli --save missing/game.ggf", "").assert_fails_with("can't write");
    folder
        .run("othello_cli --free-pass --save new.ggf", "f5\npass\n")
        .assert_fails_with("only forced passes; the transcript is f5pa");
    assert!(folder.run("othello_cli", "save old.txt\n").answers()[0].contains("--force"));
    assert_eq!((folder.read("old.txt"), folder.count_files()), (b"keep me".to_vec(), 1));

    assert_eq!(
        folder.run("othello_cli --save old.txt --force", "f5\n").last_line(),
        "Black wins 4-1"
    );
    assert_eq!(folder.read("old.txt"), b"f5\n");
    folder.run("othello_cli", "c4\nsave --force old.txt\n");
    assert_eq!(folder.read("old.txt"), b"c4\n");
    folder.run("othello_cli --save own.txt", "c4\nsave own.txt\nc3\n");
    assert_eq!(folder.read("own.txt"), b"c4c3\n");
}

#[test]
fn a_stopped_game_says_so_and_has_no_official_score() {
    let shown = othello(&[], "f5\n").out;
    assert!(shown.contains("Stopped before the end") && !shown.contains("Official"), "{shown}");
}

#[test]
fn hints_scores_and_reviews_give_the_values_of_an_ending() {
    let ending = [
        "--level=1",
        "--position",
        "O-X-OOOOXXXOOOOOOXOOOOOOOOXXXXXOOOOXXOOOOOOOXXOO-X-OXOXO---OXXXX O",
    ];
    let shown = othello(&ending, "analyze\nhint\nscores\nb1\nanalyze\nhelp\n").out;
    for text in [
        "no move to analyze",
        "Hint: d1 (proven +8), then ",
        "\n1    W     -4?     B     +8*  ",
        "\n8   -8?    -4?    +4?  ",
        "from +8 to -4",
    ] {
        assert!(shown.contains(text), "{text} in {shown}");
    }
    assert!(shown.lines().all(|line| line.chars().count() <= 80));
    assert!(othello(&["--no-book"], "hint\n").answers()[0].contains(" plies ahead)"));
}

/// Problem 4 of Fforum, the French Othello Federation's magazine: h8 and a5 draw, and b6 loses.
#[test]
fn a_hint_is_the_whole_engine_s_at_any_level() {
    let problem = "-XXXXXX-X-XXXOO-XOXXXOOXXXOXOOOX-OXOOXXX--OOOXXX--OOXX----XOXXO- X";
    let shown = othello(&["--level=1", "--position", problem], "hint\nscores\n");
    let hint = shown.answers()[0];
    assert!(
        ["h8", "a5"].iter().any(|best| hint.starts_with(&format!("Hint: {best} (proven +0)"))),
        "{hint}"
    );
    assert!(shown.out.contains("looking 14 plies ahead"), "{shown:?}");
}

#[test]
fn a_square_may_have_a_space_and_a_forced_pass_has_no_number() {
    let played = othello(&["--moves", MUST_PASS], "E 3\nanalyze\n");
    assert!(
        played.out.contains("Turn 9: White.") && played.out.contains("\n  9  White  e3"),
        "{played:?}"
    );
    assert!(played.out.contains("This review looks 10 moves ahead"));
}

#[test]
fn goto_counts_placements_and_keeps_the_later_moves() {
    let moves = format!("{MUST_PASS}e3");
    let went = |input: &str| othello(&["--moves", &moves, "--white=computer"], input);
    assert!(went("goto 3\n").out.contains("(go lets the computer play on)"));
    for looking_back in ["goto 3\n", "goto 4\nundo\n", "goto 2\nb3\n", "goto 8\n"] {
        assert_eq!(went(looking_back).transcript(), moves);
    }
    assert_eq!(went("goto 2\nf5\nundo\n").transcript(), &moves[..4]);
    assert_eq!(went("goto 0\ngoto 8\nGOTO 9\n").transcript(), moves);
    assert!(went("goto 3\ngo\n").out.contains("White plays "));
    assert_eq!(went("goto 10\ngoto x\n").answers()[0], "There is no such move: use 0 to 9.");
}

#[test]
fn a_random_opening_or_game_follows_the_seed() {
    let folder = Folder::with(&[("list.txt", "f5d6\nf5f6\nf5f4\n"), ("empty.txt", "")]);
    let starts = |flags: &str| {
        let start = |seed| {
            folder.run(&format!("othello_cli {flags} --seed {seed}"), "").transcript().to_owned()
        };
        assert_eq!(start(1), start(1));
        (0..16).map(start).collect::<std::collections::BTreeSet<_>>()
    };
    assert!(starts("--load list.txt --game random").iter().eq(["f5d6", "f5f4", "f5f6"]));
    let openings = starts("--opening random");
    assert!(openings.len() > 12 && openings.iter().all(|moves| moves.len() == 16));
    folder.run("othello_cli --load empty.txt --game random", "").assert_fails_with("no games");
}

#[cfg(unix)]
#[test]
fn a_tilde_is_the_home_folder() {
    let home = Folder::with(&[]);
    Run::of(command("othello_cli", &[]).env("HOME", home.0.path()), "f5\nsave ~/game.txt\n");
    assert_eq!(home.read("game.txt"), b"f5\n");
}
