//! Wherever a limit falls, a search keeps what its progress had proven.

use super::maze::{Guide, Maze};
use super::*;
use flipside::othello::DiscHooks;
use flipside::search::{Line, Rule, Solver as AnySolver};
use flipside::{ActionSpace, AnyBoard, Reversi, board::Rules, reversi, reversi::Goal};
use proptest::{option, prelude::*, test_runner::RngSeed};
use std::ops::ControlFlow::{Break, Continue};

#[derive(Clone, Copy, Debug)]
struct Stop {
    lines: usize,
    nodes: u64,
    depth: Option<u32>,
    /// The caller breaks at this report.
    report: Option<usize>,
}

fn stops() -> impl Strategy<Value = Stop> {
    let nodes = (0.0..15.0).prop_map(|power: f64| power.exp2() as u64);
    (1..4_usize, nodes, option::weighted(0.3, 0..12_u32), option::weighted(0.3, 0..12_usize))
        .prop_map(|(lines, nodes, depth, report)| Stop { lines, nodes, depth, report })
}

fn is_proven<M: Copy>(line: &Line<M>) -> bool {
    !matches!(line.value(), Value::Estimate(_))
}

#[track_caller]
fn assert_keeps_its_proofs<G: Game>(mut agent: impl Agent<G>, game: &G, stop: Stop) {
    let mut limits =
        Limits::new().with_lines(stop.lines).with_nodes(stop.nodes).with_playouts(stop.nodes);
    if let Some(depth) = stop.depth {
        limits = limits.with_depth(depth);
    }
    let mut shown = Vec::new();
    let result = agent.search_with_progress(game, &limits, &mut |report| {
        shown.push(report.clone());
        if stop.report.is_some_and(|last| shown.len() > last) { Break(()) } else { Continue(()) }
    });
    let is_kept = |before: &Line<_>, now: &Line<_>| {
        now.value() == before.value()
            && before.margin().is_none_or(|margin| now.margin() == Some(margin))
    };
    for report in &shown {
        for (rank, before) in report.lines().iter().enumerate().filter(|(_, line)| is_proven(line))
        {
            // The best line speaks for the position, and each other for its own move.
            let now = match rank {
                0 => result.lines().first(),
                _ => result.lines()[1..].iter().find(|now| now.first_move() == before.first_move()),
            };
            assert!(now.is_none_or(|now| is_kept(before, now)), "{report:?} became {result:?}");
        }
    }
    for line in
        result.lines().iter().filter(|line| matches!(line.value(), Value::Win | Value::Loss))
    {
        let end = line.moves().iter().fold(game.clone(), |game, &mv| game.after(mv).unwrap());
        assert_eq!(
            end.outcome().map(|end| value_of(end.reward(game.turn()).into())),
            Some(line.value())
        );
    }
}

fn ending<G: Game>(mut game: G, plies: usize, seed: u64) -> G {
    let mut rng = fastrand::Rng::with_seed(seed);
    for _ in 0..plies {
        let next = rng.choice(game.legal_moves()).map(|mv| game.after(mv).unwrap());
        game = next.filter(|next| !next.is_over()).unwrap_or(game);
    }
    game
}

