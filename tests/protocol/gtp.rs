use super::*;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::channel;

/// Returns the replies, and the limits of each search.
fn converse(input: impl AsRef<[u8]>) -> (Vec<String>, Vec<Limits>) {
    let ((sender, asked), mut output) = (channel(), Vec::new());
    Server::new("a spy", Spy(sender)).with_version("1.0").gtp(input.as_ref(), &mut output).unwrap();
    let replies =
        String::from_utf8(output).unwrap().split_terminator("\n\n").map(str::to_owned).collect();
    (replies, asked.try_iter().map(|(_, limits)| limits).collect())
}

/// Returns the replies to `commands`, which are split at commas, after `moves`.
fn after(moves: &[&str], commands: &str) -> Vec<String> {
    let plays: String = moves
        .iter()
        .zip(["b", "w"].iter().cycle())
        .map(|(mv, side)| format!("play {side} {mv}\n"))
        .collect();
    let mut replies = converse(plays + &commands.replace(", ", "\n")).0;
    assert!(replies.drain(..moves.len()).all(|reply| reply == "= "));
    replies
}

#[test]
fn ids_comments_case_and_line_ends_are_taken_as_gtp_has_them() {
    let input = "\u{feff}1 protocol_version\r\n\r\n# a remark\n 22\tNAME # more\nversion\n3 play BLACK F5\ngenmove w\n4 nothing\nquit\nname\n";
    assert_eq!(
        converse(input).0,
        ["=1 2", "=22 a_spy", "= 1.0", "=3 ", "= f4", "?4 unknown command", "= "]
    );
}

#[test]
fn every_listed_command_is_known_and_answered() {
    let listed = converse("list_commands").0.remove(0);
    assert!(listed.contains("\nlist_games\n"));
    for command in listed[2..].lines() {
        let replies = converse(format!("known_command {command}\n{command}")).0;
        assert!(
            replies.len() == 2 && replies[0] == "= true" && replies[1] != "? unknown command",
            "{replies:?}"
        );
    }
    assert_eq!(after(&[], "known_command loadsgf"), ["= false"]);
}

#[test]
fn a_pass_may_be_written_asked_for_or_left_out() {
    assert_eq!(after(&MUST_PASS, "play b pass, play w e3"), ["= ", "= "]);
    assert_eq!(after(&MUST_PASS, "genmove b, genmove w"), ["= pass", "= e3"]);
    assert_eq!(after(&MUST_PASS, "reg_genmove w, gogui-rules_legal_moves"), ["= e3", "= pass"]);
    assert_eq!(
        after(
            &MUST_PASS,
            "play w f6, undo, gogui-rules_side_to_move, undo, gogui-rules_side_to_move"
        ),
        ["= ", "= ", "= black", "= ", "= white"]
    );
}

#[test]
fn a_bad_line_gets_a_cause_and_leaves_the_game_as_it_was() {
    let board = after(&MUST_PASS, "showboard, gogui-rules_side_to_move");
    let long = format!("play w e3{}x", " ".repeat(1 << 20));
    for (line, cause) in [
        ("play w h8", "flips nothing"),
        ("play w pass", "placement exists"),
        ("play w i9", "`i9` is off the board"),
        ("play red e3", "`red` is not a colour"),
        ("play w", "play COLOUR MOVE"),
        ("play w e3 f6", "syntax error"),
        ("boardsize 19", "unacceptable size"),
        ("set_game Go", "unsupported game"),
        ("komi nan", "not a number"),
        ("time_left b 1 -1", "not a number of moves"),
        ("final_score", "cannot score"),
        ("play w \x1b[2J", "`[2j`"),
        (&long, "64 KiB"),
    ] {
        let replies = after(&MUST_PASS, &format!("{line}, showboard, gogui-rules_side_to_move"));
        assert!(replies[0].starts_with("? ") && replies[0].contains(cause), "{replies:?}");
        assert_eq!(replies[1..], board);
    }
    assert_eq!(
        after(&[], "play w e3, genmove w, undo"),
        [
            "? illegal move: it is black's turn",
            "? illegal move: it is black's turn",
            "? cannot undo"
        ]
    );
    assert_eq!(converse(b"\xff\xfe\n5\n").0, ["? unknown command", "?5 unknown command"]);
}

