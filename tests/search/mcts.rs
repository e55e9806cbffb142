//! Monte Carlo search: wide games, hooks, and the tree that it keeps.

use super::maze::Maze;
use super::*;
use flipside::search::{AtLevel, Hooks, Level, Match};
use flipside::{History, IllegalMove};
use proptest::{collection::vec, prelude::*, test_runner::RngSeed};
use std::ops::Range;

/// The sides pick numbers in turn, for twelve plies. Whoever has the higher total wins, unless the
/// second side wins at once by picking `trap` while the first has not blocked it.
#[derive(Clone, PartialEq)]
struct Numbers {
    width: u16,
    trap: Option<u16>,
    plies: u8,
    lead: i32,
    is_sprung: bool,
}

impl Numbers {
    fn new(width: u16, trap: Option<u16>) -> Self {
        Self { width, trap, plies: 0, lead: 0, is_sprung: false }
    }
}

impl Game for Numbers {
    type Move = u16;
    type Moves = Range<u16>;
    type Error = IllegalMove;

    fn turn(&self) -> Player {
        [Player::One, Player::Two][usize::from(self.plies % 2)]
    }

    fn legal_moves(&self) -> Range<u16> {
        0..if self.is_over() { 0 } else { self.width }
    }

    fn is_legal(&self, number: u16) -> bool {
        self.legal_moves().contains(&number)
    }

    fn apply(&mut self, number: u16) -> Result<(), IllegalMove> {
        self.is_legal(number).then_some(()).ok_or(IllegalMove)?;
        let is_first = self.turn() == Player::One;
        self.is_sprung = self.trap.take_if(|trap| *trap == number).is_some() && !is_first;
        self.lead += if is_first { i32::from(number) } else { -i32::from(number) };
        self.plies += 1;
        Ok(())
    }

    fn outcome(&self) -> Option<Outcome> {
        let winner = if self.lead > 0 && !self.is_sprung { Player::One } else { Player::Two };
        (self.is_sprung || self.plies == 12).then_some(Outcome::Win(winner))
    }
}

#[test]
fn the_default_level_takes_a_win_and_avoids_a_loss_among_thousands_of_moves() {
    for (seed, width) in (0..).zip([3, 225, 2000, 5000]) {
        // The block is the move that looks worst.
        let start = Numbers::new(width, Some(0));
        let one = AtLevel::new(Mcts::new(seed), Level::default(), seed);
        let three = AtLevel::new(Mcts::new(seed).with_threads(3), Level::default(), seed);
        for mut agent in [Box::new(one) as Box<dyn Agent<_>>, Box::new(three)] {
            assert_eq!(agent.search(&start, &Limits::new()).best_move(), Some(0), "of {width}");
            let report = agent.search(&start.after(1).unwrap(), &Limits::new());
            assert_eq!((report.best_move(), report.value()), (Some(0), Value::Win));
        }
    }
}

#[test]
fn it_finds_good_moves_with_fewer_playouts_than_moves() {
    let limits = Limits::new().with_playouts(900);
    let pick = |seed| Mcts::new(seed).search(&Numbers::new(1000, None), &limits).best_move();
    let mean = (0..20).filter_map(pick).map(u32::from).sum::<u32>() / 20;
    assert!(mean > 700, "{mean}");
}

#[test]
fn a_prior_sends_the_first_playouts_to_its_moves() {
    struct Seven;
    impl Hooks<Numbers> for Seven {
        fn priority(&mut self, _: &Numbers, number: u16) -> Option<i32> {
            (number == 7).then_some(1)
        }
    }
    for seed in 0..10 {
        let mut search = Mcts::new(seed).with_hooks(Seven);
        let report = search.search(&Numbers::new(300, None), &Limits::new().with_playouts(1));
        assert!(report.visits().contains(&(7, 1)));
    }
}

#[test]
fn playouts_follow_the_policy() {
    struct OnlyTheSecondSideTries;
    impl Hooks<Numbers> for OnlyTheSecondSideTries {
        fn playout_move(&mut self, game: &Numbers, random: u32) -> Option<u16> {
            Some(if game.turn() == Player::One { 0 } else { 290 + (random % 10) as u16 })
        }
    }
    let mut search = Mcts::new(1).with_hooks(OnlyTheSecondSideTries);
    let report = search.search(&Numbers::new(300, None), &Limits::new().with_playouts(100));
    assert_eq!(report.value(), Value::Estimate(-1000));
}

