//! The methods that `Game` provides, on a game that replaces none of them.

use flipside::{Game, Outcome, Player};

mod common {
    pub mod nim;
}
use common::nim::Nim;

#[test]
fn the_provided_methods_follow_from_the_required_ones() {
    let mut game = Nim { heap: 1, turn: Player::Two };
    assert_eq!([0, 1, 2].map(|take| game.is_legal(take)), [false, true, false]);
    assert!(!game.is_over() && game.after(1).unwrap().is_over() && game.after(2).is_err());
    game.apply_unchecked(1);
    assert_eq!(game.outcome(), Some(Outcome::Win(Player::Two)));
}

#[test]
fn a_reward_has_the_sign_of_the_player_asked_about() {
    let outcomes = [Outcome::Win(Player::One), Outcome::Win(Player::Two), Outcome::Draw];
    assert_eq!(outcomes.map(|outcome| outcome.reward(Player::Two)), [-1, 1, 0]);
}
