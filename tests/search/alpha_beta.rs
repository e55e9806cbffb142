//! Alpha-beta with every mix of hooks, against plain negamax.

use super::*;
use flipside::othello::{Bitboard, DiscHooks};
use flipside::{Reversi, reversi, search::Hooks};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

/// Far beyond any evaluation here.
const WON: i32 = 1_000_000;

fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}

/// Each bit turns on one hook.
#[derive(Clone, Copy, Debug)]
struct Mix(u8);

impl Mix {
    fn has(self, hook: u8) -> bool {
        (self.0 >> hook) & 1 == 1
    }
}

impl Hooks<Othello> for Mix {
    fn evaluate(&mut self, game: &Othello) -> i32 {
        (hash(game) % 41) as i32 - 20
    }

    fn priority(&mut self, game: &Othello, mv: Move) -> Option<i32> {
        self.has(0).then(|| (hash((game, mv)) % 5) as i32 - 2)
    }

    fn noisy_moves(&mut self, game: &Othello, moves: &mut Vec<Move>) {
        // Legal or not: the search must check.
        moves.extend(
            Bitboard::CORNERS.iter().map(Move::Place).filter(|_| self.has(1) && !game.is_over()),
        );
    }

    fn is_threatened(&mut self, game: &Othello) -> bool {
        self.has(2) && game.legal_moves().len() == 1
    }

    fn key(&mut self, game: &Othello) -> Option<u64> {
        self.has(3).then(|| hash(game))
    }

    fn margin(&mut self, game: &Othello) -> Option<i32> {
        self.has(4).then(|| game.official_score().margin(game.turn()))
    }
}

fn negamax(game: &Othello, depth: u32, mut hooks: Mix) -> i32 {
    if let Some(outcome) = game.outcome() {
        return i32::from(outcome.reward(game.turn())) * WON + hooks.margin(game).unwrap_or(0);
    }
    let (mut moves, mut best) = (game.legal_moves().collect::<Vec<_>>(), None);
    if depth == 0 && !hooks.is_threatened(game) {
        moves.clear();
        hooks.noisy_moves(game, &mut moves);
        best = Some(hooks.evaluate(game));
    }
    let children = moves.into_iter().filter_map(|mv| game.after(mv).ok());
    children
        .map(|child| -negamax(&child, depth.saturating_sub(1), hooks))
        .chain(best)
        .max()
        .unwrap()
}

#[test]
fn every_mix_of_hooks_gives_negamax_s_values_for_the_best_moves() {
    for (hooks, memory) in (0..32).flat_map(|mix| [(Mix(mix), 0), (Mix(mix), 1 << 16)]) {
        let mut search = AlphaBeta::new(hooks).with_memory(memory);
        for (empties, depth) in [(50, 4), (50, 3), (14, 4), (9, 5), (7, 20), (6, 20), (5, 4)] {
            let game = random_position(empties, u64::from(hooks.0) + memory as u64);
            let report = search.search(&game, &Limits::new().with_depth(depth).with_lines(3));
            assert_lines_hold(&game, &report);
            let score_of = |mv| -negamax(&game.after(mv).unwrap(), report.depth() - 1, hooks);
            let mut scores: Vec<_> = game.legal_moves().map(score_of).collect();
            scores.sort();
            scores.reverse();
            assert_eq!(report.lines().len(), scores.len().min(3));
            for (line, score) in report.lines().iter().zip(scores) {
                assert_eq!(score_of(line.first_move()), score, "{hooks:?} in {game}");
                let is_decided = score.abs() > WON / 2;
                let value = if is_decided || line.value() == Value::Draw {
                    value_of(score)
                } else {
                    Value::Estimate(score)
                };
                assert_eq!(line.value(), value, "{hooks:?} in {game}");
                assert!(line.margin().is_none_or(|margin| margin == score - score.signum() * WON));
            }
            assert!(depth < 20 || report.is_exact() && report.margin().is_some() == hooks.has(4));
        }
    }
}

#[test]
fn keys_that_collide_never_make_a_false_proof() {
    struct Colliding(u64);
    impl Hooks<TicTacToe> for Colliding {
        fn evaluate(&mut self, _: &TicTacToe) -> i32 {
            0
        }

        fn key(&mut self, game: &TicTacToe) -> Option<u64> {
            Some(hash(game) % self.0)
        }
    }
    let known = &mut HashMap::new();
    let mut positions: Vec<_> = reachable_from(TicTacToe::new()).into_iter().collect();
    positions.sort_by_key(|game| hash(game));
    for keys in [1, 7, 200, u64::MAX] {
        let mut search = AlphaBeta::new(Colliding(keys));
        for game in &positions {
            let (report, best) =
                (search.search(game, &Limits::new()), worth(*game, known).signum());
            if keys < u64::MAX && !report.is_exact() {
                continue;
            }
            assert_eq!(report.value(), value_of(best), "{game} with {keys} keys");
            assert!(
                report
                    .best_move()
                    .is_none_or(|cell| worth_of_move(*game, cell, known).signum() == best)
            );
            assert_lines_hold(game, &report);
        }
    }
}

#[test]
fn a_search_that_is_cut_short_claims_only_what_is_true() {
    for seed in 0..20 {
        let game = random_position(8, seed);
        let (score, mut search) =
            (Solver::new().solve(&game).score(), AlphaBeta::new(DiscHooks::default()));
        for nodes in (0..3000).step_by(37) {
            let report = search.search(&game, &Limits::new().with_nodes(nodes));
            assert!(!report.is_exact() || report.value() == value_of(score));
            assert!(report.margin().is_none_or(|margin| margin == score));
            assert_lines_hold(&game, &report);
        }
    }
}

