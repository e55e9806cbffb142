//! Which search suits which kind of game. Each game has the first evaluation that comes to mind.

mod amazons;
mod breakthrough;
mod dots;
#[allow(dead_code, reason = "no one plays at the console here")]
#[path = "../../../examples/hex.rs"]
mod hex;
mod kalah;

use crate::threads;
use flipside::search::{Agent, AlphaBeta, AtLevel, Level, Limits, Match, Mcts, Openings, Report};
use flipside::{Game, Othello, othello::Bitboard};
use std::hash::Hash;
use std::time::{Duration, Instant};
use {amazons::Amazons, breakthrough::Breakthrough, dots::Dots, hex::Hex, kalah::Kalah};

/// It isn't told the moves, so each search starts a new tree.
struct Forgetful(Mcts);

impl<G: Game> Agent<G> for Forgetful {
    fn search(&mut self, game: &G, limits: &Limits) -> Report<G::Move> {
        self.0.search(game, limits)
    }
}

/// Returns how many more stones the other side needs than the mover, by the shortest ways across.
fn hex_lead(game: &Hex) -> i32 {
    let stones_needed = |side: usize| {
        let [start, goal] = hex::EDGES[side];
        let (own, open) = (game.stones[side], !game.stones[1 - side]);
        let mut reached = 0;
        for needed in 0..121 {
            while (hex::grown(reached) | start) & own & !reached != 0 {
                reached |= (hex::grown(reached) | start) & own;
            }
            if reached & goal != 0 {
                return needed;
            }
            reached = (hex::grown(reached) | start) & open;
        }
        121
    };
    let mover = game.turn().index();
    stones_needed(1 - mover) - stones_needed(mover)
}

fn othello_lead(game: &Othello) -> i32 {
    let worth = |side| {
        let corners = game.discs(side) & Bitboard::CORNERS;
        (game.with_turn(side).legal_squares().len() + 10 * corners.len()) as i32
    };
    worth(game.turn()) - worth(game.turn().opponent())
}

fn contest<G>(pairs: usize) -> Match<G>
where
    G: Game<Move: Send + Sync> + Default + Eq + Hash + Send + Sync + 'static,
{
    Match::from_histories(Openings::new(G::default(), 4, 1).take(pairs)).with_threads(threads())
}

fn compare<G>(name: &str, evaluate: fn(&G) -> i32, pairs: usize, millis: u64)
where
    G: Game<Move: Send + Sync> + Default + Eq + Hash + Send + Sync + 'static,
{
    let contest =
        contest(pairs).with_limits(Limits::new().with_time(Duration::from_millis(millis)));
    println!("{name}, {millis} ms a move, against Mcts::new");
    let alpha_beta = |seed| AlphaBeta::new(evaluate).with_seed(seed);
    println!("  AlphaBeta:             {}", contest.play(alpha_beta, Mcts::new));
    let steered = |seed| Mcts::new(seed).with_hooks(evaluate);
    println!("  Mcts, evaluating:      {}", contest.play(steered, Mcts::new));
    let forgetful = |seed| Forgetful(Mcts::new(seed));
    println!("  Mcts, keeping no tree: {}", contest.play(forgetful, Mcts::new));
}

pub fn searches() {
    compare("Kalah", Kalah::evaluate, 100, 2);
    compare("Othello", othello_lead, 100, 2);
    compare("Breakthrough", Breakthrough::evaluate, 100, 2);
    compare("Dots and Boxes", Dots::evaluate, 100, 2);
    compare("Hex", hex_lead, 50, 5);
    compare("Amazons", Amazons::evaluate, 20, 10);
}

pub fn wide_levels() {
    let levels = || (1..).map_while(Level::new);
    for (lower, higher) in levels().zip(levels().skip(1)) {
        let at = |level| move |seed| AtLevel::new(Mcts::new(seed), level, seed);
        let result =
            contest::<Hex>(if higher.number() < 8 { 30 } else { 10 }).play(at(higher), at(lower));
        println!("Hex, level {higher} v level {lower}: {result}");
    }
    let time = |agent: &mut dyn Agent<Amazons>| {
        let started = Instant::now();
        agent.search(&Amazons::default(), &Limits::new());
        started.elapsed()
    };
    for level in [Level::default(), Level::TOP] {
        let alpha_beta = time(&mut AtLevel::new(AlphaBeta::new(Amazons::evaluate), level, 1));
        let mcts = time(&mut AtLevel::new(Mcts::new(1), level, 1));
        println!(
            "Amazons' first move at level {level}: AlphaBeta {alpha_beta:.1?}, Mcts {mcts:.1?}"
        );
    }
}
