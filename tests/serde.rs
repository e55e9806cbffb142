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
