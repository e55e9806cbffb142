//! The engine and the solver.

use super::*;
use flipside::{Symmetric, Symmetry};

fn negamax(game: &Othello, depth: u32) -> i32 {
    match depth {
        _ if depth == 0 || game.is_over() => evaluate(game),
        _ => game
            .legal_moves()
            .map(|mv| -negamax(&game.after(mv).unwrap(), depth - 1))
            .max()
            .unwrap(),
    }
}

fn margin_after(game: &Othello, line: &[Move]) -> Option<i32> {
    let end = line.iter().fold(*game, |game, &mv| game.after(mv).unwrap());
    end.is_over().then(|| end.official_score().margin(game.turn()))
}

#[test]
fn without_selectivity_the_engine_gives_negamax_s_values_every_way_up() {
    let mut engine = Engine::new().with_solver_empties(0).with_seed(1);
    for (seed, symmetry) in (0..48).zip(Symmetry::ALL.into_iter().cycle()) {
        let (game, depth) = (random_position(8 + seed as usize, seed), 1 + seed as u32 % 5);
        let (image, limits) =
            (game.transformed(symmetry), Limits::new().with_depth(depth).with_lines(3));
        // What a selective search leaves in the table must not be used.
        engine = engine.with_selectivity(true);
        engine.search(&image, &limits);
        engine = engine.with_selectivity(false);
        let mut scores: Vec<_> =
            game.legal_moves().map(|mv| -negamax(&game.after(mv).unwrap(), depth - 1)).collect();
        scores.sort();
        scores.reverse();
        let report = engine.search(&image, &limits);
        assert_lines_hold(&image, &report);
        assert!(
            report
                .lines()
                .iter()
                .map(|line| line.value())
                .eq(scores.into_iter().take(3).map(Value::Estimate)),
            "{game}"
        );
    }
}

#[test]
fn threads_give_the_value_of_one() {
    for seed in 0..3 {
        let search = |threads| {
            let mut engine = Engine::new().with_selectivity(false).with_threads(threads);
            engine.search(&random_position(44, seed), &Limits::new().with_depth(9)).value()
        };
        assert_eq!(search(8), search(1));
    }
}

#[test]
fn selectivity_comes_closer_than_a_plain_search_of_as_many_nodes() {
    let (mut nodes, mut distances) = ([0; 2], [0; 2]);
    for seed in 0..16 {
        let search = |is_selective, limits: Limits| {
            let mut engine = Engine::new().with_selectivity(is_selective);
            let report = engine.search(&random_position(40, seed), &limits.with_depth(8));
            let Value::Estimate(value) = report.value() else { panic!("{report:?}") };
            (value, report.nodes())
        };
        let [full, selective] = [false, true].map(|skips| search(skips, Limits::new()));
        let cut_short = search(false, Limits::new().with_nodes(selective.1));
        nodes = [nodes[0] + full.1, nodes[1] + selective.1];
        distances[0] += full.0.abs_diff(cut_short.0);
        distances[1] += full.0.abs_diff(selective.0);
    }
    assert!(2 * nodes[1] < nodes[0] && distances[1] < distances[0], "{nodes:?} {distances:?}");
}

#[test]
fn eight_threads_on_a_tiny_table_give_the_score_of_one_and_a_whole_line() {
    for seed in 0..10 {
        let game = random_position(16 + seed as usize % 3, seed);
        let score = Solver::new().solve(&game).score();
        for memory in [1 << 12, 1 << 20] {
            let solution = Solver::new().with_threads(8).with_memory(memory).solve(&game);
            assert_eq!(
                (solution.score(), margin_after(&game, solution.principal_variation())),
                (score, Some(score)),
                "{game}"
            );
        }
    }
}

#[test]
fn who_wins_agrees_with_the_scores_of_the_moves() {
    for seed in 0..60 {
        let game = random_position(4 + seed as usize % 12, seed);
        let (outcome, mv) = Solver::new().outcome_within(&game, &Limits::new()).unwrap();
        let reward = i32::from(outcome.reward(game.turn()));
        assert_eq!(reward, Solver::new().solve(&game).score().signum());
        for solution in Solver::new().solve_moves_within(&game, &Limits::new()).unwrap() {
            assert_eq!(margin_after(&game, solution.principal_variation()), Some(solution.score()));
            assert!(solution.best_move() != mv || solution.score().signum() == reward);
        }
    }
}

#[test]
fn the_engine_proves_what_its_limits_allow_and_claims_nothing_else() {
    for seed in 0..4 {
        let game = random_position(18, seed);
        let (score, mut engine) =
            (Solver::new().solve(&game).score(), Engine::new().with_threads(1 + seed as usize));
        let reports = (6..26)
            .map(|power| engine.search(&game, &Limits::new().with_nodes(1 << power)))
            .collect::<Vec<_>>();
        for report in &reports {
            assert_lines_hold(&game, report);
            assert!(!report.is_exact() || report.value() == value_of(score));
            assert!(report.margin().is_none_or(|margin| Some(margin)
                == margin_after(&game, report.principal_variation())
                && margin == score));
        }
        assert_eq!((reports[0].is_exact(), reports[19].margin()), (false, Some(score)));
        assert!(
            !Engine::new()
                .with_solver_empties(17)
                .search(&game, &Limits::new().with_nodes(1 << 20))
                .is_exact()
        );
    }
}

#[test]
fn a_panic_in_the_caller_s_function_ends_every_thread() {
    let caller = std::thread::current().id();
    let limits = Limits::new().with_stop(move || {
        assert_eq!(std::thread::current().id(), caller);
        false
    });
    assert!(
        std::panic::catch_unwind(|| Solver::new()
            .with_threads(4)
            .solve_within(&Othello::new(), &limits))
        .is_err()
    );
}

#[test]
fn threads_share_one_budget_of_nodes() {
    let limits = Limits::new().with_nodes(1_000_000);
    let nodes = Engine::new().with_threads(8).search(&random_position(44, 1), &limits).nodes();
    assert!((950_000..1_010_000).contains(&nodes), "{nodes}");
}

#[test]
fn the_order_of_threads_and_solver_is_no_matter() {
    let solver = || Solver::new().with_memory(1 << 20);
    for engine in [
        Engine::new().with_threads(8).with_solver(solver()),
        Engine::new().with_solver(solver()).with_threads(8),
        Engine::new().with_solver(solver().with_threads(8)),
    ] {
        assert!(
            format!("{engine:?}").contains("Solver { memory: 1048576, threads: 8"),
            "{engine:?}"
        );
    }
}
