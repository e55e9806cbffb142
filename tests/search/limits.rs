//! Stopping and watching a search. Clocks here are the tests' own, so nothing depends on speed.

use super::*;
use flipside::search::Limited;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

fn agents() -> [Box<dyn Agent<Othello>>; 5] {
    let silent = |_: &[Othello], _: &mut [f32], _: &mut [f32]| {};
    [
        Box::new(AlphaBeta::new(evaluate)),
        Box::new(Mcts::new(1)),
        Box::new(PuctAgent::new(Puct::new(Othello::new(), 1), 4, silent)),
        Box::new(Engine::new()),
        Box::new(Engine::new().with_threads(3)),
    ]
}

/// Returns limits whose clock reads so many microseconds, and moves on by `tick` at each look.
fn on_a_clock(tick: u64) -> (Limits, Arc<AtomicU64>) {
    let micros = Arc::new(AtomicU64::new(0));
    let clock = Arc::clone(&micros);
    (
        Limits::new().with_clock(move || Duration::from_micros(clock.fetch_add(tick, Relaxed))),
        micros,
    )
}

#[test]
fn a_function_stops_every_search_even_if_it_says_so_only_once() {
    for mut agent in agents() {
        let asked = AtomicU64::new(0);
        let limits = Limits::new().with_stop(move || asked.fetch_add(1, Relaxed) == 200);
        let report = agent.search(&random_position(50, 1), &limits);
        assert_lines_hold(&random_position(50, 1), &report);
        assert!(report.nodes() > 0 && !report.is_exact());
    }
}

#[test]
fn progress_sees_each_iteration_and_can_stop_the_search() {
    for mut agent in agents() {
        let (game, mut seen) = (random_position(50, 1), Vec::new());
        let report =
            agent.search_with_progress(&game, &Limits::new().with_lines(2), &mut |report| {
                seen.push(report.clone());
                if seen.len() < 4 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
        assert_eq!((seen.len(), &seen[3], report.lines().len()), (4, &report, 2));
        assert!(seen.is_sorted_by(|a, b| a.nodes() < b.nodes()));
        assert_lines_hold(&game, &report);
    }
}

#[test]
fn a_slow_evaluation_is_stopped_within_a_few_calls() {
    let (limits, micros) = on_a_clock(0);
    let slow = |_: &Othello| micros.fetch_add(2000, Relaxed) as i32 % 7;
    AlphaBeta::new(slow)
        .search(&random_position(50, 1), &limits.with_time(Duration::from_millis(101)));
    assert!((102_000..=106_000).contains(&micros.load(Relaxed)));
}

#[test]
fn an_only_move_takes_little_of_the_time() {
    let game: Othello =
        "-----XX----XXX-----XXXXO---XOXX---XXOOXO---XXXOO---XXX-O----OOO- X".parse().unwrap();
    for mut agent in agents() {
        let (limits, micros) = on_a_clock(1000);
        let report = agent.search(&game, &limits.with_time(Duration::from_secs(1)));
        assert_eq!(report.best_move(), game.legal_moves().next());
        assert!(micros.load(Relaxed) < 100_000);
    }
}

#[test]
fn a_game_s_clock_lasts_for_the_whole_game_and_is_mostly_used() {
    let (mut game, mut engine, mut left) = (Othello::new(), Engine::new(), Duration::from_secs(1));
    while !game.is_over() {
        let (limits, micros) = on_a_clock(50);
        let report = match game.turn() {
            Player::BLACK => {
                engine.search(&game, &limits.with_game_clock(left / 10, Duration::ZERO))
            }
            Player::WHITE => Engine::new().search(&game, &Limits::new().with_depth(4)),
        };
        left = left.checked_sub(10 * Duration::from_micros(micros.load(Relaxed))).unwrap();
        game.apply(report.best_move().unwrap()).unwrap();
    }
    assert!(left < Duration::from_millis(300), "{left:?}");
}

#[test]
fn limits_are_read_back_and_combined() {
    let (token, second) = (CancelToken::new(), Duration::from_secs(1));
    let ours =
        Limits::new().with_depth(3).with_nodes(9).with_time(second).with_cancel(token.clone());
    let both =
        ours.and(&Limits::new().with_depth(2).with_playouts(7).with_lines(4).with_stop(|| false));
    assert_eq!(
        (both.depth(), both.nodes(), both.playouts(), both.time(), both.lines()),
        (Some(2), Some(9), Some(7), Some(second), 4)
    );
    assert!(!both.is_stopped());
    token.cancel();
    assert!(both.is_stopped() && Limits::new().and(&ours).is_stopped() && ours.cancel().is_some());
    let mut limited = Limited::new(Mcts::new(1), Limits::new().with_nodes(50));
    assert_eq!(
        [20, 90]
            .map(|nodes| limited.search(&Othello::new(), &Limits::new().with_nodes(nodes)).nodes()),
        [20, 50]
    );
}

#[test]
fn the_types_keep_their_auto_traits() {
    fn keeps<T: Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe>(_: T) {}
    keeps((
        Limits::new(),
        Engine::new(),
        Solver::new(),
        Mcts::new(1),
        AlphaBeta::new(evaluate),
        Report::of_move(Move::Pass),
    ));
}

#[test]
fn monte_carlo_search_grows_with_its_tree_and_counts_each_move_s_visits() {
    let limits = Limits::new().with_playouts(100);
    let heap = allocation_counter::measure(|| {
        let report = Mcts::new(1).search(&TicTacToe::new(), &limits);
        assert_eq!(
            (report.visits().len(), report.visits().iter().map(|visits| visits.1).sum()),
            (9, 100_u64)
        );
        assert_eq!(Some(report.visits()[0].0), report.best_move());
    });
    assert!(heap.bytes_max < 64 << 10);
}