#[test]
fn an_evaluation_of_any_scale_cuts_the_playouts_short_and_steers() {
    for scale in [1, 1_000_000] {
        // It wants the opposite of what wins.
        let contrary = move |game: &Numbers| scale * game.lead * [-1, 1][game.turn().index()];
        let limits = Limits::new().with_playouts(1500);
        let report = Mcts::new(1).with_hooks(contrary).search(&Numbers::new(40, None), &limits);
        assert!(report.best_move() < Some(8), "{report:?}");
    }
}

fn visits<M: Copy>(report: &Report<M>) -> u64 {
    report.visits().iter().map(|visit| visit.1).sum()
}

/// Returns an agent and its game, after its own move and the reply that it expects.
fn after_two_moves<A: Agent<Othello>>(mut agent: A, limits: &Limits) -> (A, History<Othello>) {
    let mut history = History::new(Othello::from_transcript("f5d6").unwrap());
    agent.follow(&history);
    for &mv in &agent.search(history.current(), limits).principal_variation()[..2] {
        history.apply(mv).unwrap();
    }
    (agent, history)
}

#[test]
fn only_the_one_search_after_follow_goes_on_from_the_kept_tree() {
    let limits = Limits::new().with_playouts(1000);
    let (agent, history) = after_two_moves(Mcts::new(1), &limits);
    let game = history.current();
    let fresh = Mcts::new(1).search(game, &limits);
    assert_eq!(agent.clone().search(game, &limits), fresh);

    let mut followed = agent;
    followed.follow(&history);
    let (mut elsewhere, mut anew) = (followed.clone(), followed.clone());
    assert!(visits(&followed.search(game, &limits)) > 1050);
    assert_eq!(followed.search(game, &limits), fresh);
    assert_eq!(visits(&elsewhere.search(&Othello::new(), &limits)), 1000);
    Agent::<Othello>::new_game(&mut anew);
    assert_eq!(anew.search(game, &limits), fresh);

    let (mut threaded, history) = after_two_moves(Mcts::new(1).with_threads(2), &limits);
    threaded.follow(&history);
    assert!(visits(&threaded.search(history.current(), &limits)) > 1020);
}

#[test]
fn one_seed_gives_one_match_with_kept_trees() {
    let contest = Match::new([Othello::new(); 2]).with_limits(Limits::new().with_playouts(100));
    let play = |threads| {
        let result = contest.clone().with_threads(threads).play(Mcts::new, Mcts::new);
        Vec::from_iter(result.games().iter().map(|game| game.history().clone()))
    };
    assert_eq!(play(1), play(2));
}

#[test]
fn the_kept_tree_counts_toward_the_memory() {
    let limits = Limits::new().with_playouts(20_000);
    let peak = allocation_counter::measure(|| {
        let (mut agent, history) = after_two_moves(Mcts::new(1).with_memory(1 << 16), &limits);
        agent.follow(&history);
        black_box(agent.search(history.current(), &limits));
    });
    assert!(peak.bytes_max <= 1 << 16, "{peak:?}");
}

/// Its answers are noise: extreme, illegal, and never the same twice.
#[derive(Clone)]
struct Unruly(fastrand::Rng);

impl Hooks<Maze> for Unruly {
    fn evaluate(&mut self, _: &Maze) -> i32 {
        [i32::MIN, -1, 0, 0, i32::MAX][self.0.usize(..5)]
    }

    fn priority(&mut self, maze: &Maze, _: u8) -> Option<i32> {
        self.0.bool().then(|| self.evaluate(maze))
    }

    fn playout_move(&mut self, _: &Maze, _: u32) -> Option<u8> {
        self.0.bool().then(|| self.0.u8(..9))
    }

    fn ends_playout(&mut self, _: &Maze, _: u32) -> bool {
        self.0.bool()
    }
}

#[derive(Clone, Debug)]
enum Step {
    /// Searches with this many playouts, and plays the best move.
    Think {
        follows: bool,
        playouts: u64,
    },
    Play(usize),
    Undo,
    /// Plays the same moves, as far as they are legal, in another maze.
    Move(u64),
}

fn steps() -> impl Strategy<Value = Vec<Step>> {
    let think = (prop::bool::weighted(0.9), 1..300_u64)
        .prop_map(|(follows, playouts)| Step::Think { follows, playouts });
    let play = any::<usize>().prop_map(Step::Play);
    let start = (0..1_u64 << 40).prop_map(Step::Move);
    vec(prop_oneof![5 => think, 2 => play, 2 => Just(Step::Undo), 2 => start], 1..30)
}

