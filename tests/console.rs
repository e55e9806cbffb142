//! The library's console, through a reader and a writer.

#[path = "common/console_model.rs"]
mod console_model;

use console_model::{Setting, path, paths};
use flipside::console::{Conclusion, Console};
use flipside::search::{Agent, Limits, Report, Withdrawal};
use flipside::{Game, Notation, Othello, Outcome, Player, othello::Move};
use proptest::{prelude::*, sample::select, test_runner::RngSeed};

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
        ("goto 1, f6, line 1, undo, undo", "f5", &["f5f6"]),
        ("goto 1, f6, undo, undo, d3", "d3", &["f5d6c3", "d3"]),
        ("goto 1, f6, line 1, undo, undo, f4", "f5f4", &["f5f4", "f5f6"]),
        ("undo, undo, a1, redo, redo", "f5d6c3", &["f5d6c3"]),
    ] {
        let (_, game, all) = play(&format!("f5, d6, c3, {commands}"));
        assert!(game == current && all == lines, "{commands}: {game} of {all:?}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_session_has_what_was_loaded_or_played_and_not_taken_back(
        loaded in console_model::trees(),
        conclusion in select(&[None, Some(Conclusion::Resignation), Some(Conclusion::OtherResult)][..]),
        has_a_computer: bool,
        choices in console_model::choices(),
    ) {
        let conclusion = conclusion.filter(|_| !loaded.main_line().current().is_over());
        let setting = Setting { conclusion, is_interactive: true, has_a_computer };
        let (mut model, session) = console_model::play(&loaded, setting, choices);
        let tree = session.tree();
        prop_assert!(model.has_read_all);
        prop_assert_eq!(paths(&tree), model.owed, "{:?}", model.typed);
        let mut resigned = Vec::from_iter(session.resignations().iter().map(|&id| path(&tree.get(id).unwrap().history())));
        resigned.sort();
        model.resigned.sort();
        prop_assert_eq!(resigned, model.resigned);
        prop_assert!(console_model::keeps_the_notes(&loaded, &[tree]));
    }
}

/// One side names a number below 2,176, and that is the game.
#[derive(Clone)]
struct Wide(Option<u16>);

impl Game for Wide {
    type Move = u16;
    type Moves = std::ops::Range<u16>;
    type Error = std::fmt::Error;

    fn turn(&self) -> Player {
        Player::One
    }

    fn legal_moves(&self) -> Self::Moves {
        0..self.0.map_or(2176, |_| 0)
    }

    fn apply(&mut self, mv: u16) -> Result<(), Self::Error> {
        self.is_legal(mv).then(|| self.0 = Some(mv)).ok_or(std::fmt::Error)
    }

    fn outcome(&self) -> Option<Outcome> {
        self.0.map(|_| Outcome::Draw)
    }
}

impl Notation for Wide {
    type TextError = std::num::ParseIntError;

    fn move_text(&self, mv: u16) -> impl std::fmt::Display {
        mv
    }

    fn parse_move(&self, text: &str) -> Result<u16, Self::TextError> {
        text.parse()
    }

    fn position_text(&self) -> impl std::fmt::Display {
        self.0.map_or(String::new(), |mv| mv.to_string())
    }

    fn parse_position(text: &str) -> Result<Self, Self::TextError> {
        (!text.is_empty()).then(|| text.parse()).transpose().map(Self)
    }
}

#[test]
fn a_long_list_of_moves_is_wrapped_and_cut_with_a_count() {
    let mut shown = Vec::new();
    Console::new(Wide(None), |_: &Wide| String::new()).run(&b"moves\n"[..], &mut shown).unwrap();
    let shown = String::from_utf8(shown).unwrap();
    assert!(shown.lines().count() < 30 && shown.lines().all(|line| line.len() <= 80), "{shown}");
    let (listed, rest) = shown.split_once(",\nand ").unwrap();
    let last: usize = listed.rsplit(' ').next().unwrap().parse().unwrap();
    assert!(rest.starts_with(&format!("{} more, of 2176", 2175 - last)), "{shown}");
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
