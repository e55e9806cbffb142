use crate::{games, peer};
use ::magpie::othello::{Board, Position, Stone};
use divan::{Bencher, black_box};
use flipside::othello::Square;
use flipside::{Game, Othello, Player};

const GAMES: u64 = 10_000;

/// Every placement of some random games, with the position before it.
fn placements() -> Vec<(Othello, Square)> {
    let games = games::random_games(100);
    let plies = games.iter().flat_map(|game| game.positions().iter().zip(game.moves()));
    plies.filter_map(|(game, mv)| Some((*game, mv.square()?))).collect()
}

fn peer_placements() -> Vec<(Board, Position)> {
    let position = |square: Square| Position::try_from(1_u64 << (63 - square.index())).unwrap();
    placements().iter().map(|(game, square)| (peer::board(game), position(*square))).collect()
}

fn each<T, R>(bencher: Bencher, items: &[T], work: impl Fn(&T) -> R) {
    bencher
        .counter(items.len())
        .bench_local(|| items.iter().for_each(|item| _ = black_box(work(item))));
}

/// Perft as a user writes it.
pub fn checked_walk<G: Game>(game: &G, depth: u32) -> u64 {
    if depth == 1 {
        return game.legal_moves().len() as u64;
    }
    let mut leaves = 0;
    for mv in game.legal_moves() {
        let mut child = game.clone();
        child.apply(mv).unwrap();
        leaves += checked_walk(&child, depth - 1);
    }
    leaves
}

pub fn walk_by_children<G: Game>(game: &G, depth: u32) -> u64 {
    if depth == 1 {
        return game.legal_moves().len() as u64;
    }
    let mut leaves = 0;
    game.for_each_child(|_, child| leaves += walk_by_children(child, depth - 1));
    leaves
}

mod legal_moves {
    use super::*;

    /// A position already holds its legal squares, so this sets one up to make it find them.
    #[divan::bench]
    fn flipside(bencher: Bencher) {
        each(bencher, &placements(), |(game, _)| game.with_turn(Player::BLACK).legal_squares());
    }

    #[divan::bench]
    fn magpie(bencher: Bencher) {
        each(bencher, &peer_placements(), |(board, _)| board.moves_for(Stone::Black));
    }
}

/// Copying a position, placing a disc and finding the legal replies.
mod one_move {
    use super::*;

    #[divan::bench]
    fn flipside(bencher: Bencher) {
        each(bencher, &placements(), |(game, square)| {
            game.after((*square).into()).map(|next| next.legal_squares())
        });
    }

    #[divan::bench]
    fn magpie(bencher: Bencher) {
        each(bencher, &peer_placements(), |(board, square)| {
            peer::after(board, Stone::Black, *square).moves_for(Stone::White)
        });
    }
}

#[divan::bench_group(sample_count = 3)]
mod perft_11 {
    use super::*;

    const LEAVES: u64 = 212_258_216;

    #[divan::bench]
    fn flipside() {
        assert_eq!(checked_walk(&black_box(Othello::new()), 11), LEAVES);
    }

    #[divan::bench]
    fn flipside_children() {
        assert_eq!(walk_by_children(&black_box(Othello::new()), 11), LEAVES);
    }

    #[divan::bench]
    fn flipside_lanes() {
        assert_eq!(::flipside::othello::perft(&black_box(Othello::new()), 11), LEAVES);
    }

    #[divan::bench]
    fn magpie() {
        assert_eq!(peer::perft(&black_box(Board::standard()), Stone::Black, 11), LEAVES);
    }
}

#[divan::bench_group(sample_count = 20, items_count = GAMES)]
mod random_games {
    use super::*;

    #[divan::bench]
    fn flipside() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..GAMES {
            let mut game = black_box(Othello::new());
            while let Some(mv) = rng.choice(game.legal_moves()) {
                game.apply(mv).unwrap();
            }
            black_box(game.outcome());
        }
    }

    #[divan::bench]
    fn flipside_lanes() -> ::flipside::Tally {
        ::flipside::othello::playouts(&black_box(Othello::new()), GAMES, 1)
    }

    #[divan::bench]
    fn magpie() {
        let mut rng = fastrand::Rng::with_seed(1);
        (0..GAMES).for_each(|_| _ = black_box(peer::random_game(&mut rng)));
    }
}
