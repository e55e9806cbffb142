//! The searches, through the public API.
#![cfg(feature = "default")]

use flipside::othello::{Engine, Move, Solver, evaluate};
use flipside::search::{
    Agent, AlphaBeta, CancelToken, Limits, Mcts, Puct, PuctAgent, Report, Value,
};
use flipside::{Game, Othello, Outcome, Player, TicTacToe, tictactoe::Cell};
use std::{collections::HashMap, hint::black_box, time::Duration};

mod alpha_beta;
mod analysis;
mod boards;
mod gumbel;
mod levels;
mod limits;
mod matches;
mod maze;
mod mcts;
mod othello;
mod panics;
mod puct;
mod self_play;
mod solver;
mod sprt;
mod statistics;
mod stopping;
mod threads;
mod weights;

#[path = "../common"]
mod common {
    pub mod nim;
    pub mod tictactoe;
}
use common::{nim::Nim, tictactoe::reachable_from};

const PROBLEM: &str = "O-X-OOOOXXXOOOOOOXOOOOOOOOXXXXXOOOOXXOOOOOOOXXOO-X-OXOXO---OXXXX O";

/// For the side to move: 100 less the plies to a win, 0 for a draw, and the negative for a loss.
fn worth(game: TicTacToe, known: &mut HashMap<TicTacToe, i32>) -> i32 {
    if let Some(&worth) = known.get(&game) {
        return worth;
    }
    let best = game.legal_moves().map(|cell| worth_of_move(game, cell, known)).max();
    let worth =
        best.unwrap_or_else(|| 100 * i32::from(game.outcome().unwrap().reward(game.turn())));
    *known.entry(game).or_insert(worth)
}

fn worth_of_move(game: TicTacToe, cell: Cell, known: &mut HashMap<TicTacToe, i32>) -> i32 {
    let worth = -worth(game.after(cell).unwrap(), known);
    worth - worth.signum()
}

/// The final margin under perfect play, with nothing skipped.
fn perfect_margin(game: &Othello) -> i32 {
    let best = game.legal_moves().map(|mv| -perfect_margin(&game.after(mv).unwrap())).max();
    best.unwrap_or_else(|| game.official_score().margin(game.turn()))
}

fn value_of(sign: i32) -> Value {
    [Value::Loss, Value::Draw, Value::Win][(sign.signum() + 1) as usize]
}

/// Checks that each line is legal, and that a proven one ends the game with its value.
#[track_caller]
fn assert_lines_hold<G: Game>(game: &G, report: &Report<G::Move>) {
    assert_eq!(report.principal_variation().first().copied(), report.best_move());
    for line in report.lines() {
        let end = line.moves().iter().fold(game.clone(), |game, &mv| game.after(mv).unwrap());
        if !matches!(line.value(), Value::Estimate(_)) {
            let reward = end.outcome().map(|outcome| outcome.reward(game.turn()).into());
            assert_eq!(reward.map(value_of), Some(line.value()), "{report:?}");
        }
    }
}

fn broken_network() -> impl Agent<Othello> {
    let nan = |_: &[Othello], _: &mut [f32], values: &mut [f32]| values.fill(f32::NAN);
    PuctAgent::new(Puct::new(Othello::new(), 1), 4, nan)
}

/// Returns a position from random play.
fn random_position(empties: usize, seed: u64) -> Othello {
    let (mut game, mut rng) = (Othello::new(), fastrand::Rng::with_seed(seed));
    while let Some(mv) =
        rng.choice(game.legal_moves()).filter(|_| game.empty_squares().len() > empties)
    {
        game.apply(mv).unwrap();
    }
    game
}

#[test]
fn alpha_beta_takes_the_quickest_win_and_the_slowest_loss_in_all_of_tic_tac_toe() {
    let known = &mut HashMap::new();
    for game in reachable_from(TicTacToe::new()) {
        // An evaluation that lies as loudly as it can must not outrank a real result.
        let misleading = |game: &TicTacToe| [i32::MIN, i32::MAX][game.legal_moves().len() % 2];
        let report = AlphaBeta::new(misleading).search(&game, &Limits::new());
        let best = worth(game, known);
        assert_eq!((report.value(), report.is_exact()), (value_of(best), true));
        assert_lines_hold(&game, &report);
        let reached = report.best_move().map(|cell| worth_of_move(game, cell, known));
        assert_eq!(reached, (!game.is_over()).then_some(best), "{game}");
    }
}

#[test]
fn monte_carlo_search_proves_all_of_tic_tac_toe() {
    let known = &mut HashMap::new();
    for game in
        reachable_from(TicTacToe::new()).into_iter().filter(|game| game.legal_moves().len() < 8)
    {
        let report = Mcts::new(1).search(&game, &Limits::new());
        let best = worth(game, known).signum();
        assert_eq!(report.value(), value_of(best));
        assert_lines_hold(&game, &report);
        assert!(
            report.best_move().is_none_or(|cell| worth_of_move(game, cell, known).signum() == best)
        );
    }
}

