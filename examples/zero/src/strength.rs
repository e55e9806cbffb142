//! How well a network plays.

use crate::{Lesson, network::Net};
use anyhow::bail;
use flipside::search::{
    Agent, Limited, Limits, Match, MatchResult, Mcts, Openings, Puct, PuctAgent, Rule, Solver,
    Value,
};

pub const SIMULATIONS: u32 = 32;
pub const PLAYOUTS: u64 = 1000;
pub const JUDGED_POSITIONS: usize = 1000;
/// The solver is quick with so few plies left.
pub const JUDGED_PLIES: usize = 10;
/// A game that ends early has far more below its last plies, and such a position is left out.
const MOST_NODES: u64 = 1_000_000;

pub fn at_its_best<G: Lesson>(net: &Net) -> impl Agent<G> + use<G> {
    let tree = Puct::new(G::default(), 0).with_rule(Rule::gumbel(SIMULATIONS).without_noise());
    PuctAgent::of_network(tree, 1, net.clone())
}

/// Plays Monte Carlo search from distinct openings, each with both colours.
pub fn against_mcts<G: Lesson>(
    net: &Net,
    games: usize,
    threads: usize,
    seed: u64,
) -> anyhow::Result<MatchResult<G>> {
    let openings =
        Openings::new(G::default(), G::OPENING_PLIES, seed).distinct_by(|game| game.canonical().0);
    let mcts = |seed| Limited::new(Mcts::new(seed), Limits::new().with_playouts(PLAYOUTS));
    let contest =
        Match::from_histories(openings.take(games / 2)).with_seed(seed).with_threads(threads);
    let result = contest.play(|_| at_its_best(net), mcts);
    match result.games().iter().find_map(|game| game.forfeit()) {
        Some(cause) => bail!("{cause}"),
        None => Ok(result),
    }
}

pub fn percent<G: Lesson>(result: &MatchResult<G>) -> f64 {
    (100 * result.wins() + 50 * result.draws()) as f64 / result.games().len() as f64
}

/// Returns the percentage of its moves that keep the solver's result. The positions are from the last
/// plies of random games, and in each some moves keep the result and some don't.
pub fn keeps_the_result<G: Lesson>(net: &Net) -> f64 {
    let mut rng = fastrand::Rng::with_seed(0);
    let mut solver = Solver::new(|_: &G| 0);
    let mut player = at_its_best(net);
    let judged = std::iter::repeat_with(|| {
        let mut game = vec![G::default()];
        while let Some(next) =
            game.last().and_then(|last| last.after(rng.choice(last.legal_moves())?).ok())
        {
            game.push(next);
        }
        let position = rng.choice(game.iter().rev().skip(1).take(JUDGED_PLIES))?;
        let proof =
            solver.search(position, &Limits::new().with_lines(usize::MAX).with_nodes(MOST_NODES));
        let chosen = player.search(position, &Limits::new()).best_move();
        let value_of = |mv| {
            proof.lines().iter().find(|line| Some(line.first_move()) == mv).map(|line| line.value())
        };
        let matters = proof.lines().last().is_some_and(|worst| worst.value() != proof.value());
        let is_proven =
            proof.lines().iter().all(|line| !matches!(line.value(), Value::Estimate(_)));
        (matters && is_proven).then(|| value_of(chosen) == Some(proof.value()))
    });
    let kept = judged.flatten().take(JUDGED_POSITIONS).filter(|&is_kept| is_kept).count();
    100.0 * kept as f64 / JUDGED_POSITIONS as f64
}
