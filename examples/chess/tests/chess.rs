use chess::{Chess, FromMoverView, MoveError, MoverView, PlayingOn, Tactics, Unclaimed};
use cozy_chess::{Board, Move};
use flipside::protocol::{Dialect, Server};
use flipside::search::{AlphaBeta, Limits, Puct, PuctAgent, Value};
use flipside::{ActionSpace, Game, Notation, Outcome, Player, conformance::Checker, perft};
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
fn perft_counts_on_past_a_dead_position() {
    assert_eq!(perft(&Unclaimed::parse_position("8/P1k5/K7/8/8/8/8/8 w - -").unwrap(), 4), 1329);
    assert!(run(&["--perft=4", "--fen=8/P1k5/K7/8/8/8/8/8 w - - 0 1"], "").ends_with("4 1329\n"));
}

#[test]
fn a_fen_may_lack_its_counters_and_chess_960_is_refused() {
    for fen in ["r3k2r/8/8/8/8/8/8/R3K2R w KQkq -", " r3k2r/8/8/8/8/8/8/R3K2R  w HAha - 0 0"] {
        assert_eq!(
            Chess::parse_position(fen).unwrap().position_text().to_string(),
            "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"
        );
    }
    for (fen, cause) in [
        ("1r2k2r/8/8/8/8/8/8/1R2K2R w HBhb - 0 1", "Chess960"),
        ("r4k1r/8/8/8/8/8/8/R4K1R w KQkq - 0 1", "Chess960"),
        ("4k3/8/8/8/8/8/8/4K3 w", "four to six"),
        ("4k3/8/8/8/8/8/8/4K3 w - - x", "whole numbers"),
        ("8/8/8/8/3B2kK/8/8/8 w - -", "the kings touch"),
    ] {
        assert!(Chess::parse_position(fen).unwrap_err().contains(cause), "{fen}");
    }
}

#[test]
fn every_move_is_read_as_cozy_chess_writes_it_in_algebraic_notation() {
    let mut rng = fastrand::Rng::with_seed(1);
    for start in [Chess::default(), position(CASTLES_AND_PINS)].iter().cycle().take(40) {
        let mut game = start.clone();
        while let Some(next) = rng.choice(game.legal_moves()) {
            for mv in game.legal_moves() {
                let theirs =
                    cozy_chess::util::parse_uci_move(game.board(), &mv.to_string()).unwrap();
                let text = cozy_chess::util::display_san_move(game.board(), theirs).to_string();
                assert_eq!(game.parse_move(&text), Ok(mv), "{text} in {}", game.board());
            }
            game.apply(next).unwrap();
        }
    }
}

#[test]
fn an_algebraic_move_is_never_guessed() {
    let game = position("4k3/1P6/8/8/2p5/1P6/8/1N2KN1R w K - 0 1");
    for (text, read) in [("bxc4", "b3c4"), ("nbd2", "b1d2"), ("b8Q+", "b7b8q"), ("F1-E3", "f1e3")] {
        assert_eq!(game.parse_move(text), Ok(mv(read)));
    }
    for (text, cause) in [
        ("Bxc4", "no bishop"),
        ("c4", "no pawn"),
        ("Nd2", "b1d2 or f1d2"),
        ("0-0", "can't castle"),
        ("", "write one"),
        ("Né4é", "write one"),
    ] {
        assert!(game.parse_move(text).unwrap_err().contains(cause), "{text}");
    }
    assert_eq!(game.after(game.parse_move("b8").unwrap()).err(), Some(MoveError::NeedsPromotion));
    assert!(
        run(&[&format!("--fen={}", game.board())], "Bxc4\n").contains("no bishop can go to c4")
    );
}

#[test]
fn in_uci_it_plays_on_past_a_draw_and_counts_a_mate_in_moves() {
    let shuffled = "g1f3 g8f6 f3g1 f6g8 ".repeat(3);
    let said = run(
        &["--uci"],
        &format!(
            "uci\nposition startpos moves {shuffled}\ngo depth 2\nposition fen kbK5/pp6/1P6/8/8/8/8/R7 w - -\ngo depth 8\n"
        ),
    );
    assert!(
        said.contains("uciok")
            && said.contains("score mate 2 ")
            && said.ends_with("bestmove a1a6\n")
            && !said.contains("info string"),
        "{said}"
    );
}

fn run(arguments: &[&str], input: &str) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_chess"));
    let mut program =
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    program.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    String::from_utf8(program.wait_with_output().unwrap().stdout).unwrap()
}

