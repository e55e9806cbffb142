//! Simulated matches whose true result is known.

use flipside::search::{Agent, Limits, Match, MatchResult, Report, RoundRobin, Sprt, Verdict};
use flipside::{Game, History, Outcome, Player};
use proptest::{prelude::*, sample::select, test_runner::RngSeed};
use std::{f64::consts::LN_10, ops::Range};

const BIDS: u8 = 48;
/// What one more in a bid is worth, in Elo points.
const STEP: f64 = 60.0;

/// The first move chooses the opening. Then each side bids, and the higher bid wins. An opening favours
/// one side, so the games of a pair are not independent.
#[derive(Clone, Copy, Default)]
struct Auction {
    moves: [u8; 3],
    played: usize,
}

/// It is 0 in opening 0.
fn handicap(opening: u8) -> i32 {
    (i32::from(opening) + 2) % 5 - 2
}

impl Game for Auction {
    type Move = u8;
    type Moves = Range<u8>;
    type Error = std::fmt::Error;

    fn turn(&self) -> Player {
        [Player::Two, Player::One][self.played % 2]
    }

    fn legal_moves(&self) -> Range<u8> {
        0..if self.played < 3 { BIDS } else { 0 }
    }

    fn apply(&mut self, mv: u8) -> Result<(), Self::Error> {
        self.legal_moves().contains(&mv).then_some(()).ok_or(std::fmt::Error)?;
        self.moves[self.played] = mv;
        self.played += 1;
        Ok(())
    }

    fn outcome(&self) -> Option<Outcome> {
        let [opening, one, two] = self.moves;
        (self.played == 3).then(|| match i32::from(one) + handicap(opening) - i32::from(two) {
            1.. => Outcome::Win(Player::One),
            0 => Outcome::Draw,
            _ => Outcome::Win(Player::Two),
        })
    }
}

/// With Gumbel noise on the bids, the chance to win is logistic in the difference of the ratings.
#[derive(Clone, Copy, Debug)]
struct Bidder {
    rating: f64,
    /// The chance that it draws a bid afresh, and doesn't keep to its habit in the opening.
    variety: f64,
    character: u64,
}

impl Bidder {
    fn bid(&self, luck: f64) -> u8 {
        let noise = -(-luck.ln()).ln() * 400.0 / LN_10;
        (15.5 + (self.rating + noise) / STEP).clamp(0.0, f64::from(BIDS - 1)) as u8
    }

    fn habit(&self, opening: u8) -> u8 {
        self.bid(fastrand::Rng::with_seed(100 * self.character + u64::from(opening)).f64())
    }

    fn chance_of(&self, bid: u8, opening: u8) -> f64 {
        let below = |bid: u8| match bid {
            0 => 0.0,
            BIDS => 1.0,
            _ => (-(-((f64::from(bid) - 15.5) * STEP - self.rating) * LN_10 / 400.0).exp()).exp(),
        };
        let by_habit = if bid == self.habit(opening) { 1.0 - self.variety } else { 0.0 };
        by_habit + self.variety * (below(bid + 1) - below(bid))
    }

    fn maker(self) -> impl Fn(u64) -> Seeded + Sync {
        move |seed| Seeded(self, fastrand::Rng::with_seed(seed))
    }
}

struct Seeded(Bidder, fastrand::Rng);

impl Agent<Auction> for Seeded {
    fn search(&mut self, game: &Auction, _: &Limits) -> Report<u8> {
        let Self(bidder, rng) = self;
        let varies = rng.f64() < bidder.variety;
        Report::of_move(if varies { bidder.bid(rng.f64()) } else { bidder.habit(game.moves[0]) })
    }
}

fn rivals(gap: f64, variety: f64, character: u64) -> [Bidder; 2] {
    [(gap / 2.0, 2 * character), (-gap / 2.0, 2 * character + 1)]
        .map(|(rating, character)| Bidder { rating, variety, character })
}

