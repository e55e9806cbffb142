//! `AlphaBeta` against the `minimax` crate, at equal time, on one thread each and then on two:
//! `cargo bench`.
//!
//! Both have the same rules, evaluation, order of moves, noisy moves and size of table.

use chess::{Chess, Tactics};
use cozy_chess::Move;
use flipside::search::{Agent, AlphaBeta, Hooks, Limits, Match, Report};
use flipside::{Game, Outcome};
use minimax::{
    Evaluation, Evaluator, IterativeOptions, IterativeSearch, ParallelOptions, ParallelSearch,
    Strategy, Winner,
};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

const MOVE_TIME: Duration = Duration::from_millis(10);
const OPENINGS: usize = 100;
const MEMORY: usize = 4 << 20;

/// The crate's quiescence search must play a noisy move if there is one. So declining them all is
/// given to it as a move, `None`, without which it would be far weaker.
#[derive(Clone)]
struct State {
    game: Chess,
    has_declined: bool,
}

#[derive(Clone)]
struct Peer;

fn by_priority(
    game: &Chess,
    moves: impl IntoIterator<Item = Move>,
    sorted: &mut Vec<Option<Move>>,
) {
    let first = sorted.len();
    sorted.extend(moves.into_iter().map(Some));
    sorted[first..]
        .sort_by_cached_key(|mv| std::cmp::Reverse(mv.and_then(|mv| Tactics.priority(game, mv))));
}

impl minimax::Game for Peer {
    type S = State;
    type M = Option<Move>;

    fn generate_moves(state: &State, moves: &mut Vec<Option<Move>>) -> Option<Winner> {
        by_priority(&state.game, state.game.legal_moves(), moves);
        Self::get_winner(state)
    }

    fn apply(state: &mut State, mv: Option<Move>) -> Option<State> {
        let mut game = state.game.clone();
        if let Some(mv) = mv {
            game.apply_unchecked(mv);
        }
        Some(State { game, has_declined: mv.is_none() })
    }

    fn get_winner(state: &State) -> Option<Winner> {
        state.game.outcome().map(|outcome| {
            if outcome == Outcome::Draw { Winner::Draw } else { Winner::PlayerJustMoved }
        })
    }

    fn zobrist_hash(state: &State) -> u64 {
        state.game.board().hash()
    }
}

impl Evaluator for Peer {
    type G = Self;

    fn evaluate(&self, state: &State) -> Evaluation {
        let value = Tactics.evaluate(&state.game) as Evaluation;
        if state.has_declined { -value } else { value }
    }

    fn generate_noisy_moves(&self, state: &State, moves: &mut Vec<Option<Move>>) {
        if state.has_declined {
            return;
        }
        if Tactics.is_threatened(&state.game) {
            return by_priority(&state.game, state.game.legal_moves(), moves);
        }
        let mut noisy = Vec::new();
        Tactics.noisy_moves(&state.game, &mut noisy);
        moves.extend((!noisy.is_empty()).then_some(None));
        by_priority(&state.game, noisy, moves);
    }
}

struct Minimax(Box<dyn Strategy<Peer>>);

impl Minimax {
    fn new(threads: usize) -> Self {
        let options =
            IterativeOptions::new().with_table_byte_size(MEMORY).with_quiescence_search_depth(16);
        let mut search: Box<dyn Strategy<Peer>> = match threads {
            1 => Box::new(IterativeSearch::new(Peer, options)),
            _ => Box::new(ParallelSearch::new(
                Peer,
                options,
                ParallelOptions::new().with_num_threads(threads),
            )),
        };
        search.set_timeout(MOVE_TIME);
        Self(search)
    }
}

impl Agent<Chess> for Minimax {
    fn search(&mut self, game: &Chess, _: &Limits) -> Report<Move> {
        // It gives no move if its first iteration runs out of time, which is not to cost it the game.
        let chosen =
            self.0.choose_move(&State { game: game.clone(), has_declined: false }).flatten();
        Report::of_move(chosen.or_else(|| game.legal_moves().next()).expect("the game goes on"))
    }
}

/// Adds up the microseconds that an agent really takes, and its moves.
struct Timed<'a, A>(A, &'a [AtomicU64; 2]);

impl<A: Agent<Chess>> Agent<Chess> for Timed<'_, A> {
    fn search(&mut self, game: &Chess, limits: &Limits) -> Report<Move> {
        let started = Instant::now();
        let report = self.0.search(game, limits);
        self.1[0].fetch_add(started.elapsed().as_micros() as u64, Relaxed);
        self.1[1].fetch_add(1, Relaxed);
        report
    }
}

fn main() {
    let mut rng = fastrand::Rng::with_seed(1);
    let random = || {
        (0..4)
            .try_fold(Chess::default(), |game, _| game.after(rng.choice(game.legal_moves())?).ok())
    };
    let is_even = |game: &Chess| {
        let value = AlphaBeta::new(Tactics).search(game, &Limits::new().with_depth(4)).value();
        matches!(value, flipside::search::Value::Estimate(-60..=60))
    };
    let openings = std::iter::repeat_with(random).flatten().filter(is_even).take(OPENINGS);
    let contest = Match::new(openings).with_limits(Limits::new().with_time(MOVE_TIME));
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    for threads in [1, 2] {
        let clocks = <[[AtomicU64; 2]; 2]>::default();
        let search = |seed| {
            AlphaBeta::new(Tactics).with_memory(MEMORY).with_seed(seed).with_threads(threads)
        };
        let result = contest.clone().with_threads(cores / threads).play(
            |seed| Timed(search(seed), &clocks[0]),
            |_| Timed(Minimax::new(threads), &clocks[1]),
        );
        let [ours, theirs] = clocks
            .map(|[micros, moves]| micros.into_inner() as f64 / 1000.0 / moves.into_inner() as f64);
        println!(
            "AlphaBeta v minimax, threads {threads}: {result}; {ours:.1} and {theirs:.1} ms a move"
        );
    }
}
