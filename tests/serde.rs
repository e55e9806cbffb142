//! The serde forms are the text forms.
#![cfg(feature = "serde")]

use flipside::othello::{Move, Square};
use flipside::{Othello, Outcome, Player, TicTacToe, tictactoe::Cell};
use serde_test::{Token, assert_de_tokens_error, assert_tokens};

#[test]
fn values_are_their_strings() {
    assert_tokens(&Square::D3, &[Token::Str("d3")]);
    assert_tokens(&Move::Pass, &[Token::Str("pass")]);
    assert_tokens(&Player::Two, &[Token::Str("two")]);
    assert_tokens(&Outcome::Win(Player::One), &[Token::Str("one wins")]);
    assert_tokens(&Cell::ALL[4], &[Token::Str("4")]);
    assert_tokens(&TicTacToe::new(), &[Token::Str("--------- O")]);
    let start = "---------------------------OX------XO--------------------------- X";
    assert_tokens(&Othello::new(), &[Token::Str(start)]);
}

#[test]
fn values_are_checked_on_the_way_in() {
    assert_de_tokens_error::<Square>(&[Token::Str("i1")], "`i1` is off the board: use a1 to h8");
    assert_de_tokens_error::<TicTacToe>(
        &[Token::Str("OOOXXX--- O")],
        "both sides have three in a row",
    );
    let message = "invalid type: integer `64`, expected a square as a string";
    assert_de_tokens_error::<Square>(&[Token::U8(64)], message);
}

#[test]
fn scores_and_bitboards_are_checked_strings() {
    use flipside::othello::{Bitboard, Score};
    assert_tokens(&Othello::new().raw_score(), &[Token::Str("2-2")]);
    assert_tokens(&Bitboard::ROWS[1], &[Token::Str("0x000000000000ff00")]);
    for text in ["33-32", "200-200", "3", "-1-2"] {
        assert!(serde_json::from_value::<Score>(text.into()).is_err(), "{text}");
    }
    for text in ["12", "0x", "0x+1", "0x10000000000000000"] {
        assert!(serde_json::from_value::<Bitboard>(text.into()).is_err(), "{text}");
    }
}

