//! Files of weights, and the network as a user's trainer sees it.

use flipside::othello::{Engine, Network, Prediction, Solver, Weights, WeightsError, evaluate};
use flipside::{Game, Othello, search::Limits};

const GAME: &str =
    "f5d6c3d3c4f4f6f3e6e7d7c5b6d8c6c7d2b5a5a6a7g5e3b4c8g6g4c2e8d1f7e2g3h4f1e1f2g1b1f8";

fn values(weights: &Weights) -> [i32; 5] {
    let position = |moves: usize| Othello::from_transcript(&GAME[..2 * moves]).unwrap();
    [0, 7, 18, 29, 40].map(|moves| weights.evaluate(&position(moves)))
}

/// A network whose numbers are a fixed function of their places.
fn made_up_network() -> Network {
    let number = |place: usize| (place * 7919 % 61) as f32 / 256.0 - 30.0 / 256.0;
    let mut network = Network::new();
    for (place, found) in
        network.rows_mut().as_flattened_mut().as_flattened_mut().iter_mut().enumerate()
    {
        *found = number(place);
    }
    for (empties, head) in network.heads_mut().iter_mut().enumerate() {
        head.squares = std::array::from_fn(|index| 8.0 * number(empties + index));
        head.linear = std::array::from_fn(|index| 4.0 * number(empties + 2 * index));
        head.constant = 16.0 * number(empties);
    }
    network
}

/// A file of tables. Each weight depends only on how many discs of each side its pattern has, so
/// mirror images agree.
fn made_up_tables() -> Vec<u8> {
    let mut file = vec![40; 4096];
    for stage in 0..13 {
        for squares in [10, 8, 8, 8, 8, 7, 6, 5, 4, 9, 10, 10, 10] {
            file.extend((0..3_u32.pow(squares)).map(|content| {
                let digits = (0..squares).map(|square| content / 3_u32.pow(square) % 3);
                let sum: u32 = digits.map(|digit| digit * digit).sum();
                ((sum * (stage + squares) % 19) as i8 - 9) as u8
            }));
        }
        file.extend((0..21 + 21 + 65).map(|count| (count + stage) as u8 % 23));
    }
    file.extend([0; 4096]);
    file
}

/// If this fails, the layout has changed under users' files, and needs a new version.
#[test]
fn a_network_s_file_of_version_1_keeps_its_values() {
    let weights = Weights::from_network(&made_up_network()).unwrap();
    let file = weights.as_bytes();
    assert!(file.starts_with(b"FLIPSIDE-NET\x01\0\0\0"));
    assert_eq!(
        (file.len(), values(&Weights::from_bytes(file).unwrap())),
        (2_833_658, [-1090, -760, -20, -920, -2000])
    );
    assert_eq!(weights.to_network(), Some(made_up_network()));
}

/// The values are those that 17828d0 gives.
#[test]
fn a_file_of_tables_keeps_its_values_and_is_checked() {
    let mut file = made_up_tables();
    let mut weights = Weights::from_bytes(&file).unwrap();
    assert_eq!(values(&weights), [1500, -2370, 780, 1320, 200]);
    assert_eq!((weights.as_bytes(), weights.to_network()), (&file[..], None));

    weights.set_errors(Prediction::all().next().unwrap(), 1.0, 2.0);
    assert_eq!(values(&Weights::from_bytes(weights.as_bytes()).unwrap()), values(&weights));
    file[4096 + 1] ^= 1;
    assert_eq!(Weights::from_bytes(&file).err(), Some(WeightsError::Damaged { stage: 0, term: 1 }));
}

#[test]
fn a_damaged_network_is_refused_with_the_cause() {
    let shipped = Weights::shipped();
    let file = shipped.as_bytes();
    let error = |file: &[u8]| Weights::from_bytes(file).err();
    let changed = |at: usize| {
        let mut file = file.to_vec();
        file[at] ^= 2;
        error(&file)
    };
    assert_eq!(error(file), None);
    assert_eq!(
        [changed(0), changed(12)],
        [WeightsError::Signature, WeightsError::Version(3)].map(Some)
    );
    for at in [16, file.len() / 2, file.len() - 4110, file.len() - 2000, file.len() - 1] {
        assert_eq!(changed(at), Some(WeightsError::Checksum), "{at}");
    }
    for found in [0, 12, 16, file.len() - 1] {
        assert_eq!(
            error(&file[..found]),
            Some(WeightsError::Length { expected: file.len(), found })
        );
    }
}

#[test]
fn a_network_with_a_bad_number_is_refused() {
    for bad in [f32::NAN, f32::INFINITY, -9.0] {
        let mut network = Network::new();
        network.heads_mut()[7].squares[2] = bad;
        assert_eq!(Weights::from_network(&network).err(), Some(WeightsError::Head(7)));
    }
    let mut network = Network::new();
    network.rows_mut()[5][1][1] = f32::NAN;
    assert_eq!(Weights::from_network(&network).err(), Some(WeightsError::Row(5)));
}

#[test]
fn setting_errors_changes_no_clone_and_no_value() {
    let mut weights = Weights::shipped();
    let kept = weights.clone();
    Prediction::all().for_each(|case| weights.set_errors(case, 0.1, f32::NAN));
    assert_ne!(weights.as_bytes(), kept.as_bytes());
    assert_eq!(values(&Weights::from_bytes(weights.as_bytes()).unwrap()), values(&kept));
    assert_eq!(kept.evaluate(&Othello::new()), evaluate(&Othello::new()));
}

#[test]
fn the_search_agrees_with_negamax_on_weights_of_either_kind() {
    fn negamax(weights: &Weights, game: &Othello, depth: u32) -> i32 {
        let children = game.legal_moves().filter(|_| depth > 0).map(|mv| game.after(mv).unwrap());
        let best = children.map(|child| -negamax(weights, &child, depth - 1)).max();
        best.unwrap_or_else(|| weights.evaluate(game))
    }
    let network = Weights::from_network(&made_up_network()).unwrap();
    let game = Othello::from_transcript(&GAME[..30]).unwrap();
    for weights in [network, Weights::from_bytes(&made_up_tables()).unwrap()] {
        let engine = Engine::new().with_weights(weights.clone()).with_solver(Solver::new());
        let report = engine.with_selectivity(false).search(&game, &Limits::new().with_depth(3));
        assert_eq!(report.value().to_string(), format!("{:+}", negamax(&weights, &game, 3)));
    }
}
