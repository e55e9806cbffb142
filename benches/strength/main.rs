//! How the computer players fare: `cargo bench --bench strength`, or one part by its name in
//! `main`, such as `-- games`.

#[path = "../../examples/connect_four"]
mod connect_four {
    pub mod evaluation;
    pub mod hooks;
    #[allow(dead_code, reason = "no position is written or read here")]
    pub mod rules;
}
mod games;
#[path = "../../examples/tictactoe_cli/levels.rs"]
mod tictactoe_levels;

use connect_four::{hooks, rules::ConnectFour};
use flipside::othello::{Bitboard, Engine, Move, balanced_openings};
use flipside::search::{Agent, AlphaBeta, Hooks, Level, Limits, Match, Openings, RandomAgent};
use flipside::{Game, Othello, Outcome, Player, TicTacToe};
use std::time::Duration;

fn threads() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Takes a corner if it can, avoids the squares diagonally beside them, and turns the most discs.
fn beginner_s_move(game: &Othello, rng: &mut fastrand::Rng) -> Option<Move> {
    game.legal_moves().max_by_key(|&mv| {
        let is_in = |squares: Bitboard| mv.square().is_some_and(|square| squares.contains(square));
        let discs = game.after(mv).map_or(0, |next| next.discs(game.turn()).len());
        (is_in(Bitboard::CORNERS), !is_in(Bitboard::X_SQUARES), discs, rng.u32(..))
    })
}

fn beginner() {
    const GAMES: u64 = 1000;
    for level in (1..=5).filter_map(Level::new) {
        let rewards = (0..GAMES).map(|seed| {
            let mut engine = Engine::new().with_seed(seed).with_level(level);
            let mut rng = fastrand::Rng::with_seed(seed);
            let side = if seed % 2 == 0 { Player::BLACK } else { Player::WHITE };
            let mut game = Othello::new();
            while let Some(mv) = match game.turn() == side {
                true => beginner_s_move(&game, &mut rng),
                false => engine.search(&game, &Limits::new()).best_move(),
            } {
                game.apply(mv).unwrap();
            }
            f64::from(game.outcome().unwrap().reward(side))
        });
        let score = 50.0 + 50.0 * rewards.sum::<f64>() / GAMES as f64;
        println!("a beginner v level {level}: {score:.0}%");
    }
}

fn othello_levels() {
    let engine = |level, seed| Engine::new().with_seed(seed).with_level(Level::new(level).unwrap());
    let from_the_start = Match::new([Othello::new(); 500]).with_threads(threads());
    for level in [1, 5] {
        let result = from_the_start.play(|seed| engine(level, seed), RandomAgent::new);
        println!("level {level} v random: {result}");
    }
    for level in 2..=Level::TOP.number() {
        let openings = balanced_openings(Othello::new(), 1).take(if level < 9 { 100 } else { 40 });
        let contest = Match::from_histories(openings).with_threads(threads());
        let result = contest.play(|seed| engine(level, seed), |seed| engine(level - 1, seed));
        println!("level {level} v level {}: {result}", level - 1);
    }
}

fn connect_four_hooks() {
    let openings = Openings::new(ConnectFour::default(), 5, 1).take(1000);
    let contest = Match::from_histories(openings).with_threads(threads());
    let result = contest.with_limits(Limits::new().with_time(Duration::from_millis(5))).play(
        |seed| AlphaBeta::new(hooks::Tactics::default()).with_memory(1 << 19).with_seed(seed),
        |seed| {
            let mut tactics = hooks::Tactics::default();
            AlphaBeta::new(move |game: &ConnectFour| tactics.evaluate(game)).with_seed(seed)
        },
    );
    println!("Connect Four with hooks v without, 5 ms a move: {result}");
}

/// Returns the games and the losses of level 5 as `side`, against every possible defence.
fn every_defence(game: TicTacToe, side: Player, seed: u64) -> [u32; 2] {
    let moves: Vec<_> = match game.outcome() {
        Some(outcome) => return [1, u32::from(outcome == Outcome::Win(side.opponent()))],
        None if game.turn() == side => tictactoe_levels::agent(5, seed)
            .search(&game, &Limits::new())
            .best_move()
            .into_iter()
            .collect(),
        None => game.legal_moves().collect(),
    };
    let results =
        moves.into_iter().map(|cell| every_defence(game.after(cell).unwrap(), side, seed));
    results.fold([0, 0], |sum, part| [sum[0] + part[0], sum[1] + part[1]])
}

fn tictactoe() {
    let sides = [Player::NOUGHT, Player::CROSS];
    let results: Vec<_> = (0..20)
        .flat_map(|seed| sides.map(|side| every_defence(TicTacToe::new(), side, seed)))
        .collect();
    let [games, losses] =
        [0, 1].map(|column| results.iter().map(|result| result[column]).sum::<u32>());
    println!("tic-tac-toe level 5: {losses} losses in {games} games");
}

fn main() {
    let wanted = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let parts: [(&str, fn()); 6] = [
        ("tictactoe", tictactoe),
        ("connect_four", connect_four_hooks),
        ("games", games::searches),
        ("wide_levels", games::wide_levels),
        ("beginner", beginner),
        ("levels", othello_levels),
    ];
    parts
        .iter()
        .filter(|part| wanted.as_ref().is_none_or(|wanted| wanted == part.0))
        .for_each(|part| part.1());
}
