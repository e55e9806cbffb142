//! The self-play driver, its samples, and matches of networks.

use super::*;
use flipside::search::{
    Match, Network, NetworkError, Openings, ReplayBuffer, Rule, Sample, SelfPlay, Sprt,
    TrainingBatch, Verdict,
};
use flipside::{ActionSpace, History, Reversi, Scored, Symmetric, Symmetry, reversi};
use std::collections::HashSet;

type Board = Reversi<6>;

fn blank<G>(_: &[G], _: &mut [f32], _: &mut [f32]) {}

fn by_rules_of_thumb(leaves: &[Board], _: &mut [f32], values: &mut [f32]) {
    values
        .iter_mut()
        .zip(leaves)
        .for_each(|(value, leaf)| *value = (reversi::evaluate(leaf) as f32 / 1e3).tanh());
}

/// Splits samples into their games, and returns each with its end.
fn games<G: Game>(samples: &[Sample<G>]) -> Vec<(&[Sample<G>], G)> {
    let next = |sample: &Sample<G>| sample.position().after(sample.played()).unwrap();
    samples
        .split_inclusive(|sample| next(sample).is_over())
        .map(|game| (game, next(&game[game.len() - 1])))
        .collect()
}

#[test]
fn each_result_is_its_own_mover_s_where_a_side_moves_twice() {
    for rule in [Rule::gumbel(2), Rule::puct(3)] {
        let samples = SelfPlay::new(Nim { heap: 21, turn: Player::One }, rule, 1)
            .play(200, &mut blank)
            .unwrap();
        for (game, end) in games(&samples) {
            let winner = end.outcome().unwrap().winner().unwrap();
            assert!(
                game.iter().all(|sample| sample.result()
                    == if sample.position().turn() == winner { 1 } else { -1 })
            );
        }
        let twice =
            samples.windows(2).filter(|two| two[0].played() == 2 && two[0].position().heap > 2);
        assert!(
            twice.clone().count() > 50
                && twice.clone().all(|two| two[0].result() == two[1].result())
        );
        assert!([1, -1].iter().all(|&result| twice.clone().any(|two| two[0].result() == result)));
    }
}

#[test]
fn the_search_takes_a_value_for_its_own_mover_where_a_side_moves_twice() {
    // The side to move always wins, so only taking two, which keeps the turn, is any good.
    let mut truth = |_: &[Nim], _: &mut [f32], values: &mut [f32]| values.fill(1.0);
    let mut driver =
        SelfPlay::new(Nim { heap: 60, turn: Player::One }, Rule::gumbel(3).without_noise(), 1);
    let first = driver.play(1, &mut truth).unwrap().remove(0);
    assert!(
        first.played() == 2 && first.policy().any(|(take, share)| take == 2 && share > 0.95),
        "{first:?}"
    );
}

#[test]
fn puct_s_games_vary_by_its_noise_and_by_its_drawn_plies_and_by_nothing_else() {
    let distinct_games = |concentration, share, drawn_plies| {
        let rule = Rule::puct(12).with_variety(concentration, share, drawn_plies);
        let samples = SelfPlay::new(Board::new(), rule, 1)
            .with_games_in_flight(4)
            .play(12, &mut by_rules_of_thumb)
            .unwrap();
        let moves = |game: &[Sample<Board>]| Vec::from_iter(game.iter().map(Sample::played));
        HashSet::<_>::from_iter(games(&samples).into_iter().map(|(game, _)| moves(game))).len()
    };
    assert_eq!(distinct_games(0.0, 0.0, 0), 1);
    assert!(distinct_games(0.3, 0.5, 0) > 6 && distinct_games(0.0, 0.0, 8) > 6);
}

#[test]
fn samples_are_whole_games_from_full_batches_and_follow_the_seed() {
    for rule in [Rule::gumbel(8), Rule::puct(12)] {
        let play = |seed, calls: &[usize]| {
            let mut network = |leaves: &[Board], policies: &mut [f32], values: &mut [f32]| {
                assert_eq!(leaves.len(), 7);
                by_rules_of_thumb(leaves, policies, values);
            };
            let mut driver = SelfPlay::new(Board::new(), rule, seed).with_games_in_flight(7);
            Vec::from_iter(
                calls.iter().flat_map(|&games| driver.play(games, &mut network).unwrap()),
            )
        };
        let samples = play(1, &[20]);
        assert!(samples == play(1, &[3, 0, 1, 16]) && samples != play(2, &[20]));
        assert_eq!(games(&samples).len(), 20);
        for (game, end) in games(&samples) {
            let mut position = Board::new();
            for sample in game {
                assert_eq!(
                    (*sample.position(), sample.margin()),
                    (position, Scored::margin(&end, position.turn()))
                );
                assert!(sample.policy().map(|(mv, _)| mv).eq(position.legal_moves()));
                assert!((sample.policy().map(|(_, share)| share).sum::<f32>() - 1.0).abs() < 1e-5);
                position.apply(sample.played()).unwrap();
            }
        }
    }
}

