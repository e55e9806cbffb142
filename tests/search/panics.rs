//! A panic in a user's code reaches the caller, from whatever runs on several threads.

use super::*;
use flipside::othello::{Book, Study};
use flipside::search::{Match, RandomAgent, RoundRobin, Solver as AnySolver, Sprt};
use flipside::{AnyBoard, Reversi};
use proptest::{prelude::*, test_runner::RngSeed};
use std::hash::{Hash, Hasher};
use std::ops::ControlFlow::Continue;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

const FAULT: &str = "the user's fault";
/// Far more calls than the other threads make before they hear of a panic.
const RUNAWAY: u64 = 20_000_000;

/// Panics at one call. If the work goes on regardless, every call panics, so that the test ends.
struct Fuse {
    calls: AtomicU64,
    length: u64,
}

impl Fuse {
    fn burn(&self) {
        let calls = self.calls.fetch_add(1, Relaxed);
        if calls == self.length || calls > self.length + RUNAWAY {
            // Unlike `panic!`, this prints nothing.
            resume_unwind(Box::new(FAULT));
        }
    }
}

/// Othello that burns the fuse at each move, if it has one.
#[derive(Clone)]
struct Faulty(Othello, Option<Arc<Fuse>>);

impl PartialEq for Faulty {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl Eq for Faulty {}

impl Hash for Faulty {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.hash(hasher);
    }
}

impl Game for Faulty {
    type Move = Move;
    type Moves = <Othello as Game>::Moves;
    type Error = <Othello as Game>::Error;

    fn turn(&self) -> Player {
        self.0.turn()
    }

    fn legal_moves(&self) -> Self::Moves {
        self.0.legal_moves()
    }

    fn apply(&mut self, mv: Move) -> Result<(), Self::Error> {
        self.1.iter().for_each(|fuse| fuse.burn());
        self.0.apply(mv)
    }

    fn outcome(&self) -> Option<Outcome> {
        self.0.outcome()
    }
}

/// Runs work that would never end, but for the fuse: in the game, or else in a hook, an agent or a limit.
fn run(work: u8, is_in_the_game: bool, threads: usize, fuse: &Arc<Fuse>) {
    let game = Faulty(Othello::new(), is_in_the_game.then(|| Arc::clone(fuse)));
    let burn = || (!is_in_the_game).then(|| fuse.burn());
    let hook = |game: &Faulty| burn().map_or(0, |()| game.legal_moves().len() as i32);
    let agent = |seed| {
        burn();
        RandomAgent::new(seed)
    };
    let (watched, endless) = (Arc::clone(fuse), Limits::new());
    let stop = Limits::new().with_stop(move || {
        watched.burn();
        false
    });
    let contest = Match::new([game.clone()]).with_threads(threads).with_sprt(Sprt::new(0.0, 1e-6));
    match work {
        0 => _ = AlphaBeta::new(hook).with_threads(threads).search(&game, &endless),
        1 => {
            _ = AnySolver::new(hook)
                .with_memory(1 << 20)
                .with_threads(threads)
                .search(&game, &endless)
        }
        2 => _ = Mcts::new(1).with_threads(threads).search(&game, &stop),
        3 => _ = contest.play(agent, RandomAgent::new),
        4 => _ = RoundRobin::new(contest).with_agent("a", agent).with_agent("b", agent).play(),
        5 => _ = Engine::new().with_threads(threads).search(&game.0, &stop),
        6 => _ = Solver::new().with_threads(threads).solve_within(&game.0, &stop),
        7 => {
            _ = Engine::for_board()
                .with_threads(threads)
                .search(&AnyBoard::from(Reversi::<10>::new()), &stop)
        }
        _ => {
            let study = Study::new(stop.with_depth(4)).with_threads(threads);
            let _ = Book::new().grow(&[game.0], usize::MAX, &study, |_| Continue(()));
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150,
        max_shrink_iters: 0,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_panic_stops_the_other_threads_and_reaches_the_caller(
        work in 0..9_u8,
        is_in_the_game: bool,
        threads in 1..5_usize,
        power in 0.0..1.0_f64,
    ) {
        // A limit is looked at far less often than a move is played.
        let longest: f64 = if work < 2 || work < 5 && is_in_the_game { 50_000.0 } else { 300.0 };
        let fuse = Arc::new(Fuse { calls: 0.into(), length: longest.powf(power) as u64 - 1 });
        let cause = catch_unwind(AssertUnwindSafe(|| run(work, is_in_the_game, threads, &fuse))).unwrap_err();
        prop_assert_eq!(cause.downcast_ref::<&str>(), Some(&FAULT));
        prop_assert!(fuse.calls.load(Relaxed) < fuse.length + RUNAWAY);
    }
}
