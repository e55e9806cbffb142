//! Action numbers, planes, symmetries and batches.
#![cfg(feature = "std")]

use flipside::othello::{Batch, Move, MoveError, Square, StepError};
use flipside::{ActionSpace, Game, Othello, Outcome, Player, Symmetric, Symmetry, TicTacToe};
use std::{collections::HashSet, fmt::Debug};

mod common {
    pub mod tictactoe;
}
use common::tictactoe::reachable_from;

fn must_pass() -> Othello {
    Othello::from_transcript("d3c3b3b2f5a3a1c1").unwrap()
}

fn finished() -> Othello {
    Othello::from_transcript("d3c3b3d2e1d6d7e3f4").unwrap()
}

fn ones(values: &[u8]) -> Vec<usize> {
    assert!(values.iter().all(|&value| value <= 1));
    (0..values.len()).filter(|&index| values[index] == 1).collect()
}

fn mask<G: ActionSpace>(game: &G) -> Vec<u8> {
    let mut mask = vec![9; G::ACTIONS];
    game.write_mask(&mut mask).unwrap();
    mask
}

fn planes<G: ActionSpace>(game: &G) -> Vec<u8> {
    let mut planes = vec![9; G::OBSERVATION_LEN];
    game.write_observation(&mut planes).unwrap();
    planes
}

#[test]
fn masks_number_the_squares_and_then_the_pass() {
    assert_eq!(ones(&mask(&Othello::new())), [19, 26, 37, 44]);
    assert_eq!(ones(&mask(&must_pass())), [64]);
    assert_eq!(ones(&mask(&finished())), [0; 0]);
    assert_eq!([64, 65].map(Othello::action_to_move), [Some(Move::Pass), None]);
    assert_eq!(ones(&mask(&"OX-O-X--- O".parse::<TicTacToe>().unwrap())), [2, 4, 6, 7, 8]);
    assert_eq!(TicTacToe::action_to_move(9), None);
}

#[test]
fn planes_are_seen_from_the_side_to_move() {
    assert_eq!(ones(&planes(&Othello::from_transcript("f5").unwrap())), [27, 92, 99, 100, 101]);
    assert_eq!(ones(&planes(&"OX------O X".parse::<TicTacToe>().unwrap())), [1, 9, 17]);
}

#[test]
fn a_buffer_of_the_wrong_length_is_refused() {
    let error = Othello::new().write_mask(&mut [false; 64]).unwrap_err();
    assert_eq!((error.expected(), error.found()), (65, 64));
    assert!(Othello::new().write_observation(&mut [0.0; 129]).is_err());
    assert!(TicTacToe::new().write_mask(&mut [false; 8]).is_err());
    assert!(TicTacToe::new().write_observation(&mut [0; 9]).is_err());
    assert!(Batch::new(2).write_masks(&mut [false; 65]).is_err());
    assert!(Batch::new(2).write_observations(&mut [0; 128]).is_err());
}

fn assert_symmetric<G: Symmetric + ActionSpace + Ord + Debug>(game: &G) {
    let (canonical, way_there) = game.canonical();
    assert_eq!(game.transformed(way_there), canonical);
    for &symmetry in G::SYMMETRIES {
        let image = game.transformed(symmetry);
        assert_eq!(&image.transformed(symmetry.inverse()), game);
        assert_eq!((image.canonical().0, image.outcome()), (canonical.clone(), game.outcome()));
        for mv in game.legal_moves() {
            let moved = image.after(G::transform_move(mv, symmetry)).unwrap();
            assert_eq!(moved, game.after(mv).unwrap().transformed(symmetry));
        }
        let moved_mask = mask(&image);
        let moved_back = (0..G::ACTIONS)
            .map(|action| moved_mask[G::transform_action(action, symmetry).unwrap()]);
        assert_eq!(moved_back.collect::<Vec<_>>(), mask(game));
        assert_eq!(G::transform_action(G::ACTIONS, symmetry), None);
    }
}

#[test]
fn a_symmetry_commutes_with_apply() {
    reachable_from(TicTacToe::new()).iter().for_each(assert_symmetric);
    let mut rng = fastrand::Rng::with_seed(1);
    for mut game in [Othello::new(), must_pass()].repeat(5) {
        while let Some(mv) = rng.choice(game.legal_moves()) {
            assert_symmetric(&game);
            game.apply(mv).unwrap();
        }
    }
}

#[test]
fn the_symmetries_are_pinned_and_a_pass_stays_a_pass() {
    let images = Symmetry::ALL
        .map(|symmetry| Othello::transform_move(Square::B1.into(), symmetry).to_string());
    assert_eq!(images, ["b1", "h2", "g8", "a7", "g1", "b8", "a2", "h7"]);
    for symmetry in Symmetry::ALL {
        assert_eq!(Othello::transform_action(64, symmetry), Some(64));
    }
    let lone_disc: Othello = format!("{:->63}- X", "X").parse().unwrap();
    assert_eq!(lone_disc.canonical().0.disc_at(Square::B1), Some(Player::BLACK));
}

