//! Perft and random games against plain loops.

use super::{arbitrary_board, config, on_each_backend};
use crate::board::slices::tests::MOST_MOVES;
use crate::game::{perft::plain_perft, random::Rng};
use crate::{Othello, Outcome, Player, Tally, Variant, perft, playouts};
use proptest::prelude::*;

pub(crate) fn counts(tally: Tally) -> [u64; 3] {
    [tally.wins(Player::One), tally.wins(Player::Two), tally.draws()]
}

/// The same games as `playouts`, with a board for each.
pub(crate) fn plain_playouts<G: Variant>(start: &G, games: u64, seed: u64) -> [u64; 3] {
    let fewest = match start.rules().size() {
        10 => 24,
        8 => 192,
        _ => 128,
    };
    let is_in_lanes = games > 1 && start.rules().size() <= 8;
    let ends: Vec<_> = if games < fewest {
        (0..games).map(|number| play_alone(*start, Rng::new(seed, number), is_in_lanes)).collect()
    } else {
        (0..games.div_ceil(64)).flat_map(|word| play_in_step(*start, seed, word)).collect()
    };
    let mut counts = [0; 3];
    for end in &ends[..games as usize] {
        counts[end.outcome().and_then(Outcome::winner).map_or(2, Player::index)] += 1;
    }
    counts
}

fn play_alone<G: Variant>(mut game: G, mut rng: Rng, is_in_lanes: bool) -> G {
    while !game.is_over() {
        let count = game.legal_moves().len() as u32;
        // In lanes, a pass draws no number.
        let is_free = game.must_pass() && is_in_lanes;
        let rank = if is_free { 0 } else { rng.uniform_below(count) };
        game.apply(game.legal_moves().nth(rank as usize).unwrap()).unwrap();
    }
    game
}

/// Plays the 64 games that share a generator, each with one bit of its words.
fn play_in_step<G: Variant>(start: G, seed: u64, word: u64) -> [G; 64] {
    let mut state = [2 * word, 2 * word + 1].map(|stream| Rng::new(seed, stream).0);
    let mut next = || {
        let mixed = state[0] ^ (state[0] << 23);
        state = [state[1], mixed ^ state[1] ^ (mixed >> 18) ^ (state[1] >> 5)];
        state[0].wrapping_add(state[1])
    };
    let digits = start.rules().size() / 2 + 2;
    let mut games = [start; 64];
    while !games.iter().all(G::is_over) {
        let mut ranks = [0; 64];
        let mut pending =
            Vec::from_iter((0..64).filter(|&n| !games[n].is_over() && !games[n].must_pass()));
        let count = |n: usize| games[n].legal_moves().len() as u64;
        while !pending.is_empty() {
            for digit in 0..digits {
                let bits = next();
                for &n in &pending {
                    ranks[n] =
                        (ranks[n] ^ (((bits >> n) & 1) << digit)) % count(n).next_power_of_two();
                }
            }
            pending.retain(|&n| ranks[n] >= count(n));
        }
        for (game, rank) in games.iter_mut().zip(ranks).filter(|(game, _)| !game.is_over()) {
            game.apply(game.legal_moves().nth(rank as usize).unwrap()).unwrap();
        }
    }
    games
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn sliced_perft_equals_the_plain_one(position in arbitrary_board(), depth in 4..17_u32) {
        let depth = if position.empty_squares().len() < 9 { depth } else { depth.min(5) };
        let expected = plain_perft(&position, depth);
        for game in on_each_backend(&position) {
            prop_assert_eq!(perft(&game, depth), expected);
        }
    }

    #[test]
    fn playouts_equal_games_played_one_by_one(
        position in arbitrary_board(),
        games in prop::sample::select(&[0, 1, 7, 9, 64, 65, 127, 128, 191, 192, 257, 600][..]),
        seed: u64,
    ) {
        let expected = plain_playouts(&position, games, seed);
        for game in on_each_backend(&position) {
            let tally = playouts(&game, games, seed);
            prop_assert_eq!((counts(tally), tally.games()), (expected, games));
        }
    }
}

#[test]
fn sliced_perft_gives_the_published_counts() {
    for game in on_each_backend(&Othello::new()) {
        let counts = [5, 6, 7, 8, 9, 10].map(|depth| perft(&game, depth));
        assert_eq!(counts, [1396, 8200, 55_092, 390_216, 3_005_288, 24_571_056]);
    }
}

#[test]
fn sliced_perft_is_right_through_passes_and_ends() {
    let position =
        "XXXXXXXXXXXXXXXXXOOOOOOOXOXOXOO-XOOXOO--XOXOOO--XOOOOO--XXXXX--- O".parse().unwrap();
    let expected = plain_perft(&position, 13);
    assert!(expected > 0);
    for game in on_each_backend(&position) {
        assert_eq!(perft(&game, 13), expected);
        assert_eq!(perft(&game, u32::MAX), 0);
    }
}

#[test]
fn perft_and_playouts_are_right_with_more_than_32_moves() {
    let position: Othello = MOST_MOVES[1].parse().unwrap();
    // With the other side first, it is the crowded side's moves that are played in slices.
    let waiting = position.with_turn(Player::WHITE);
    let expected = (plain_perft(&waiting, 5), plain_playouts(&position, 200, 1));
    for (game, waiting) in on_each_backend(&position).iter().zip(on_each_backend(&waiting)) {
        assert_eq!((perft(&waiting, 5), counts(playouts(game, 200, 1))), expected);
    }
}

#[test]
fn a_seed_gives_its_pinned_tally_on_every_back_end() {
    for game in on_each_backend(&Othello::new()) {
        assert_eq!(counts(playouts(&game, 10_000, 7)), [4507, 5043, 450]);
    }
}

#[test]
fn a_lane_is_cleared_only_where_its_test_is_zero() {
    use crate::board::kernel::{LaneIsa, Lanes, MAX_WIDTH, Vector, dispatch};
    for (game, test) in
        on_each_backend(&Othello::new()).iter().flat_map(|game| [(game, 0), (game, 1 << 63)])
    {
        let mut kept = [9; MAX_WIDTH];
        dispatch!(game.kernel, |isa| isa.splat(5).unless_zero(isa.splat(test)).store(&mut kept));
        assert_eq!(kept[0], if test == 0 { 0 } else { 5 });
    }
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn each_lane_finds_its_own_nth_bit(words in prop::collection::vec(super::squares(), 8), ranks: [u32; 8]) {
        use crate::board::kernel::{LaneIsa, Lanes, dispatch};
        fn check<I: LaneIsa>(isa: I, words: &[u64], ranks: &[u64]) {
            let mut found = [0; 8];
            isa.load(words).nth_bit(isa.load(ranks)).store(&mut found);
            for lane in 0..I::Lanes::WIDTH {
                let mut set = (0..64).filter(|bit| (words[lane] >> bit) & 1 == 1);
                assert_eq!(set.nth(ranks[lane] as usize), Some(found[lane]));
            }
        }
        let words: Vec<_> = words.into_iter().map(|word| word.max(1)).collect();
        let ranks: Vec<_> = words.iter().zip(ranks).map(|(word, rank)| u64::from(rank % word.count_ones())).collect();
        for game in on_each_backend(&Othello::new()) {
            dispatch!(game.kernel, |isa| check(isa, &words, &ranks));
        }
    }
}
