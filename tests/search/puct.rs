use super::*;
use flipside::search::{AnswerError, Forest};
use flipside::{ActionSpace, LengthError};

impl ActionSpace for Nim {
    const ACTIONS: usize = 3;
    const OBSERVATION_SHAPE: [usize; 3] = [1, 1, 1];

    fn move_to_action(take: u8) -> usize {
        usize::from(take) - 1
    }

    fn action_to_move(action: usize) -> Option<u8> {
        (action < 3).then(|| action as u8 + 1)
    }

    fn write_observation<T: From<u8>>(&self, planes: &mut [T]) -> Result<(), LengthError> {
        LengthError::check(planes, 1).map(|()| planes[0] = self.heap.into())
    }
}

/// Searches with equal priors, and the value that `value_of` gives.
fn run<G: ActionSpace>(tree: &mut Puct<G>, simulations: u64, mut value_of: impl FnMut(&G) -> f32) {
    while tree.simulations() < simulations && !tree.is_proven() {
        let values: Vec<_> = tree.leaves(4).iter().map(&mut value_of).collect();
        tree.answer(&vec![1.0; values.len() * G::ACTIONS], &values).unwrap();
    }
}

fn rollout<G: Game>(start: &G, rng: &mut fastrand::Rng) -> f32 {
    let mut game = start.clone();
    while let Some(mv) = rng.choice(game.legal_moves()) {
        game.apply(mv).unwrap();
    }
    game.outcome().unwrap().reward(start.turn()).into()
}

fn policy<G: ActionSpace>(tree: &Puct<G>) -> Vec<f32> {
    let mut policy = vec![9.0; G::ACTIONS];
    tree.write_policy(&mut policy).unwrap();
    policy
}

#[test]
fn rollouts_find_a_best_move_in_all_of_tic_tac_toe() {
    let known = &mut HashMap::new();
    for game in reachable_from(TicTacToe::new()) {
        let (mut tree, mut rng) = (Puct::new(game, 1), fastrand::Rng::with_seed(1));
        run(&mut tree, 5000, |leaf| rollout(leaf, &mut rng));
        let (report, best) = (tree.report(9), worth(game, known).signum());
        assert!(
            report.best_move().is_none_or(|cell| worth_of_move(game, cell, known).signum() == best),
            "{game}"
        );
        assert!(
            report.is_exact() == tree.is_proven()
                && (!tree.is_proven() || report.value() == value_of(best))
        );
        assert!(tree.is_proven() || game.legal_moves().len() > 4);
        assert_lines_hold(&game, &report);
    }
}

#[test]
fn a_side_that_moves_twice_keeps_its_sign_in_proofs_and_in_values() {
    for heap in 1..=14 {
        let mut tree = Puct::new(Nim { heap, turn: Player::One }, 1);
        while !tree.position().is_over() {
            run(&mut tree, u64::MAX, |_| 0.0);
            let take = tree.pick(1.0).unwrap();
            tree.advance(take).unwrap();
        }
        assert_eq!(tree.position().outcome(), Some(Outcome::Win(Player::One)));
    }
    // Far from the end, every leaf is worth the same to the first player, whoever is to move.
    let mut tree = Puct::new(Nim { heap: 200, turn: Player::One }, 1);
    run(&mut tree, 100, |leaf| if leaf.turn == Player::One { 0.5 } else { -0.5 });
    assert!(tree.report(3).lines().iter().map(|line| line.value()).eq([Value::Estimate(500); 3]));
}

#[test]
fn a_batch_has_different_leaves_and_a_move_keeps_its_subtree() {
    let mut tree = Puct::new(random_position(40, 1), 1);
    run(&mut tree, 300, |_| 0.0);
    let (before, visits) = (tree.report(1), tree.report(1).visits()[0]);
    let leaves = tree.leaves(16).to_vec();
    assert!(
        leaves.iter().collect::<std::collections::HashSet<_>>().len() > 12
            && tree.leaves(3) == leaves
    );
    assert!(tree.advance(Move::Pass).is_err());
    tree.advance(visits.0).unwrap();
    assert_eq!(
        (tree.simulations(), tree.report(1).principal_variation()),
        (visits.1, &before.principal_variation()[1..])
    );
    run(&mut tree, 600, |_| 0.0);
    assert_eq!(
        tree.report(1).visits().iter().map(|visits| visits.1).sum::<u64>(),
        tree.simulations() - 1
    );
}

