use super::{Solver, evaluate};
use crate::board::kernel::Board;
use crate::othello::rules::features::{SafeLines, odd_quadrants};
use crate::othello::tests::{arbitrary_board, config, on_each_backend};
use crate::othello::{Move, Square};
use crate::search::{AlphaBeta, Limits, Value};
use crate::{Game, Othello, Symmetric, Symmetry, game::random::Rng};
use proptest::prelude::*;

fn children(game: &Othello) -> impl Iterator<Item = Othello> {
    game.legal_moves().map(move |mv| game.after(mv).unwrap())
}

fn negamax(game: &Othello) -> i32 {
    let best = children(game).map(|child| -negamax(&child)).max();
    best.unwrap_or_else(|| game.official_score().margin(game.turn()))
}

/// Plain alpha-beta, for positions that negamax would take too long on.
fn pruned(game: &Othello, mut alpha: i32, beta: i32) -> i32 {
    if game.is_over() {
        return negamax(game);
    }
    let mut children: Vec<_> = children(game).collect();
    children.sort_by_key(|child| child.legal_moves().len());
    for child in children {
        alpha = alpha.max(-pruned(&child, -beta, -alpha));
        if alpha >= beta {
            break;
        }
    }
    alpha
}

fn play_down_to(mut game: Othello, empties: usize, seed: u64) -> Othello {
    let mut rng = Rng::new(seed, 0);
    while let Some(mv) =
        rng.pick(game.legal_moves()).filter(|_| game.empty_squares().len() > empties)
    {
        game.apply(mv).unwrap();
    }
    game
}

/// Played games, and arbitrary boards filled up, which are rich in passes and wipe-outs.
fn endgame(empties: std::ops::RangeInclusive<usize>) -> impl Strategy<Value = Othello> {
    (arbitrary_board(), any::<bool>(), empties, any::<u64>()).prop_map(
        |(game, played, empties, seed)| {
            if played {
                return play_down_to(Othello::new(), empties, seed);
            }
            let mut squares = Square::ALL;
            Rng::new(seed, 0).shuffle(&mut squares);
            let filled =
                !squares[..empties].iter().map(|square| square.bit()).fold(0, |set, bit| set | bit);
            let mover = game.board().mover & filled;
            Othello::from_board(Board { mover, opponent: filled ^ mover }, game.turn(), game.kernel)
        },
    )
}

fn assert_solves(position: &Othello, score_of: impl Fn(&Othello) -> i32) {
    let expected = score_of(position);
    for game in on_each_backend(position) {
        for mut solver in [Solver::new(), Solver::new().with_memory(0)] {
            let solution = solver.solve(&game);
            assert_eq!(solution.score(), expected, "{game} on {:?}", game.kernel);
            let reached = solution.best_move().map(|mv| -score_of(&game.after(mv).unwrap()));
            assert_eq!(reached, (!game.is_over()).then_some(expected), "{game}");
        }
    }
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn the_solver_agrees_with_negamax(position in endgame(0..=8)) {
        assert_solves(&position, negamax);
        let mut expected: Vec<(Move, i32)> = position.legal_moves().zip(children(&position).map(|child| -negamax(&child))).collect();
        expected.sort_by_key(|&(_, score)| -score);
        prop_assert_eq!(Solver::new().score_moves(&position), expected);
    }

    #[test]
    fn alpha_beta_agrees_with_negamax_to_the_end(position in endgame(0..=7)) {
        let sign = negamax(&position).signum();
        for game in on_each_backend(&position) {
            let report = AlphaBeta::new(evaluate).search(&game, &Limits::new());
            prop_assert_eq!(report.value(), [Value::Loss, Value::Draw, Value::Win][(sign + 1) as usize]);
            prop_assert!(report.best_move().is_none_or(|mv| -negamax(&game.after(mv).unwrap()).signum() == sign));
        }
    }

    #[test]
    fn stable_discs_are_never_flipped(position in arbitrary_board(), seed: u64) {
        let board = position.board();
        let side = position.turn();
        let stable = SafeLines::of::<8>(board).stable(board.mover);
        prop_assert_eq!(stable & board.mover & 1, board.mover & 1);
        for empties in 0..position.empty_squares().len() {
            prop_assert_eq!(play_down_to(position, empties, seed).discs(side).bits() & stable, stable);
        }
    }

    #[test]
    fn odd_quadrants_are_those_with_an_odd_count(empty: u64) {
        let quadrant = |square: Square| (square.x() / 4, square.y() / 4);
        for square in Square::ALL {
            let count = Square::ALL.iter().filter(|&&other| quadrant(other) == quadrant(square) && empty & other.bit() != 0).count();
            prop_assert_eq!(odd_quadrants(empty) & square.bit() != 0, count % 2 == 1);
        }
    }

    #[test]
    fn the_evaluation_is_the_same_on_every_back_end_and_every_way_up(position in arbitrary_board()) {
        for game in on_each_backend(&position) {
            prop_assert_eq!(Symmetry::ALL.map(|symmetry| evaluate(&game.transformed(symmetry))), [evaluate(&position); 8]);
        }
    }
}

proptest! {
    #![proptest_config(config(24))]

    #[test]
    fn the_solver_agrees_with_plain_alpha_beta_where_it_uses_its_tables(position in endgame(9..=14)) {
        assert_solves(&position, |game| pruned(game, -65, 65));
    }

    #[test]
    fn alpha_beta_agrees_with_negamax_at_a_fixed_depth(empties in 30..55_usize, seed: u64, depth in 1..=4_u32) {
        fn limited(game: &Othello, depth: u32) -> i32 {
            match game.outcome() {
                Some(outcome) => i32::from(outcome.reward(game.turn())) * 1_000_000,
                None if depth == 0 => evaluate(game),
                None => children(game).map(|child| -limited(&child, depth - 1)).max().unwrap(),
            }
        }
        let position = play_down_to(Othello::new(), empties, seed);
        let expected = limited(&position, depth);
        prop_assume!(expected.abs() < 1_000_000);
        for game in on_each_backend(&position) {
            let report = AlphaBeta::new(evaluate).with_seed(seed).search(&game, &Limits::new().with_depth(depth));
            prop_assert_eq!((report.value(), report.depth()), (Value::Estimate(expected), depth));
            prop_assert_eq!(-limited(&game.after(report.best_move().unwrap()).unwrap(), depth - 1), expected);
        }
    }
}