#[test]
#[cfg(feature = "std")]
fn a_history_is_its_start_and_its_moves_and_is_replayed() {
    let read = serde_json::from_str::<flipside::History<TicTacToe>>;
    let text = r#"{"start":"--------- O","moves":["4"],"undone":["0"]}"#;
    let history = read(text).unwrap();
    assert_eq!((history.moves(), history.undone_moves()), (&Cell::ALL[4..5], &Cell::ALL[..1]));
    assert_eq!(serde_json::to_string(&history).unwrap(), text);
    let refusal = read(r#"{"start":"--------- O","moves":["4","4"]}"#).unwrap_err().to_string();
    assert!(refusal.starts_with("move 2 (Cell(4)): the cell is already taken"), "{refusal}");
}

#[test]
#[cfg(feature = "records")]
fn a_record_comes_back_whole_and_is_checked() {
    use flipside::records::{Reader, Record};
    let ggf = "(;PB[a]PW[b]EV[c]DT[d]RE[+2]TI[1]TI[2]B[F5/1.5]W[D6];)";
    let record = Reader::new(ggf.as_bytes()).unwrap().next().unwrap().unwrap();
    let record = record.with_move_score(Square::D3.into(), -2).unwrap();
    let text = serde_json::to_string(&record).unwrap();
    assert_eq!(serde_json::from_str::<Record>(&text).unwrap(), record);
    for (right, wrong, cause) in
        [("d3", "a1", "scored move a1"), ("d6", "f5", "move 2"), ("event", "evnt", "evnt")]
    {
        let refusal = serde_json::from_str::<Record>(&text.replace(right, wrong)).unwrap_err();
        assert!(refusal.to_string().contains(cause), "{refusal}");
    }
}

#[test]
fn the_other_boards_are_checked_strings() {
    use flipside::{Reversi, reversi};
    let game = Reversi::<4>::new().with_goal(reversi::Goal::Fewest);
    assert_tokens(&game, &[Token::Str("-----OX--XO----- X anti")]);
    assert_tokens(&game.goal(), &[Token::Str("fewest")]);
    assert_tokens(&game.raw_score(), &[Token::Str("2-2")]);
    assert_tokens(
        &reversi::Move::<10>::Place(reversi::Square::from_index(99).unwrap()),
        &[Token::Str("j10")],
    );
    assert_de_tokens_error::<reversi::Square<6>>(
        &[Token::Str("g1")],
        "`g1` is off the board: use a1 to f6",
    );
}

#[test]
fn the_other_boards_values_are_checked_strings() {
    use flipside::{AnyBoard, board::AnyMove, reversi::Bitboard};
    assert_tokens(
        &"-----OX--XO----- X anti".parse::<AnyBoard>().unwrap(),
        &[Token::Str("-----OX--XO----- X anti")],
    );
    assert_tokens(&"j10".parse::<AnyMove>().unwrap(), &[Token::Str("j10")]);
    assert_tokens(&Bitboard::<4>::ROWS[1], &[Token::Str("0x00f0")]);
    assert!(serde_json::from_value::<Bitboard<4>>("0x10000".into()).is_err());
}

#[test]
#[cfg(feature = "std")]
fn a_tree_is_a_list_of_moves_and_is_replayed() {
    let read = |text: &str| serde_json::from_str::<flipside::Tree<TicTacToe>>(text);
    let note = r#"{"comment":"weak","evaluation":null,"time":null}"#;
    let text = format!(
        r#"{{"start":"--------- O","moves":[{{"after":0,"move":"4","note":null}},{{"after":1,"move":"0","note":null}},{{"after":1,"move":"1","note":{note}}}]}}"#
    );
    let tree = read(&text).unwrap();
    assert_eq!(tree.line_ends().nth(1).unwrap().note().comment(), Some("weak"));
    assert_eq!(serde_json::to_string(&tree).unwrap(), text);
    for (from, to, cause) in [
        (r#""move":"0""#, r#""move":"4""#, "taken"),
        (r#""after":0"#, r#""after":1"#, "no such position"),
    ] {
        assert!(read(&text.replace(from, to)).unwrap_err().to_string().contains(cause));
    }
}

#[test]
#[cfg(feature = "records")]
fn a_record_keeps_its_board_and_variations_in_compact_formats_too() {
    use flipside::records::{Reader, Record};
    use flipside::{AnyBoard, board::Rules};
    let sgf = "(;GM[2]SZ[6]RU[Anti](;B[c2]C[a];W[b4])(;B[b3]C[b]))";
    let record = Reader::<_, AnyBoard>::with_rules(sgf.as_bytes(), Rules::STANDARD)
        .unwrap()
        .next()
        .unwrap()
        .unwrap();
    let json = serde_json::to_string(&record).unwrap();
    assert!(json.ends_with(r#""variations":[[0,"b3"]]}"#), "{json}");
    assert_eq!(serde_json::from_str::<Record<AnyBoard>>(&json).unwrap(), record);
    assert!(serde_json::from_str::<Record<AnyBoard>>(&json.replace("b3", "a1")).is_err());
    let bytes = postcard::to_extend(&record, Vec::new()).unwrap();
    assert_eq!(postcard::from_bytes::<Record<AnyBoard>>(&bytes).unwrap(), record);

    // Format version 2's fields, in their order: such a format stores no names.
    let (history, none) = (flipside::History::new(Othello::new()), None::<&str>);
    let old =
        (&history, Some("Ann"), none, none, none, none, [("a", "b")].as_slice(), 0_u8, 0_u8, false);
    let bytes = postcard::to_extend(&[old; 2], Vec::new()).unwrap();
    let record = Record::new(history).with_player(Player::BLACK, "Ann").with_tag("a", "b");
    assert_eq!(postcard::from_bytes::<[Record; 2]>(&bytes).unwrap(), [record.clone(), record]);
}

#[test]
#[cfg(feature = "engine")]
fn reports_and_reviews_come_back_whole_and_are_checked() {
    use flipside::othello::{Analysis, Engine};
    use flipside::search::{Limits, Mcts, Report, Value, Withdrawal};
    use flipside::{History, Reversi};
    use serde_json::{from_value, json, to_value};
    assert_eq!(
        to_value([Value::Win, Value::Estimate(-5)]).unwrap(),
        json!(["win", {"estimate": -5}])
    );
    let (start, limits) =
        (Othello::new(), Limits::new().with_depth(2).with_playouts(9).with_lines(2));
    let over = Othello::from_transcript("d3c3b3d2e1d6d7e3f4").unwrap();
    let reports = [
        Engine::new().search(&start, &limits),
        Engine::new().search(&over, &limits),
        Mcts::new(1).search(&start, &limits),
        Report::of_withdrawal(Withdrawal::Failure("why".into())),
    ];
    assert_eq!(from_value::<[Report<Move>; 4]>(to_value(&reports).unwrap()).unwrap(), reports);
    for (place, wrong) in [("/lines/0/moves", json!([])), ("/value", json!("win"))] {
        let mut sent = to_value(&reports[0]).unwrap();
        *sent.pointer_mut(place).unwrap() = wrong;
        assert!(from_value::<Report<Move>>(sent).is_err(), "{place}");
    }

    let mut game = History::new(Reversi::<4>::new());
    game.apply_transcript("b1c1").unwrap();
    let review = Analysis::of(&game, &mut Engine::for_board(), &Limits::new());
    let sent = to_value(&review).unwrap();
    assert_eq!(sent["moves"][1]["mark"], json!(review.moves()[1].mark().unwrap().to_string()));
    assert_eq!(from_value::<Analysis<Reversi<4>>>(sent.clone()).unwrap(), review);
    for (place, wrong) in
        [("best_line", json!([])), ("value", json!(99)), ("ply", json!(5)), ("loss", json!(1e99))]
    {
        let mut sent = sent.clone();
        sent["moves"][1][place] = wrong;
        assert!(from_value::<Analysis<Reversi<4>>>(sent).is_err(), "{place}");
    }
}

#[test]
#[cfg(feature = "search")]
fn a_replay_buffer_goes_on_as_if_it_had_never_been_stored_and_is_checked() {
    use flipside::search::{ReplayBuffer, Rule, Sample, SelfPlay};
    use flipside::{Reversi, Symmetry};
    use serde_json::{from_value, json, to_value};
    type Board = Reversi<4>;
    let mut blank = |_: &[Board], _: &mut [f32], _: &mut [f32]| {};
    let mut replay = ReplayBuffer::new(70, 1).with_symmetries();
    for rule in [Rule::gumbel(8), Rule::puct(8), Rule::gumbel(1), Rule::puct(1)] {
        let samples = SelfPlay::new(Board::new(), rule, 1).play(9, &mut blank).unwrap();
        let turned =
            Vec::from_iter(samples.iter().map(|sample| sample.transformed(Symmetry::Rotate90)));
        assert_eq!(from_value::<Vec<Sample<Board>>>(to_value(&turned).unwrap()).unwrap(), turned);
        replay.extend(samples.clone());
        replay.draw(5).unwrap();
        let bytes = postcard::to_extend(&replay, Vec::new()).unwrap();
        let mut back =
            postcard::from_bytes::<ReplayBuffer<Board>>(&bytes).unwrap().with_symmetries();
        for buffer in [&mut replay, &mut back] {
            buffer.extend(samples[..9].iter().cloned());
        }
        assert_eq!(back.draw(200), replay.draw(200));
    }

    let start = Board::new().to_string();
    let choice = |mv: &str, share: f32| json!({"move": mv, "share": share, "visits": 3});
    let policy = [choice("b1", 0.25), choice("a2", 0.75)];
    let sample = json!({"position": start, "played": "b1", "policy": policy, "end": start});
    let sent = json!({"capacity": 1, "random": [7, 8], "samples": [sample]});
    assert_eq!(to_value(from_value::<ReplayBuffer<Board>>(sent.clone()).unwrap()).unwrap(), sent);
    for (place, wrong, cause) in [
        ("/capacity", json!(0), "don't fit"),
        ("/samples/0/played", json!("a1"), "not legal"),
        ("/samples/0/policy/1/move", json!("a1"), "not legal"),
        ("/samples/0/policy/1/move", json!("b1"), "twice"),
        ("/samples/0/policy/0/share", json!(-0.25), "negative"),
        ("/samples/0/policy/0/share", json!(1e99), "add up"),
        ("/samples/0/policy", json!([]), "add up"),
    ] {
        let mut sent = sent.clone();
        *sent.pointer_mut(place).unwrap() = wrong;
        let refusal = from_value::<ReplayBuffer<Board>>(sent).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{place}: {refusal}");
    }
}
