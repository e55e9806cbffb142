//! How the consoles' computer levels fare: `cargo bench --bench strength`.

#[path = "../examples/othello_cli/levels.rs"]
mod levels;
#[path = "../examples/tictactoe_cli/levels.rs"]
mod tictactoe_levels;

use flipside::{Game, Othello, Outcome, Player, Symmetric, TicTacToe};
use rayon::prelude::*;
use std::collections::HashSet;
use std::time::{Duration, Instant};

const OPENINGS: usize = 100;
const OPENING_PLIES: usize = 6;
const RANDOM: u8 = 0;

/// Random openings, no two of them the same position however the board is turned.
fn openings() -> Vec<Othello> {
    let (mut dice, mut seen) = (fastrand::Rng::with_seed(1), HashSet::new());
    let opening = || {
        (0..OPENING_PLIES)
            .try_fold(Othello::new(), |game, _| game.after(dice.choice(game.legal_moves())?).ok())
    };
    std::iter::repeat_with(opening)
        .flatten()
        .filter(|game| seen.insert(game.canonical().0))
        .take(OPENINGS)
        .collect()
}

/// Returns the reward of `level`, which plays `side`, and its slowest move.
fn play(mut game: Othello, side: Player, [level, other]: [u8; 2], seed: u64) -> (i8, Duration) {
    let (mut dice, mut slowest) = (fastrand::Rng::with_seed(seed), Duration::ZERO);
    loop {
        if let Some(outcome) = game.outcome() {
            return (outcome.reward(side), slowest);
        }
        let started = Instant::now();
        let mv = match if game.turn() == side { level } else { other } {
            RANDOM => dice.choice(game.legal_moves()),
            level => levels::choose(&game, level, dice.u64(..)),
        };
        if game.turn() == side {
            slowest = slowest.max(started.elapsed());
        }
        game.apply(mv.unwrap()).unwrap();
    }
}

fn report_match(starts: &[Othello], pair: [u8; 2]) {
    let play_game = |number: usize| {
        play(starts[number / 2], [Player::BLACK, Player::WHITE][number % 2], pair, number as u64)
    };
    let games: Vec<_> = (0..2 * starts.len()).into_par_iter().map(play_game).collect();
    let [wins, draws, losses] =
        [1, 0, -1].map(|reward| games.iter().filter(|game| game.0 == reward).count());
    let score = 100.0 * (wins as f64 + draws as f64 / 2.0) / games.len() as f64;
    let slowest = games.iter().map(|game| game.1).max().unwrap_or_default();
    let other = if pair[1] == RANDOM { "random".to_owned() } else { format!("level {}", pair[1]) };
    println!(
        "level {} v {other}: +{wins} ={draws} -{losses}, {score:.1}%, slowest move {slowest:.1?}",
        pair[0]
    );
}

/// Returns the games and the losses of level 5 as `side`, against every possible defence.
fn every_defence(game: TicTacToe, side: Player, seed: u64) -> [u32; 2] {
    let moves: Vec<_> = match game.outcome() {
        Some(outcome) => return [1, u32::from(outcome == Outcome::Win(side.opponent()))],
        None if game.turn() == side => {
            tictactoe_levels::choose(&game, 5, seed).into_iter().collect()
        }
        None => game.legal_moves().collect(),
    };
    let results =
        moves.into_iter().map(|cell| every_defence(game.after(cell).unwrap(), side, seed));
    results.fold([0, 0], |sum, part| [sum[0] + part[0], sum[1] + part[1]])
}

fn main() {
    report_match(&[Othello::new(); OPENINGS], [3, RANDOM]);
    for level in 1..=5 {
        report_match(&openings(), [level, level - 1]);
    }
    let sides = [Player::NOUGHT, Player::CROSS];
    let results: Vec<_> = (0..20)
        .flat_map(|seed| sides.map(|side| every_defence(TicTacToe::new(), side, seed)))
        .collect();
    let [games, losses] =
        [0, 1].map(|column| results.iter().map(|result| result[column]).sum::<u32>());
    println!("tic-tac-toe level 5: {losses} losses in {games} games");
}
