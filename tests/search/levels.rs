//! Levels and openings.

use flipside::othello::{Engine, balanced_openings};
use flipside::search::{Agent, AlphaBeta, AtLevel, Level, Limits, Mcts, Openings, Value};
use flipside::{Game, Othello, Reversi, Symmetric, TicTacToe};
use std::collections::HashSet;

#[test]
fn a_level_holds_any_search_and_the_lowest_two_lapse() {
    let (game, none) = (Othello::new(), Limits::new());
    let at = |number| Level::new(number).unwrap();
    assert_eq!((Level::new(0), Level::new(11)), (None, None));
    assert_eq!(AtLevel::new(AlphaBeta::new(()), at(6), 1).search(&game, &none).depth(), 6);
    let visits = AtLevel::new(Mcts::new(1), at(4), 1)
        .search(&game, &none)
        .visits()
        .iter()
        .map(|visit| visit.1)
        .sum::<u64>();
    assert_eq!(visits, 300);
    for (level, share) in [(1, 600..700), (2, 200..300), (3, 0..1)] {
        let mut engine = Engine::new().with_level(at(level)).with_seed(1);
        let lapses = (0..1000).filter(|_| engine.search(&game, &none).depth() == 0).count();
        assert!(share.contains(&lapses), "level {level}: {lapses}");
        assert_eq!(engine.search(&game, &none.clone().with_lines(2)).lines().len(), 2);
    }
}

#[test]
fn openings_are_distinct_until_there_are_no_more() {
    // Tic-tac-toe has 12 openings of two plies up to symmetry, and the first player wins 7 of them.
    let openings = || Openings::new(TicTacToe::new(), 2, 1).distinct_by(|game| game.canonical().0);
    let forms = |openings: Openings<TicTacToe>, count| {
        openings
            .take(count)
            .map(|opening| opening.current().canonical().0)
            .collect::<HashSet<_>>()
            .len()
    };
    assert_eq!((forms(openings(), 12), forms(openings(), 40)), (12, 12));
    assert_eq!(forms(openings().balanced(AlphaBeta::new(()), Limits::new(), 0), 40), 5);
    assert!(Openings::new(TicTacToe::new(), 9, 1).next().is_none());
}

#[test]
fn othello_s_openings_are_level_and_follow_the_seed() {
    let first = |seed| balanced_openings(Othello::new(), seed).take(10).collect::<Vec<_>>();
    assert!(first(1) == first(1) && first(1) != first(2));
    for opening in first(1) {
        let value = Engine::new().search(opening.current(), &Limits::new().with_depth(6)).value();
        assert!(matches!(value, Value::Estimate(-300..=300)), "{value}");
    }
    assert_eq!(
        balanced_openings(Reversi::<4>::new(), 1)
            .take(100)
            .filter(|game| !game.current().is_over())
            .count(),
        100
    );
    assert_eq!(balanced_openings(Reversi::<10>::new(), 1).next().unwrap().moves().len(), 8);
}
