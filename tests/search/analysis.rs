//! The review of a game.

use super::*;
use flipside::History;
use flipside::othello::{Analysis, Discs};
use std::ops::ControlFlow;

fn random_game(start: Othello, seed: u64) -> History<Othello> {
    let (mut game, mut rng) = (History::new(start), fastrand::Rng::with_seed(seed));
    while let Some(mv) = rng.choice(game.current().legal_moves()) {
        game.apply(mv).unwrap();
    }
    game
}

fn assert_is_exact(game: &History<Othello>, analysis: &Analysis, score: impl Fn(&Othello) -> i32) {
    assert!(analysis.moves().iter().map(|found| found.played()).eq(game.moves().iter().copied()));
    for (found, pair) in analysis.moves().iter().zip(game.positions().windows(2)) {
        let (best, value) = (score(&pair[0]), -score(&pair[1]));
        assert_eq!(
            [found.best_value(), found.value(), found.loss()],
            [best, value, best - value].map(Discs::whole),
            "{}",
            pair[0]
        );
        assert!(
            found.is_exact()
                && found.side() == pair[0].turn()
                && (found.best_move() == found.played()) == (best == value)
        );
        let end = found.best_line().iter().fold(pair[0], |game, &mv| game.after(mv).unwrap());
        assert!(end.is_over() && end.official_score().margin(found.side()) == best);
    }
}

#[test]
fn the_losses_in_an_ending_are_plain_negamax_s() {
    let mut passes = 0;
    for seed in 0..30 {
        let mut game = random_game(random_position(8, seed), seed);
        passes += game.moves().iter().filter(|&&mv| mv == Move::Pass).count();
        // Every third game is left unfinished.
        (0..3).filter(|_| seed % 3 == 0).for_each(|_| _ = game.undo());
        assert_is_exact(
            &game,
            &Analysis::of(&game, &mut Engine::new(), &Limits::new()),
            perfect_margin,
        );
    }
    assert!(passes > 3);
}

#[test]
fn one_table_going_backwards_gives_what_a_new_solver_does() {
    for (seed, memory, threads) in [(1, 1 << 20, 1), (2, 4096, 1), (3, 4096, 8)] {
        let game = random_game(random_position(17, seed), seed);
        let mut engine =
            Engine::new().with_solver(Solver::new().with_memory(memory)).with_threads(threads);
        assert_is_exact(&game, &Analysis::of(&game, &mut engine, &Limits::new()), |game| {
            Solver::new().solve(game).score()
        });
    }
}

#[test]
fn the_losses_of_a_whole_game_lead_from_the_start_s_value_to_the_result() {
    for seed in 0..5 {
        let game = random_game(Othello::new(), seed);
        let analysis = Analysis::of(
            &game,
            &mut Engine::new().with_solver_empties(10),
            &Limits::new().with_depth(3),
        );
        let result = Discs::whole(game.current().official_score().margin(Player::BLACK));
        assert_eq!(
            analysis.moves()[0].best_value() - analysis.loss(Player::BLACK)
                + analysis.loss(Player::WHITE),
            result
        );
        assert_eq!(analysis.moves()[0].loss(), Discs::ZERO, "the first moves are all the same");
        for (found, position) in analysis.moves().iter().zip(game.positions()) {
            let empties = position.empty_squares().len();
            assert!(
                found.loss() >= Discs::ZERO
                    && (empties > 10 || found.is_exact())
                    && (empties < 20 || !found.is_exact())
            );
            found.best_line().iter().fold(*position, |game, &mv| game.after(mv).unwrap());
        }
        let turn = analysis.turning_point().unwrap();
        assert_ne!(game.current().outcome(), Some(Outcome::Win(turn.side())));
    }
}

#[test]
fn an_analysis_that_is_stopped_has_only_the_finished_moves() {
    let (game, limits, mut seen) =
        (random_game(Othello::new(), 1), Limits::new().with_depth(2), Vec::new());
    let analysis = Analysis::with_progress(&game, &mut Engine::new(), &limits, |found| {
        seen.insert(0, found.clone());
        if seen.len() < 5 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    assert_eq!((analysis.moves(), seen[0].ply()), (&seen[..], game.moves().len() - 5));
    assert_eq!(Analysis::of(&game, &mut Engine::new(), &limits.with_stop(|| true)).moves(), []);
    assert_eq!(Analysis::of(&History::default(), &mut Engine::new(), &Limits::new()).moves(), []);
}

#[test]
fn dealt_moves_have_no_loss_and_the_others_keep_theirs() {
    let (game, limits) = (random_game(Othello::new(), 2), Limits::new().with_depth(3));
    let engine = || Engine::new().with_solver_empties(8);
    let whole = Analysis::of(&game, &mut engine(), &limits);
    let dealt =
        Analysis::after_dealt(8, &game, &mut engine(), &limits, |_| ControlFlow::Continue(()));
    assert!(whole.moves()[..8].iter().any(|found| found.loss() > Discs::ZERO));
    assert!(dealt.moves()[..8].iter().all(|found| found.loss() == Discs::ZERO));
    assert_eq!(dealt.moves()[8..], whole.moves()[8..]);
}

#[test]
fn an_agent_that_fails_ends_the_analysis_with_its_cause() {
    let analysis =
        Analysis::of(&random_game(Othello::new(), 1), &mut broken_network(), &Limits::new());
    assert!(
        analysis.withdrawal().unwrap().to_string().contains("NaN") && analysis.moves().len() < 9
    );
}

#[test]
fn an_estimate_may_be_as_large_as_the_largest_board() {
    let discs =
        |estimate| Discs::of_line(&flipside::search::Line::new((), Value::Estimate(estimate)));
    assert_eq!([discs(9000), discs(i32::MIN)], [90, -100].map(Discs::whole));
}
