use flipside::search::{AlphaBeta, Limits, Value};
use flipside::{Game, Notation, Outcome, Player, conformance::Checker, perft};
use shogi::{Move, MoveError, Shogi, Tactics};
use std::io::Write;
use std::process::{Command, Stdio};

/// The position with the most legal moves that is known.
const MOST_MOVES: &str = "R8/2K1S1SSk/4B4/9/9/9/9/9/1L1L1L3 b RBGSNLP3g3n17p 1";
/// Black has ten pieces and its king in the far ranks, with 18 points, and 10 more in hand.
const ENTERED: &str = "KRBGGSS2/+P+P+P+P5/9/9/9/9/9/9/8k b RB 1";

fn position(sfen: &str) -> Shogi {
    Shogi::parse_position(sfen).unwrap()
}

fn play(game: &Shogi, moves: &str) -> Result<Shogi, MoveError> {
    moves
        .split_whitespace()
        .try_fold(game.clone(), |game, text| game.after(game.parse_move(text).unwrap()))
}

#[test]
fn perft_gives_the_published_counts() {
    assert_eq!(
        [1, 2, 3, 4, 5].map(|depth| perft(&Shogi::default(), depth)),
        [30, 900, 25_470, 719_731, 19_861_490]
    );
    assert_eq!([1, 2].map(|depth| perft(&position(MOST_MOVES), depth)), [593, 105_677]);
}

#[test]
fn the_checker_passes() {
    let never_legal =
        ["5e5e", "K*5e", "1a9h+"].map(|text| Shogi::default().parse_move(text).unwrap());
    for start in [
        Shogi::default(),
        position(MOST_MOVES),
        position(ENTERED),
        position("8k/9/9/9/9/9/9/9/K8 b - 1"),
    ] {
        Checker::new(1).with_games(5).check_with_moves(&start, never_legal).unwrap();
    }
    Checker::new(1).with_games(3).check_notation(&Shogi::default()).unwrap();
}

#[test]
fn a_pawn_may_mate_by_a_step_and_not_by_a_drop() {
    let [in_hand, on_the_board] =
        ["7nk/9/7G1/9/9/9/9/9/K8 b P 1", "7nk/9/7GP/9/9/9/9/9/K8 b - 1"].map(position);
    assert_eq!(play(&in_hand, "P*1b").err(), Some(MoveError::Illegal));
    assert_eq!(play(&on_the_board, "1c1b").unwrap().outcome(), Some(Outcome::Win(Player::One)));
}

#[test]
fn a_refused_move_has_its_cause() {
    let game = position("4k4/8P/9/9/9/9/9/9/K8 b P 1");
    for (moves, cause) in [
        ("1b1a", MoveError::MustPromote),
        ("P*1e", MoveError::TwoPawns),
        ("G*5e", MoveError::NotInHand),
        ("P*2a", MoveError::Illegal),
        ("win", MoveError::CannotDeclare),
    ] {
        assert_eq!(play(&game, moves).err(), Some(cause));
    }
}

#[test]
fn the_fourth_time_is_a_draw_but_perpetual_check_loses() {
    let outcome = |sfen, moves: String| play(&position(sfen), &moves).unwrap().outcome();
    let start = "4k4/9/9/9/9/9/9/9/K4R3 b - 1";
    let checking = "4i5i 5a4a 5i4i 4a5a ";
    let quiet = "9i9h 5a5b 9h9i 5b5a ";
    assert_eq!(
        [2, 3].map(|times| outcome(start, quiet.repeat(times))),
        [None, Some(Outcome::Draw)]
    );
    assert_eq!(outcome(start, checking.repeat(3)), Some(Outcome::Win(Player::Two)));
    assert_eq!(outcome(start, format!("{quiet}{checking}{checking}")), Some(Outcome::Draw));
    // Here the fourth time comes with a check, and not with the answer to one.
    assert_eq!(
        outcome("4k4/9/9/9/9/9/9/9/K3R4 w - 1", "5a4a 5i4i 4a5a 4i5i ".repeat(3)),
        Some(Outcome::Win(Player::Two))
    );
}

#[test]
fn a_win_is_declared_with_ten_pieces_and_enough_points_out_of_check() {
    assert_eq!(play(&position(ENTERED), "win").unwrap().outcome(), Some(Outcome::Win(Player::One)));
    for (sfen, can_declare) in [
        ("KRBGGSS2/+P+P+P+P5/9/9/9/9/9/9/8k b R4P 1", false),
        ("KRBGGSS2/+P+P+P6/9/9/9/9/9/9/8k b RB9P 1", false),
        ("1RBGGSS2/+P+P+P+P5/9/K8/9/9/9/9/8k b RB 1", false),
        ("KRBGGSS2/g+P+P+P+P4/9/9/9/9/9/9/8k b RB 1", false),
        ("K8/9/9/9/9/9/9/+p+p+p+p5/krbggss2 w r4p 1", true),
        ("K8/9/9/9/9/9/9/+p+p+p+p5/krbggss2 w r3p 1", false),
    ] {
        assert_eq!(position(sfen).is_legal(Move::Declare), can_declare, "{sfen}");
    }
}

