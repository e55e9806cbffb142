//! The lanes against single games and the plain batch, on every back end.

use super::Batch;
use crate::game::random::Rng;
use crate::othello::tests::{arbitrary_board, config, on_each_backend};
use crate::{ActionSpace, Game, Othello, Player, Reversi, othello, reversi, reversi::Goal};
use proptest::prelude::*;

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn a_batch_steps_like_single_games(
        positions in prop::collection::vec(arbitrary_board(), 17),
        size in prop::sample::select(&[0, 1, 7, 8, 9, 17][..]),
        seed: u64,
    ) {
        for backend in 0..on_each_backend(&Othello::new()).len() {
            let mut games: Vec<_> = positions[..size].iter().map(|game| on_each_backend(game)[backend]).collect();
            let mut batch: othello::Batch = games.iter().copied().collect();
            let mut rng = Rng::new(seed, 0);
            for _ in 0..24 {
                let mut actions: Vec<_> = (games.iter())
                    .map(|game| rng.pick(game.legal_moves()).map_or(rng.below(99) as usize, Othello::move_to_action))
                    .collect();
                if size > 0 && rng.below(4) == 0 {
                    actions[rng.below(size as u32) as usize] = rng.below(67) as usize;
                }
                let stepped: Option<Vec<_>> = (games.iter().zip(&actions))
                    .map(|(game, &action)| match game.is_over() {
                        true => Some(*game),
                        false => game.after(Othello::action_to_move(action)?).ok(),
                    })
                    .collect();
                prop_assert_eq!(batch.step(&actions).is_ok(), stepped.is_some());
                games = stepped.unwrap_or(games);
                prop_assert!((0..=size).map(|game| batch.get(game)).eq(games.iter().copied().map(Some).chain([None])));
                prop_assert!(batch.outcomes().iter().copied().eq(games.iter().map(Game::outcome)));
                prop_assert!(batch.legal_squares().eq(games.iter().map(Othello::legal_squares)));
            }
        }
    }
}

/// Instruction sets take a shift's count modulo 64 or 256, where d3 would come round again.
#[test]
fn no_action_past_the_pass_wraps_round_to_a_square() {
    for (game, wrap) in on_each_backend(&Othello::new())
        .iter()
        .flat_map(|game| (6..usize::BITS).map(move |bit| (game, 1 << bit)))
    {
        for wrong in 0..9 {
            let (mut batch, mut actions) = (othello::Batch::from_iter([*game; 9]), [19; 9]);
            actions[wrong] += wrap;
            assert!(
                matches!(batch.step(&actions), Err(othello::StepError::OutOfRange { game, .. }) if game == wrong)
            );
        }
    }
}

fn assert_batches_step_alike<const N: usize>(start: Reversi<N>) {
    let starts = || (0..9).map(|game| start.with_goal([Goal::Most, Goal::Fewest][game % 2]));
    let (mut lanes, mut plain): (reversi::Batch<N>, Batch<_>) =
        (starts().collect(), starts().collect());
    let mut rng = Rng::new(3, 0);
    let mut restarted = 0;
    for step in 0..2 * N * N {
        let pick = |game: Reversi<N>| {
            rng.pick(game.legal_moves()).map_or(usize::MAX, Reversi::move_to_action)
        };
        let mut actions: Vec<_> = plain.iter().map(pick).collect();
        if step % 4 == 0 {
            actions[step % 9] = rng.below(70) as usize;
        }
        assert_eq!(lanes.step(&actions), plain.step(&actions));
        if step % 7 == 0 {
            let finished = lanes.restart_finished();
            assert_eq!(finished, plain.restart_finished());
            restarted += finished;
        }
        assert!(lanes.iter().eq(plain.iter()));
        assert_eq!((lanes.turns(), lanes.outcomes()), (plain.turns(), plain.outcomes()));
        assert!(lanes.legal_squares().eq(plain.iter().map(|game| game.legal_squares())));

        // Wider masks are in tests/bulk.rs: they compile to `kshiftlw` by 15, which Bochs gets wrong.
        let [mut masks, mut plain_masks] = [7_u8; 2].map(|old| vec![old; 9 * (N * N + 1)]);
        lanes.write_masks(&mut masks).and(plain.write_masks(&mut plain_masks)).unwrap();
        let [mut planes, mut plain_planes] = [7_u8; 2].map(|old| vec![old; 9 * 2 * N * N]);
        lanes
            .write_observations(&mut planes)
            .and(plain.write_observations(&mut plain_planes))
            .unwrap();
        assert_eq!((masks, &planes), (plain_masks, &plain_planes));
        lanes.write_observations_for(Player::WHITE, &mut planes).unwrap();
        plain.write_observations_for(Player::WHITE, &mut plain_planes).unwrap();
        assert_eq!(planes, plain_planes);
    }
    assert!(restarted >= 9);
}

#[test]
fn a_batch_in_lanes_steps_like_the_plain_one() {
    reversi::tests::on_each_backend(Reversi::<4>::new())
        .into_iter()
        .for_each(assert_batches_step_alike);
    reversi::tests::on_each_backend(Reversi::<6>::new())
        .into_iter()
        .for_each(assert_batches_step_alike);
    reversi::tests::on_each_backend(Reversi::<8>::new())
        .into_iter()
        .for_each(assert_batches_step_alike);
}
