//! Othello's rules beside magpie 0.12, ending with the README's ratios.

#[path = "common/peer.rs"]
mod peer;
#[path = "common/walks.rs"]
mod walks;

use flipside::othello::{Square, backend};
use flipside::{Game, Othello, Player, perft, playouts};
use magpie::othello::{Board, Position, Stone};
use std::hint::black_box;
use std::time::{Duration, Instant};

const DEPTH: u32 = 11;
const LEAVES: u64 = 212_258_216;
const GAMES: u64 = 10_000;

/// A name, and the work to time.
type Row<'a> = (&'a str, &'a dyn Fn());

/// Prints each row's least time for one of its `items`, and returns how many times as fast as
/// `magpie` it is. They take turns, so that a busy moment of the machine favours none.
fn race<const N: usize>(
    (title, items): (&str, usize),
    rounds: u32,
    magpie: &dyn Fn(),
    rows: [Row<'_>; N],
) -> [f64; N] {
    let time = |work: &dyn Fn()| {
        let started = Instant::now();
        work();
        started.elapsed()
    };
    let (mut theirs, mut ours) = (Duration::MAX, [Duration::MAX; N]);
    let is_trial = std::env::args().any(|argument| argument == "--test");
    for _ in 0..if is_trial { 1 } else { rounds } {
        theirs = theirs.min(time(magpie));
        ours = std::array::from_fn(|nth| ours[nth].min(time(rows[nth].1)));
    }
    let each = |time: Duration| match items {
        1 => format!("{time:.2?}"),
        _ => format!("{:.1}ns", time.as_nanos() as f64 / items as f64),
    };
    println!("\n{title}\n  {:<24}{:>10}", "magpie", each(theirs));
    let ratios = ours.map(|time| theirs.div_duration_f64(time));
    for nth in 0..N {
        println!("  {:<24}{:>10}{:>8.1}×", rows[nth].0, each(ours[nth]), ratios[nth]);
    }
    ratios
}

/// Every placement of some random games, with the position before it.
fn placements() -> Vec<(Othello, Square)> {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut found = Vec::new();
    for mut game in [Othello::new(); 100] {
        while let Some(mv) = rng.choice(game.legal_moves()) {
            found.extend(mv.square().map(|square| (game, square)));
            game.apply(mv).unwrap();
        }
    }
    found
}

fn each<T, R>(items: &[T], work: impl Fn(&T) -> R) {
    items.iter().for_each(|item| _ = black_box(work(item)));
}

fn single_positions() {
    let ours = placements();
    let position = |square: Square| Position::try_from(1_u64 << (63 - square.index())).unwrap();
    let theirs =
        Vec::from_iter(ours.iter().map(|(game, square)| (peer::board(game), position(*square))));

    // A position already holds its legal squares, so this sets one up to make it find them.
    let set_up = || each(&ours, |(game, _)| game.with_turn(Player::BLACK).legal_squares());
    let magpie = || each(&theirs, |(board, _)| board.moves_for(Stone::Black));
    race(("Legal squares of a new position", ours.len()), 300, &magpie, [("with_turn", &set_up)]);

    let replies = |game: Othello| game.legal_squares();
    let play = || each(&ours, |(game, square)| game.after((*square).into()).map(replies));
    let magpie = || {
        each(&theirs, |(board, square)| {
            peer::after(board, Stone::Black, *square).moves_for(Stone::White)
        });
    };
    race(("One move, with the next legal squares", ours.len()), 300, &magpie, [("after", &play)]);
}

fn main() {
    single_positions();
    let start = black_box(Othello::new());
    let [perft_loop, _, perft_bulk] = race(
        ("Perft 11", 1),
        3,
        &|| assert_eq!(peer::perft(&black_box(Board::standard()), Stone::Black, DEPTH), LEAVES),
        [
            ("a loop over Game", &|| assert_eq!(walks::checked_walk(&start, DEPTH), LEAVES)),
            ("for_each_child", &|| assert_eq!(walks::walk_by_children(&start, DEPTH), LEAVES)),
            ("perft", &|| assert_eq!(perft(&start, DEPTH), LEAVES)),
        ],
    );
    let magpie = || {
        let mut rng = fastrand::Rng::with_seed(1);
        (0..GAMES).for_each(|_| _ = black_box(peer::random_game(&mut rng)));
    };
    let [games_loop, games_bulk] = race(
        ("10,000 random games", 1),
        20,
        &magpie,
        [
            ("a loop over Game", &|| walks::checked_games(&start, GAMES)),
            ("playouts", &|| _ = black_box(playouts(&start, GAMES, 1))),
        ],
    );

    println!("\nFor the other boards, searches and records: cargo bench --bench details -- NAME");
    println!("\nTimes as fast as magpie 0.12, on one core, with the {} back end", backend());
    println!("{:<14}{:>24}{:>22}", "", "Checked loop over Game", "Many boards at once");
    println!("{:<14}{perft_loop:>24.1}{perft_bulk:>22.1}", "Perft");
    println!("{:<14}{games_loop:>24.1}{games_bulk:>22.1}", "Random games");
}