#[test]
fn a_bad_sfen_has_its_cause() {
    assert_eq!(position(&format!(" sfen {MOST_MOVES}")).position_text().to_string(), MOST_MOVES);
    for (sfen, cause) in [
        ("4k4/9/9/9/9/9/9/9/4K4", "has 1 fields"),
        ("4k4/9/9/9/9/9/9/4K4 b -", "8 ranks"),
        ("4k4/9/8/9/9/9/9/9/4K4 b -", "rank c: it has fewer"),
        ("4k4/9/9p/9/9/9/9/9/4K4 b -", "rank c: it has more"),
        ("4k4/9/9/4é4/9/9/9/9/4K4 b -", "rank d: 'é' is no piece"),
        ("4k4/9/9/4+G4/9/9/9/9/4K4 b -", "a + is not before"),
        ("4k4/9/9/9/9/9/9/9/4K4 x -", "b or w"),
        ("4k4/9/9/9/9/9/9/9/4K4 b K", "'K' is no piece that can be held"),
        ("4k4/9/9/9/9/9/9/9/4K4 b P2", "'2' is no piece"),
        ("4k4/9/9/9/9/9/9/9/4K4 b 300P", "from 1 to 18"),
        ("4k4/9/9/9/+R8/9/9/9/4K4 b Rr", "more than a set's 2 of R"),
        ("4k4/N8/9/9/9/9/9/9/4K4 b -", "9b could never move"),
        ("4k4/P8/P8/9/9/9/9/9/4K4 b -", "file 9 has two"),
        ("4K4/9/9/9/9/9/9/9/4K4 b -", "two kings"),
        ("4k4/4G4/9/9/9/9/9/9/4K4 b -", "not to move is in check"),
        ("4k4/9/9/9/9/9/9/9/4K4 b - x", "whole number"),
    ] {
        let refusal = Shogi::parse_position(sfen).err().unwrap();
        assert!(refusal.contains(cause), "{sfen}: {refusal}");
    }
}

#[test]
fn the_search_finds_a_mate_in_three_on_any_number_of_threads_and_declares() {
    let problem = position("3sks3/9/4S4/9/9/8B/9/9/9 b S2rb4g4n4l18p 1");
    for threads in [1, 4] {
        let report = AlphaBeta::new(Tactics)
            .with_threads(threads)
            .search(&problem, &Limits::new().with_depth(7));
        assert_eq!(
            (report.value(), report.best_move()),
            (Value::Win, problem.parse_move("1f5b+").ok())
        );
    }
    assert_eq!(
        AlphaBeta::new(Tactics)
            .search(&position(ENTERED), &Limits::new().with_depth(1))
            .best_move(),
        Some(Move::Declare)
    );
}

fn run(arguments: &[&str], input: &str) -> String {
    let mut program = Command::new(env!("CARGO_BIN_EXE_shogi"))
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    program.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    String::from_utf8_lossy(&program.wait_with_output().unwrap().stdout).into_owned()
}

#[test]
fn the_console_shows_the_hands_and_says_what_is_wrong() {
    let moves = "７７７６\n3c3d\n8h2b+\n3a2b\nR*5e\n7z\nb*4e\n";
    let letters = run(&[], moves);
    let kanji = run(&["--kanji"], moves);
    for text in [
        "Black's hand: B\n",
        "White's hand: b\n",
        "no such piece in hand",
        "`7z` is not a move",
        "  .  .  .  .  .  B  .  .  .  e",
    ] {
        assert!(letters.contains(text), "{text}: {letters}");
    }
    assert!(kanji.contains("White's hand: 角\n") && kanji.contains("v香v桂v銀v金v玉"), "{kanji}");
    assert!(run(&["--white=computer", "--level=3"], "7g7f\n").contains("White plays "));
    assert_eq!(run(&["--perft=2"], ""), "1 30\n2 900\n");
}

#[test]
fn in_usi_it_declares_and_resigns_when_mated() {
    let said = run(
        &["--usi"],
        &format!(
            "usi\nisready\nposition sfen {ENTERED}\ngo btime 0 wtime 0 byoyomi 60000\nposition sfen 7nk/8G/7G1/9/9/9/9/9/K8 w - 1\ngo\n"
        ),
    );
    let moves = Vec::from_iter(said.lines().filter(|line| line.starts_with("bestmove")));
    assert!(
        said.contains("usiok\nreadyok") && moves == ["bestmove win", "bestmove resign"],
        "{said}"
    );
}

#[test]
fn a_position_may_be_given_as_usi_sends_it() {
    let text = |game: Shogi| game.position_text().to_string();
    let opened = text(play(&Shogi::default(), "7g7f 3c3d").unwrap());
    let start = text(Shogi::default());
    for given in ["startpos", "position startpos", &format!("sfen {start}"), &start] {
        assert_eq!(text(position(&format!("{given} moves 7g7f 3c3d"))), opened);
    }
    assert!(
        Shogi::parse_position("startpos moves 7g7f 7g7f")
            .err()
            .unwrap()
            .starts_with("move 2 (7g7f): ")
    );
}
