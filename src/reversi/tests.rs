//! The rules against the referee, on every back end.

use super::{Bitboard, Goal, Move, Square};
use crate::board::kernel::Kernel;
use crate::board::referee;
use crate::game::{perft::plain_perft, random::Rng};
use crate::othello::tests::{bulk, config, squares};
use crate::{Game, Player, Reversi, Scored, perft, playouts};
use proptest::prelude::*;

pub(crate) fn on_each_backend<const N: usize>(game: Reversi<N>) -> Vec<Reversi<N>> {
    let on = |kernel| {
        let mut game = game;
        game.kernel = kernel;
        game.with_turn(game.turn())
    };
    Kernel::available().map(on).collect()
}

fn assert_agrees<const N: usize>(game: Reversi<N>) {
    let flips = |game: &Reversi<N>, mv: Move<N>| {
        Some(game.flips(mv.square()?).iter().map(Square::index).collect())
    };
    referee::assert_agrees(&on_each_backend(game), flips);
}

fn set_up<const N: usize>(filled: u128, black: u128, turn: Player, goal: Goal) -> Reversi<N> {
    let discs = [filled & black, filled & !black].map(|bits| Bitboard::<N>(bits) & Bitboard::FULL);
    Reversi::from_disjoint(discs, turn).with_goal(goal)
}

fn assert_agrees_on<const N: usize>(filled: u128, black: u128, turn: Player, goal: Goal) {
    assert_agrees(set_up::<N>(filled, black, turn, goal));
}

fn assert_bulk_agrees_on<const N: usize>(filled: u128, black: u128, turn: Player, goal: Goal) {
    let start = set_up::<N>(filled, black, turn, goal);
    let mut counts = vec![0; if start.empty_squares().len() < 7 { 8 } else { 3 }];
    referee::Referee::of(&start).count_levels(&mut counts);
    // Deep enough for slices, where the referee would take too long.
    counts.extend((counts.len() as u32 + 1..=5).map(|depth| plain_perft(&start, depth)));
    let tallies = [20, 140].map(|games| bulk::plain_playouts(&start, games, black as u64));
    for game in on_each_backend(start) {
        let found = (1..=counts.len() as u32).map(|depth| perft(&game, depth));
        assert_eq!(found.collect::<Vec<_>>(), counts, "{game}");
        let found = [20, 140].map(|games| bulk::counts(playouts(&game, games, black as u64)));
        assert_eq!(found, tallies, "{game}");
    }
}

fn assert_agrees_through_a_game<const N: usize>(seed: u64) {
    let mut game = Reversi::<N>::new().with_goal([Goal::Most, Goal::Fewest][seed as usize % 2]);
    let mut rng = Rng::new(seed, 0);
    while let Some(mv) = rng.pick(game.legal_moves()) {
        game.apply(mv).unwrap();
        assert_agrees(game);
    }
}

fn wide_squares() -> impl Strategy<Value = u128> {
    (squares(), squares()).prop_map(|(low, high)| u128::from(low) | (u128::from(high) << 64))
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn every_size_agrees_with_the_referee_on_arbitrary_boards(filled in wide_squares(), black in wide_squares(), white: bool, anti: bool) {
        let turn = [Player::BLACK, Player::WHITE][usize::from(white)];
        let goal = [Goal::Most, Goal::Fewest][usize::from(anti)];
        for check in [assert_agrees_on::<4>, assert_agrees_on::<6>, assert_agrees_on::<8>, assert_agrees_on::<10>] {
            check(filled, black, turn, goal);
        }
    }
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn the_small_boards_perft_and_playouts_agree_with_plain_play(filled in wide_squares(), black in wide_squares(), white: bool, anti: bool) {
        let turn = [Player::BLACK, Player::WHITE][usize::from(white)];
        let goal = [Goal::Most, Goal::Fewest][usize::from(anti)];
        assert_bulk_agrees_on::<4>(filled, black, turn, goal);
        assert_bulk_agrees_on::<6>(filled, black, turn, goal);
    }
}

#[test]
fn the_large_board_s_perft_and_playouts_agree_with_plain_play() {
    let mut game = Reversi::<10>::new();
    let mut rng = Rng::new(1, 0);
    while let Some(mv) = rng.pick(game.legal_moves()) {
        let [black, white] = [Player::BLACK, Player::WHITE].map(|side| game.discs(side).0);
        let empties = game.empty_squares().len();
        if [90, 20, 9, 6, 3, 2].contains(&empties) {
            let goal = [Goal::Most, Goal::Fewest][empties % 2];
            assert_bulk_agrees_on::<10>(black | white, black, game.turn(), goal);
        }
        game.apply(mv).unwrap();
    }
}

#[test]
fn a_line_to_the_small_board_s_edge_gives_no_move_past_it() {
    for text in ["XO--O----------- X", "OXX-XO--X------- O", "XOOOO---O---O--- X"] {
        let game: Reversi<4> = text.parse().unwrap();
        assert_agrees(game);
        let [black, white] = [Player::BLACK, Player::WHITE].map(|side| game.discs(side).0);
        assert_bulk_agrees_on::<4>(black | white, black, game.turn(), Goal::Most);
    }
}

#[test]
fn the_large_board_s_children_are_right_with_more_than_32_moves() {
    let game: Reversi<10> =
        format!("{} X", "-OXO-OXO--".repeat(5) + &"-OXO--OXO-".repeat(5)).parse().unwrap();
    assert!(game.legal_moves().len() > 32);
    assert_agrees(game);
}