/// Returns the first one's true lead over these openings, by summing over every way to bid.
fn true_lead([first, second]: [Bidder; 2], openings: Range<u8>) -> f64 {
    let mut points = 0.0;
    for opening in openings.clone() {
        let [ours, theirs] = [first, second]
            .map(|bidder| Vec::from_iter((0..BIDS).map(|bid| bidder.chance_of(bid, opening))));
        for (our_bid, our_chance) in (0..).zip(&ours) {
            for (their_bid, their_chance) in (0_i32..).zip(&theirs) {
                let leads =
                    [1, -1].map(|side| (our_bid + side * handicap(opening) - their_bid).signum());
                points += our_chance * their_chance * f64::from(2 + leads[0] + leads[1]) / 4.0;
            }
        }
    }
    let score = (points / openings.len() as f64).clamp(0.0, 1.0);
    400.0 * (score / (1.0 - score)).log10()
}

fn contest(openings: impl IntoIterator<Item = u8>, seed: u64) -> Match<Auction> {
    let opened = |opening| {
        let mut game = History::default();
        game.apply(opening).map(|()| game).unwrap()
    };
    Match::from_histories(openings.into_iter().map(opened)).with_seed(seed)
}

fn play(contest: Match<Auction>, [first, second]: [Bidder; 2]) -> MatchResult<Auction> {
    contest.play(first.maker(), second.maker())
}

fn holds((lower, upper): (f64, f64), truth: f64) -> bool {
    lower - 1e-6 <= truth && truth <= upper + 1e-6
}

/// Counts the trials that fail, and checks that they are no more than 5 in 100, as far as chance lets
/// one tell: the bound is 4.5 standard deviations above.
#[track_caller]
fn assert_seldom(trials: u32, seed: u32, fails: impl Fn(u64) -> bool) -> usize {
    let failures = (0..trials)
        .filter(|&trial| fails((u64::from(seed) << 32) | (16 * u64::from(trial))))
        .count();
    let expected = 0.05 * f64::from(trials);
    assert!(
        (failures as f64) < expected + 4.5 * (0.95 * expected).sqrt(),
        "{failures} of {trials}"
    );
    failures
}

const VARIETIES: &[f64] = &[0.0, 0.003, 0.03, 0.3, 1.0];
const GAPS: &[f64] = &[0.0, 20.0, -150.0, 400.0, -800.0];

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 12,
        max_shrink_iters: 0,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn an_interval_holds_the_true_lead_95_times_in_100(
        variety in select(VARIETIES),
        gap in select(GAPS),
        openings in select(&[1_u8, 2, 5, 20][..]),
        rounds in select(&[1_usize, 3, 10, 100][..]),
        seed: u32,
    ) {
        let rivals = rivals(gap, variety, seed.into());
        let truth = true_lead(rivals, 0..openings);
        let list = || (0..openings).cycle().take(usize::from(openings) * rounds.min(200 / usize::from(openings)));
        assert_seldom(200, seed, |seed| !holds(play(contest(list(), seed), rivals).elo().interval(), truth));
    }

    #[test]
    fn agents_that_never_vary_prove_no_more_than_their_openings_do(
        gap in select(GAPS),
        openings in select(&[1_usize, 3, 10][..]),
        seed: u32,
    ) {
        let rivals = rivals(gap, 0.0, seed.into());
        let truth = true_lead(rivals, 0..BIDS);
        assert_seldom(200, seed, |seed| {
            let drawn = fastrand::Rng::with_seed(seed).choose_multiple(0..BIDS, openings);
            !holds(play(contest(drawn.repeat(10), seed), rivals).elo().interval(), truth)
        });
    }

    #[test]
    fn a_sequential_test_keeps_its_error_rates(
        variety in select(&VARIETIES[1..]),
        gap in select(GAPS),
        openings in select(&[1_u8, 5, 20][..]),
        other in select(&[-150.0, 150.0][..]),
        seed: u32,
    ) {
        let rivals = rivals(gap, variety, seed.into());
        let truth = true_lead(rivals, 0..openings).clamp(-3000.0, 3000.0);
        let test = Sprt::new(truth, truth + other);
        assert_seldom(100, seed, |seed| {
            let mut list = Vec::from_iter(0..openings);
            fastrand::Rng::with_seed(seed).shuffle(&mut list);
            play(contest(list, seed).with_sprt(test).with_max_pairs(300), rivals).verdict() == Some(Verdict::H1)
        });
    }

    #[test]
    fn a_round_robin_s_intervals_hold_the_true_ratings_95_times_in_100(
        gap in select(&[0.0, 100.0, 300.0][..]),
        agents in 2..5_u32,
        pairs in select(&[0, 1, 2, 5, 10, 30][..]),
        seed: u32,
    ) {
        let ratings = Vec::from_iter((0..agents).map(|nth| gap * (f64::from(nth) - f64::from(agents - 1) / 2.0)));
        let watched = seed as usize % ratings.len();
        assert_seldom(200, seed, |seed| !holds(round_robin(&ratings, pairs, seed)[watched], ratings[watched]));
    }
}