#[test]
fn tic_tac_toe_has_765_positions_up_to_symmetry() {
    let forms: HashSet<_> =
        reachable_from(TicTacToe::new()).iter().map(|game| game.canonical().0).collect();
    assert_eq!(forms.len(), 765);
}

#[test]
fn a_bad_action_names_its_game_and_no_game_moves() {
    let mut batch = Batch::new(3);
    assert!(matches!(
        batch.step(&[19, 19]),
        Err(StepError::WrongLength { actions: 2, games: 3, .. })
    ));
    for action in [65, 64 + 19, usize::MAX] {
        assert!(matches!(
            batch.step(&[19, 19, action]),
            Err(StepError::OutOfRange { game: 2, .. })
        ));
    }
    assert!(matches!(
        batch.step(&[19, 64, 0]),
        Err(StepError::Illegal { game: 1, cause: MoveError::PlacementExists, .. })
    ));
    assert_eq!(
        batch.step(&[19, 27, 19]).unwrap_err().to_string(),
        "game 1: action 27: the square is occupied"
    );
    assert!((0..3).all(|game| batch.get(game) == Some(Othello::new())));
}

#[test]
fn a_finished_game_waits_for_its_restart_while_the_others_step_on() {
    let games = [finished(), must_pass(), Othello::new()];
    let mut batch: Batch = [Othello::new(), games[1], games[2]].into_iter().collect();
    batch.set(0, games[0]).unwrap();
    let (mut masks, mut observations) = ([9; 3 * 65], [9; 3 * 128]);
    batch.write_masks(&mut masks).unwrap();
    batch.write_observations(&mut observations).unwrap();
    assert_eq!(masks[..], games.each_ref().map(mask).concat());
    assert_eq!(observations[..], games.each_ref().map(planes).concat());

    batch.step(&[usize::MAX, 64, 19]).unwrap();
    assert_eq!(batch.get(0), Some(finished()));
    assert_eq!(batch.turns(), [Player::WHITE; 3]);
    assert_eq!(batch.outcomes(), [Some(Outcome::Win(Player::BLACK)), None, None]);

    assert_eq!(batch.restart_finished(), 1);
    assert_eq!((batch.get(0), batch.outcomes()[0]), (Some(Othello::new()), None));
    assert_eq!(batch.get(2), Othello::from_transcript("d3").ok());
    assert!(!batch.is_empty() && Batch::new(0).is_empty());
}

#[test]
fn planes_can_be_seen_from_the_side_that_waits() {
    use flipside::Perspective;
    let (game, mut seen, mut both) = (Othello::from_transcript("f5").unwrap(), [9; 128], [9; 256]);
    game.write_observation_for(Player::BLACK, &mut seen).unwrap();
    assert_eq!(ones(&seen), [28, 35, 36, 37, 91]);
    Batch::from_iter([game, Othello::new()])
        .write_observations_for(Player::BLACK, &mut both)
        .unwrap();
    assert_eq!(both[..], [&seen[..], &planes(&Othello::new())].concat());
    "OX------O X"
        .parse::<TicTacToe>()
        .unwrap()
        .write_observation_for(Player::NOUGHT, &mut seen[..18])
        .unwrap();
    assert_eq!(ones(&seen[..18]), [0, 8, 10]);
}

#[test]
fn a_game_that_is_set_steps_on_from_there() {
    let mut batch = Batch::new(2);
    batch.set(0, must_pass()).and(batch.set(1, finished())).unwrap();
    assert!(batch.set(2, finished()).is_err());
    batch.step(&[64, 0]).unwrap();
    assert!(batch.iter().eq([must_pass().after(Move::Pass).unwrap(), finished()]));
}

#[test]
fn wide_values_get_what_bytes_do() {
    let (game, mut wide) = (must_pass().after(Move::Pass).unwrap(), [9.0_f32; 128]);
    game.write_observation(&mut wide).unwrap();
    assert_eq!(wide.map(|value| value as u8)[..], planes(&game));
    game.write_mask(&mut wide[..65]).unwrap();
    assert_eq!(wide.map(|value| value as u8)[..65], mask(&game));
}

#[test]
fn a_batch_restarts_each_game_from_the_position_that_it_was_made_with() {
    let starts = ["d3c3b3d2e1d6d7e3", "f5"].map(|moves| Othello::from_transcript(moves).unwrap());
    let mut batch = Batch::from_iter(starts);
    batch.step(&["f4", "d6"].map(|mv| Othello::move_to_action(mv.parse().unwrap()))).unwrap();
    assert_eq!((batch.restart_finished(), batch.get(0)), (1, Some(starts[0])));
}
