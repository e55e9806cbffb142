use super::*;
use flipside::search::{Elo, Forfeit, Limited, Match, RandomAgent, Withdrawal};
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

#[test]
fn a_match_swaps_sides_and_is_the_same_on_any_number_of_threads() {
    let openings = [1, 2, 3, 4].map(|seed| random_position(55, seed));
    let play = |threads, seed| {
        let deep = |seed| Limited::new(Engine::new().with_seed(seed), Limits::new().with_depth(3));
        Match::new(openings).with_seed(seed).with_threads(threads).play(deep, RandomAgent::new)
    };
    let result = play(1, 1);
    assert!(result == play(5, 1) && result != play(1, 2));
    assert_eq!((result.wins(), result.draws(), result.losses()), (8, 0, 0));
    for (number, game) in result.games().iter().enumerate() {
        assert_eq!(
            (game.history().start(), game.first_side().index()),
            (&openings[number / 2], number % 2)
        );
        assert_eq!(game.history().current().outcome(), Some(Outcome::Win(game.first_side())));
    }
}

#[test]
fn an_illegal_move_loses_its_game_and_the_match_goes_on() {
    struct Passer;
    impl Agent<Othello> for Passer {
        fn search(&mut self, _: &Othello, _: &Limits) -> Report<Move> {
            Report::of_move(Move::Pass)
        }
    }
    let result = Match::new([Othello::new(); 2]).play(|_| Passer, RandomAgent::new);
    assert!(result.to_string().starts_with("+0 =0 -4, 0.0%, Elo -inf"), "{result}");
    for game in result.games() {
        assert!(
            matches!(game.forfeit(), Some(Forfeit::IllegalMove(Move::Pass, cause)) if cause.contains("placement exists"))
        );
    }
}

#[test]
fn a_stopped_match_ends_on_a_whole_pair_and_a_long_game_is_a_draw() {
    let contest = Match::new([Othello::new(); 9]).with_max_plies(5);
    let result =
        contest.play_with_progress(RandomAgent::new, RandomAgent::new, |_| ControlFlow::Break(()));
    assert_eq!(
        (result.games().len(), result.draws(), result.games()[1].history().moves().len()),
        (2, 2, 5)
    );
}

#[test]
fn an_agent_that_fails_or_resigns_loses_with_its_cause() {
    struct Quitter;
    impl Agent<Othello> for Quitter {
        fn search(&mut self, _: &Othello, _: &Limits) -> Report<Move> {
            Report::of_withdrawal(Withdrawal::Resignation)
        }
    }
    let contest = Match::new([Othello::new()]).with_limits(Limits::new().with_playouts(20));
    for (result, cause) in [
        (contest.play(|_| broken_network(), RandomAgent::new), "the value NaN is not from -1 to 1"),
        (contest.play(|_| Quitter, RandomAgent::new), "it resigned"),
    ] {
        assert_eq!(result.losses(), 2);
        assert!(
            result.games().iter().all(|game| game.forfeit().unwrap().to_string().contains(cause))
        );
    }
}

#[test]
fn agents_that_never_vary_prove_nothing_by_repeating_themselves() {
    let at_depth = |depth| move |_| Limited::new(Engine::new(), Limits::new().with_depth(depth));
    let play = |openings: &[Othello]| Match::new(openings.to_vec()).play(at_depth(3), at_depth(1));
    let (start, other) = (random_position(30, 1), random_position(30, 2));
    let (two, many) = (play(&[start, other]), play(&[start, other].repeat(4)));
    assert_eq!((many.elo(), many.repeated_pairs(), two.repeated_pairs()), (two.elo(), 6, 0));
    assert!(
        many.to_string().ends_with("as from 2 of the 8 pairs, since the others are repeats"),
        "{many}"
    );
}

#[test]
fn a_game_clock_runs_down_and_an_overrun_loses() {
    /// Takes a second of the test's own clock for each move.
    struct Slow(Arc<AtomicU64>);
    impl Agent<Othello> for Slow {
        fn search(&mut self, game: &Othello, _: &Limits) -> Report<Move> {
            self.0.fetch_add(1000, Relaxed);
            Report::of_move(game.legal_moves().next().unwrap())
        }
    }
    let now = Arc::new(AtomicU64::new(0));
    let (watch, millis) = (Arc::clone(&now), Duration::from_millis);
    let untimed = Limits::new().with_clock(move || millis(watch.load(Relaxed)));
    for (increment, moves_made) in [(0, Some(3)), (500, Some(7)), (1000, None)] {
        let clock = Limits::new().with_game_clock(millis(3500), millis(increment));
        for (shared, own) in [(clock.clone(), Limits::new()), (Limits::new(), clock)] {
            let slow = |_| Limited::new(Slow(Arc::clone(&now)), own.clone());
            let contest = Match::new([Othello::new()]).with_limits(untimed.and(&shared));
            let result = contest.play(slow, RandomAgent::new);
            let as_black = &result.games()[0];
            let lost_on_time = as_black.forfeit() == Some(&Forfeit::OutOfTime);
            assert_eq!(lost_on_time.then(|| as_black.history().moves().len() / 2), moves_made);
        }
    }
}

/// Returns every way in which `pairs` pairs can end.
fn results(pairs: u64) -> impl Iterator<Item = [u64; 5]> {
    let base = pairs + 1;
    (0..base.pow(4)).filter_map(move |code| {
        let [a, b, c, d] = [0, 1, 2, 3].map(|digit| code / base.pow(digit) % base);
        Some([a, b, c, d, pairs.checked_sub(a + b + c + d)?])
    })
}

#[test]
fn a_better_result_lowers_neither_end_of_the_interval() {
    for result in (1..=5).flat_map(results) {
        for worse in (0..4).filter(|&worse| result[worse] > 0) {
            let mut better = result;
            (better[worse], better[worse + 1]) = (result[worse] - 1, result[worse + 1] + 1);
            let [before, after] = [result, better].map(|pairs| Elo::from_pairs(pairs).interval());
            assert!(after.0 >= before.0 && after.1 >= before.1, "{result:?} {better:?}");
        }
    }
}

#[test]
fn the_interval_holds_the_true_strength_95_times_in_100_at_ten_pairs() {
    let intervals: HashMap<_, _> =
        results(10).map(|pairs| (pairs, Elo::from_pairs(pairs).interval())).collect();
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..100 {
        // Cubes make lopsided chances, in which some scores are too rare to be seen.
        let weights = [(); 5].map(|()| rng.u64(1..=10).pow(3));
        let urn: Vec<_> = (0..5).flat_map(|score| vec![score; weights[score] as usize]).collect();
        let truth = Elo::from_pairs(weights).difference();
        let misses = (0..2000).filter(|_| {
            let mut pairs = [0; 5];
            (0..10).for_each(|_| pairs[urn[rng.usize(..urn.len())]] += 1);
            !(intervals[&pairs].0..=intervals[&pairs].1).contains(&truth)
        });
        assert!(misses.count() <= 100, "{weights:?}");
    }
}

#[test]
fn over_many_pairs_the_interval_is_the_normal_one() {
    // The score is 0.75 and a pair's deviation 0.25, so 10,000 pairs give 0.75 ± 1.96 × 0.0025.
    let (lower, upper) = Elo::from_pairs([0, 0, 5000, 0, 5000]).interval();
    let elo = |score: f64| 400.0 * (score / (1.0 - score)).log10();
    assert!((lower - elo(0.7451)).abs() < 0.2 && (upper - elo(0.7549)).abs() < 0.2);
    assert_eq!(Elo::from_pairs([0; 5]).to_string(), "+0 (-inf to +inf)");
}