#[test]
fn every_size_agrees_with_the_referee_through_played_games() {
    (0..20).for_each(assert_agrees_through_a_game::<4>);
    (0..6).for_each(assert_agrees_through_a_game::<6>);
    (0..2).for_each(assert_agrees_through_a_game::<8>);
    (0..2).for_each(assert_agrees_through_a_game::<10>);
}

fn plain_margin<const N: usize>(game: &Reversi<N>) -> i32 {
    let margins = game.legal_moves().map(|mv| -plain_margin(&game.after(mv).unwrap()));
    margins.max().unwrap_or_else(|| game.margin(game.turn()))
}

/// Returns how often a bound from stable discs settled the question.
fn assert_bounds_hold<const N: usize>(seed: u64) -> usize {
    let goal = [Goal::Most, Goal::Fewest][seed as usize % 2];
    let mut rng = Rng::new(seed, 0);
    let mut game = Reversi::<N>::new().with_goal(goal);
    let mut cut_offs = 0;
    while let Some(mv) = rng.pick(game.legal_moves()) {
        let empties = game.empty_squares().len();
        let area = (N * N) as i32;
        let margin = Some(&game).filter(|_| empties <= 7).map(plain_margin);
        for (game, margin) in
            on_each_backend(game).into_iter().filter_map(|game| Some((game, margin?)))
        {
            for wanted in [i32::MIN, -area, margin, margin + 1, area / 2, area, i32::MAX] {
                let bounds = game.margin_bounds(wanted);
                let is_settled = wanted <= *bounds.start() || wanted > *bounds.end();
                assert!(bounds.contains(&margin), "{bounds:?} for {wanted} in {game}");
                assert!(is_settled || !(4..=6).contains(&empties), "{wanted} in {game}");
                cut_offs += usize::from(empties > 6 && *bounds.end() < area);
            }
        }
        game.apply(mv).unwrap();
    }
    cut_offs
}

#[test]
fn a_solver_s_bounds_hold_the_true_margin() {
    for check in [
        assert_bounds_hold::<4>,
        assert_bounds_hold::<6>,
        assert_bounds_hold::<8>,
        assert_bounds_hold::<10>,
    ] {
        assert!((0..30).map(check).sum::<usize>() > 0);
    }
}

fn assert_perft_agrees<const N: usize>(deepest: u32) {
    let (start, mut counts) = (Reversi::<N>::new(), vec![0; deepest as usize]);
    referee::Referee::of(&start).count_levels(&mut counts);
    for (game, perft) in on_each_backend(start)
        .iter()
        .flat_map(|game| [(game, plain_perft as fn(&_, _) -> _), (game, perft)])
    {
        assert_eq!((1..=deepest).map(|depth| perft(game, depth)).collect::<Vec<_>>(), counts);
    }
}

#[test]
fn perft_gives_the_referee_s_counts() {
    assert_perft_agrees::<4>(12);
    assert_perft_agrees::<6>(7);
    assert_perft_agrees::<10>(7);
}

fn assert_the_longest_runs_flip<const N: usize>() {
    for corner in Bitboard::<N>::CORNERS {
        for end in Bitboard::<N>::CORNERS.iter().filter(|&end| end != corner) {
            let along =
                |from: usize, to: usize, step: usize| (from * (N - 1 - step) + to * step) / (N - 1);
            let run = (1..N - 1)
                .map(|step| {
                    Square::at(along(corner.x(), end.x(), step), along(corner.y(), end.y(), step))
                })
                .collect();
            let game = Reversi::from_disjoint([corner.into(), run], Player::BLACK);
            assert_eq!((game.legal_squares(), game.flips(end)), (end.into(), run));
            assert_agrees(game);
        }
    }
}

#[test]
fn the_longest_run_flips_on_every_edge_and_diagonal() {
    assert_the_longest_runs_flip::<4>();
    assert_the_longest_runs_flip::<6>();
    assert_the_longest_runs_flip::<8>();
    assert_the_longest_runs_flip::<10>();
}

/// Every run from every square, with a move elsewhere, so that a child has to find its end too.
#[test]
fn the_large_board_finds_runs_of_every_length_in_every_direction() {
    let directions = [(1, 0), (0, 1), (1, 1), (-1, 1), (-1, 0), (0, -1), (-1, -1), (1, -1)];
    for (from, (dx, dy)) in
        Bitboard::<10>::FULL.iter().flat_map(|from| directions.map(|way| (from, way)))
    {
        let along = |steps: isize| {
            let x = from.x().checked_add_signed(dx * steps)?;
            Square::from_coords(x, from.y().checked_add_signed(dy * steps)?)
        };
        for (steps, end) in (2..).map_while(|steps| Some((steps, along(steps)?))) {
            let run: Bitboard<10> = (1..steps).filter_map(along).collect();
            let taken = run | from.into() | end.into();
            let asides = [(0, 0), (7, 9), (7, 2), (0, 7)]
                .map(|(x, y)| [0, 1, 2].map(|n| Square::at(x + n, y)));
            let [white, black, _] = asides
                .into_iter()
                .find(|aside| !aside.iter().any(|&square| taken.contains(square)))
                .unwrap();
            let discs = [Bitboard::from(from) | black.into(), run | white.into()];
            let waiting = Reversi::from_disjoint(discs, Player::WHITE);
            for game in on_each_backend(Reversi::from_disjoint([from.into(), run], Player::BLACK)) {
                assert_eq!(game.flips(end), run, "{game}");
            }
            for game in on_each_backend(waiting) {
                game.for_each_child(|_, child| {
                    assert_eq!(
                        child.legal_squares(),
                        child.with_turn(Player::BLACK).legal_squares(),
                        "{game}"
                    );
                });
            }
        }
    }
}
