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
    assert_de_tokens_error::<Square>(&[Token::Str("i1")], "`i1` is not a square (a1 to h8)");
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
#[cfg(feature = "std")]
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