const FLOORS: u32 = 9;

fn loses_to_the_next_move(maze: &Maze, door: u8) -> bool {
    let loss = Some(Outcome::Win(maze.turn().opponent()));
    let next = maze.after(door).unwrap();
    let wins = |reply| next.after(reply).unwrap().outcome() == loss;
    next.outcome() == loss || next.turn() != maze.turn() && next.legal_moves().any(wins)
}

/// Holds a report to plain negamax.
fn assert_is_sound(maze: &Maze, report: &Report<u8>, has_room: bool) {
    assert_lines_hold(maze, report);
    let known = &mut HashMap::new();
    for line in report.lines().iter().filter(|line| !matches!(line.value(), Value::Estimate(_))) {
        assert_eq!(line.value(), value_of(maze.margin_of(line.first_move(), FLOORS, known)));
    }
    assert!(!report.is_exact() || report.value() == value_of(maze.negamax(FLOORS, known)));
    let Some(best) = report.best_move() else { return assert!(maze.is_over()) };
    let wins = |door| maze.after(door).unwrap().outcome() == Some(Outcome::Win(maze.turn()));
    assert!(wins(best) || !maze.legal_moves().any(wins), "{report:?}");
    let is_doomed = maze.legal_moves().all(|door| loses_to_the_next_move(maze, door));
    assert!(is_doomed || !has_room || !loses_to_the_next_move(maze, best), "{report:?}");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn one_agent_stays_sound_through_undone_moves_other_starts_and_unruly_hooks(
        seed in 0..1_u64 << 40,
        has_hooks: bool,
        threads in 1..3_usize,
        memory in prop::sample::select(&[0, 5000, 1 << 20, 1 << 20][..]),
        steps in steps(),
    ) {
        let plain = Mcts::new(seed).with_memory(memory);
        let mut agent: Box<dyn Agent<Maze>> = match has_hooks {
            true => Box::new(plain.with_hooks(Unruly(fastrand::Rng::with_seed(seed))).with_threads(threads)),
            false => Box::new(plain.with_threads(threads)),
        };
        let mut history = History::new(Maze::with_floors(seed, 60, FLOORS));
        for step in steps {
            let maze = *history.current();
            let door = match step {
                Step::Think { follows, playouts } => {
                    if follows {
                        agent.follow(&history);
                    }
                    let report = agent.search(&maze, &Limits::new().with_playouts(playouts).with_lines(3));
                    assert_is_sound(&maze, &report, memory > 5000);
                    report.best_move()
                }
                Step::Play(nth) => maze.legal_moves().nth(nth % maze.legal_moves().len().max(1)),
                Step::Undo => history.undo().and(None),
                Step::Move(seed) => {
                    let old = std::mem::replace(&mut history, History::new(Maze::with_floors(seed, 60, FLOORS)));
                    let _ = old.moves().iter().try_for_each(|&door| history.apply(door));
                    None
                }
            };
            door.into_iter().for_each(|door| history.apply(door).unwrap());
        }
    }
}

/// Mazes that begin with the same doors are one game, as far as the search can tell.
#[test]
fn a_tree_from_a_game_that_looks_the_same_proves_nothing() {
    let mut agent = Mcts::new(1);
    let mut carried_over = 0;
    for seed in 0..300 {
        let history = History::new(Maze::with_floors(seed, 60, FLOORS));
        agent.follow(&history);
        let report = agent.search(history.current(), &Limits::new().with_playouts(2000));
        let mut doors = report.principal_variation().iter().take(2);
        let is_alike = |maze: &Maze| {
            (maze.turn(), maze.legal_moves())
                == (history.start().turn(), history.start().legal_moves())
        };
        let mut mazes = (1000 * seed + 1000..).map(|seed| Maze::with_floors(seed, 60, FLOORS));
        let mut other = History::new(mazes.find(is_alike).unwrap());
        let _ = doors.try_for_each(|&door| other.apply(door));
        agent.follow(&other);
        let report = agent.search(other.current(), &Limits::new().with_playouts(3).with_lines(3));
        assert_is_sound(other.current(), &report, true);
        carried_over += u32::from(visits(&report) > 3);
    }
    assert!(carried_over > 3, "{carried_over}");
}