#[test]
fn the_table_is_kept_from_one_search_to_the_next() {
    let (game, limits) = (random_position(40, 1), Limits::new().with_depth(6));
    let mut search = AlphaBeta::new(DiscHooks::default());
    let [first, second] = [(); 2].map(|()| search.search(&game, &limits));
    assert!(
        second.value() == first.value() && 3 * second.nodes() < 2 * first.nodes(),
        "{first:?} {second:?}"
    );
}

#[test]
fn a_search_for_discs_gives_none_away() {
    let game: Othello =
        "-OOOOOX-OOOOOO-OXOXOXOOOXXXXOOOOOOOXXOOOOOOOXXOO---OOOXO----OOXX X".parse().unwrap();
    for report in [
        AlphaBeta::new(DiscHooks::default()).search(&game, &Limits::new()),
        Engine::new().search(&game, &Limits::new()),
    ] {
        assert!(["a1", "h1"].contains(&report.best_move().unwrap().to_string().as_str()));
        assert_eq!(report.margin(), Some(50));
    }
}

/// Reduces at random, and passes even in endings, where that is often the best thing to do.
struct Reckless(Mix);

impl Hooks<Othello> for Reckless {
    fn evaluate(&mut self, game: &Othello) -> i32 {
        self.0.evaluate(game)
    }

    fn reduction(&mut self, game: &Othello, mv: Move, _: u32, _: usize) -> u32 {
        if self.0.has(0) { (hash((game, mv)) % 4) as u32 } else { 0 }
    }

    fn null_move(&mut self, game: &Othello) -> Option<Othello> {
        self.0.has(1).then(|| game.with_turn(game.turn().opponent()))
    }

    fn key(&mut self, game: &Othello) -> Option<u64> {
        self.0.key(game)
    }

    fn margin(&mut self, game: &Othello) -> Option<i32> {
        self.0.margin(game)
    }
}

#[test]
fn reductions_and_null_moves_never_make_a_false_proof() {
    let mut proofs = 0;
    for (mix, seed) in (0..32)
        .filter(|mix| mix & 3 != 0 && mix & 4 == 0)
        .flat_map(|mix| (0..12).map(move |seed| (mix, seed)))
    {
        let (game, mut search) =
            (random_position(7, seed), AlphaBeta::new(Reckless(Mix(mix))).with_memory(1 << 16));
        let scores = Solver::new().score_moves(&game);
        for depth in [4, 7, 10, 40] {
            let report = search.search(&game, &Limits::new().with_depth(depth).with_lines(2));
            assert_lines_hold(&game, &report);
            for line in
                report.lines().iter().filter(|line| !matches!(line.value(), Value::Estimate(_)))
            {
                let score = scores.iter().find(|found| found.0 == line.first_move()).unwrap().1;
                assert_eq!(line.value(), value_of(score), "{mix} in {game}");
                assert!(line.margin().is_none_or(|margin| margin == score), "{mix} in {game}");
                proofs += 1;
            }
            assert!(
                !report.is_exact() || game.is_over() || report.value() == value_of(scores[0].1),
                "{mix} in {game}"
            );
        }
    }
    assert!(proofs > 300, "{proofs}");
}

#[test]
fn reductions_and_null_moves_each_save_nodes() {
    let nodes = |mix| {
        AlphaBeta::new(Reckless(Mix(mix)))
            .search(&random_position(40, 1), &Limits::new().with_depth(6))
            .nodes()
    };
    assert!(nodes(1) < nodes(0) && nodes(2) < nodes(0), "{:?}", [0, 1, 2].map(nodes));
}

#[test]
fn an_estimate_is_a_real_one_wherever_the_limit_falls() {
    let game: Reversi<6> = "-OO-OX-OOXXXO-XOO---XOOO-XXXOX-OXO-X X".parse().unwrap();
    for (nodes, lines) in (1..=150).flat_map(|step| [(200 * step, 1), (200 * step, 3)]) {
        let mut search = AlphaBeta::new(DiscHooks::new(reversi::evaluate)).with_memory(1 << 18);
        for line in search.search(&game, &Limits::new().with_nodes(nodes).with_lines(lines)).lines()
        {
            let is_real = !matches!(line.value(), Value::Estimate(..-3600 | 3601..));
            assert!(is_real, "{line:?} after {nodes} nodes");
        }
    }
}

#[test]
fn no_guess_stands_in_the_way_of_a_proof() {
    struct Guesser {
        reduces: bool,
    }
    impl Hooks<Reversi<4>> for Guesser {
        fn evaluate(&mut self, game: &Reversi<4>) -> i32 {
            reversi::evaluate(game)
        }

        fn null_move(&mut self, game: &Reversi<4>) -> Option<Reversi<4>> {
            (!self.reduces).then(|| game.with_turn(game.turn().opponent()))
        }

        fn reduction(&mut self, _: &Reversi<4>, _: reversi::Move<4>, depth: u32, _: usize) -> u32 {
            if self.reduces { depth } else { 0 }
        }
    }
    let game: Reversi<4> = "-XO--OX-OXOXX--O X anti".parse().unwrap();
    assert_eq!(
        AlphaBeta::new(reversi::evaluate).search(&game, &Limits::new()).value(),
        Value::Draw
    );
    for reduces in [false, true] {
        let report = AlphaBeta::new(Guesser { reduces }).search(&game, &Limits::new());
        assert!(report.value() == Value::Draw && report.depth() < 64, "{report:?}");
    }
}
