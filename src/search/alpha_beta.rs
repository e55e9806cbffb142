use super::{
    Limits, Report, Value,
    meter::{Halt, Meter},
};
use crate::{Game, game::random::Dice};
use std::{cmp::Reverse, fmt};

const MAX_DEPTH: u32 = 256;
/// Beyond any evaluation, even after the plies to the end are taken off.
const WIN: i64 = 1 << 40;
const PROVEN: i64 = WIN - MAX_DEPTH as i64;
/// From this many plies above the horizon, sorting moves by their evaluation saves more than it costs.
const SORTING_DEPTH: u32 = 3;

/// Alpha-beta search with iterative deepening. It takes the quickest win and the slowest loss.
///
/// It has no table, and holds one position and its moves for each ply, to at most 256 plies.
///
/// ```
/// use flipside::search::{AlphaBeta, Limits};
/// use flipside::{Game, Othello};
///
/// let mobility = |game: &Othello| game.legal_squares().len() as i32;
/// let report = AlphaBeta::new(mobility).search(&Othello::new(), &Limits::new().with_depth(4));
/// assert!(Othello::new().is_legal(report.best_move().unwrap()));
/// assert!(!report.is_exact());
/// ```
#[derive(Clone)]
pub struct AlphaBeta<E> {
    evaluate: E,
    seed: Option<u64>,
}

impl<E> AlphaBeta<E> {
    /// `evaluate` scores an unfinished position for its side to move: higher is better, and the
    /// other side's score is the negative. Any `i32` ranks between a loss and a win; a draw is 0.
    #[must_use]
    pub fn new(evaluate: E) -> Self {
        Self { evaluate, seed: None }
    }

    /// Lets `seed` choose among equally good moves.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Searches one ply deeper at a time, until a limit is met or the value is exact.
    pub fn search<G: Game>(&mut self, game: &G, limits: &Limits) -> Report<G::Move>
    where
        E: FnMut(&G) -> i32,
    {
        if let Some(outcome) = game.outcome() {
            return Report::of_finished(outcome, game.turn());
        }
        let mut moves: Vec<_> = game.legal_moves().collect();
        if let Some(seed) = self.seed {
            Dice::new(seed, 0).shuffle(&mut moves);
        }
        let (mut value, mut depth) = (Value::Estimate((self.evaluate)(game)), 0);
        let mut search = Search {
            evaluate: &mut self.evaluate,
            meter: Meter::new(limits, 32),
            refutations: Vec::new(),
            met_horizon: false,
        };
        while matches!(value, Value::Estimate(_))
            && depth < limits.depth.unwrap_or(MAX_DEPTH).min(MAX_DEPTH)
        {
            let Ok(found) = search.root(game, &mut moves, depth + 1) else { break };
            (value, depth) = (found, depth + 1);
        }
        Report { best_move: moves.first().copied(), value, depth, nodes: search.meter.nodes }
    }
}

impl<E> fmt::Debug for AlphaBeta<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AlphaBeta").field("seed", &self.seed).finish_non_exhaustive()
    }
}

struct Search<'a, G: Game, E> {
    evaluate: &'a mut E,
    meter: Meter<'a>,
    /// By ply: the last move that was best there, which is worth trying first next door.
    refutations: Vec<Option<G::Move>>,
    met_horizon: bool,
}

/// The scores that can still matter: above `alpha` and below `beta`.
#[derive(Clone, Copy)]
struct Window {
    alpha: i64,
    beta: i64,
}

fn after_legal<G: Game>(game: &G, mv: G::Move) -> G {
    let mut child = game.clone();
    child.apply_unchecked(mv);
    child
}

impl<G: Game, E: FnMut(&G) -> i32> Search<'_, G, E> {
    /// Brings the best move to the front. If it halts, the front move is still the best one known.
    fn root(&mut self, game: &G, moves: &mut [G::Move], depth: u32) -> Result<Value, Halt> {
        self.met_horizon = false;
        self.refutations.push(None);
        let mut window = Window { alpha: -WIN, beta: WIN };
        for index in 0..moves.len() {
            let score = self.score_move(game, moves[index], 0, depth, window)?;
            if score > window.alpha {
                window.alpha = score;
                moves[..=index].rotate_right(1);
            }
        }
        Ok(match window.alpha {
            score if score >= PROVEN => Value::Win,
            score if score <= -PROVEN => Value::Loss,
            _ if !self.met_horizon => Value::Draw,
            score => Value::Estimate(score.min(i32::MAX.into()) as i32),
        })
    }

    /// Scores `mv` for the side that plays it.
    fn score_move(
        &mut self,
        game: &G,
        mv: G::Move,
        ply: usize,
        depth: u32,
        window: Window,
    ) -> Result<i64, Halt> {
        self.meter.visit()?;
        let child = after_legal(game, mv);
        if child.turn() == game.turn() {
            return self.score(&child, ply + 1, depth - 1, window);
        }
        Ok(-self.score(
            &child,
            ply + 1,
            depth - 1,
            Window { alpha: -window.beta, beta: -window.alpha },
        )?)
    }

    fn score(&mut self, game: &G, ply: usize, depth: u32, window: Window) -> Result<i64, Halt> {
        if let Some(outcome) = game.outcome() {
            return Ok(i64::from(outcome.reward(game.turn())) * (WIN - ply as i64));
        }
        if depth == 0 {
            self.met_horizon = true;
            return Ok((self.evaluate)(game).into());
        }
        if depth < SORTING_DEPTH {
            return self.best_of(game, game.legal_moves(), ply, depth, window);
        }
        let mut moves: Vec<_> = game.legal_moves().collect();
        moves.sort_by_cached_key(|&mv| Reverse(self.static_score(game, mv)));
        self.best_of(game, moves.into_iter(), ply, depth, window)
    }

    fn static_score(&mut self, game: &G, mv: G::Move) -> i64 {
        let child = after_legal(game, mv);
        match child.outcome() {
            Some(outcome) => i64::from(outcome.reward(game.turn())) * WIN,
            None if child.turn() == game.turn() => (self.evaluate)(&child).into(),
            None => -i64::from((self.evaluate)(&child)),
        }
    }

    fn best_of(
        &mut self,
        game: &G,
        moves: impl Iterator<Item = G::Move>,
        ply: usize,
        depth: u32,
        mut window: Window,
    ) -> Result<i64, Halt> {
        let first = self.refutations[ply].filter(|&mv| game.is_legal(mv));
        let mut best = -WIN;
        for mv in first.into_iter().chain(moves.filter(|&mv| Some(mv) != first)) {
            let score = self.score_move(game, mv, ply, depth, window)?;
            best = best.max(score);
            if score > window.alpha {
                window.alpha = score;
                self.refutations[ply] = Some(mv);
            }
            if score >= window.beta {
                break;
            }
        }
        Ok(best)
    }
}
