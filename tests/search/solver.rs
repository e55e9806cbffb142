//! The solver for any game, against plain negamax.

use super::maze::{Guide, Maze};
use super::*;
use flipside::search::Solver;
use flipside::{Reversi, othello::DiscHooks, reversi};
use std::ops::ControlFlow::{Break, Continue};

const FLOORS: u32 = 16;
const TINY: usize = 2000;

fn guide(seed: u64) -> Guide {
    Guide { has_margins: seed % 3 < 2, knows_the_floor: seed % 2 == 1 }
}

/// Checks the values of the report's lines against negamax to `plies`, and that they are the best.
#[track_caller]
fn assert_solved(maze: Maze, guide: Guide, plies: u32, report: &Report<u8>) {
    let known = &mut HashMap::new();
    let seen = |margin: i32| if guide.has_margins { margin } else { margin.signum() };
    let mut margin_of = |door| seen(maze.margin_of(door, plies, known));
    let mut margins = Vec::from_iter(maze.legal_moves().map(&mut margin_of));
    margins.sort();
    margins.reverse();
    for (line, margin) in report.lines().iter().zip(margins) {
        let place = format!("{maze:?}, {guide:?}, {report:?}");
        assert_eq!(
            (line.value(), margin_of(line.first_move())),
            (value_of(margin), margin),
            "{place}"
        );
        assert!(line.margin().is_none_or(|found| found == margin && guide.has_margins), "{place}");
        assert!(line.margin().is_some() || !guide.has_margins || margin == 0, "{place}");
        assert_eq!(maze.margin_after(line.moves()).map_or(0, seen), margin, "{place}");
    }
}

#[test]
fn it_agrees_with_negamax_on_one_thread_and_eight_with_any_table() {
    let (mut values, mut most_nodes) = (Vec::new(), 0);
    for seed in 0..36 {
        let (maze, lines) = (Maze::with_floors(seed, 600, FLOORS), 1 + seed as usize / 12);
        for (threads, memory) in [(1, 0), (1, TINY), (8, TINY), (8, 1 << 20)] {
            let mut solver = Solver::new(guide(seed)).with_threads(threads).with_memory(memory);
            let report = solver.search(&maze, &Limits::new().with_lines(lines));
            assert_eq!(report.lines().len(), lines.min(maze.legal_moves().len()));
            assert_solved(maze, guide(seed), FLOORS, &report);
            assert_lines_hold(&maze, &report);
            values.push(report.value());
            most_nodes = most_nodes.max(report.nodes());
        }
    }
    assert!([Value::Win, Value::Draw, Value::Loss].iter().all(|value| values.contains(value)));
    assert!(most_nodes > 20_000, "{most_nodes} nodes are too few for the threads to share");
}

#[test]
fn play_that_never_ends_is_a_draw() {
    const ROOMS: u32 = 40;
    let (mut endless, mut decided) = (0, 0);
    for (seed, threads) in (0..120).zip([1, 1, 1, 1, 8].into_iter().cycle()) {
        let maze = Maze::with_cycles(seed, ROOMS);
        let mut solver = Solver::new(guide(seed)).with_threads(threads).with_memory(TINY);
        let report = solver.search(&maze, &Limits::new().with_lines(2));
        // Whatever can be forced can be forced without entering a room twice.
        assert_solved(maze, guide(seed), ROOMS + 1, &report);
        endless += u32::from(maze.margin_after(report.principal_variation()).is_none());
        decided += u32::from(report.value() != Value::Draw);
    }
    assert!(endless > 5 && decided > 5, "{endless} endless, {decided} decided");
}

#[test]
fn a_game_of_more_than_256_plies_is_solved() {
    for seed in 0..12 {
        let maze = Maze::with_floors(seed, 1, 300);
        assert_solved(
            maze,
            guide(seed),
            300,
            &Solver::new(guide(seed)).search(&maze, &Limits::new()),
        );
    }
}

#[test]
fn in_a_game_too_large_to_list_a_near_win_is_still_found() {
    let (guide, mut proofs) = (Guide { has_margins: false, knows_the_floor: false }, 0);
    for seed in 0..30 {
        let maze = Maze::with_cycles(seed, u32::MAX);
        let solve = |limits| Solver::new(guide).with_memory(TINY).search(&maze, &limits);
        let (margin, shallow) =
            (maze.negamax(6, &mut HashMap::new()), solve(Limits::new().with_depth(6)));
        assert_eq!(matches!(shallow.value(), Value::Win | Value::Loss), margin != 0, "{maze:?}");
        if margin != 0 {
            for report in [shallow, solve(Limits::new())] {
                assert_eq!(report.value(), value_of(margin), "{maze:?}");
                assert_lines_hold(&maze, &report);
            }
            proofs += 1;
        }
    }
    assert!(proofs > 5, "{proofs}");
}