#[test]
fn a_turned_sample_has_its_policy_on_the_turned_squares() {
    let samples = SelfPlay::new(Board::new(), Rule::gumbel(8), 1)
        .with_games_in_flight(1)
        .play(1, &mut by_rules_of_thumb)
        .unwrap();
    let plain = TrainingBatch::of(&samples).unwrap();
    for symmetry in Symmetry::ALL {
        let turned = TrainingBatch::of(&Vec::from_iter(
            samples.iter().map(|sample| sample.transformed(symmetry)),
        ))
        .unwrap();
        assert_eq!(turned.results, plain.results);
        for (row, action) in
            (0..samples.len()).flat_map(|row| (0..Board::ACTIONS).map(move |action| (row, action)))
        {
            let image = Board::transform_action(action, symmetry).unwrap();
            let (from, to) = (row * Board::ACTIONS + action, row * Board::ACTIONS + image);
            assert_eq!(
                (turned.policies[to], turned.masks[to]),
                (plain.policies[from], plain.masks[from])
            );
            assert!(
                action == 36 || turned.planes[row * 72 + image] == plain.planes[row * 72 + action]
            );
        }
    }
}

#[test]
fn a_replay_buffer_draws_the_latest_samples_every_way_up() {
    let mut game = History::new(Othello::new());
    game.apply_transcript("d3c3b3d2e1d6d7e3f4").unwrap();
    let (mut replay, samples) = (ReplayBuffer::new(2, 1).with_symmetries(), Sample::of_game(&game));
    assert_eq!(replay.draw(5).unwrap(), TrainingBatch::default());
    replay.extend(samples.clone());
    let rows = |batch: TrainingBatch| {
        std::collections::BTreeSet::from_iter(
            batch.planes.chunks(128).zip(batch.policies.chunks(65)).map(|row| format!("{row:?}")),
        )
    };
    let images = Vec::from_iter(
        samples[7..]
            .iter()
            .flat_map(|sample| Symmetry::ALL.map(|symmetry| sample.transformed(symmetry))),
    );
    assert_eq!(rows(replay.draw(300).unwrap()), rows(TrainingBatch::of(&images).unwrap()));
}

/// Fails at every third batch.
struct Flaky(u32);

impl<G> Network<G> for Flaky {
    fn evaluate(
        &mut self,
        _: &[G],
        _: &mut [f32],
        values: &mut [f32],
    ) -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
        self.0 += 1;
        match self.0 % 6 {
            0 => return Err("the GPU is gone".into()),
            3 => values[0] = f32::NAN,
            _ => {}
        }
        Ok(())
    }
}

#[test]
fn a_network_s_failure_is_passed_on_and_costs_no_sample() {
    let driver = || SelfPlay::new(TicTacToe::new(), Rule::gumbel(4), 1).with_games_in_flight(3);
    let (mut troubled, mut network, mut causes) = (driver(), Flaky(0), Vec::new());
    let samples = std::iter::repeat_with(|| troubled.play(5, &mut network))
        .find_map(|played| played.map_err(|cause| causes.push(cause)).ok());
    assert_eq!(samples.unwrap(), driver().play(5, &mut blank).unwrap());
    assert!(
        matches!(causes[0], NetworkError::Refused(_))
            && causes[1].to_string().ends_with("the GPU is gone")
    );

    let mut agent = PuctAgent::of_network(
        Puct::new(TicTacToe::new(), 1).with_rule(Rule::gumbel(4)),
        1,
        Flaky(5),
    );
    assert!(
        agent
            .search(&TicTacToe::new(), &Limits::new())
            .withdrawal()
            .unwrap()
            .to_string()
            .ends_with("the GPU is gone")
    );
    let rule = Rule::gumbel(4);
    assert!(
        Match::new([TicTacToe::new()])
            .play_networks((rule, &mut blank), (rule, &mut Flaky(5)))
            .is_err()
    );
}

#[test]
fn openings_are_followed_and_a_game_that_is_over_or_too_long_ends() {
    let openings = Vec::from_iter(Openings::new(Board::new(), 3, 1).take(2));
    let driver = || {
        SelfPlay::new(Board::new(), Rule::gumbel(4), 1)
            .with_games_in_flight(1)
            .with_max_plies(4)
            .with_openings(openings.clone())
    };
    assert_eq!(driver().play(1, &mut blank).unwrap()[0].position(), openings[0].current());
    let samples = driver().with_samples_of_openings().play(3, &mut blank).unwrap();
    assert!(
        samples.len() == 12
            && samples.iter().all(|sample| (sample.result(), sample.margin()) == (0, 0))
    );
    for (game, opening) in samples.chunks(4).zip(openings) {
        assert!(game.iter().map(Sample::played).take(3).eq(opening.moves().iter().copied()));
    }
    let over: TicTacToe = "OOOXX---- X".parse().unwrap();
    assert_eq!(SelfPlay::new(over, Rule::gumbel(4), 1).play(3, &mut blank).unwrap(), []);
}