#[test]
fn visits_follow_the_priors_and_picks_follow_the_visits() {
    let mut tree = Puct::new(Othello::new(), 1).with_exploration(100.0);
    let mut weights = [1.0; 65];
    (weights[19], weights[0]) = (7.0, f32::NAN);
    tree.leaves(1);
    tree.answer(&weights, &[0.0]).unwrap();
    run(&mut tree, 1000, |_| 0.0);
    assert!(
        (policy(&tree)[19] - 0.7).abs() < 0.02
            && (policy(&tree).iter().sum::<f32>() - 1.0).abs() < 1e-6
    );
    let mut share =
        |temperature| (0..1000).filter(|_| tree.pick(temperature) == "d3".parse().ok()).count();
    assert!(
        (650..750).contains(&share(1.0)) && (920..970).contains(&share(0.5)) && share(0.0) == 1000
    );
}

#[test]
fn noise_changes_the_visits_with_the_seed() {
    let noisy = |seed, share| {
        let mut tree = Puct::new(Othello::new(), seed).with_root_noise(0.3, share);
        run(&mut tree, 100, |_| 0.0);
        policy(&tree)
    };
    assert!(
        noisy(1, 0.5) == noisy(1, 0.5)
            && noisy(1, 0.5) != noisy(2, 0.5)
            && noisy(1, 0.0) == noisy(2, 0.0)
    );
}

#[test]
fn a_bad_answer_names_its_leaf_and_changes_no_tree() {
    let mut forest: Forest<_> =
        [1, 2].map(|seed| Puct::new(TicTacToe::new(), seed)).into_iter().collect();
    assert_eq!(forest.leaves(4).len(), 2);
    let mut weights = [0.0; 18];
    assert!(matches!(forest.answer(&weights[1..], &[0.0; 2]), Err(AnswerError::Policies(_))));
    assert!(matches!(forest.answer(&weights, &[0.0]), Err(AnswerError::Values(_))));
    for bad in [f32::NAN, f32::INFINITY, -1.5] {
        assert!(matches!(
            forest.answer(&weights, &[0.0, bad]),
            Err(AnswerError::Value { leaf: 1, .. })
        ));
        weights[13] = bad;
        assert!(matches!(
            forest.answer(&weights, &[0.0; 2]),
            Err(AnswerError::Weight { leaf: 1, action: 4, .. })
        ));
        weights[13] = 0.0;
    }
    // All zeros count as equal, so the first tree tries every move.
    weights[13] = 1.0;
    forest.answer(&weights, &[0.0; 2]).unwrap();
    let leaves = forest.leaves(9);
    assert_eq!(
        leaves[..10],
        [0, 1, 2, 3, 4, 5, 6, 7, 8, 4].map(|cell| TicTacToe::new().after(Cell::ALL[cell]).unwrap())
    );

    let mut agent = PuctAgent::new(
        Puct::new(Othello::new(), 1),
        4,
        |_: &[Othello], _: &mut [f32], values: &mut [f32]| values.fill(f32::NAN),
    );
    let report = agent.search(&Othello::new(), &Limits::new());
    assert!(report.withdrawal().unwrap().to_string().contains("NaN"), "{report:?}");
}

#[test]
fn a_full_tree_goes_on_within_its_memory() {
    let heap = allocation_counter::measure(|| {
        let mut tree = Puct::new(Othello::new(), 1).with_memory(1 << 15);
        run(&mut tree, 20_000, |_| 0.0);
    });
    assert!(heap.bytes_max <= 1 << 15, "{heap:?}");
}

#[test]
fn a_large_batch_keeps_to_the_limit_on_nodes() {
    for nodes in [1, 10, 1000] {
        let silent = |_: &[Othello], _: &mut [f32], _: &mut [f32]| {};
        let mut agent = PuctAgent::new(Puct::new(Othello::new(), 1), 256, silent);
        assert_eq!(agent.search(&Othello::new(), &Limits::new().with_nodes(nodes)).nodes(), nodes);
    }
}

#[test]
fn a_prior_of_negative_zero_counts_as_zero() {
    let (mut tree, mut policy) = (Puct::new(TicTacToe::new(), 1), [-0.0; 9]);
    policy[4] = 1.0;
    tree.leaves(1);
    tree.answer(&policy, &[0.0]).unwrap();
    assert_eq!(tree.report(1).best_move(), Cell::from_index(4));
}
