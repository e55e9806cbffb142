//! The sequential test, and round robins.

use super::*;
use flipside::search::{Match, RandomAgent, RoundRobin, Sprt, Verdict};
use std::ops::ControlFlow;

/// The first two rows are from the tests of fastchess.
#[test]
fn the_ratio_has_its_known_values() {
    for (pairs, [elo0, elo1], ratio) in [
        ([223, 9863, 21279, 10037, 246], [0.5, 2.5], -3.07),
        ([871, 26175, 55983, 26678, 821], [0.0, 2.0], -4.98),
        ([10, 20, 100, 35, 25], [0.0, 20.0], 3.876),
    ] {
        let found = Sprt::new(elo0, elo1).llr(pairs);
        assert!((found - ratio).abs() < 0.01, "{found} for {ratio}");
    }
}

#[test]
fn a_few_one_sided_pairs_decide_nothing() {
    let test = Sprt::new(0.0, 10.0);
    for pairs in [[0; 5], [0, 0, 0, 0, 20], [20, 0, 0, 0, 0], [0, 0, 20, 0, 0]] {
        assert!(test.llr(pairs).abs() < 1.0, "{pairs:?}");
    }
    assert_eq!(test.verdict([0, 0, 0, 0, 200]), Some(Verdict::H1));
    assert_eq!(test.verdict([200, 0, 0, 0, 0]), Some(Verdict::H0));
}

/// Returns the share of simulated matches that accept H1, between agents that are `elo` apart and
/// draw `draws` of their games. Each opening favours one side, so a pair's games are not independent.
fn share_of_h1(test: Sprt, elo: f64, draws: f64) -> f64 {
    const MATCHES: u64 = 600;
    let score = 1.0 / (1.0 + 10f64.powf(-elo / 400.0));
    let passes = (0..MATCHES).filter(|&seed| {
        let (mut rng, mut pairs) = (fastrand::Rng::with_seed(seed), [0; 5]);
        loop {
            let half_points = [0.15, -0.15].map(|bias| match rng.f64() {
                luck if luck < score + bias - draws / 2.0 => 2,
                luck => usize::from(luck < score + bias + draws / 2.0),
            });
            pairs[half_points[0] + half_points[1]] += 1;
            if let Some(verdict) = test.verdict(pairs) {
                return verdict == Verdict::H1;
            }
        }
    });
    passes.count() as f64 / MATCHES as f64
}

#[test]
fn simulated_matches_keep_the_error_rates() {
    let usual = Sprt::new(0.0, 50.0);
    let uneven = usual.with_error_rates(0.2, 0.02).unwrap();
    for (test, alpha, beta, draws) in
        [(usual, 0.05, 0.05, 0.0), (usual, 0.05, 0.05, 0.5), (uneven, 0.2, 0.02, 0.1)]
    {
        let errors = [share_of_h1(test, 0.0, draws), 1.0 - share_of_h1(test, 50.0, draws)];
        for (found, rate) in errors.into_iter().zip([alpha, beta]) {
            // Two standard errors above. The last step overshoots its bound, so less is expected.
            let most = rate + 2.0 * (rate * (1.0 - rate) / 600.0_f64).sqrt();
            assert!(rate / 3.0 < found && found < most, "{found} for {rate}, with {draws} draws");
        }
    }
}

#[test]
fn a_test_s_text_is_checked() {
    assert_eq!(" -2.5, 3 ".parse(), Ok(Sprt::new(-2.5, 3.0)));
    for text in ["", "10", "10,0", "5,5", "0,nan", "0,inf", "0,5,10", "0;10"] {
        assert!(text.parse::<Sprt>().unwrap_err().to_string().contains("such as 0,10"), "{text}");
    }
}

fn short_look(seed: u64) -> AlphaBeta<()> {
    AlphaBeta::new(()).with_seed(seed)
}

fn tested() -> Match<TicTacToe> {
    Match::new([TicTacToe::new()])
        .with_limits(Limits::new().with_depth(2))
        .with_sprt(Sprt::new(0.0, 30.0))
}

#[test]
fn a_match_stops_at_the_pair_that_decides_on_any_number_of_threads() {
    let [alone, together] =
        [1, 8].map(|threads| tested().with_threads(threads).play(short_look, RandomAgent::new));
    assert_eq!((alone.verdict(), alone.pairs()), (Some(Verdict::H1), together.pairs()));
    let pairs = alone.games().len() / 2;
    let cut_short = tested().with_max_pairs(pairs - 1).play(short_look, RandomAgent::new);
    assert_eq!((cut_short.verdict(), cut_short.games().len()), (None, 2 * pairs - 2));
    assert_eq!(tested().play(RandomAgent::new, short_look).verdict(), Some(Verdict::H0));
}

#[test]
fn a_test_of_agents_that_never_vary_ends_undecided() {
    let result = tested().play(|_| short_look(1), |_| RandomAgent::new(1));
    assert_eq!((result.verdict(), result.pairs().iter().sum::<u64>()), (None, 1));
    assert!(result.to_string().ends_with(", undecided"), "{result}");
    let no_openings = Match::<TicTacToe>::new([]).with_sprt(Sprt::new(0.0, 5.0));
    assert!(no_openings.play(short_look, short_look).games().is_empty());
}

fn event(threads: usize) -> RoundRobin<'static, TicTacToe> {
    let each = Match::new([TicTacToe::new(); 40]).with_threads(threads);
    let looking = |depth| {
        move |seed| {
            flipside::search::Limited::new(short_look(seed), Limits::new().with_depth(depth))
        }
    };
    RoundRobin::new(each)
        .with_agent("one\x1b[2J ply", looking(1))
        .with_agent("perfect", looking(9))
        .with_agent("random", RandomAgent::new)
}

#[test]
fn a_round_robin_rates_and_ranks_its_agents() {
    let standings = event(1).play();
    let meetings = Vec::from_iter(
        standings.matches().iter().map(|(agents, result)| (*agents, result.games().len())),
    );
    assert_eq!(meetings, [([0, 1], 80), ([0, 2], 80), ([1, 2], 80)]);
    let &[middle, best, worst] = standings.ratings() else { panic!() };
    assert!(worst.elo() < middle.elo() && middle.interval().1 < best.interval().0, "{standings}");
    assert!((worst.elo() + middle.elo() + best.elo()).abs() < 1e-6);

    let table = standings.to_string();
    let names = Vec::from_iter(table.lines().skip(1).map(|row| row.split_once("%  ").unwrap().1));
    assert_eq!(names, ["perfect", "one [2J ply", "random"]);
    assert_eq!(event(4).play().to_string(), table);
}

#[test]
fn a_round_robin_that_is_stopped_still_has_a_table() {
    let standings = event(1).play_with_progress(|_| ControlFlow::Break(()));
    assert_eq!((standings.matches().len(), standings.ratings().len()), (1, 3));
    assert!(standings.ratings().iter().all(|rating| rating.elo().is_finite()));
    assert!(!standings.to_string().contains("NaN"), "{standings}");
}
