//! Alpha-beta and Monte Carlo search on several threads.

use super::maze::{Guide, Maze};
use super::*;
use flipside::othello::DiscHooks;
use std::{collections::HashSet, sync::Mutex, thread};

#[test]
fn alpha_beta_finds_the_same_value_at_a_depth_and_every_thread_helps() {
    let helpers = Mutex::new(HashSet::new());
    let spy = |game: &Othello| {
        helpers.lock().unwrap().insert(thread::current().id());
        evaluate(game)
    };
    for seed in 0..4 {
        let (game, limits) = (random_position(40, seed), Limits::new().with_depth(6).with_lines(2));
        let values =
            |report: Report<_>| Vec::from_iter(report.lines().iter().map(|line| line.value()));
        let alone = values(AlphaBeta::new(DiscHooks::new(evaluate)).search(&game, &limits));
        for memory in [0, 1 << 10, 1 << 20] {
            let mut search =
                AlphaBeta::new(DiscHooks::new(spy)).with_memory(memory).with_threads(8);
            assert_eq!(values(search.search(&game, &limits)), alone, "{game}");
        }
    }
    assert!(helpers.into_inner().unwrap().len() > 8);
}

#[test]
fn alpha_beta_proves_the_same_where_a_side_moves_twice() {
    for seed in 0..20 {
        let maze = Maze::with_floors(seed, 600, 12);
        let guide = Guide { has_margins: true, knows_the_floor: false };
        let report = AlphaBeta::new(guide).with_threads(8).search(&maze, &Limits::new());
        assert_eq!(report.margin(), Some(maze.negamax(12, &mut HashMap::new())), "{maze:?}");
        assert_lines_hold(&maze, &report);
    }
}

#[test]
fn monte_carlo_search_shares_out_its_playouts_and_keeps_its_proofs() {
    let (game, limits) = (Othello::new(), Limits::new().with_playouts(1003));
    let report = Mcts::new(1).with_threads(4).search(&game, &limits);
    assert_eq!(report.visits().iter().map(|&(_, visits)| visits).sum::<u64>(), 1003);
    assert_eq!(report, Mcts::new(1).with_threads(4).search(&game, &limits));

    for seed in 0..20 {
        let maze = Maze::with_floors(seed, 600, 4);
        let report = Mcts::new(seed).with_threads(3).search(&maze, &Limits::new());
        assert_eq!(report.value(), value_of(maze.negamax(4, &mut HashMap::new())), "{maze:?}");
        assert_lines_hold(&maze, &report);
    }
}

#[test]
fn every_thread_stops_at_a_limit() {
    let (game, cancelled) = (Othello::new(), CancelToken::new());
    cancelled.cancel();
    for limits in [
        Limits::new().with_time(Duration::from_millis(5)),
        Limits::new().with_cancel(cancelled),
        Limits::new().with_nodes(0),
        Limits::new().with_nodes(50_000),
    ] {
        for report in [
            AlphaBeta::new(evaluate).with_threads(32).search(&game, &limits),
            Mcts::new(1).with_threads(32).search(&game, &limits),
        ] {
            assert!(game.is_legal(report.best_move().unwrap()) && !report.is_exact());
            assert!(limits.nodes().is_none_or(|most| report.nodes() <= 2 * most), "{report:?}");
        }
    }
}

#[test]
#[should_panic = "a fault in the evaluation"]
fn a_panic_on_a_helper_s_thread_reaches_the_caller() {
    let leader = thread::current().id();
    let faulty = |game: &Othello| {
        assert!(thread::current().id() == leader, "a fault in the evaluation");
        evaluate(game)
    };
    AlphaBeta::new(faulty).with_threads(2).search(&Othello::new(), &Limits::new());
}
