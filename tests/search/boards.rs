//! The engine, the solver and reviews on the other boards, against plain negamax.

use flipside::othello::{Analysis, Discs, Engine, Solver};
use flipside::search::{Level, Limits};
use flipside::{AnyBoard, Game, History, Scored, Variant, board::Rules, reversi::Goal};
use std::time::Duration;

fn plain_margin(game: &AnyBoard) -> i32 {
    let margins = game.legal_moves().map(|mv| -plain_margin(&game.after(mv).unwrap()));
    margins.max().unwrap_or_else(|| game.margin(game.turn()))
}

/// Random games on every board, from seven empty squares on.
fn endings() -> impl Iterator<Item = History<AnyBoard>> {
    let rules = Rules::SIZES
        .map(|size| [Goal::Most, Goal::Fewest].map(|goal| Rules::new(size, goal).unwrap()));
    (0..6)
        .flat_map(move |seed| {
            rules.into_iter().flatten().map(move |rules| {
                let (mut game, mut rng) =
                    (History::new(AnyBoard::new(rules)), fastrand::Rng::with_seed(seed));
                while let Some(mv) = rng.choice(game.current().legal_moves()) {
                    game.apply(mv).unwrap();
                    if game.current().empty_count() == 7 {
                        game = History::new(*game.current());
                    }
                }
                game
            })
        })
        .filter(|game| game.start().empty_count() == 7)
}

#[test]
fn one_solver_gives_every_board_s_margins_and_lines() {
    let (mut solver, timed) =
        (Solver::for_board().with_memory(1 << 16), Limits::new().with_time(Duration::MAX));
    for game in endings().flat_map(|ending| ending.positions().to_vec()) {
        let solution = solver.solve_within(&game, &timed).unwrap();
        assert_eq!(solution.score(), plain_margin(&game), "{game}");
        let end =
            solution.principal_variation().iter().fold(game, |game, &mv| game.after(mv).unwrap());
        assert!(end.is_over() && end.margin(game.turn()) == solution.score(), "{game}");
        let reward = solver.outcome_within(&game, &Limits::new()).unwrap().0.reward(game.turn());
        assert_eq!(i32::from(reward), solution.score().signum());
        let scores = solver.score_moves(&game);
        assert_eq!(scores.len(), game.legal_moves().len());
        assert!(
            scores.iter().all(|&(mv, score)| score == -plain_margin(&game.after(mv).unwrap())),
            "{game}"
        );
    }
    let six = AnyBoard::new(Rules::new(6, Goal::Most).unwrap());
    for limits in [Limits::new().with_nodes(1000), Limits::new().with_depth(31)] {
        assert!(six.is_legal(solver.solve_within(&six, &limits).unwrap_err().best_move()));
    }
}

#[test]
fn the_top_level_is_perfect_from_18_empty_squares() {
    for (size, goal, threads) in
        [(6, Goal::Most, 1), (6, Goal::Fewest, 2), (8, Goal::Fewest, 2), (10, Goal::Most, 2)]
    {
        let (mut game, mut rng) =
            (AnyBoard::new(Rules::new(size, goal).unwrap()), fastrand::Rng::with_seed(1));
        while game.empty_count() > 18 {
            game.apply(rng.choice(game.legal_moves()).unwrap()).unwrap();
        }
        let mut engine = Engine::for_board().with_level(Level::TOP).with_threads(threads);
        let report = engine.search(&game, &Limits::new());
        let reply = Solver::for_board().solve(&game.after(report.best_move().unwrap()).unwrap());
        assert_eq!(report.margin(), Some(-reply.score()), "{game}");
    }
}

#[test]
fn a_review_gives_every_board_s_losses() {
    let mut engine = Engine::for_board();
    for game in endings() {
        let analysis = Analysis::of(&game, &mut engine, &Limits::new().with_depth(1));
        assert_eq!(analysis.moves().len(), game.moves().len());
        for (found, two) in analysis.moves().iter().zip(game.positions().windows(2)) {
            let loss = plain_margin(&two[0]) + plain_margin(&two[1]);
            assert_eq!((found.loss(), found.is_exact()), (Discs::whole(loss), true));
            let changed = plain_margin(&two[0]).signum() != -plain_margin(&two[1]).signum();
            let mark = if loss >= 10 {
                "??"
            } else if loss >= 4 || changed {
                "?"
            } else {
                ""
            };
            assert_eq!(found.mark().map_or(String::new(), |mark| mark.to_string()), mark);
        }
    }
}
