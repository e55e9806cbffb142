//! Gumbel search, against its schedules and a plain implementation of its formulas.

use super::*;
use flipside::search::Rule;
use flipside::{ActionSpace, Reversi};

type Board = Reversi<10>;

fn finish<G: ActionSpace>(tree: &mut Puct<G>, network: impl Fn(&G) -> (Vec<f32>, f32)) {
    while !tree.is_done() {
        let answers = Vec::from_iter(tree.leaves(8).iter().map(&network));
        assert!(answers.len() <= 1);
        let (policies, values): (Vec<_>, Vec<_>) = answers.into_iter().unzip();
        tree.answer(&policies.concat(), &values).unwrap();
    }
}

/// Noise that is the same for the same position.
fn arbitrary(game: &Board) -> (Vec<f32>, f32) {
    let seed = game
        .to_string()
        .bytes()
        .fold(0_u64, |seed, byte| seed.wrapping_mul(31).wrapping_add(byte.into()));
    let mut rng = fastrand::Rng::with_seed(seed);
    ((0..Board::ACTIONS).map(|_| 0.05 + rng.f32()).collect(), 2.0 * rng.f32() - 1.0)
}

fn midgame(seed: u64) -> Board {
    let (mut game, mut rng) = (Board::new(), fastrand::Rng::with_seed(seed));
    while game.legal_moves().len() < 12 {
        game.apply(rng.choice(game.legal_moves()).unwrap()).unwrap();
    }
    game
}

/// The schedules are those of DeepMind's mctx.
#[test]
fn the_candidates_are_halved_on_schedule() {
    for (candidates, simulations, schedule) in [
        (4, 8, &[3, 3, 1, 1][..]),
        (8, 32, &[11, 11, 3, 3, 1, 1, 1, 1]),
        (10, 64, &[24, 23, 4, 4, 4, 1, 1, 1, 1, 1]),
        (1, 5, &[5]),
        (16, 3, &[1, 1, 1]),
    ] {
        let mut tree = Puct::new(midgame(1), 1)
            .with_rule(Rule::gumbel(simulations).with_candidates(candidates));
        finish(&mut tree, arbitrary);
        let mut visits = Vec::from_iter(
            tree.report(1).visits().iter().map(|&(_, visits)| visits).filter(|&visits| visits > 0),
        );
        visits.sort_by(|a, b| b.cmp(a));
        assert_eq!(visits, schedule);
    }
}

struct Plain {
    game: Board,
    value: f64,
    priors: Vec<f64>,
    children: Vec<Option<Plain>>,
    visits: f64,
    sum: f64,
}

impl Plain {
    fn new(game: Board) -> Self {
        let (policy, value) = arbitrary(&game);
        let priors = Vec::from_iter(
            game.legal_moves().map(|mv| f64::from(policy[Board::move_to_action(mv)])),
        );
        let children = priors.iter().map(|_| None).collect();
        Self { game, value: value.into(), priors, children, visits: 1.0, sum: value.into() }
    }

    fn visits(&self, nth: usize) -> f64 {
        self.children[nth].as_ref().map_or(0.0, |child| child.visits)
    }

    /// Returns each move's logit plus σ.
    fn scores(&self) -> Vec<f64> {
        let values = Vec::from_iter(
            self.children.iter().map(|child| child.as_ref().map(|child| -child.sum / child.visits)),
        );
        let visited = || {
            values.iter().zip(&self.priors).filter_map(|(value, prior)| Some(((*value)?, prior)))
        };
        let mean = visited().map(|(value, prior)| value * prior).sum::<f64>()
            / visited().map(|(_, prior)| prior).sum::<f64>().max(1e-30);
        let mixed = (self.value + (self.visits - 1.0) * mean) / self.visits;
        let completed = Vec::from_iter(values.iter().map(|value| value.unwrap_or(mixed)));
        let (low, high) = completed
            .iter()
            .fold((f64::MAX, f64::MIN), |(low, high), &value| (low.min(value), high.max(value)));
        let most = (0..values.len()).map(|nth| self.visits(nth)).fold(0.0, f64::max);
        completed
            .iter()
            .zip(&self.priors)
            .map(|(value, prior)| {
                prior.ln() + (value - low) / (high - low).max(1e-8) * (50.0 + most) * 0.1
            })
            .collect()
    }