#[test]
fn a_win_now_comes_before_a_win_later() {
    let game = [4, 1, 0, 2]
        .into_iter()
        .try_fold(TicTacToe::new(), |game, cell| game.after(Cell::ALL[cell]));
    let report = AlphaBeta::new(()).search(&game.unwrap(), &Limits::new());
    assert_eq!(report.best_move(), Cell::from_index(8));
}

#[test]
fn a_side_may_move_twice_running() {
    let searches: [fn(&Nim) -> Report<u8>; 2] = [
        |game| AlphaBeta::new(()).search(game, &Limits::new()),
        |game| Mcts::new(1).search(game, &Limits::new()),
    ];
    for (heap, search) in (1..=14).flat_map(|heap| searches.map(|search| (heap, search))) {
        let mut game = Nim { heap, turn: Player::One };
        assert_eq!(search(&game).value(), Value::Win);
        while let Some(take) = search(&game).best_move() {
            game.apply(take).unwrap();
        }
        assert_eq!(game.outcome(), Some(Outcome::Win(Player::One)));
    }
}

fn each_search(game: &Othello, limits: &Limits) -> [Report<Move>; 3] {
    [
        AlphaBeta::new(evaluate).search(game, limits),
        Mcts::new(1).search(game, limits),
        Engine::new().with_solver_empties(60).search(game, limits),
    ]
}

#[test]
fn a_search_that_is_stopped_gives_a_legal_move_and_claims_nothing() {
    let (game, cancelled) = (Othello::from_transcript("f5d6").unwrap(), CancelToken::new());
    cancelled.cancel();
    for limits in [
        Limits::new().with_time(Duration::ZERO),
        Limits::new().with_time(Duration::from_millis(5)),
        Limits::new().with_cancel(cancelled),
        Limits::new().with_nodes(0),
        Limits::new().with_nodes(5000).with_time(Duration::MAX),
    ] {
        for report in each_search(&game, &limits) {
            assert!(game.is_legal(report.best_move().unwrap()) && !report.is_exact());
        }
        assert!(game.is_legal(Solver::new().solve_within(&game, &limits).unwrap_err().best_move()));
        assert!(
            game.is_legal(
                Solver::new().score_moves_within(&game, &limits).unwrap_err().best_move()
            )
        );
    }
    let nothing = Limits::new().with_depth(0).with_playouts(0);
    for report in
        [AlphaBeta::new(evaluate).search(&game, &nothing), Mcts::new(1).search(&game, &nothing)]
    {
        assert_eq!((game.is_legal(report.best_move().unwrap()), report.nodes()), (true, 0));
    }
    assert_eq!(Solver::new().solve_within(&game, &nothing).unwrap_err().nodes(), 0);
    assert_eq!(
        each_search(&game, &Limits::new().with_nodes(777)).map(|report| report.nodes()),
        [777; 3]
    );
}

#[test]
fn another_thread_can_cancel_a_search_that_would_never_end() {
    let searches: [fn(&Limits) -> bool; 3] = [
        |limits| AlphaBeta::new(evaluate).search(&Othello::new(), limits).is_exact(),
        |limits| Mcts::new(1).search(&Othello::new(), limits).is_exact(),
        |limits| Solver::new().solve_within(&Othello::new(), limits).is_ok(),
    ];
    for search in searches {
        let token = CancelToken::new();
        let limits = Limits::new().with_cancel(token.clone());
        let running = std::thread::spawn(move || search(&limits));
        std::thread::sleep(Duration::from_millis(10));
        token.cancel();
        assert!(!running.join().unwrap());
    }
}

#[test]
fn the_solver_scores_every_move() {
    let game: Othello = PROBLEM.parse().unwrap();
    let scores = Solver::new().score_moves(&game);
    let mut plain: Vec<_> =
        game.legal_moves().map(|mv| (mv, -perfect_margin(&game.after(mv).unwrap()))).collect();
    plain.sort_by_key(|&(_, score)| -score);
    assert_eq!(scores, plain);
}

#[test]
fn a_solver_that_was_stopped_is_still_right_afterwards() {
    let mut game = Othello::new();
    while game.empty_squares().len() > 18 {
        game.apply(Engine::new().search(&game, &Limits::new().with_depth(2)).best_move().unwrap())
            .unwrap();
    }
    let (fresh, mut solver) = (Solver::new().solve(&game), Solver::new());
    assert!(solver.solve_within(&game, &Limits::new().with_nodes(fresh.nodes() / 2)).is_err());
    assert_eq!(
        solver.solve_within(&game, &Limits::new().with_depth(18)).unwrap().score(),
        fresh.score()
    );
}

