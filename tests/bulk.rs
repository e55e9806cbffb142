//! Perft and random games on any board, any game and any number of threads.

use flipside::{AnyBoard, Game, Othello, Player, Reversi, TicTacToe, board::Rules, othello};
use flipside::{perft, playouts, reversi, reversi::Goal};

/// Returns the chance that random play ends in the first player's win.
fn exact_chance(game: &impl Game) -> f64 {
    if let Some(outcome) = game.outcome() {
        return f64::from(outcome.winner() == Some(Player::One));
    }
    let children = game.legal_moves().flat_map(|mv| game.after(mv));
    children.map(|child| exact_chance(&child)).sum::<f64>() / game.legal_moves().len() as f64
}

#[test]
fn random_games_are_won_as_often_as_the_whole_tree_says() {
    const GAMES: u64 = 20_000;
    let (small, anti) = (Reversi::<4>::new(), Reversi::<4>::new().with_goal(Goal::Fewest));
    for (tally, chance) in [
        (playouts(&TicTacToe::new(), GAMES, 1), exact_chance(&TicTacToe::new())),
        (playouts(&small, GAMES, 1), exact_chance(&small)),
        ((0..GAMES / 50).map(|seed| playouts(&small, 50, seed)).sum(), exact_chance(&small)),
        (reversi::playouts(&anti, GAMES, 1), exact_chance(&anti)),
    ] {
        assert_eq!(tally.games(), GAMES);
        // Four standard deviations.
        assert!((tally.wins(Player::One) as f64 / GAMES as f64 - chance).abs() < 0.014);
    }
}

#[test]
fn all_types_of_the_standard_board_play_the_same_random_games() {
    let tally = othello::playouts(&Othello::new(), 300, 5);
    assert_eq!(reversi::playouts(&Reversi::<8>::new(), 300, 5), tally);
    assert_eq!(playouts(&AnyBoard::default(), 300, 5), tally);
    let anti = reversi::playouts(&Reversi::<8>::new().with_goal(Goal::Fewest), 300, 5);
    assert_eq!(
        (anti.wins(Player::WHITE), anti.draws()),
        (tally.wins(Player::BLACK), tally.draws())
    );
}

#[test]
fn a_board_of_any_size_has_the_children_that_its_moves_give() {
    for (size, goal) in
        [4, 6, 8, 10].into_iter().flat_map(|size| [(size, Goal::Most), (size, Goal::Fewest)])
    {
        let mut game = AnyBoard::new(Rules::new(size, goal).unwrap());
        while !game.is_over() {
            let mut children = Vec::new();
            game.for_each_child(|mv, child| children.push((mv, *child)));
            assert!(
                game.legal_moves().map(|mv| (mv, game.after(mv).unwrap())).eq(children.clone())
            );
            game = children[children.len() / 2].1;
        }
    }
}

#[test]
fn perft_goes_to_the_end_of_a_long_game_within_a_thread_s_stack() {
    let mut game = Othello::new();
    while game.empty_squares().len() > 8 {
        game.apply(game.legal_moves().next().unwrap()).unwrap();
    }
    assert_eq!(perft(&game, u32::MAX), 0);
    assert_eq!(perft(&Reversi::<4>::new(), u32::MAX), 0);
}

#[test]
#[cfg(feature = "std")]
fn threads_change_no_count_and_no_tally() {
    let (standard, small, large) = (Othello::new(), Reversi::<4>::new(), Reversi::<10>::new());
    for threads in [0, 1, 3, usize::MAX] {
        let counts = [0, 1, 8].map(|depth| othello::perft_on_threads(&standard, depth, threads));
        assert_eq!(counts, [1, 4, 390_216]);
        for depth in [12, u32::MAX] {
            assert_eq!(reversi::perft_on_threads(&small, depth, threads), perft(&small, depth));
        }
        for games in [0, 1, 2100] {
            let tally = reversi::playouts_on_threads(&small, games, 9, threads);
            assert_eq!((tally, tally.games()), (reversi::playouts(&small, games, 9), games));
        }
    }
    assert_eq!(
        othello::playouts_on_threads(&standard, 4200, 9, 2),
        othello::playouts(&standard, 4200, 9)
    );
    assert_eq!(reversi::playouts_on_threads(&large, 4200, 9, 2), playouts(&large, 4200, 9));
    assert_eq!(reversi::perft_on_threads(&large, 8, 2), perft(&large, 8));
}

#[test]
#[cfg(feature = "std")]
fn a_batch_of_any_game_names_the_refused_action_and_moves_nothing() {
    let mut batch = flipside::Batch::<TicTacToe>::new(2);
    batch.step(&[0, 4]).unwrap();
    let before: Vec<_> = batch.iter().collect();
    for (actions, message) in [
        (&[1][..], "1 actions for 2 games"),
        (&[1, 9], "game 1: action 9 is not from 0 to 8"),
        (&[1, 4], "game 1: action 4: "),
    ] {
        assert!(batch.step(actions).unwrap_err().to_string().starts_with(message));
        assert!(batch.iter().eq(before.clone()));
    }
    let mut masks = [false; 18];
    batch.write_masks(&mut masks).unwrap();
    assert!((0..18).filter(|&action| !masks[action]).eq([0, 13]));
    assert!(batch.write_masks(&mut masks[1..]).is_err());
}

#[test]
#[cfg(feature = "std")]
fn a_batch_in_lanes_writes_each_game_s_mask_as_floats() {
    use flipside::ActionSpace;
    fn check<const N: usize>() {
        let (mut batch, actions) = (reversi::Batch::<N>::new(1), N * N + 1);
        while let Some(game) = batch.get(0).filter(|game| !game.is_over()) {
            let (mut found, mut expected) = (vec![0.5_f32; actions], vec![0.0; actions]);
            let legal: Vec<_> = game.legal_moves().map(Reversi::move_to_action).collect();
            legal.iter().for_each(|&action| expected[action] = 1.0);
            batch.write_masks(&mut found).unwrap();
            assert_eq!(found, expected);
            batch.step(&legal[..1]).unwrap();
        }
    }
    check::<4>();
    check::<6>();
    check::<8>();
}

#[test]
fn tallies_add_up() {
    let after = |moves| Othello::from_transcript(moves).unwrap();
    let parts = [
        playouts(&Othello::new(), 90, 1),
        playouts(&after("d3c3b3d2e1d6d7e3f4"), 5, 1),
        playouts(&after("f5"), 70, 2),
    ];
    let counts =
        |tally: &flipside::Tally| [tally.wins(Player::One), tally.wins(Player::Two), tally.draws()];
    let expected = [0, 1, 2].map(|kind| parts.iter().map(|part| counts(part)[kind]).sum::<u64>());
    assert_eq!(counts(&parts.iter().sum()), expected);
}

/// The checker compiles each size's slices, which this file has already paid for.
#[cfg(feature = "std")]
fn assert_keeps_the_laws<const N: usize>(games: u64) {
    use flipside::conformance::Checker;
    for start in [Goal::Most, Goal::Fewest].map(|goal| Reversi::<N>::new().with_goal(goal)) {
        Checker::new(1).with_games(games).check_actions(&start).unwrap();
        Checker::new(2).with_games(games).check_symmetries(&start).unwrap();
    }
}

#[test]
#[cfg(feature = "std")]
fn every_size_and_goal_keeps_the_laws() {
    assert_keeps_the_laws::<4>(30);
    assert_keeps_the_laws::<6>(4);
    assert_keeps_the_laws::<8>(1);
    assert_keeps_the_laws::<10>(1);
}
