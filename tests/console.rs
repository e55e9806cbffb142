//! The library's console, through a reader and a writer.
#![cfg(feature = "console")]

use flipside::console::Console;
use flipside::search::{Agent, Limits, Report, Withdrawal};
use flipside::{Othello, Player, othello::Move};

/// Returns what is shown, the current line, and all the lines that would be saved.
fn play(commands: &str) -> (String, String, Vec<String>) {
    let (mut console, mut shown) = (Console::new(Othello::new(), Othello::to_string), Vec::new());
    console.run(commands.replace(", ", "\n").as_bytes(), &mut shown).unwrap();
    let lines =
        console.session().tree().line_ends().map(|end| end.history().transcript()).collect();
    (String::from_utf8(shown).unwrap(), console.session().game().transcript(), lines)
}

#[test]
fn goto_makes_a_variation_and_undo_replaces_the_line() {
    for (commands, current, lines) in [
        ("goto 1", "f5d6c3", &["f5d6c3"][..]),
        ("goto 1, d6", "f5d6c3", &["f5d6c3"]),
        ("goto 1, f6, e6", "f5f6e6", &["f5d6c3", "f5f6e6"]),
        ("goto 1, f6, promote", "f5f6", &["f5f6", "f5d6c3"]),
        ("goto 1, f6, line 1", "f5d6c3", &["f5d6c3", "f5f6"]),
        ("goto 1, f6, goto 1, d6", "f5d6c3", &["f5d6c3", "f5f6"]),
        ("goto 1, f6, e6, goto 0, redo, redo, redo", "f5f6e6", &["f5d6c3", "f5f6e6"]),
        ("goto 2, undo, f6", "f5f6", &["f5d6c3", "f5f6"]),
        ("undo", "f5d6", &["f5d6"]),
        ("undo, lines, redo", "f5d6c3", &["f5d6c3"]),
        ("undo, undo, f6", "f5f6", &["f5f6"]),
        ("undo, goto 1, f6", "f5f6", &["f5d6", "f5f6"]),
        ("goto 1, f6, undo", "f5", &["f5d6c3"]),
        ("goto 1, f6, undo, f4", "f5f4", &["f5d6c3", "f5f4"]),
        ("goto 1, f6, line 1, undo, undo", "f5", &["f5d6c3", "f5f6"]),
        ("goto 1, f6, line 1, undo, undo, f4", "f5f4", &["f5f4", "f5f6"]),
        ("undo, undo, a1, redo, redo", "f5d6c3", &["f5d6c3"]),
    ] {
        let (_, game, all) = play(&format!("f5, d6, c3, {commands}"));
        assert!(game == current && all == lines, "{commands}: {game} of {all:?}");
    }
}

#[test]
fn no_run_of_commands_panics_or_loses_a_line_without_an_undo() {
    let words = [
        "f5", "d6", "f6", "c3", "e6", "c4", "goto 0", "goto 1", "goto 2", "line 1", "line 2",
        "lines", "promote", "redo", "undo",
    ];
    let mut dice = fastrand::Rng::with_seed(1);
    for run in 0..400 {
        let typed: Vec<_> = (0..30).map(|_| words[dice.usize(..words.len() - run % 2)]).collect();
        let (early, late) = (play(&typed[..15].join(", ")).2, play(&typed.join(", ")).2);
        let is_kept = |line: &String| late.iter().any(|later| later.starts_with(line));
        assert!(typed.contains(&"undo") || early.iter().all(is_kept), "{typed:?}");
    }
}

#[test]
fn the_commands_say_what_there_is() {
    let shown = play("moves, F5, d6, goto 1, ｆ６, lines, line 3, \x1b[2J, help").0;
    for text in [
        "\nd3, c4, f5, e6\n",
        "\n  1. the main line: f5, d6\n* 2. from move 2: f6\n",
        "use 1 to 2.",
        "`?[2J` is not a move",
        "promote  make",
    ] {
        assert!(shown.contains(text), "{text} in {shown}");
    }
    assert!(!shown.contains('\x1b') && shown.ends_with("Stopped before the end\n"));
}

#[test]
fn a_computer_that_fails_says_why() {
    struct Broken;

    impl Agent<Othello> for Broken {
        fn search(&mut self, _: &Othello, _: &Limits) -> Report<Move> {
            Report::of_withdrawal(Withdrawal::Failure("the GPU is gone".into()))
        }
    }

    let (console, mut shown) = (Console::new(Othello::new(), Othello::to_string), Vec::new());
    console
        .with_agent(|_| Broken)
        .with_computer(Player::Two)
        .run(&b"hint\nf5\n"[..], &mut shown)
        .unwrap();
    let shown = String::from_utf8(shown).unwrap();
    assert!(
        shown.contains("no advice: the GPU is gone.")
            && shown.contains("Player two stops: the GPU is gone.")
    );
}