#[test]
fn a_forced_pass_has_the_right_sign() {
    // Black must pass, and then White takes Black's only disc.
    let game: Othello = format!("OX{:->62} X", "").parse().unwrap();
    for report in each_search(&game, &Limits::new()) {
        assert_eq!((report.best_move(), report.value()), (Some(Move::Pass), Value::Loss));
    }
    let solution = Solver::new().solve(&game);
    assert_eq!((solution.best_move(), solution.score()), (Some(Move::Pass), -64));
}

#[test]
fn a_finished_game_has_its_value_and_no_move() {
    let game = Othello::from_transcript("d3c3b3d2e1d6d7e3f4").unwrap();
    for report in each_search(&game, &Limits::new().with_nodes(0)) {
        assert_eq!((report.best_move(), report.value()), (None, Value::Loss));
    }
    assert_eq!((Solver::new().solve(&game).score(), evaluate(&game)), (-64, -6400));
}

#[test]
fn one_seed_gives_one_answer_and_seeds_differ() {
    let limits = Limits::new().with_playouts(50).with_depth(2);
    let reports = |seed| {
        let game = Othello::new();
        [
            Mcts::new(seed).search(&game, &limits),
            AlphaBeta::new(evaluate).with_seed(seed).search(&game, &limits),
            Engine::new().with_seed(seed).search(&game, &limits),
        ]
    };
    assert_eq!(reports(1), reports(1));
    for search in 0..3 {
        assert!(
            (2..12).any(|seed| reports(seed)[search].best_move() != reports(1)[search].best_move())
        );
    }
}

#[test]
fn the_searches_keep_within_their_memory() {
    let peak = |work: &dyn Fn()| allocation_counter::measure(work).bytes_max;
    let (game, limits) = (Othello::new(), Limits::new().with_nodes(300_000));
    assert_eq!(peak(&|| _ = black_box(Solver::new())), 0);
    assert!(peak(&|| _ = black_box(Solver::new().solve_within(&game, &limits))) <= 128 << 20);
    assert!(
        peak(&|| _ = black_box(Solver::new().with_memory(1 << 16).solve_within(&game, &limits)))
            <= 1 << 16
    );
    assert!(peak(&|| _ = black_box(Solver::new().solve(&PROBLEM.parse().unwrap()))) <= 1 << 16);
    assert!(
        peak(&|| _ = black_box(Mcts::new(1).with_memory(1 << 14).search(&game, &limits)))
            <= (1 << 14) + 256
    );
    assert!(game.is_legal(Mcts::new(1).with_memory(0).search(&game, &limits).best_move().unwrap()));
}

#[test]
fn monte_carlo_search_follows_its_playouts_where_it_proves_nothing() {
    let limits = Limits::new().with_playouts(300);
    let (mut wins, mut rng) = (0, fastrand::Rng::with_seed(1));
    for (seed, side) in (0..10).zip([Player::One, Player::Two].into_iter().cycle()) {
        let (mut game, mut estimate) = (Othello::new(), None);
        while let Some(mut mv) = rng.choice(game.legal_moves()) {
            if game.turn() == side {
                let report = Mcts::new(seed).search(&game, &limits);
                mv = report.best_move().unwrap();
                estimate =
                    Some(report.value()).filter(|_| game.empty_squares().len() > 16).or(estimate);
            }
            game.apply(mv).unwrap();
        }
        let expected_it = matches!(estimate, Some(Value::Estimate(300..) | Value::Win));
        wins += u32::from(expected_it && game.outcome() == Some(Outcome::Win(side)));
    }
    assert!(wins >= 9, "{wins}");
}

/// Problems 24, 29 and 40 of Fforum, the French Othello Federation's magazine, with the only best
/// move and its score as Edax's problem files publish them.
#[test]
fn the_solver_is_right_at_19_and_20_empty_squares_every_way_up() {
    use flipside::{Symmetric, Symmetry};
    for (position, best, score) in [
        ("--O--O-----OOOX--X-XOXOO--XXXOOOXXXXOOOOXXXOXXOOXXXXXX--XOXX-O-- O", "c3", 0),
        ("-OXXXX----OXXO--XXOOXOOOXXXOOXOOXXOOXOOOXXXXOO-XX-XXO----------- X", "g2", 10),
        ("O--OOOOX-OOOOOOXOOXXOOOXOOXOOOXXOOOOOOXX---OOOOX----O--X-------- X", "a2", 38),
    ] {
        for symmetry in Symmetry::ALL {
            let solution =
                Solver::new().solve(&position.parse::<Othello>().unwrap().transformed(symmetry));
            let best = Othello::transform_move(best.parse().unwrap(), symmetry);
            assert_eq!((solution.best_move(), solution.score()), (Some(best), score), "{position}");
        }
    }
}