fn round_robin(ratings: &[f64], pairs: usize, seed: u64) -> Vec<(f64, f64)> {
    let mut event = RoundRobin::new(contest(vec![0; pairs], seed));
    for &rating in ratings {
        event = event.with_agent("", Bidder { rating, variety: 1.0, character: 0 }.maker());
    }
    event.play().ratings().iter().map(|rating| rating.interval()).collect()
}

#[test]
fn in_long_varied_matches_the_interval_is_not_much_wider_than_it_must_be() {
    let rivals = rivals(50.0, 1.0, 0);
    let truth = true_lead(rivals, 0..1);
    let misses = assert_seldom(600, 1, |seed| {
        !holds(play(contest([0; 200], seed), rivals).elo().interval(), truth)
    });
    assert!(misses >= 12, "{misses} of 600");
}

#[test]
fn a_round_robin_with_large_gaps_and_few_games_has_true_intervals() {
    let ratings = [-300.0, 0.0, 300.0];
    for (pairs, agent) in [(5, 0), (5, 1), (10, 2), (30, 0)] {
        assert_seldom(400, 1, |seed| {
            !holds(round_robin(&ratings, pairs, seed)[agent], ratings[agent])
        });
    }
    assert_eq!(round_robin(&ratings, 0, 1), [(f64::NEG_INFINITY, f64::INFINITY); 3]);
}

#[test]
fn the_strongest_of_many_unequal_agents_has_a_true_interval() {
    let ratings = [-500.0, -300.0, -100.0, 100.0, 300.0, 500.0];
    assert_seldom(100, 1, |seed| !holds(round_robin(&ratings, 2, seed)[5], ratings[5]));
}

#[test]
fn rare_slips_weigh_no_more_than_they_happen() {
    let steady = Bidder { rating: 0.0, variety: 0.0, character: 1 };
    let rivals = [Bidder { variety: 0.1, ..steady }, steady];
    let truth = true_lead(rivals, 0..1);
    let result = play(contest([0; 5000], 1), rivals);
    let score = (result.wins() as f64 + result.draws() as f64 / 2.0) / 10_000.0;
    let (lower, upper) = result.elo().interval();
    assert!((result.elo().score() - score).abs() < 1e-9, "{result}");
    assert!(holds((lower, upper), truth) && upper - lower < 10.0, "{result} for {truth}");
    for seed in 0..10 {
        let tested = contest([0], seed).with_sprt(Sprt::new(truth - 40.0, truth - 10.0));
        let result = play(tested, rivals);
        assert!(result.to_string().ends_with(", H1 accepted"), "{result}");
    }
}

#[test]
fn a_test_refuses_hypotheses_that_it_could_not_tell_apart() {
    for (elo0, elo1) in
        [(0.0, f64::INFINITY), (f64::NEG_INFINITY, 0.0), (f64::NAN, 5.0), (5.0, 5.0)]
    {
        let refusal = std::panic::catch_unwind(|| Sprt::new(elo0, elo1)).unwrap_err();
        assert!(refusal.downcast_ref::<String>().unwrap().contains("two different Elo leads"));
    }
}
