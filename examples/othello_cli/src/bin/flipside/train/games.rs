//! Self-play, and the labels that it gives its positions.

use flipside::othello::{Bitboard, Engine, Move, Solver, Weights};
use flipside::search::{Limits, Value};
use flipside::{Game, Othello, Player};

/// How well a round's games are played.
#[derive(Clone, Copy)]
pub struct Strength {
    /// Half of the games are searched to this depth, and half a ply deeper. Either alone would bias
    /// the labels toward the side that moves last.
    pub depth: u32,
    pub solver_empties: u32,
    /// How much of a label comes from the rest of the game, rather than the position's own search.
    pub foresight: f32,
}

/// A position that has a placement, and its label: the margin expected for the side to move.
#[derive(Clone, Copy)]
#[repr(Rust, packed(4))]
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
            (Bitboard::from_bits(self.mover), Bitboard::from_bits(self.opponent));
        Othello::from_discs(mover, opponent, Player::BLACK).expect("the sides share no square")
    }

    pub fn to_bytes(self) -> impl Iterator<Item = u8> {
        self.mover
            .to_le_bytes()
            .into_iter()
            .chain(self.opponent.to_le_bytes())
            .chain(self.label.to_le_bytes())
    }

    /// Returns `None` for what no game gives.
    pub fn from_bytes(bytes: &[u8; Self::BYTES]) -> Option<Self> {
        let words = bytes.as_chunks().0;
        let sample = Self {
            mover: u64::from_le_bytes(words[0]),
            opponent: u64::from_le_bytes(words[1]),
            label: f32::from_le_bytes(bytes.as_chunks().0[4]),
        };
        let is_board = sample.mover & sample.opponent == 0 && sample.empties() <= 60;
        (is_board && sample.label.abs() <= 65.0).then_some(sample)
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

/// Draws some moves at random, and returns the one that leaves the game closest to level.
fn explore(weights: &Weights, game: &Othello, draws: u32, rng: &mut fastrand::Rng) -> Option<Move> {
    let drawn = (0..draws).filter_map(|_| rng.choice(game.legal_moves()));
    drawn.min_by_key(|&mv| game.after(mv).map_or(0, |child| weights.evaluate(&child).abs()))
}

/// Plays one game, with random moves at the start and in one burst later on. In some games those
/// lead to the lopsided positions that fill a search's tree. In the others they keep the game close,
/// as real games are.
pub fn play(weights: &Weights, strength: Strength, seed: u64) -> Vec<Sample> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let opening = 2 + rng.u32(..8) * rng.u32(1..=2);
    let burst_at = rng.u32(8..48);
    let burst = burst_at..burst_at + if rng.bool() { rng.u32(1..=6) } else { 0 };
    let draws = if rng.u32(..3) == 0 { 1 } else { 4 };
    let mut engine = engine(weights).with_solver_empties(0).with_seed(rng.u64(..));
    let mut game = Othello::new();
    let limits = Limits::new().with_depth(strength.depth + rng.u32(..2));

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
        let mv =
            if is_random { explore(weights, &game, draws, &mut rng) } else { report.best_move() };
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
    samples
        .iter()
        .filter(|(game, _)| !game.legal_squares().is_empty())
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