    fn policy(&self) -> Vec<f64> {
        let total: f64 = self.scores().iter().map(|score| score.exp()).sum();
        self.scores().iter().map(|score| score.exp() / total).collect()
    }

    fn simulate(&mut self, nth: usize) -> f64 {
        let value = -match &mut self.children[nth] {
            Some(child) => {
                let (policy, moves) = (child.policy(), 0..child.priors.len());
                let next = best(moves, |nth| policy[nth] - child.visits(nth) / child.visits);
                child.simulate(next)
            }
            empty => {
                empty
                    .insert(Self::new(
                        self.game.after(self.game.legal_moves().nth(nth).unwrap()).unwrap(),
                    ))
                    .value
            }
        };
        (self.visits, self.sum) = (self.visits + 1.0, self.sum + value);
        value
    }
}

fn best(moves: impl Iterator<Item = usize>, merit: impl Fn(usize) -> f64) -> usize {
    moves.max_by(|&a, &b| merit(a).total_cmp(&merit(b))).unwrap()
}

#[test]
fn its_move_and_its_target_are_those_of_the_formulas() {
    for seed in 0..20 {
        let (game, rule) = (midgame(seed), Rule::gumbel(32).with_candidates(8).without_noise());
        let (mut tree, mut plain, moves) =
            (Puct::new(game, seed).with_rule(rule), Plain::new(game), 0..game.legal_moves().len());
        finish(&mut tree, arbitrary);
        let phases = [(0, 8), (1, 4), (2, 4)].into_iter().chain((3..11).map(|visits| (visits, 2)));
        for visits in phases
            .flat_map(|(visits, candidates)| std::iter::repeat_n(f64::from(visits), candidates))
        {
            let scores = plain.scores();
            plain.simulate(best(moves.clone().filter(|&nth| plain.visits(nth) == visits), |nth| {
                scores[nth]
            }));
        }
        let chosen = game
            .legal_moves()
            .nth(best(moves.filter(|&nth| plain.visits(nth) == 11.0), |nth| plain.scores()[nth]));
        assert_eq!((tree.pick(1.0), tree.report(1).best_move()), (chosen, chosen));
        let mut target = [0.0; Board::ACTIONS];
        tree.write_policy(&mut target).unwrap();
        for (mv, share) in game.legal_moves().zip(plain.policy()) {
            assert!(
                (f64::from(target[Board::move_to_action(mv)]) - share).abs() < 1e-4,
                "{mv} in {game}"
            );
        }
    }
}

#[test]
fn with_one_simulation_the_draw_follows_the_policy() {
    let policy = |_: &TicTacToe| ([6.0, 3.0, 1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0].to_vec(), 0.0);
    let mut counts = [0; 9];
    for seed in 0..3000 {
        let mut tree = Puct::new(TicTacToe::new(), seed).with_rule(Rule::gumbel(1));
        finish(&mut tree, policy);
        counts[tree.pick(0.0).unwrap().index()] += 1;
    }
    let shares = counts.map(|count| (f64::from(count) / 300.0).round());
    assert_eq!(shares, [6.0, 3.0, 1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]);
}

#[test]
fn a_proof_overrides_the_draw_and_the_policy() {
    for (position, only) in [("OO-XX---- O", 2), ("OO--X---- X", 2)] {
        let weight = |game: &TicTacToe, cell| {
            if cell == only && game.to_string() == position { 0.1 } else { 1.0 }
        };
        let against = |game: &TicTacToe| ((0..9).map(|cell| weight(game, cell)).collect(), 0.0);
        let (mut tree, mut target) =
            (Puct::new(position.parse().unwrap(), 1).with_rule(Rule::gumbel(400)), [0.0; 9]);
        finish(&mut tree, against);
        tree.write_policy(&mut target).unwrap();
        assert!(
            tree.pick(1.0) == Some(Cell::ALL[only]) && target[only] > 0.99,
            "{position}: {target:?}"
        );
    }
}
