//! Self-play, and the labels that it gives its positions.

use flipside::othello::{Bitboard, Engine, Solver, Weights};
use flipside::search::{Limits, Value};
use flipside::{Game, Othello, Player};

/// Later positions are left to the solver, and never evaluated.
const FEWEST_EMPTIES: usize = 5;

/// How well a round's games are played.
#[derive(Clone, Copy)]
pub struct Strength {
    pub depth: u32,
    pub solver_empties: u32,
    /// How much of a label comes from the rest of the game, rather than the position's own search.
    pub foresight: f32,
}

/// A position that has a placement, and its label: the margin expected for the side to move.
#[derive(Clone, Copy)]
pub struct Sample {
    mover: u64,
    opponent: u64,
    pub label: f32,
}

impl Sample {
    pub const BYTES: usize = 20;

    fn new(game: &Othello, label: f32) -> Self {
        let [mover, opponent] =
            [game.turn(), game.turn().opponent()].map(|side| game.discs(side).bits());
        Self { mover, opponent, label }
    }

    pub fn empties(&self) -> u32 {
        (self.mover | self.opponent).count_zeros()
    }

    pub fn position(&self) -> Othello {
        let (mover, opponent) =
            (Bitboard::from_bits(self.mover), Bitboard::from_bits(self.opponent & !self.mover));
        Othello::from_discs(mover, opponent, Player::BLACK).expect("the sides share no square")
    }

    pub fn to_bytes(self) -> impl Iterator<Item = u8> {
        self.mover
            .to_le_bytes()
            .into_iter()
            .chain(self.opponent.to_le_bytes())
            .chain(self.label.to_le_bytes())
    }

    pub fn from_bytes(bytes: &[u8; Self::BYTES]) -> Self {
        let words = bytes.as_chunks().0;
        let label = bytes.as_chunks().0[4];
        Self {
            mover: u64::from_le_bytes(words[0]),
            opponent: u64::from_le_bytes(words[1]),
            label: f32::from_le_bytes(label),
        }
    }
}

pub fn engine(weights: &Weights) -> Engine {
    Engine::new().with_solver(Solver::new().with_memory(4 << 20)).with_weights(weights.clone())
}

/// With the solver turned off, only a wipe-out is proven.
pub fn discs(value: Value) -> f32 {
    match value {
        Value::Estimate(hundredths) => hundredths as f32 / 100.0,
        Value::Win => 64.0,
        Value::Draw => 0.0,
        Value::Loss => -64.0,
    }
}

/// Plays one game. Random moves at the start and in one burst later on lead to the lopsided
/// positions that fill a search's tree, as well as to the close ones of real games.
pub fn play(weights: &Weights, strength: Strength, seed: u64) -> Vec<Sample> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let opening = 2 + rng.u32(..8) * rng.u32(1..=2);
    let burst_at = rng.u32(8..48);
    let burst = burst_at..burst_at + if rng.bool() { rng.u32(1..=6) } else { 0 };
    let mut engine = engine(weights).with_solver_empties(0).with_seed(rng.u64(..));
    let mut game = Othello::new();
    let limits = Limits::new().with_depth(strength.depth);

    // Each position, its search's value, and whether the search's move was played.
    let mut searched = Vec::new();
    while !game.is_over() {
        let empties = game.empty_squares().len() as u32;
        let is_random = 60 - empties < opening || burst.contains(&empties);
        if empties <= strength.solver_empties && !is_random {
            break;
        }
        let report = engine.search(&game, &limits);
        searched.push((game, discs(report.value()), !is_random));
        let mv = if is_random { rng.choice(game.legal_moves()) } else { report.best_move() };
        if let Some(mv) = mv {
            game.apply_unchecked(mv);
        }
    }

    let solved = engine.with_solver_empties(64).search(&game, &Limits::new());
    let margin = solved.margin().expect("nothing stops the solver") as f32;
    let mut samples = Vec::new();
    let mut label = margin;
    for &mv in solved.principal_variation() {
        samples.push((game, label));
        game.apply_unchecked(mv);
        label = -label;
    }
    // Backwards, so that what the later searches saw reaches the earlier positions.
    label = margin;
    for (game, value, was_followed) in searched.into_iter().rev() {
        label = if was_followed { value + strength.foresight * (-label - value) } else { value };
        samples.push((game, label));
    }
    let is_evaluated = |game: &Othello| {
        !game.legal_squares().is_empty() && game.empty_squares().len() >= FEWEST_EMPTIES
    };
    samples
        .iter()
        .filter(|(game, _)| is_evaluated(game))
        .map(|(game, label)| Sample::new(game, *label))
        .collect()
}

/// Returns up to `count` positions, spread over those of `samples` whose empty squares are `wanted`.
pub fn some_of(samples: &[Sample], count: usize, wanted: impl Fn(u32) -> bool) -> Vec<Othello> {
    let found: Vec<_> = samples.iter().filter(|sample| wanted(sample.empties())).collect();
    found
        .iter()
        .step_by((found.len() / count).max(1))
        .take(count)
        .map(|sample| sample.position())
        .collect()
}