#[test]
fn the_console_plays_and_says_what_is_wrong() {
    let shown = run(&[], "f2f5\nf2f3y\nF2-F3\ne6\nundo\ne7e5\ng4\nhint\ngo\n");
    for line in [
        "Can't play f2f5: that is not a legal move.",
        "`f2f3y` is not a move",
        "Hint: Qh4#",
        "Check.\nBlack wins\n",
    ] {
        assert!(shown.contains(line), "{shown}");
    }
}

#[test]
fn a_line_of_epd_is_a_position() {
    let board = "4k3/8/8/8/8/8/4P3/4K3 w - -";
    for (operations, counters) in [
        (";", "0 1"),
        (" bm e4; id \"hmvc 9\";", "0 1"),
        (" hmvc 7; fmvn 30;", "7 30"),
        (" 3 9 ;D1 6 ;D2 30", "3 9"),
    ] {
        let game = Chess::parse_position(&format!("{board}{operations}")).unwrap();
        assert_eq!(game.position_text().to_string(), format!("{board} {counters}"));
    }
}

#[test]
fn no_position_that_is_accepted_makes_the_rules_panic() {
    let squares = || (0..64).map(cozy_chess::Square::index);
    let mut accepted = 0;
    for (king, other) in squares().flat_map(|king| squares().map(move |other| (king, other))) {
        let mut rows = [['1'; 8]; 8];
        for (square, piece) in [(cozy_chess::Square::D4, 'B'), (king, 'K'), (other, 'k')] {
            rows[7 - square.rank() as usize][square.file() as usize] = piece;
        }
        let fen = rows.map(String::from_iter).join("/") + " w - -";
        accepted += Unclaimed::parse_position(&fen).map_or(0, |game| perft(&game, 3).min(1));
    }
    assert!(accepted > 2000);
}

#[test]
fn a_network_plays_either_side_under_uci() {
    let network = |_: &[MoverView], policies: &mut [f32], _: &mut [f32]| policies.fill(1.0);
    let agent = PuctAgent::new(Puct::new(MoverView::default(), 1), 4, network);
    let mut server =
        Server::for_board("net", PlayingOn(FromMoverView(agent)), Unclaimed::default());
    for (moves, mate) in [("f2f3 e7e5 g2g4", "d8h4"), ("e2e4 f7f6 d2d4 g7g5", "d1h5")] {
        let commands = format!("position startpos moves {moves}\ngo nodes 3000\n");
        let mut said = Vec::new();
        server.speak(Dialect::Uci, commands.as_bytes(), &mut said).unwrap();
        assert!(
            said.ends_with(format!(" pv {mate}\nbestmove {mate}\n").as_bytes()),
            "{}",
            said.escape_ascii()
        );
    }
}

#[test]
fn every_move_reads_back_from_its_algebraic_form() {
    let mut rng = fastrand::Rng::with_seed(1);
    for mut game in [Chess::default(), position(CASTLES_AND_PINS)].into_iter().cycle().take(10) {
        while let Some(next) = rng.choice(game.legal_moves()) {
            for mv in game.legal_moves() {
                assert_eq!(
                    game.parse_move(&chess::algebraic(&game, mv)),
                    Ok(mv),
                    "{}",
                    game.board()
                );
            }
            game.apply(next).unwrap();
        }
    }
    let game = position("r3k3/1P6/8/3pP3/R7/8/8/RN2KN1R w K d6 0 1");
    let written = ["e1g1", "b7a8q", "e5d6", "b1d2", "a1a3", "a4a8"]
        .map(|text| chess::algebraic(&game, mv(text)));
    assert_eq!(written, ["e1g1", "bxa8=Q+", "exd6", "Nbd2", "R1a3", "Rxa8+"]);
    assert_eq!(chess::algebraic(&position(CASTLES_AND_PINS), mv("e1c1")), "O-O-O");
}

#[test]
fn the_computer_answers_in_the_notation_that_was_typed_and_black_sees_its_own_side() {
    let mate = |typed| {
        run(
            &["--black=computer", "--fen=rnbqkbnr/pppp1ppp/8/4p3/8/5P2/PPPPP1PP/RNBQKBNR w KQkq -"],
            typed,
        )
    };
    assert!(
        mate("g4\n").contains("Black plays Qh4#.") && mate("g2g4\n").contains("Black plays d8h4.")
    );
    let shown = run(&["--white=computer", "--level=1"], "");
    assert!(
        shown.contains("1 R N B K Q B N R\n") && shown.contains("\n  h g f e d c b a\n"),
        "{shown}"
    );
}