#[test]
fn a_finished_game_is_scored_with_the_empty_squares_and_komi() {
    let replies = after(
        &WIPE_OUT,
        "final_score, genmove w, play b pass, play w a1, komi 64.5, final_score, clear_board, genmove b",
    );
    assert_eq!(
        replies,
        [
            "= B+64",
            "= pass",
            "= ",
            "? illegal move: the game is over",
            "= ",
            "= W+0.5",
            "= ",
            "= d3"
        ]
    );
    assert!(
        after(&WIPE_OUT, "gogui-rules_board")[0].ends_with("\n. . . X . . . .\n. . . . X . . .")
    );
}

#[test]
fn the_agent_gets_the_clock() {
    let limits = |commands: &str| converse(commands.replace(", ", "\n")).1.pop().unwrap();
    let seconds = Duration::from_secs;
    assert_eq!(limits("genmove b").time(), Some(seconds(1)));
    assert_eq!(limits("time_settings 0 1 0, genmove b").time(), Some(seconds(1)));
    assert_eq!(
        limits("time_settings 300 0 0, genmove b").game_clock(),
        Some((seconds(300), seconds(0)))
    );
    assert_eq!(
        limits("time_settings 300 0 0, time_left b 7 0, time_left w 9 0, genmove b").game_clock(),
        Some((Duration::from_millis(6500), seconds(0)))
    );
    let millis = |commands| limits(commands).time().unwrap().as_millis();
    assert_eq!(millis("time_settings 0 50 10, genmove b"), 4750);
    assert_eq!(millis("time_left b 10 2, genmove b"), 4500);
    assert_eq!(millis("time_settings 0 5 0, time_left b 5 0, genmove b"), 4750);
    assert_eq!(millis("time_settings 0 5 0, genmove b, genmove w, genmove b"), 4750);
    assert!(
        millis("time_settings 0 30 5, time_left b 1 1, genmove b") < 500,
        "1 may be 0.5 rounded"
    );
    assert_eq!(
        limits("time_settings 60 2 0, genmove b").game_clock(),
        Some((seconds(60), seconds(2)))
    );
    assert!(
        limits("time_left b -3 0, genmove b")
            .game_clock()
            .is_some_and(|(left, _)| !left.is_zero() && left < seconds(1))
    );
    assert!(limits("time_settings 1e300 0 0, genmove b").game_clock().is_some());
}

#[test]
fn the_engine_plays_a_whole_game_against_itself() {
    let (input, mut output) = ("genmove b\ngenmove w\n".repeat(40) + "final_score\n", Vec::new());
    Server::new("engine", Engine::new())
        .with_default_limits(Limits::new().with_depth(1))
        .gtp(input.as_bytes(), &mut output)
        .unwrap();
    assert!(!String::from_utf8(output).unwrap().contains('?'));
}

#[test]
fn gogui_gets_its_squares_in_capitals() {
    assert_eq!(after(&[], "gogui-rules_legal_moves"), ["= D3 C4 F5 E6"]);
}

#[test]
fn control_characters_are_dropped() {
    assert_eq!(converse("\x07na\x00me\x7f\n\x01\nplay\tb\tf\x1b5\n").0, ["= a_spy", "= "]);
}

#[test]
fn time_is_read_from_the_clock_of_the_limits() {
    let looks = AtomicU64::new(0);
    let clock =
        Limits::new().with_clock(move || Duration::from_secs(10 * looks.fetch_add(1, Relaxed)));
    let ((sender, asked), commands) =
        (channel(), "time_settings 60 0 0\ngenmove b\nplay w c3\ngenmove b");
    let mut server = Server::new("spy", Spy(sender)).with_default_limits(clock);
    server.gtp(commands.as_bytes(), std::io::sink()).unwrap();
    let (_, limits) = asked.try_iter().last().unwrap();
    assert_eq!(limits.game_clock(), Some((Duration::from_secs(50), Duration::ZERO)));
    assert_eq!(limits.now(), Some(Duration::from_secs(40)));
}

#[test]
fn an_agent_may_resign_or_fail() {
    for (withdrawal, reply) in [
        (Withdrawal::Resignation, "= resign\n\n"),
        (Withdrawal::Failure("no\nGPU".into()), "? the agent gave up: no GPU\n\n"),
    ] {
        let mut output = Vec::new();
        Server::new("bot", Quitter(withdrawal)).gtp(&b"genmove b"[..], &mut output).unwrap();
        assert_eq!(output, reply.as_bytes());
    }
}
