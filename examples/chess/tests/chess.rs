use chess::{Chess, MoveError, MoverView, Tactics};
use cozy_chess::{Board, Move};
use flipside::search::{AlphaBeta, Limits, Value};
use flipside::{ActionSpace, Game, Outcome, Player, conformance::Checker, perft};
use std::io::Write;
use std::process::{Command, Stdio};

const CASTLES_AND_PINS: &str =
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";

fn position(fen: &str) -> Chess {
    fen.parse::<Board>().unwrap().into()
}

fn mv(text: &str) -> Move {
    text.parse().unwrap()
}

fn after(game: Chess, moves: &str) -> Chess {
    moves.split_whitespace().fold(game, |game, text| game.after(mv(text)).unwrap())
}

#[test]
fn perft_gives_the_published_counts() {
    assert_eq!(
        [1, 2, 3, 4, 5].map(|depth| perft(&Chess::default(), depth)),
        [20, 400, 8902, 197_281, 4_865_609]
    );
    assert_eq!(perft(&position(CASTLES_AND_PINS), 4), 4_085_603);
}

#[test]
fn the_checker_passes() {
    let never_legal = ["e1h1", "e1a1", "e8h8", "e2e4q", "a1a1"].map(mv);
    for start in [Chess::default(), position(CASTLES_AND_PINS)] {
        Checker::new(1).with_games(20).check_with_moves(&start, never_legal).unwrap();
    }
    Checker::new(1).with_games(3).check_actions(&MoverView::default()).unwrap();
}

#[test]
fn white_is_player_one_and_mate_ends_the_game() {
    let mated = after(Chess::default(), "f2f3 e7e5 g2g4 d8h4");
    assert_eq!(
        (Chess::default().turn(), mated.outcome()),
        (Player::One, Some(Outcome::Win(Player::Two)))
    );
    assert_eq!(mated.after(mv("a2a3")).err(), Some(MoveError::GameOver));
    assert_eq!(position("7k/5Q2/6K1/8/8/8/8/8 b - - 0 1").outcome(), Some(Outcome::Draw));
}

#[test]
fn the_third_time_is_a_draw_even_if_the_first_followed_a_double_step() {
    for (start, shuffle) in [("", "g1f3 g8f6 f3g1 f6g8"), ("e2e4", "g8f6 g1f3 f6g8 f3g1")] {
        let twice = after(after(Chess::default(), start), shuffle);
        assert_eq!((twice.outcome(), after(twice, shuffle).outcome()), (None, Some(Outcome::Draw)));
    }
    let could_take = after(Chess::default(), "e2e4 a7a6 e4e5 d7d5");
    assert_eq!(after(could_take, &"g1f3 g8f6 f3g1 f6g8 ".repeat(2)).outcome(), None);
}

#[test]
fn fifty_moves_are_a_draw_unless_the_last_mates() {
    let game = position("7k/8/6K1/8/8/8/1P6/R7 w - - 99 80");
    let outcomes = ["a1a2", "b2b3", "a1a8"].map(|text| after(game.clone(), text).outcome());
    assert_eq!(outcomes, [Some(Outcome::Draw), None, Some(Outcome::Win(Player::One))]);
}

#[test]
fn too_little_material_is_a_draw() {
    for (pieces, is_dead) in [
        ("8", true),
        ("N7", true),
        ("B7", true),
        ("B1b5", true),
        ("Bb6", false),
        ("NN6", false),
        ("Nb6", false),
        ("P7", false),
    ] {
        assert_eq!(
            position(&format!("6k1/8/8/8/{pieces}/8/8/6K1 w - - 0 1")).is_over(),
            is_dead,
            "{pieces}"
        );
    }
}

#[test]
fn both_sides_get_the_same_number_for_the_same_move() {
    let (white, black) = (MoverView::default(), MoverView(after(Chess::default(), "a2a3")));
    let number = |game: &MoverView, text| MoverView::move_to_action(game.mirrored(mv(text)));
    assert_eq!(number(&white, "e2e4"), number(&black, "e7e5"));
}

#[test]
fn the_search_proves_a_mate_in_two_with_a_quiet_first_move() {
    let report = AlphaBeta::new(Tactics)
        .search(&position("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1"), &Limits::new().with_depth(8));
    assert_eq!((report.best_move(), report.value()), (Some(mv("a1a6")), Value::Win));
}

#[test]
fn the_console_plays_and_says_what_is_wrong() {
    let mut program = Command::new(env!("CARGO_BIN_EXE_chess"))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    program
        .stdin
        .take()
        .unwrap()
        .write_all(b"f2f5\nf2f3x\nF2-F3\ne7e6\nundo\ne7e5\ng2g4\nhint\ngo\n")
        .unwrap();
    let shown = String::from_utf8(program.wait_with_output().unwrap().stdout).unwrap();
    for line in [
        "Can't play f2f5: that is not a legal move.",
        "`f2f3x` is not a move",
        "Hint: d8h4",
        "Check.\nBlack wins\n",
    ] {
        assert!(shown.contains(line), "{shown}");
    }
}