#[test]
fn one_table_serves_all_of_tic_tac_toe_with_symmetry_or_without() {
    let (known, plain) = (&mut HashMap::new(), Solver::new(()));
    for mut solver in [plain.clone().with_symmetry(), plain] {
        for game in reachable_from(TicTacToe::new()) {
            let (report, best) =
                (solver.search(&game, &Limits::new()), worth(game, known).signum());
            assert_eq!(report.value(), value_of(best), "{game}");
            assert!(
                report
                    .best_move()
                    .is_none_or(|cell| worth_of_move(game, cell, known).signum() == best)
            );
            assert_lines_hold(&game, &report);
        }
    }
}

/// 4×4 is White's, by 11 discs to 3 and the two empty squares.
#[test]
fn symmetry_keeps_the_margin_and_its_line() {
    let (game, solver) = (Reversi::<4>::new(), Solver::new(DiscHooks::new(reversi::evaluate)));
    for threads in [1, 8] {
        let report =
            solver.clone().with_symmetry().with_threads(threads).search(&game, &Limits::new());
        let end =
            report.principal_variation().iter().fold(game, |game, &mv| game.after(mv).unwrap());
        assert_eq!(
            (report.margin(), end.margin(game.turn()), end.is_over()),
            (Some(-10), -10, true)
        );
    }
}

#[test]
fn wherever_it_is_stopped_it_claims_only_what_is_true_and_is_right_afterwards() {
    let (guide, mut without_margin) = (Guide { has_margins: true, knows_the_floor: true }, 0);
    for seed in 0..8 {
        let maze = Maze::with_floors(seed, 200, 12);
        let margin = maze.negamax(12, &mut HashMap::new());
        let all = Solver::new(guide).search(&maze, &Limits::new()).nodes();
        for nodes in (0..all).step_by(1 + all as usize / 30) {
            let mut solver = Solver::new(guide);
            let report = solver.search(&maze, &Limits::new().with_nodes(nodes));
            assert!(report.nodes() <= nodes && maze.is_legal(report.best_move().unwrap()));
            assert!(
                !report.is_exact() || report.value() == value_of(margin),
                "{maze:?} at {nodes}"
            );
            assert!(report.margin().is_none_or(|found| found == margin), "{maze:?} at {nodes}");
            assert_lines_hold(&maze, &report);
            without_margin += u32::from(report.is_exact() && report.margin().is_none());
            assert_eq!(solver.search(&maze, &Limits::new()).margin(), Some(margin));
        }
    }
    assert!(without_margin > 0);
}

#[test]
fn every_limit_stops_it_on_any_number_of_threads() {
    let (game, cancelled) = (Othello::new(), CancelToken::new());
    cancelled.cancel();
    for threads in [1, 3] {
        let mut solver = Solver::new(DiscHooks::new(evaluate)).with_threads(threads);
        for limits in [
            Limits::new().with_time(Duration::from_millis(5)),
            Limits::new().with_game_clock(Duration::from_millis(100), Duration::ZERO),
            Limits::new().with_cancel(cancelled.clone()),
            Limits::new().with_nodes(20_000),
            Limits::new().with_depth(3),
        ] {
            let report = solver.search(&game, &limits);
            assert!(game.is_legal(report.best_move().unwrap()) && !report.is_exact(), "{limits:?}");
        }
    }
}

#[test]
fn progress_comes_during_a_long_proof_and_can_stop_it() {
    let mut shown = Vec::new();
    let mut solver = Solver::new(());
    let report = solver.search_with_progress(&Othello::new(), &Limits::new(), &mut |report| {
        shown.push(report.nodes());
        if shown.len() < 2 { Continue(()) } else { Break(()) }
    });
    assert!(!report.is_exact() && shown.len() == 2 && shown[1] > shown[0], "{shown:?}");
}

#[test]
fn it_keeps_within_its_memory() {
    for memory in [1 << 16, 1 << 20] {
        let mut solver = Solver::new(()).with_memory(memory);
        let search =
            || _ = black_box(solver.search(&Othello::new(), &Limits::new().with_nodes(1_000_000)));
        // Beyond the tables there are only the children along one line.
        let peak = allocation_counter::measure(search).bytes_max as usize;
        assert!((memory / 2..memory + (48 << 10)).contains(&peak), "{peak} of {memory}");
    }
}