#[test]
fn a_match_of_networks_has_large_batches_and_the_games_of_a_plain_match() {
    let contest = Match::from_histories(Openings::new(Board::new(), 4, 1).take(40));
    for rules in [[Rule::gumbel(8), Rule::gumbel(4)], [Rule::puct(8), Rule::gumbel(8)]] {
        let mut batches = Vec::new();
        let mut counted = |leaves: &[Board], policies: &mut [f32], values: &mut [f32]| {
            batches.push(leaves.len());
            by_rules_of_thumb(leaves, policies, values);
        };
        let batched =
            contest.play_networks((rules[0], &mut counted), (rules[1], &mut blank)).unwrap();
        let tree = |nth: usize| Puct::new(Board::new(), 0).with_rule(rules[nth].without_noise());
        let plain = contest.play(
            |_| PuctAgent::new(tree(0), 1, by_rules_of_thumb),
            |_| PuctAgent::new(tree(1), 1, blank),
        );
        assert!(batched == plain && batched.wins() > batched.losses(), "{batched} and {plain}");
        assert!(batches.iter().sum::<usize>() > 30 * batches.len());
    }
}

#[test]
fn a_match_of_networks_stops_at_its_verdict_or_when_it_is_cancelled() {
    let contest = Match::from_histories(Openings::new(Board::new(), 5, 1).take(400))
        .with_sprt(Sprt::new(0.0, 30.0));
    let (rule, cancelled) = (Rule::gumbel(4), CancelToken::new());
    let result = contest.play_networks((rule, &mut blank), (rule, &mut by_rules_of_thumb)).unwrap();
    assert!(result.verdict() == Some(Verdict::H0) && result.games().len() < 400, "{result}");
    cancelled.cancel();
    let stopped = contest
        .with_limits(Limits::new().with_cancel(cancelled))
        .play_networks((rule, &mut blank), (rule, &mut blank));
    assert!(stopped.unwrap().games().is_empty());
}

/// A policy and a value for each position, which move toward each sample.
#[derive(Default)]
struct Table(HashMap<TicTacToe, ([f32; 9], f32)>);

impl Table {
    fn evaluate(&self, leaves: &[TicTacToe], policies: &mut [f32], values: &mut [f32]) {
        for ((leaf, policy), value) in leaves.iter().zip(policies.chunks_mut(9)).zip(values) {
            let known = self.0.get(leaf).unwrap_or(&([1.0; 9], 0.0));
            policy.copy_from_slice(&known.0);
            *value = known.1;
        }
    }

    fn learn(&mut self, sample: &Sample<TicTacToe>) {
        let ((policy, value), mut target) =
            (self.0.entry(*sample.position()).or_insert(([1.0 / 9.0; 9], 0.0)), [0.0; 9]);
        sample.write_policy(&mut target).unwrap();
        policy.iter_mut().zip(target).for_each(|(share, target)| *share += 0.2 * (target - *share));
        *value += 0.1 * (f32::from(sample.result()) - *value);
    }

    /// Counts the games that its policy alone loses as `side`, against every way to play.
    fn losses(&self, game: TicTacToe, side: Player) -> usize {
        if let Some(outcome) = game.outcome() {
            return usize::from(outcome.reward(side) < 0);
        }
        let share = |cell: &Cell| self.0.get(&game).map_or(0.0, |known| known.0[cell.index()]);
        let favourite = game.legal_moves().max_by(|a, b| share(a).total_cmp(&share(b)));
        let tried =
            game.legal_moves().filter(|&cell| game.turn() != side || Some(cell) == favourite);
        tried.map(|cell| self.losses(game.after(cell).unwrap(), side)).sum()
    }
}

#[test]
fn a_table_learns_never_to_lose_tic_tac_toe() {
    let (mut table, start) = (Table::default(), TicTacToe::new());
    let losses = |table: &Table| [Player::One, Player::Two].map(|side| table.losses(start, side));
    assert!(losses(&table).iter().all(|&games| games > 0));
    // Openings of every length, so that it meets bad play too.
    let openings =
        (0..).filter_map(move |seed| Openings::new(start, seed as usize % 8, seed).next());
    let mut driver =
        SelfPlay::new(start, Rule::gumbel(32), 1).with_games_in_flight(32).with_openings(openings);
    for _ in 0..100 {
        let samples =
            driver.play(100, &mut |leaves: &[TicTacToe],
                                   policies: &mut [f32],
                                   values: &mut [f32]| {
                table.evaluate(leaves, policies, values)
            });
        samples
            .unwrap()
            .iter()
            .flat_map(|sample| Symmetry::ALL.map(|symmetry| sample.transformed(symmetry)))
            .for_each(|sample| table.learn(&sample));
    }
    assert_eq!(losses(&table), [0, 0]);
}