fn puct<G: ActionSpace + PartialEq>(tree: Puct<G>) -> impl Agent<G> {
    PuctAgent::new(tree, 4, |_: &[G], policies: &mut [f32], _: &mut [f32]| policies.fill(1.0))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_search_of_any_game_keeps_its_proofs(
        seed in 0..1_u64 << 40,
        floors in option::of(1..9_u32),
        width in prop::sample::select(&[8, 60, 1 << 20][..]),
        has_margins: bool,
        threads in 1..3_usize,
        stop in stops(),
    ) {
        let maze = floors.map_or(Maze::with_cycles(seed, width), |floors| Maze::with_floors(seed, width, floors));
        let guide = Guide { has_margins, knows_the_floor: false };
        assert_keeps_its_proofs(AnySolver::new(guide).with_memory(1 << 16).with_threads(threads), &maze, stop);
        assert_keeps_its_proofs(AlphaBeta::new(guide).with_threads(threads), &maze, stop);
        assert_keeps_its_proofs(Mcts::new(seed).with_threads(threads), &maze, stop);
    }

    #[test]
    fn a_search_of_an_ending_keeps_its_proofs(seed: u64, empties in 1..13_usize, is_anti: bool, stop in stops()) {
        let small = ending(Reversi::<6>::new(), 32 - empties, seed);
        assert_keeps_its_proofs(AlphaBeta::new(DiscHooks::new(reversi::evaluate)).with_memory(1 << 16), &small, stop);
        assert_keeps_its_proofs(puct(Puct::new(small, seed)), &small, stop);
        assert_keeps_its_proofs(puct(Puct::new(small, seed).with_rule(Rule::gumbel(200))), &small, stop);
        for size in [6, 8] {
            let rules = Rules::new(size, if is_anti { Goal::Fewest } else { Goal::Most }).unwrap();
            let game = ending(AnyBoard::new(rules), size * size - 4 - empties, seed);
            assert_keeps_its_proofs(Engine::for_board(), &game, stop);
        }
    }
}

#[test]
fn a_later_line_keeps_its_proof_too() {
    let stop = Stop { lines: 2, nodes: 39, depth: None, report: None };
    let guide = Guide { has_margins: false, knows_the_floor: false };
    assert_keeps_its_proofs(
        AlphaBeta::new(guide),
        &Maze::with_cycles(216_927_439_297, 1 << 20),
        stop,
    );

    assert_keeps_its_proofs(
        AnySolver::new(Guide { has_margins: true, ..guide }).with_memory(1 << 16),
        &Maze::with_cycles(436_179_081_835, 1 << 20),
        Stop { nodes: 17_148, depth: Some(5), report: Some(3), ..stop },
    );

    let rules = Rules::new(6, Goal::Fewest).unwrap();
    let game = ending(AnyBoard::new(rules), 31, 5_260_549_248_472_614_269);
    assert_keeps_its_proofs(
        Engine::for_board(),
        &game,
        Stop { nodes: 3276, report: Some(1), ..stop },
    );
}

/// The first move loses in two, or starts a count that never ends, or wins at once.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Endless {
    first: Option<u8>,
    count: u64,
    plies: u32,
}

impl Game for Endless {
    type Move = u8;
    type Moves = std::ops::Range<u8>;
    type Error = std::fmt::Error;

    fn turn(&self) -> Player {
        [Player::One, Player::Two][self.plies as usize % 2]
    }

    fn legal_moves(&self) -> Self::Moves {
        0..if self.is_over() { 0 } else { 3 }
    }

    fn apply(&mut self, mv: u8) -> Result<(), Self::Error> {
        self.legal_moves().contains(&mv).then_some(()).ok_or(std::fmt::Error)?;
        let count = self.count.wrapping_mul(3).wrapping_add(mv.into());
        *self = Self { first: self.first.or(Some(mv)), count, plies: self.plies + 1 };
        Ok(())
    }

    fn outcome(&self) -> Option<Outcome> {
        match (self.first?, self.plies) {
            (0, 2) => Some(Outcome::Win(Player::Two)),
            (2, _) => Some(Outcome::Win(Player::One)),
            _ => None,
        }
    }
}

#[test]
fn the_solver_keeps_a_win_at_once_when_another_move_never_ends() {
    let (start, limits) = (
        Endless { first: None, count: 0, plies: 0 },
        Limits::new().with_lines(2).with_nodes(100_000),
    );
    let report = AnySolver::new(()).search(&start, &limits);
    assert_eq!(
        (report.best_move(), report.value(), report.lines().len()),
        (Some(2), Value::Win, 2)
    );
}

#[test]
fn monte_carlo_search_chooses_among_equal_visits_by_value() {
    for seed in 0..20 {
        let report = Mcts::new(seed)
            .search(&TicTacToe::new(), &Limits::new().with_playouts(9).with_lines(9));
        let visits = report.visits().iter().map(|visit| std::cmp::Reverse(visit.1));
        assert!(
            visits.zip(report.lines().iter().map(|line| -line.value())).is_sorted(),
            "{report:?}"
        );
    }
}
